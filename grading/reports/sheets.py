"""The two CSV files: a row for each game, and a row for each agent."""

import csv
import functools
import io
from collections.abc import Iterable, Sequence

from wumpus.core import printable
from wumpus.grading.reports.tables import MOVE_COLUMNS, move_counts
from wumpus.grading.tournament.grades import Grades
from wumpus.grading.tournament.results import Result, Standing

_GAME_COLUMNS = ("agent", "world", "score", "status", "cause", "steps")
_COUNTED = ("wins", "deaths", "crashes", "timeouts", "step_limits")
_AGENT_COLUMNS = ("agent", "games", "mean", "interval", "low", "high", *_COUNTED, "first_error")
_LABEL_COLUMNS = ("student", "student_id", "file", "note")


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
    standings = {standing.result: standing for standing in grades.standings}
    rows = []
    for result in grades.results:
        label, standing = result.label, standings.get(result)
        texts = (label.student, label.student_id, label.file, label.note)
        moves = move_counts(result) if grades.reviewed and standing else [""] * 3 * grades.reviewed
        rows.append((*_figures(result, standing), *map(_as_text, texts), *moves))
    return _sheet(_AGENT_COLUMNS + _LABEL_COLUMNS + MOVE_COLUMNS * grades.reviewed, rows)


def _figures(result: Result, standing: Standing | None) -> Sequence[object]:
    name = _as_text(result.name)
    if standing is None:
        return (name, 0, "", "", "", "", *(0 for _ in _COUNTED), _as_text(result.problem))
    score = standing.score
    interval = (
        ["", "", ""]
        if score.margin is None
        else [f"{value:.2f}" for value in (score.margin, *score.bounds)]
    )
    counts = (standing.endings[ending] for ending in _COUNTED)
    error = _as_text(standing.first_error)
    return (name, standing.games, f"{score.mean:.2f}", *interval, *counts, error)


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
