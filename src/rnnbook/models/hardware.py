"""What training asks of the machine that it runs on."""

import ctypes
import platform

import torch

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


def cpu_has_bfloat16() -> bool:
    """Whether bfloat16 is done in hardware here. Imitated in software, it is slow."""
    # The public torch.cpu.get_capabilities is newer than conda-forge's PyTorch.
    return torch.cpu._is_avx512_bf16_supported() and torch.ops.mkldnn._is_mkldnn_bf16_supported()


def reuse_freed_memory() -> None:
    """Stop glibc from giving back each step's buffers to the system, only to ask for them again."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 64 << 20)
        mallopt(_M_TRIM_THRESHOLD, 256 << 20)
