"""Standard output: wrapping, colour, ASCII and teletype pacing. All text leaves through here."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from wumpus.play.words.spans import (
    BOLD,
    DIM,
    Line,
    Span,
    cells,
    one_line,
    to_ascii,
    wrapped,
)

_WIDEST = 100
_NARROWEST = 30
_LETTERS_A_STROKE = 3
_STROKE_SECONDS = 0.012
_LINE_SECONDS = 0.06


class TextOutput:
    """Writes lines.

    ``pause`` paces prose: it waits some seconds, or returns True if the reader wants no
    more waiting. Without ``wraps``, a paragraph stays on one line.
    """

    def __init__(
        self,
        *,
        clean: bool = False,
        wraps: bool = True,
        pause: Callable[[float], bool] | None = None,
    ) -> None:
        self.is_ascii = clean or not (sys.stdout.encoding or "").lower().startswith("utf")
        self.pause = pause
        self._wraps = wraps
        self._after_gap = True
        self._write: Callable[[Line], None] = _write_plain
        if sys.stdout.isatty() and not clean and not os.environ.get("NO_COLOR"):
            from wumpus.play.narration.colours import Painter

            self._write = Painter().write

    @property
    def width(self) -> int:
        """The columns to fill. It follows the terminal when that is resized."""
        try:
            columns = os.get_terminal_size(sys.stdout.fileno()).columns or 80
        except OSError:
            return _WIDEST
        return max(_NARROWEST, min(_WIDEST, columns - 1))

    def safe(self, text: str) -> str:
        """Return text as this output would write it."""
        return to_ascii(one_line(text)) if self.is_ascii else one_line(text)

    def say(self, *line: Span, hang: int = 0) -> None:
        """Write a paragraph at the teletype's pace."""
        for row in self._rows(line, hang):
            self._put(row, self.pause)

    def show(self, *line: Span, hang: int = 0) -> None:
        """Write a paragraph at once."""
        for row in self._rows(line, hang):
            self._put(row)

    def draw(self, lines: Iterable[Line]) -> None:
        """Write lines just as they are laid out."""
        for line in lines:
            self._put(self._made_safe(line))

    def heading(self, title: str, style: str = "") -> None:
        """Write a title in a ruled line, after a gap."""
        self.gap()
        rest = "─" * (min(self.width, 79) - cells(title) - 4)
        self.show(Span("── ", DIM), Span(title, f"{BOLD} {style}"), Span(f" {rest}", DIM), hang=3)

    def gap(self) -> None:
        """Leave one empty line, unless there is one already."""
        if not self._after_gap:
            self._put([])

    @contextmanager
    def also_in_panel(self) -> Iterator[None]:
        """Mark what is written as something that a panel shows too, where there is one."""
        yield

    def prompted(self) -> None:
        """Note that a prompt and its answer were written by other means."""
        self._after_gap = False

    def _made_safe(self, line: Iterable[Span]) -> Line:
        return [Span(self.safe(text), style) for text, style in line if text]

    def _rows(self, line: Iterable[Span], hang: int) -> Iterable[Line]:
        safe = self._made_safe(line)
        return wrapped(safe, self.width, hang) if self._wraps else [safe]

    def _put(self, row: Line, pause: Callable[[float], bool] | None = None) -> None:
        while row and not row[-1].text.strip():
            row.pop()
        self._after_gap = not row
        if row:
            row[-1] = Span(row[-1].text.rstrip(), row[-1].style)
        while row and pause and not pause(_STROKE_SECONDS):
            stroke, row = _split(row, _LETTERS_A_STROKE)
            self._write(stroke)
            sys.stdout.flush()
        self._write([*row, Span("\n")])
        if pause:
            pause(_LINE_SECONDS)


def _write_plain(line: Line) -> None:
    sys.stdout.write("".join(span.text for span in line))


def _split(row: Line, letters: int) -> tuple[Line, Line]:
    for index, (text, style) in enumerate(row):
        if len(text) > letters:
            rest = [Span(text[letters:], style), *row[index + 1 :]]
            return [*row[:index], Span(text[:letters], style)], rest
        letters -= len(text)
    return row, []
