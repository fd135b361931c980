"""Swap two folders in one step, which Python has no call for, where the system can."""

import os
import sys
from pathlib import Path

_CURRENT_FOLDER = -100  # AT_FDCWD
_SWAP = 2  # RENAME_EXCHANGE on Linux, and RENAME_SWAP on macOS.


def swap(first: Path, second: Path) -> bool:
    """Give each of two paths what the other held. Return False, with nothing done, if it cannot."""
    if sys.platform not in ("linux", "darwin"):
        return False
    import ctypes

    system = ctypes.CDLL(None)
    one = os.fsencode(first)
    other = os.fsencode(second)
    if hasattr(system, "renameat2"):
        return not system.renameat2(_CURRENT_FOLDER, one, _CURRENT_FOLDER, other, _SWAP)
    if hasattr(system, "renamex_np"):
        return not system.renamex_np(one, other, _SWAP)
    return False
