"""The two CSV files: a row for each game, and a row for each agent."""

import csv
import functools
import io
from collections.abc import Iterable, Iterator, Sequence

from wumpus.core import printable
from wumpus.frontends.hosts.arena.grades import Grades

_GAME_COLUMNS = ("agent", "world", "score", "status", "cause", "steps")
_COUNTED = ("wins", "deaths", "crashes", "timeouts", "step_limits")
_AGENT_COLUMNS = ("agent", "games", "mean", "interval", "low", "high", *_COUNTED, "first_error")


def games_sheet(grades: Grades) -> str:
    """Return what ``--csv`` writes."""
    text = functools.lru_cache(1 << 14)(_as_text)
    rows = (
        (text(result.name), text(grades.worlds.name(row.world)), row.score, row.status,
         text(row.cause or ""), row.steps)
        for result in grades.results
        for row in result.rows()
    )  # fmt: skip
    return _sheet(_GAME_COLUMNS, rows)


def summary_sheet(grades: Grades) -> str:
    """Return what ``--summary`` writes. An agent that has not played has no mean."""
    return _sheet(_AGENT_COLUMNS, _summary_rows(grades))


def _summary_rows(grades: Grades) -> Iterator[Sequence[object]]:
    standings = {standing.result: standing for standing in grades.standings}
    for result in grades.results:
        name = _as_text(result.name)
        if (standing := standings.get(result)) is None:
            error = f"cannot be loaded: {result.problem}" if result.problem else ""
            yield (name, 0, "", "", "", "", *(0 for _ in _COUNTED), _as_text(error))
            continue
        score = standing.score
        interval = (
            ["", "", ""]
            if score.margin is None
            else [f"{value:.2f}" for value in (score.margin, *score.bounds)]
        )
        counts = (standing.endings[ending] for ending in _COUNTED)
        error = _as_text(standing.first_error)
        yield (name, standing.games, f"{score.mean:.2f}", *interval, *counts, error)


def _as_text(text: str) -> str:
    """Keep a spreadsheet from taking a student's text for a formula."""
    risky = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return "'" * risky + printable(text)


def _sheet(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(rows)
    return sheet.getvalue()
