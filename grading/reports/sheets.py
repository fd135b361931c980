"""The two CSV files: a row for each game, and a row for each agent."""

import csv
import functools
import io
from collections.abc import Iterable, Sequence

from wumpus.core import printable
from wumpus.grading.reports.tables import BELIEF_COLUMNS, MOVE_COLUMNS, belief_figures, move_counts
from wumpus.grading.reports.thresholds import Threshold, points_earned, points_text
from wumpus.grading.tournament.grades import Grades
from wumpus.grading.tournament.results import Result, Standing

_GAME_COLUMNS = ("agent", "world", "score", "status", "cause", "steps")
_COUNTED = ("wins", "deaths", "crashes", "timeouts", "step_limits")
_AGENT_COLUMNS = ("agent", "games", "mean", "interval", "low", "high", *_COUNTED, "first_error")
_LABEL_COLUMNS = ("student", "student_id", "file", "note")


def games_sheet(grades: Grades) -> str:
    """Return what ``--csv`` writes."""
    text = functools.lru_cache(1 << 14)(as_text)
    rows = (
        (text(result.name), text(grades.worlds.name(row.world)), row.score, row.status,
         text(row.cause or ""), row.steps)
        for result in grades.results
        for row in result.rows()
    )  # fmt: skip
    return sheet_of(_GAME_COLUMNS, rows)


def summary_sheet(grades: Grades, thresholds: Sequence[Threshold]) -> str:
    """Return what ``--summary`` writes. An agent that has not played has no mean, and no points."""
    further_columns = list(MOVE_COLUMNS) if grades.reviewed else []
    if grades.with_beliefs:
        further_columns += BELIEF_COLUMNS
    if thresholds:
        further_columns.append("points")
    if any(standing.endings["not_played"] for standing in grades.standings):
        further_columns.append("not_played")
    standings = {standing.result: standing for standing in grades.standings}
    rows = []
    for result in grades.results:
        label = result.label
        standing = standings.get(result)
        texts = (label.student, label.student_id, label.file, label.note)
        further = _further_figures(standing, thresholds) if standing else {}
        cells = (further.get(column, "") for column in further_columns)
        rows.append((*_figures(result, standing), *map(as_text, texts), *cells))
    return sheet_of((*_AGENT_COLUMNS, *_LABEL_COLUMNS, *further_columns), rows)


def _further_figures(standing: Standing, thresholds: Sequence[Threshold]) -> dict[str, object]:
    """Return an agent's figures for the columns that only some runs have."""
    return {
        **dict(zip(MOVE_COLUMNS, move_counts(standing.result), strict=True)),
        **dict(zip(BELIEF_COLUMNS, belief_figures(standing.result.beliefs), strict=True)),
        "points": points_text(points_earned(thresholds, standing)),
        "not_played": standing.endings["not_played"],
    }


def _figures(result: Result, standing: Standing | None) -> Sequence[object]:
    name = as_text(result.name)
    if standing is None:
        return (name, 0, "", "", "", "", *(0 for _ in _COUNTED), as_text(result.problem))
    score = standing.score
    interval = (
        ["", "", ""]
        if score.margin is None
        else [f"{value:.2f}" for value in (score.margin, *score.bounds)]
    )
    counts = (standing.endings[ending] for ending in _COUNTED)
    error = as_text(standing.first_error)
    return (name, standing.games, f"{score.mean:.2f}", *interval, *counts, error)


def as_text(text: str) -> str:
    """Keep a spreadsheet from taking a student's text for a formula."""
    risky = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{printable(text)}" if risky else printable(text)


def sheet_of(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return the text of a CSV file."""
    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(rows)
    return sheet.getvalue()
