"""A script that outlives its parent just long enough to end the processes that it left.

It reads ``+ID`` for each process that starts and ``-ID`` for each that ends. Its input ends
when the parent does, however that comes about. To start fast, it imports nothing of ours.
"""

import os
import sys

_SIGKILL = 9


def kill_tree(pid: int) -> None:
    """End a process that leads its own group, and all that it started."""
    if sys.platform == "win32":
        import subprocess

        command = ["taskkill", "/F", "/T", "/PID", str(pid)]
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    else:
        try:  # noqa: SIM105
            os.killpg(pid, _SIGKILL)
        except OSError:
            pass


def _hold(pid: int) -> int | None:
    """Windows soon gives a dead process's id to another, but not while a handle to it is open."""
    if sys.platform == "win32":
        import _winapi

        try:
            return _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        except OSError:
            return None
    return pid


def _let_go(held: int | None) -> None:
    if sys.platform == "win32" and held:
        import _winapi

        _winapi.CloseHandle(held)


def _sweep() -> None:
    alive: dict[int, int] = {}
    for line in sys.stdin:
        if not line.startswith("+"):
            _let_go(alive.pop(-int(line), None))
        elif held := _hold(int(line)):
            alive[int(line)] = held
    for pid in alive:
        kill_tree(pid)


if __name__ == "__main__":
    _sweep()
