"""Training curves as JSON Lines, taken from what fairseq logs under `--log-format json`."""

import json
import logging
import sys
import time
from pathlib import Path

_SPLIT_OF_LOGGER = {"train_inner": "train", "valid": "valid"}
_BOOKKEEPING = ("epoch", "update", "wall", "train_wall", "best_loss", "gb_free")


class _CurveWriter(logging.Handler):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._counted = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        split = _SPLIT_OF_LOGGER.get(record.name)
        if split is None or not record.getMessage().startswith("{"):
            return
        logged = json.loads(record.getMessage())
        values = {name.removeprefix("valid_"): value for name, value in logged.items()}
        update = int(values.pop("num_updates"))
        metrics = {name: float(values[name]) for name in values if name not in _BOOKKEEPING}
        spent = time.process_time() - self._counted
        self._counted += spent
        line = {
            "split": split,
            "update": update,
            "metrics": metrics,
            "cpu_seconds": round(spent, 2),
        }
        with self._path.open("a") as file:
            print(json.dumps(line), file=file)
        shown = [
            f"{split} {name} {metrics[name]:g}" for name in ("loss", "bleu") if name in metrics
        ]
        print(f"{self._path.parent.parent}: update {update}, {', '.join(shown)}", file=sys.stderr)


def record_curves(path: Path) -> None:
    # fairseq renames its progress logger for each message, so `record.name` tells the split.
    logging.getLogger("fairseq.logging.progress_bar").addHandler(_CurveWriter(path))
