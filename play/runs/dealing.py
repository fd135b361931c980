"""Show that a slow deal is under way. A quick one shows nothing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from wumpus.core.support.progress import hearing_progress

ShowProgress: TypeAlias = Callable[[float | None], object]
"""Shows what share of a deal is done. None takes that away again."""

_SECONDS_BEFORE_SHOWN = 0.5
_SECONDS_BETWEEN = 0.1


def progress_text(share: float) -> str:
    return f"Dealing a game that can be won... {share:.0%}"


def show_at_terminal(share: float | None) -> None:
    """Keep one line of standard error up to date, if a person is reading it."""
    if sys.stderr and sys.stderr.isatty():
        text = "" if share is None else progress_text(share)
        sys.stderr.write(f"\r{text.ljust(len(progress_text(1)))}\r")
        sys.stderr.flush()


@contextmanager
def showing_progress(show: ShowProgress) -> Iterator[None]:
    """Show what the rules report within the block, a few times a second, never going back."""
    due = time.monotonic() + _SECONDS_BEFORE_SHOWN
    shown: float | None = None

    def hear(share: float) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            shown = max(share, shown or 0)
            show(shown)
            due = time.monotonic() + _SECONDS_BETWEEN

    try:
        with hearing_progress(hear):
            yield
    finally:
        if shown is not None:
            show(None)
