"""The results as plain text, the same in a terminal and in a pipe."""

import unicodedata
from collections.abc import Iterator, Sequence

from wumpus.core import printable
from wumpus.grading.reports.thresholds import Threshold, points_earned, points_text
from wumpus.grading.tournament.beliefs import BeliefTally
from wumpus.grading.tournament.grades import Grades
from wumpus.grading.tournament.results import ENDING_NAMES, ENDINGS, Estimate, Result, Standing

_COUNTED = {
    "wins": "wins", "deaths": "deaths", "crashes": "crashes",
    "timeouts": "timeouts", "step_limits": "step-limit",
}  # fmt: skip
MOVE_COLUMNS = ("moves", "gambles", "blunders")
BELIEF_COLUMNS = ("unsound", "missed", "belief_error")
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


def endings_in_words(standing: Standing) -> str:
    """Say how an agent scored, and how its games ended."""
    counts = (f"{standing.endings[e]:,} {ENDING_NAMES[e]}" for e in ENDINGS if standing.endings[e])
    games = so_many(standing.games, "game")
    return f"Mean {standing.score.mean:z,.1f} in {games}: {', '.join(counts)}."


def move_counts(result: Result) -> Sequence[int]:
    """Return an agent's figures for `MOVE_COLUMNS`."""
    verdicts = result.verdicts
    return verdicts.total(), verdicts["gamble"], verdicts["blunder"]


def moves_in_words(result: Result) -> str:
    """Say how an agent's moves were judged, if any were."""
    if not (verdicts := result.verdicts):
        return ""
    risks = f"{so_many(verdicts['gamble'], 'gamble')} and {so_many(verdicts['blunder'], 'blunder')}"
    return f"{risks}, in {so_many(verdicts.total(), 'move')}."


def belief_figures(tally: BeliefTally) -> Sequence[str]:
    """Return an agent's figures for `BELIEF_COLUMNS`. What was never judged is not given as 0."""
    if not tally.judged:
        return "", "", ""
    error = "" if tally.mean_error is None else f"{tally.mean_error:.4f}"
    return str(tally.unsound), str(tally.missed), error


def beliefs_in_words(tally: BeliefTally) -> str:
    """Sum up beliefs that were judged."""
    counts = f"{tally.unsound:,} unsound and {tally.missed:,} missed"
    words = f"{counts}, in {so_many(tally.exact, 'turn')}."
    if tally.mean_error is not None:
        words += f" Its chances were {tally.mean_error:.4f} from the true ones, on average."
    return words


def belief_caveat(tally: BeliefTally) -> str:
    """Say why an agent's beliefs were not judged, or not all of them."""
    if tally.failed_games:
        games = so_many(tally.failed_games, "game")
        return (
            f"beliefs() failed in {games}, whose later turns were not judged: {tally.first_error}"
        )
    if not tally.turns:
        return "it has no Python method beliefs(), or never finished a turn."
    if not tally.exact:
        return "the hint was never exact, so there was nothing to hold its beliefs against."
    if not tally.judged:
        return "beliefs() spoke of no kind that the hint has. Use names such as pit and wumpus."
    return ""


def so_many(count: int, noun: str) -> str:
    """Write a count with its noun."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def results_text(grades: Grades, thresholds: Sequence[Threshold]) -> Iterator[str]:
    """Yield the lines of the table, the paired differences, and what went wrong."""
    if grades.standings:
        rows = [_figures(each, grades, thresholds) for each in grades.standings]
        yield ""
        yield from _table(list(rows[0]), [list(row.values()) for row in rows], 1)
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
    if grades.with_beliefs:
        caveats = [
            one_line(f"{each.name}: {caveat}")
            for each in grades.standings
            if (caveat := belief_caveat(each.result.beliefs))
        ]
        if caveats:
            yield from ("", "Beliefs not judged", *caveats)
    if noted := [result for result in grades.results if result.label.note]:
        yield from ("", "Notes", *(one_line(f"{each.name}: {each.label.note}") for each in noted))
    if grades.unloaded and grades.standings:
        share = f"{len(grades.unloaded):,} of {len(grades.results):,} agents"
        yield from ("", f"Not graded: {share}. The warnings at the start say why.")


def _figures(standing: Standing, grades: Grades, thresholds: Sequence[Threshold]) -> dict[str, str]:
    """Return an agent's row of the table, by the columns' headings."""
    row = {
        "agent": standing.name,
        "mean": f"{standing.score.mean:z.2f}",
        "95% interval": interval(standing.score),
        "games": str(standing.games),
    }
    row |= {heading: str(standing.endings[ending]) for ending, heading in _COUNTED.items()}
    if any(each.endings["not_played"] for each in grades.standings):
        row["not-played"] = str(standing.endings["not_played"])
    if grades.reviewed:
        row |= zip(MOVE_COLUMNS, map(str, move_counts(standing.result)), strict=True)
    if grades.with_beliefs:
        figures = (figure or "-" for figure in belief_figures(standing.result.beliefs))
        row |= zip(BELIEF_COLUMNS, figures, strict=True)
    if thresholds:
        row["points"] = points_text(points_earned(thresholds, standing))
    return row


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
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if not unicodedata.combining(char)
    )
