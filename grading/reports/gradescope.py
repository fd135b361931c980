"""Gradescope's results file, and the thresholds by which a teacher turns games into points."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec

from wumpus.core import Fault, InputError, printable, read_text
from wumpus.grading.reports.tables import endings_in_words, moves_in_words
from wumpus.grading.tournament.grades import Grades
from wumpus.grading.tournament.results import FAILURES, Result, Standing

_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
_Score = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]
_MOST_ERRORS = 3


class Threshold(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """``points`` are earned by at least that ``mean`` and share of ``wins``, and by at most that
    share of ``deaths`` and of ``failures``."""

    name: str
    points: Annotated[float, msgspec.Meta(ge=0, le=1e9)]
    mean: _Score | None = None
    wins: _Share | None = None
    deaths: _Share | None = None
    failures: _Share | None = None

    def checks(self, standing: Standing) -> Iterator[tuple[bool, str]]:
        """Yield whether each of its conditions is met, and the figures in words."""
        if self.mean is not None:
            mean = standing.score.mean
            yield mean >= self.mean, f"Mean score: {mean:z.2f}. Needed: {self.mean:g} or more."
        if self.wins is not None:
            share = standing.share(["wins"])
            yield share >= self.wins, f"Games won: {share:.1%}. Needed: {self.wins:.1%} or more."
        for what, endings, most in (
            ("Deaths", ["deaths"], self.deaths),
            ("Crashes, timeouts and endless games", FAILURES, self.failures),
        ):
            if most is not None:
                share = standing.share(endings)
                yield share <= most, f"{what}: {share:.1%} of games. Allowed: {most:.1%}."


class _Thresholds(msgspec.Struct, forbid_unknown_fields=True):
    threshold: Annotated[list[Threshold], msgspec.Meta(min_length=1)]


def read_thresholds(path: Path) -> list[Threshold]:
    """Read a TOML file of ``[[threshold]]`` tables. Raises `InputError`."""
    text = read_text(path)
    try:
        return msgspec.convert(tomllib.loads(text), _Thresholds).threshold
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        fault = Fault(f"this is not valid TOML: {error}.", str(path), line and int(line[1]))
    except msgspec.ValidationError as error:
        cause, _, where = str(error).partition(" - at ")
        advice = (
            "A [[threshold]] has a name and points, and may have mean, wins, deaths and failures"
        )
        message = f"{cause}. {advice}; the last three are shares from 0 to 1."
        fault = Fault(message, str(path), _line_of(text, where, cause))
    raise InputError(fault)


def _line_of(text: str, where: str, cause: str) -> int | None:
    """Find the table or key that a message such as ``$.threshold[1].mean`` points at."""
    tables = [found.start() for found in re.finditer(r"(?m)^[ \t]*\[\[", text)]
    number = re.search(r"\[(\d+)\](?:\.(\w+))?", where)
    if number is None or int(number[1]) >= len(tables):
        return None
    start, unknown = tables[int(number[1])], re.search(r"unknown field `(.*)`", cause)
    key = number[2] or (unknown[1] if unknown else "")
    found = re.compile(rf"(?m)^[ \t]*{re.escape(key)}[ \t]*=").search(text, start) if key else None
    return text.count("\n", 0, found.start() if found else start) + 1


def results_file(grades: Grades, thresholds: Sequence[Threshold]) -> bytes:
    """Return ``results.json`` for the one agent. Without thresholds, its mean is its points."""
    [result] = grades.results
    standing = next(iter(grades.standings), None) if grades.complete else None
    tests = [_test(each, standing) for each in thresholds]
    mean = round(standing.score.mean, 2) if standing else 0.0
    written: dict[str, Any] = {
        # A mean below zero must not be worse than handing in nothing.
        "score": sum(test["score"] for test in tests) if tests else max(0.0, mean),
        "output": printable("\n".join(_account(grades, result, standing))),
        "output_format": "text",
        "tests": tests or [{"name": "Mean score", "score": max(0.0, mean), "output": f"{mean}"}],
        "leaderboard": [
            {"name": "Mean score", "value": mean},
            {"name": "Games won", "value": round(standing.share(["wins"]), 4)},
        ]
        if standing
        else [],
    }
    return msgspec.json.format(msgspec.json.encode(written)) + b"\n"


def _test(threshold: Threshold, standing: Standing | None) -> dict[str, Any]:
    checks = list(threshold.checks(standing)) if standing else [(False, "Not graded.")]
    passed = all(met for met, _ in checks)
    return {
        "name": threshold.name,
        "score": threshold.points * passed,
        "max_score": threshold.points,
        "status": "passed" if passed else "failed",
        "output": "\n".join(words for _, words in checks),
    }


def _account(grades: Grades, result: Result, standing: Standing | None) -> Iterator[str]:
    if result.label.file:
        yield f"File: {result.label.file}"
    yield from result.label.notes
    if result.problem:
        yield from (f"Not graded: the agent {result.problem}", *result.trace.splitlines())
    elif not grades.complete:
        yield "Not graded: the run was stopped before all games were played. Is the agent slow?"
    elif standing is None:
        yield "Not graded: none of the world files could be used. Tell your teacher."
    else:
        yield endings_in_words(standing)
        yield from filter(None, [moves_in_words(result)])
        for replay in result.errors[:_MOST_ERRORS]:
            yield from ("", f"In {grades.worlds.title(replay.row.world)}: {replay.error}")
            yield from replay.trace.splitlines()
