"""Tunes the interpreter for a long-lived process with many threads."""

import ctypes
import gc
import platform
import sys

from doggerel.core.turns import keep_to_one_core

_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8
_LIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def tune() -> None:
    keep_to_one_core()
    gc.set_threshold(50_000)  # lower than a command's, to keep each pause short
    # A thread that writes to the database gives up the GIL at each statement, and waits this long for it.
    sys.setswitchinterval(0.0005)
    if _LIBC:
        _LIBC.mallopt(_M_ARENA_MAX, 2)  # else each thread keeps a heap of its own
        _LIBC.mallopt(_M_MMAP_THRESHOLD, 1 << 20)  # else large arrays leave holes in the heap


def settle_in() -> None:
    """What is loaded by now stays. Searching it for cycles would stop every thread for a quarter second."""
    gc.collect()
    gc.freeze()


def give_back_memory() -> None:
    if _LIBC:
        _LIBC.malloc_trim(0)
