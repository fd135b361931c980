"""The results as plain text, the same in a terminal and in a pipe."""

import unicodedata
from collections.abc import Iterator, Sequence

from wumpus.core import printable
from wumpus.frontends.hosts.arena.grades import Grades
from wumpus.frontends.hosts.arena.results import Estimate

_COUNTED = {
    "wins": "wins", "deaths": "deaths", "crashes": "crashes",
    "timeouts": "timeouts", "step_limits": "step-limit",
}  # fmt: skip
# A longer name, such as a program's command line, pushes only its own row out of line.
_WIDEST_COLUMN = 60


def one_line(text: object) -> str:
    """Return a stranger's text as a single line that a terminal only shows."""
    return " ".join(printable(text).replace("\t", " ").splitlines())


def interval(estimate: Estimate) -> str:
    """Write the ends of an interval."""
    low, high = estimate.bounds
    return "-" if estimate.margin is None else f"{low:z.1f} to {high:z.1f}"


def is_real(difference: Estimate) -> str:
    """Say in a word whether a difference is more than luck."""
    if difference.mean == 0 and difference.margin == 0:
        return "same scores"
    return "clear" if difference.is_clear else "could be luck"


def results_text(grades: Grades) -> Iterator[str]:
    """Yield the lines of the table, the paired differences, and what went wrong."""
    if grades.standings:
        rows = [
            (each.name, f"{each.score.mean:z.2f}", interval(each.score), str(each.games),
             *(str(each.endings[ending]) for ending in _COUNTED))
            for each in grades.standings
        ]  # fmt: skip
        yield ""
        yield from _table(("agent", "mean", "95% interval", "games", *_COUNTED.values()), rows, 1)
    if grades.differences:
        pairs = [
            (each.better.name, each.worse.name, f"{each.points.mean:+z.2f}",
             interval(each.points), is_real(each.points))
            for each in grades.differences
        ]  # fmt: skip
        yield ""
        yield "Paired differences, on the same worlds"
        yield from _table(("agent", "over", "by", "95% interval", ""), pairs, 2)
    errors = [
        one_line(f"{each.name}, in {grades.worlds.title(failure.row.world)}: {failure.error}")
        for each in grades.standings
        if (failure := each.first_failure)
    ]
    if errors:
        yield from ("", "First errors", *errors)
    if grades.unloaded:
        counted = f"{len(grades.unloaded):,} of {len(grades.results):,} agents"
        yield from ("", f"Not graded: {counted}. The warnings at the start say why.")


def _table(head: Sequence[str], rows: Sequence[Sequence[str]], names: int) -> Iterator[str]:
    """Lay out rows whose first columns are ``names``, and whose others are set to the right."""
    lines = [head, *([one_line(cell) for cell in row] for row in rows)]
    widths = [min(_WIDEST_COLUMN, max(map(_width, column))) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = (
            cell + gap if column < names or not head[column] else gap + cell
            for column, (cell, gap) in enumerate(zip(line, gaps, strict=True))
        )
        yield "  ".join(cells).rstrip()


def _width(text: str) -> int:
    return sum(
        1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
        if not unicodedata.combining(char)
    )
