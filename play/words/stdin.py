"""Read lines from a pipe or file on standard input, whatever is in them."""

import itertools
import sys
import threading
from collections.abc import Callable, Iterator

from wumpus.core import LONGEST_COMMAND

TOO_LONG = f"the line is over the limit of {LONGEST_COMMAND // 1024} KB"


def piped_lines(read: Callable[[int], bytes] | None = None) -> Iterator[str | None]:
    """Yield each line without its end, or None for one that is too long to keep."""
    if sys.stdin is None:
        return
    read = read or sys.stdin.buffer.readline
    while line := read(LONGEST_COMMAND + 2):
        content = line.rstrip(b"\r\n")
        if len(content) <= LONGEST_COMMAND:
            yield content.decode("utf-8-sig", errors="replace")
            continue
        while line and not line.endswith(b"\n"):
            line = read(LONGEST_COMMAND)
        yield None


class AwaitedLines:
    """`piped_lines`, for one who has other things to do until a line comes."""

    def __init__(self) -> None:
        # A thread that is left waiting at exit must not hold the lock of the buffer.
        raw = getattr(sys.stdin.buffer, "raw", None) if sys.stdin else None
        self._lines = piped_lines(raw.readline if raw else None)
        self._taken: list[str | None] = []
        self._reader: threading.Thread | None = None

    def wait(self, seconds: float | None) -> bool:
        """Return True as soon as there is a line or the end, or False after some seconds."""
        if self._reader is None:
            self._reader = threading.Thread(target=self._take, daemon=True)
            self._reader.start()
        self._reader.join(seconds)
        return not self._reader.is_alive()

    def _take(self) -> None:
        self._taken.extend(itertools.islice(self._lines, 1))

    def __iter__(self) -> "AwaitedLines":
        return self

    def __next__(self) -> str | None:
        self.wait(None)
        self._reader = None
        if not self._taken:
            raise StopIteration
        return self._taken.pop()
