"""What makes small transformers train fast on a CPU. docs/performance.md has the measurements."""

import ctypes
from pathlib import Path

import torch

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from glibc's malloc.h


def keep_freed_memory() -> None:
    """By default glibc gives each large tensor back to the kernel, which zeroes it again."""
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_MMAP_MAX, 0)
    libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)


def enable_bfloat16() -> bool:
    """Prepare for bfloat16 if the processor has it: emulated, it is slower than float32."""
    flags = Path("/proc/cpuinfo").read_text().split()
    if "avx512_bf16" not in flags and "amx_bf16" not in flags:
        return False
    # Despite its name, this also turns off the CPU's flash kernel, whose bfloat16 gradient is slow.
    torch.backends.cuda.enable_flash_sdp(False)
    return True
