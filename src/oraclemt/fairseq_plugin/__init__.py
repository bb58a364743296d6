"""The `--user-dir` that joins our losses and oracles to fairseq, and all else that imports it."""

from oraclemt.fairseq_plugin import imitation_criterion, task, teacher_forcing_criterion

__all__ = ["imitation_criterion", "task", "teacher_forcing_criterion"]
