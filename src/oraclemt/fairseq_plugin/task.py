"""fairseq's translation task, with curves, quick batches and validation, and bfloat16 on a CPU."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from fairseq.tasks import register_task
from fairseq.tasks.translation import TranslationConfig, TranslationTask

from oraclemt.fairseq_plugin import cpu
from oraclemt.fairseq_plugin.batches import GatheredPairs
from oraclemt.fairseq_plugin.curves import record_curves
from oraclemt.fairseq_plugin.greedy_search import GreedySearch


@dataclass
class StudentConfig(TranslationConfig):
    curves: str = field(default="", metadata={"help": "append training curves to this file"})
    dictionary_hash: str = field(default="", metadata={"help": "for the checkpoint to record"})
    cpu_bfloat16: bool = field(
        default=False, metadata={"help": "train in mixed precision if the processor has bfloat16"}
    )
    gather_batches: bool = field(
        default=False, metadata={"help": "quicker, for data from `oraclemt student binarize`"}
    )
    greedy_bleu: bool = field(
        default=False, metadata={"help": "quicker, in the place of --eval-bleu-args"}
    )


@register_task("student_translation", dataclass=StudentConfig)
class StudentTask(TranslationTask):
    def __init__(self, cfg: StudentConfig, src_dict: Any, tgt_dict: Any) -> None:
        super().__init__(cfg, src_dict, tgt_dict)
        self.update = 0
        cpu.keep_freed_memory()
        self._bfloat16 = cfg.cpu_bfloat16 and cpu.enable_bfloat16()
        if cfg.curves:
            record_curves(Path(cfg.curves))

    def load_dataset(self, split: str, *arguments: Any, **options: Any) -> None:
        super().load_dataset(split, *arguments, **options)
        if self.cfg.gather_batches:
            self.datasets[split] = GatheredPairs(self.datasets[split])

    def train_step(
        self, sample: Any, model: Any, criterion: Any, optimizer: Any, update_num: int, **more: Any
    ) -> Any:
        self.update = update_num
        forward = torch.autocast("cpu", torch.bfloat16, enabled=self._bfloat16)(criterion)
        return super().train_step(sample, model, forward, optimizer, update_num, **more)

    def _inference_with_bleu(self, generator: Any, sample: Any, model: Any) -> Any:
        # Or each reference would be fetched from a GPU on its own.
        sample = {**sample, "target": sample["target"].cpu()}
        search = GreedySearch() if self.cfg.greedy_bleu else generator
        return super()._inference_with_bleu(search, sample, model)
