"""The `--user-dir` that joins our losses and oracles to fairseq, and all else that imports it."""

from oraclemt.fairseq_plugin import aggrevate_criterion, task, teacher_forcing_criterion

__all__ = ["aggrevate_criterion", "task", "teacher_forcing_criterion"]
