"""Catch what the terminal's narrator says, as paragraphs for the page."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from wumpus.play.narration.output import TextOutput
from wumpus.play.words.markup import Element, Node, element
from wumpus.play.words.spans import DIM, Line, Span, one_line

_COLUMNS = 44


class Words(TextOutput):
    """An output that keeps its lines until they are taken.

    Unless it ``tells_commands``, they are left out: real time has many for each step.
    """

    def __init__(self) -> None:
        super().__init__(clean=True)
        self.tells_commands = True
        self.is_ascii = False
        self._said: list[Element] = []
        self._style = ""

    @property
    def width(self) -> int:
        return _COLUMNS

    def say(self, *line: Span, hang: int = 0) -> None:
        if line and line[0].style == DIM and line[0].text.endswith("> "):
            if self.tells_commands:
                self.echo(*line)
        elif any(span.text.strip() for span in line):
            self._said.append(element(f"p.{self._style}", map(_span, line)))

    def echo(self, *line: Span) -> None:
        """Show a command. What follows it is its turn's news, which alone a phone has room for."""
        self._said.append(element("p.command", map(_span, line)))

    show = say

    def draw(self, lines: Iterable[Line]) -> None:
        rows: list[Node] = []
        for line in lines:
            rows += [*map(_span, line), "\n"]
        self._said.append(element(f"pre.{self._style}", *rows[:-1]))

    def heading(self, title: str, style: str = "") -> None:
        self._said.append(element(f"h3.{self._style}", _span(Span(title, style))))

    def gap(self) -> None:
        """Paragraphs have margins."""

    @contextmanager
    def also_in_panel(self) -> Iterator[None]:
        """Say what the panel shows too, and so only to a screen reader."""
        self._style = "aloud"
        try:
            yield
        finally:
            self._style = ""

    @contextmanager
    def set_apart(self) -> Iterator[list[Element]]:
        """Gather what is said into a list, and not for the journal."""
        journal = self._said
        self._said = []
        try:
            yield self._said
        finally:
            self._said = journal

    def take(self) -> list[Element]:
        """Return what has been said since the last time."""
        said = self._said
        self._said = []
        return said


def _span(span: Span) -> Element:
    styles = span.style.split()
    colour = next((style for style in styles if style.startswith("#")), None)
    classes = ".".join(style for style in styles if style != colour)
    # What is to be typed stands between backticks, and so at every other place of the split.
    parts = re.split(r"`([^`]+)`", one_line(span.text))
    text = (element("code", part) if index % 2 else part for index, part in enumerate(parts))
    return element(f"span.{classes}", text, data_colour=colour)
