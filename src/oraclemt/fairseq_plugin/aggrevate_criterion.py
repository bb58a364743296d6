"""AggreVaTe as a fairseq criterion, with the oracle in the training process."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from fairseq.criterions import FairseqCriterion, register_criterion
from fairseq.dataclass import ChoiceEnum, FairseqDataclass
from fairseq.logging import metrics
from torch import Tensor

from oraclemt.fairseq_plugin.decoder import translate_greedily
from oraclemt.fairseq_plugin.oracles import SplitOracles
from oraclemt.imitation.aggrevate import aggrevate_loss, ask_oracle
from oraclemt.imitation.exploration import ACTIONS, Exploration, draw_positions
from oraclemt.imitation.symbols import END
from oraclemt.oracles.kinds import KINDS

_MEANS = ("loss", "indicator", "reward_to_go", "student_bleu", "corrected_bleu")


@dataclass
class AggrevateConfig(FairseqDataclass):
    oracle_kind: str = field(default="lattice", metadata={"choices": KINDS})
    train_lattices: str = field(default="", metadata={"help": "store for the training set"})
    valid_lattices: str = field(default="", metadata={"help": "store for the validation set"})
    oracle_settings: str = field(default="", metadata={"help": "JSON file with p, r and order"})
    exploration_action: ChoiceEnum(ACTIONS) = field(default="best")  # type: ignore[valid-type]
    uniform_share: float = field(default=0.1, metadata={"help": "of uniformly random actions"})


@register_criterion("aggrevate", dataclass=AggrevateConfig)
class AggrevateCriterion(FairseqCriterion):
    def __init__(self, cfg: AggrevateConfig, task: Any) -> None:
        super().__init__(task)
        stores = {"train": Path(cfg.train_lattices), "valid": Path(cfg.valid_lattices)}
        self._oracles = SplitOracles(task, cfg.oracle_kind, stores, Path(cfg.oracle_settings))
        self._exploration = Exploration(str(cfg.exploration_action), cfg.uniform_share)

    def forward(self, model: Any, sample: dict[str, Any], reduce: bool = True) -> Any:
        sentences = sample["id"].tolist()
        source = sample["net_input"]["src_tokens"], sample["net_input"]["src_lengths"]
        # Validation repeats its draws, so that its loss changes only with the student.
        generator = None if model.training else torch.Generator().manual_seed(sentences[0])

        roll_in = translate_greedily(model, *source)
        positions = draw_positions(roll_in.lengths, generator)
        logits = _logits_at(model, source, roll_in.tokens, positions)
        best = roll_in.tokens.gather(1, positions[:, None])[:, 0]
        actions = self._exploration.choose(best, logits, generator)
        oracle = self._oracles["train" if model.training else "valid"]
        rewards = ask_oracle(oracle, sentences, roll_in, positions, actions)
        loss = aggrevate_loss(logits, actions, rewards)

        values = (loss, rewards.indicator, rewards.reward_to_go, rewards.student, rewards.corrected)
        log = {name: float(value.sum()) for name, value in zip(_MEANS, values, strict=True)}
        size = len(sentences)
        log |= {"ntokens": sample["ntokens"], "nsentences": size, "sample_size": size}
        return loss, size, log

    @classmethod
    def reduce_metrics(cls, logging_outputs: list[dict[str, Any]]) -> None:
        size = sum(log["sample_size"] for log in logging_outputs)
        for name in _MEANS:
            metrics.log_scalar(
                name, sum(log[name] for log in logging_outputs) / size, size, round=5
            )

    @staticmethod
    def logging_outputs_can_be_summed() -> bool:
        return True


def _logits_at(
    model: Any, source: tuple[Tensor, Tensor], tokens: Tensor, positions: Tensor
) -> Tensor:
    """Q(y<t, .) as (B, V). Only these positions pass through the output layer."""
    history = torch.nn.functional.pad(tokens[:, : int(positions.max())], (1, 0), value=END)
    features, _ = model(*source, history, features_only=True)
    return model.output_layer(features[torch.arange(len(positions)), positions])
