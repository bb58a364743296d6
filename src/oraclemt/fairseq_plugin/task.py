"""fairseq's translation task, with curves and with mixed precision on a CPU."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from fairseq.tasks import register_task
from fairseq.tasks.translation import TranslationConfig, TranslationTask

from oraclemt.fairseq_plugin import cpu
from oraclemt.fairseq_plugin.curves import record_curves


@dataclass
class StudentConfig(TranslationConfig):
    curves: str = field(default="", metadata={"help": "append training curves to this file"})
    dictionary_hash: str = field(default="", metadata={"help": "for the checkpoint to record"})
    cpu_bfloat16: bool = field(
        default=False, metadata={"help": "train in mixed precision if the processor has bfloat16"}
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

    def train_step(
        self, sample: Any, model: Any, criterion: Any, optimizer: Any, update_num: int, **more: Any
    ) -> Any:
        self.update = update_num
        forward = torch.autocast("cpu", torch.bfloat16, enabled=self._bfloat16)(criterion)
        return super().train_step(sample, model, forward, optimizer, update_num, **more)
