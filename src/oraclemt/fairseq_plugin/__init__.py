"""The `--user-dir` that joins our losses and oracles to fairseq, and all else that imports it."""

import gc
import logging

# On import it asks the user to install tensorboardX, which nothing here needs.
logging.getLogger("fairseq.tasks.text_to_speech").disabled = True

# What torch and fairseq create on import lasts. Searching it for garbage, now and at exit, would
# cost every job most of a second.
gc.disable()
try:
    from oraclemt.fairseq_plugin import imitation_criterion, task, teacher_forcing_criterion
finally:
    gc.freeze()
    gc.enable()

__all__ = ["imitation_criterion", "task", "teacher_forcing_criterion"]
