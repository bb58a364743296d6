"""A trained model or an ensemble, on sentences of subwords."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from fairseq import utils
from fairseq.data import LanguagePairDataset
from fairseq.dataclass.configs import GenerationConfig

from oraclemt.corpus.dictionary import END
from oraclemt.corpus.limits import OUTPUT_LENGTH_MARGIN, OUTPUT_LENGTH_RATIO
from oraclemt.corpus.subwords import join_subwords
from oraclemt.evaluation.candidates import Candidate
from oraclemt.fairseq_plugin import cpu
from oraclemt.fairseq_plugin.checkpoints import load_model, task_for
from oraclemt.files import Sentences
from oraclemt.progress import progress

_BATCH_TOKENS = 7500  # of the source, times the beam


def encode(sentence: Sequence[str], dictionary: Any) -> torch.Tensor:
    return torch.tensor([*map(dictionary.index, sentence), END])


class TrainedModel:
    def __init__(self, checkpoints: Sequence[Path], dictionaries: Sequence[Path]) -> None:
        cpu.keep_freed_memory()
        self.task = task_for(*dictionaries)
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.members = [load_model(path, self.task).to(self.device) for path in checkpoints]

    def dataset(self, sources: Sentences, targets: Sentences | None = None) -> Any:
        sides = []
        for text, dictionary in ((sources, self.task.src_dict), (targets, self.task.tgt_dict)):
            if text is not None:
                ids = [encode(sentence, dictionary) for sentence in text]
                sides += [ids, list(map(len, ids)), dictionary]
        return LanguagePairDataset(*sides, shuffle=False)

    def samples(self, dataset: Any, lines: Sequence[int], beam: int = 5) -> Iterator[Any]:
        """Batches of these lines. They are sorted by length, so each `id` says whose it is."""
        by_length = sorted(lines, key=dataset.num_tokens)
        tokens = max(_BATCH_TOKENS // beam, dataset.num_tokens(by_length[-1])) if lines else 1
        for batch in progress(dataset.batch_by_size(by_length, tokens), "translate"):
            sample = dataset.collater([dataset[line] for line in batch])
            yield utils.apply_to_sample(lambda tensor: tensor.to(self.device), sample)

    def search(self, sources: Sentences, beam: int) -> list[list[Candidate]]:
        """Each sentence's finished hypotheses. An empty one translates to nothing."""
        limits = {"max_len_a": OUTPUT_LENGTH_RATIO, "max_len_b": OUTPUT_LENGTH_MARGIN}
        settings = GenerationConfig(beam=beam, unnormalized=True, **limits)
        generator, symbols = self.task.build_generator(self.members, settings), self.task.tgt_dict
        lines = [line for line, sentence in enumerate(sources) if sentence]
        candidates = [[Candidate("", 0.0, 1)] for _ in sources]
        for sample in self.samples(self.dataset(sources), lines, beam):
            beams = self.task.inference_step(generator, self.members, sample)
            for line, hypotheses in zip(sample["id"].tolist(), beams, strict=True):
                candidates[line] = [
                    Candidate(
                        join_subwords([symbols[i] for i in hypothesis["tokens"][:-1].tolist()]),
                        float(hypothesis["score"]),
                        len(hypothesis["tokens"]),
                    )
                    for hypothesis in hypotheses
                ]
        return candidates
