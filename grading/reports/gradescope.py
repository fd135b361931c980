"""Gradescope's results file for one student."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from wumpus.core import printable
from wumpus.grading.reports.tables import (
    belief_caveat,
    beliefs_in_words,
    endings_in_words,
    moves_in_words,
)
from wumpus.grading.reports.thresholds import Threshold
from wumpus.grading.tournament.grades import Grades
from wumpus.grading.tournament.results import Result, Standing

_MOST_ERRORS = 3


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
        "score": threshold.points if passed else 0.0,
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
        if result.beliefs.judged:
            yield f"Beliefs: {beliefs_in_words(result.beliefs)}"
        if grades.with_beliefs and (caveat := belief_caveat(result.beliefs)):
            yield f"Beliefs not judged: {caveat}"
        for replay in result.errors[:_MOST_ERRORS]:
            yield from ("", f"In {grades.worlds.title(replay.row.world)}: {replay.error}")
            yield from replay.trace.splitlines()
