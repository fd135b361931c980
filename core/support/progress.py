"""Let a slow deal say how far it has come, to whoever is waiting for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[float], object] | None] = ContextVar("progress", default=None)


def report_progress(share: float) -> None:
    """Say what share of a deal's search is done, from 0 to 1. Call it as often as you like."""
    if listener := _listener.get():
        listener(min(max(share, 0.0), 1.0))


@contextmanager
def hearing_progress(listener: Callable[[float], object]) -> Iterator[None]:
    """Give a function each report that is made within the block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
