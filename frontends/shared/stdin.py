"""Read lines from a pipe or file on standard input, whatever is in them."""

import sys
from collections.abc import Iterator

from wumpus.core import LONGEST_COMMAND

TOO_LONG = f"the line is over the limit of {LONGEST_COMMAND // 1024} KB"


def piped_lines() -> Iterator[str | None]:
    """Yield each line without its end, or None for one that is too long to keep."""
    if sys.stdin is None:
        return
    read = sys.stdin.buffer.readline
    while line := read(LONGEST_COMMAND + 2):
        content = line.rstrip(b"\r\n")
        if len(content) <= LONGEST_COMMAND:
            yield content.decode("utf-8-sig", errors="replace")
            continue
        while line and not line.endswith(b"\n"):
            line = read(LONGEST_COMMAND)
        yield None
