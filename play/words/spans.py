"""Styled text as plain data: measure it, wrap it, set it in columns, and make it ASCII."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from wumpus.core import printable

BOLD = "bold"
DIM = "dim"
GOOD, BAD, NOTICE = "#6fcf8f", "#f07a66", "#f2a444"

# Each character that drawings use has a stand-in of the same width.
_ASCII = str.maketrans(
    dict(zip("─│┌┐└┘├┤┬┴┼█░·•↑↗→↘↓↙←↖▴▸▾◂✓", "-|+++++++++#:.*^/>\\v/<\\^>v<+", strict=True))
    | {"\u2018": "'", "\u2019": "'", "“": '"', "”": '"', "\u2013": "-", "—": "--", "\u2212": "-"}
    | {"\u00d7": "x", "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "ø": "o", "Ø": "O", "ł": "l"}
    | {"°": " degrees", "«": '"', "»": '"'}
)


class Span(NamedTuple):
    """Text in one style: `BOLD`, `DIM`, a colour as ``#rrggbb``, several of those, or none."""

    text: str
    style: str = ""


Line: TypeAlias = list[Span]


def to_ascii(text: str) -> str:
    """Return the nearest plain ASCII: ``Möbius`` becomes ``Mobius``."""
    if text.isascii():
        return text
    parts = unicodedata.normalize("NFKD", text.translate(_ASCII))
    return "".join(c if c.isascii() else "?" for c in parts if not unicodedata.combining(c))


def one_line(text: str) -> str:
    """Return text that can neither command a terminal nor start a line of its own."""
    return printable(text).replace("\n", " ").replace("\t", " ")


def cells(text: str) -> int:
    """Return how many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    letters = (c for c in text if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in letters)


def width_of(line: Iterable[Span]) -> int:
    """Return how many columns a line takes."""
    return sum(cells(span.text) for span in line)


def padded(line: Line, width: int, align: str = "<") -> Line:
    """Fill a line out with spaces, aligned by ``<``, ``^`` or ``>``."""
    spare = max(0, width - width_of(line))
    before = {"<": 0, "^": spare // 2, ">": spare}[align]
    return [Span(" " * before), *line, Span(" " * (spare - before))]


def joined(parts: Iterable[Line], between: Span) -> Line:
    """Make one line of several, with a separator."""
    return [span for part in parts for span in (between, *part)][1:]


def columns(rows: Sequence[Sequence[Line]], aligns: str) -> list[Line]:
    """Set rows in columns, each aligned by its character in ``aligns``."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return [[Span("  "), *joined(map(padded, row, widths, aligns), Span("  "))] for row in rows]


def wrapped(line: Line, width: int, hang: int = 0) -> Iterator[Line]:
    """Break a line between words. Lines after the first are indented by ``hang``."""
    row: Line = []
    used = 0
    for text, style in line:
        for word in re.findall(r" +|[^ ]+", text):
            size = cells(word)
            starts_word = word[0] != " " and row and row[-1].text.endswith(" ")
            if starts_word and used + size > width and used > hang:
                yield row
                row = [Span(" " * hang)]
                used = hang
            row.append(Span(word, style))
            used += size
    yield row
