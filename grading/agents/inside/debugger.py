"""Let ``breakpoint()`` and ``pdb.set_trace()`` reach the person who watches an agent."""

import pdb
import sys
from collections.abc import Callable
from typing import Any


class _Console:
    """Stands for both of the debugger's streams."""

    def __init__(self, show: Callable[[str], object], ask: Callable[[], str]) -> None:
        self.write = show
        self.readline = ask

    def flush(self) -> None:
        pass


def relay_debugger(show: Callable[[str], object], ask: Callable[[], str]) -> None:
    """Have the debugger write with ``show``, and get each line from ``ask``."""
    console: Any = _Console(show, ask)

    def set_trace(*_: object, header: str | None = None, **__: object) -> None:
        if header:
            show(f"{header}\n")
        debugger = pdb.Pdb(
            stdin=console, stdout=console, skip=["wumpus.*"], nosigint=True, readrc=False
        )
        debugger.set_trace(sys._getframe(1))

    pdb.set_trace = set_trace
