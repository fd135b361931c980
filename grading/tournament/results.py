"""Each agent's rows, and what they add up to."""

import heapq
import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import attrs

from wumpus.grading.agents.agent_spec import Label
from wumpus.grading.agents.turns import STEP_LIMIT
from wumpus.grading.tournament.batch import (
    NOT_PLAYED,
    BatchResult,
    Replay,
    Row,
    unpack_rows,
    worth_keeping,
)
from wumpus.grading.tournament.beliefs import BeliefTally

ENDINGS = ("wins", "others", "deaths", "step_limits", "timeouts", "crashes", "not_played")
FAILURES = ("step_limits", "timeouts", "crashes", "not_played")
ENDING_NAMES = {
    "wins": "won", "others": "neither won nor lost", "deaths": "died",
    "step_limits": "hit the step limit", "timeouts": "timed out", "crashes": "crashed",
    "not_played": "not played, and scored as lost",
}  # fmt: skip
_BY_CAUSE = {
    "crash": "crashes",
    "timeout": "timeouts",
    STEP_LIMIT: "step_limits",
    NOT_PLAYED: "not_played",
}
_BY_STATUS = {"won": "wins", "lost": "deaths"}
_MOST_FOR_ALL_PAIRS = 5


@attrs.define(eq=False)
class Result:
    """One agent's games so far. ``problem`` says why it has none, and ``trace`` says more."""

    name: str
    label: Label = Label()
    problem: str = ""
    trace: str = ""
    _packed_rows: dict[int, bytes] = attrs.Factory(dict)
    _verdicts: dict[int, Counter[str]] = attrs.Factory(dict)
    _beliefs: dict[int, BeliefTally] = attrs.Factory(dict)
    # The first share's are apart, since what comes of it can void all the others.
    _kept_first: list[Replay] = attrs.Factory(list)
    _kept_later: list[Replay] = attrs.Factory(list)

    def add(self, index: int, outcome: BatchResult) -> None:
        """Take in what came of a share."""
        self._packed_rows[index] = outcome.packed_rows
        self._verdicts[index] = outcome.verdicts
        self._beliefs[index] = outcome.beliefs
        if index == 0:
            self._kept_first = outcome.kept
        else:
            self._kept_later = worth_keeping(self._kept_later + outcome.kept)

    def drop_later_shares(self) -> list[int]:
        """Forget every share but the first, and return their indexes."""
        dropped = sorted(index for index in self._packed_rows if index)
        for index in dropped:
            del self._packed_rows[index], self._verdicts[index], self._beliefs[index]
        self._kept_later = []
        return dropped

    @property
    def verdicts(self) -> Counter[str]:
        """How many of its moves the reviewer gave each verdict."""
        return sum(self._verdicts.values(), Counter())

    @property
    def beliefs(self) -> BeliefTally:
        """How its beliefs compared with the hints, if it was asked for them."""
        return sum((self._beliefs[index] for index in sorted(self._beliefs)), BeliefTally())

    @property
    def errors(self) -> list[Replay]:
        """The first game that failed with each different error."""
        firsts: dict[str, Replay] = {}
        for replay in self.kept:
            if replay.error:
                firsts.setdefault(replay.error, replay)
        # One of each cause leads, so that a page with room for a few shows every kind.
        leading = {replay.row.cause: replay for replay in reversed(firsts.values())}.values()
        return sorted(firsts.values(), key=lambda replay: replay not in leading)

    @property
    def kept(self) -> list[Replay]:
        """Its games that failed, the worst way first, then the worst of the others."""
        return worth_keeping(self._kept_first + self._kept_later)

    def rows(self) -> Iterator[Row]:
        """Yield its games, in the order of the worlds."""
        for index in sorted(self._packed_rows):
            yield from unpack_rows(self._packed_rows[index])

    def by_world(self) -> Iterator[tuple[int, float]]:
        """Yield each world's number and its score there, as the mean of its tries."""
        for world, rows in itertools.groupby(self.rows(), lambda row: row.world):
            tries = [row.score for row in rows]
            yield world, sum(tries) / len(tries)


@attrs.frozen
class Estimate:
    """A mean, and half the width of its 95% interval. One sample has no interval."""

    mean: float
    margin: float | None

    @classmethod
    def of(cls, samples: Iterable[float]) -> "Estimate | None":
        """Estimate in one pass, by Welford's method. With no samples there is no estimate."""
        count = 0
        total = 0.0
        mean = 0.0
        squares = 0.0
        for count, sample in enumerate(samples, 1):
            total += sample
            before = mean
            mean = total / count
            squares += (sample - before) * (sample - mean)
        if count < 2:
            return cls(mean, None) if count else None
        return cls(mean, _student_t(count - 1) * math.sqrt(max(0, squares) / (count - 1) / count))

    @property
    def bounds(self) -> tuple[float, float]:
        """The ends of the interval."""
        return self.mean - (self.margin or 0), self.mean + (self.margin or 0)

    @property
    def is_clear(self) -> bool:
        """True if the interval leaves out zero."""
        return self.margin is not None and abs(self.mean) > self.margin


def _student_t(freedom: int) -> float:
    """Return the 97.5th percentile of Student's t, by Fisher's series where that is close."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return (
        1.959964 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3 + 1.59 / freedom**4
    )


@attrs.frozen(eq=False)
class Standing:
    """An agent that has played. ``endings`` counts its games by the names in `ENDINGS`."""

    result: Result
    score: Estimate
    endings: Counter[str]
    first_failure: Replay | None

    @property
    def name(self) -> str:
        return self.result.name

    @property
    def first_error(self) -> str:
        return self.first_failure.error if self.first_failure else ""

    @property
    def games(self) -> int:
        return self.endings.total()

    def share(self, endings: Iterable[str]) -> float:
        """Return the share of its games that had one of some endings."""
        return sum(self.endings[ending] for ending in endings) / self.games


@attrs.frozen
class Difference:
    """By how much one agent beats another, world for world."""

    better: Standing
    worse: Standing
    points: Estimate


def ending_of(row: Row) -> str:
    """Return which of `ENDINGS` a game had."""
    if row.status == "over":
        return _BY_CAUSE.get(row.cause or "", "others")
    return _BY_STATUS[row.status]


def ranked(results: Sequence[Result]) -> list[Standing]:
    """Sum up the agents that have played, the best first."""
    standings = []
    for result in results:
        if score := Estimate.of(score for _, score in result.by_world()):
            endings = Counter(map(ending_of, result.rows()))
            failure = next((replay for replay in result.kept if replay.error), None)
            standings.append(Standing(result, score, endings, failure))
    return sorted(standings, key=lambda standing: -standing.score.mean)


def differences(standings: Sequence[Standing]) -> list[Difference]:
    """Compare every pair of a few agents, or each of many with the next in rank."""
    few = len(standings) <= _MOST_FOR_ALL_PAIRS
    pairs = itertools.combinations(standings, 2) if few else itertools.pairwise(standings)
    return [
        Difference(better, worse, points)
        for better, worse in pairs
        if (points := Estimate.of(_gaps(better.result, worse.result)))
    ]


def _gaps(ours: Result, theirs: Result) -> Iterator[float]:
    """Yield the lead in each world that both have played, which after Ctrl-C is not every one."""
    against = ((world, -score) for world, score in theirs.by_world())
    for _, scores in itertools.groupby(heapq.merge(ours.by_world(), against), lambda pair: pair[0]):
        match list(scores):
            case [(_, one), (_, other)]:
                yield one + other
