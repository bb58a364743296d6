"""Running `fairseq-train` on one machine, as one process or as several with data parallelism."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import torch
from fairseq_cli.train import cli_main

_OF_A_LAUNCHER = ("MASTER_ADDR", "MASTER_PORT", "WORLD_SIZE", "RANK")


def launch(arguments: Sequence[str], processes: int, work: Path) -> None:
    # Stated, or fairseq would take every GPU that it sees and read a launcher's variables.
    arguments = [*arguments, f"--distributed-world-size={processes}"]
    for name in _OF_A_LAUNCHER:
        os.environ.pop(name, None)
    if processes == 1:
        return _run(arguments)

    meeting = work.absolute() / "rendezvous"
    meeting.unlink(missing_ok=True)
    os.environ |= {"GLOO_SOCKET_IFNAME": "lo", "NCCL_SOCKET_IFNAME": "lo"}
    arguments += [
        # fairseq spawns one process a GPU, so none on a CPU, where this path is tested.
        "--distributed-no-spawn",
        f"--distributed-init-method=file://{meeting}",
        f"--distributed-backend={'gloo' if '--cpu' in arguments else 'nccl'}",
        # torch's own averages gradients only after the model's `forward`, which imitation never
        # calls: each process would go its own way.
        "--ddp-backend=legacy_ddp",
    ]
    torch.multiprocessing.spawn(_run_rank, (arguments,), processes)


def _run_rank(rank: int, arguments: Sequence[str]) -> None:
    _run([*arguments, f"--distributed-rank={rank}", f"--device-id={rank}"])


def _run(arguments: Sequence[str]) -> None:
    sys.argv = ["fairseq-train", *arguments]
    try:
        cli_main()
    except RuntimeError as error:
        # torch reports a failed write of a checkpoint as a fault of its archive.
        cause: BaseException | None = error
        while cause and not isinstance(cause, OSError):
            cause = cause.__context__
        raise cause or error from None
