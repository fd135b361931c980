"""Each agent's rows, and what they add up to."""

import itertools
import math
import statistics
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import attrs

from wumpus.frontends.arena.batch import Outcome, Replay, Row, unpack_rows, worth_keeping
from wumpus.frontends.arena.turns import STEP_LIMIT

ENDINGS = ("wins", "others", "deaths", "step_limits", "timeouts", "crashes")
_BY_CAUSE = {"crash": "crashes", "timeout": "timeouts", STEP_LIMIT: "step_limits"}
_BY_STATUS = {"won": "wins", "lost": "deaths"}
_MOST_FOR_ALL_PAIRS = 5


@attrs.define(eq=False)
class Result:
    """One agent's games so far. ``problem`` says why it could not be loaded."""

    name: str
    problem: str = ""
    _packed_rows: dict[int, bytes] = attrs.Factory(dict)
    # The first share's are apart, since what comes of it can void all the others.
    _kept_first: list[Replay] = attrs.Factory(list)
    _kept_later: list[Replay] = attrs.Factory(list)

    def add(self, index: int, outcome: Outcome) -> None:
        """Take in what came of a share."""
        self._packed_rows[index] = outcome.packed_rows
        if index == 0:
            self._kept_first = outcome.kept
        else:
            self._kept_later = worth_keeping(self._kept_later + outcome.kept)

    def drop_from(self, first: int) -> list[int]:
        """Forget the shares from the first or the second on, and return their indexes."""
        dropped = sorted(index for index in self._packed_rows if index >= first)
        for index in dropped:
            del self._packed_rows[index]
        self._kept_first, self._kept_later = self._kept_first if first else [], []
        return dropped

    @property
    def shares(self) -> set[int]:
        """The indexes of the shares that it holds."""
        return set(self._packed_rows)

    @property
    def kept(self) -> list[Replay]:
        """Its first games that failed, then the worst of the others."""
        return worth_keeping(self._kept_first + self._kept_later)

    def rows(self) -> Iterator[Row]:
        """Yield its games, in the order of the worlds."""
        for index in sorted(self._packed_rows):
            yield from unpack_rows(self._packed_rows[index])

    def by_world(self) -> dict[int, float]:
        """Return its score in each world, as the mean of its tries."""
        scores = {}
        for world, rows in itertools.groupby(self.rows(), lambda row: row.world):
            tries = [row.score for row in rows]
            scores[world] = sum(tries) / len(tries)
        return scores


@attrs.frozen
class Estimate:
    """A mean, and half the width of its 95% interval. One sample has no interval."""

    mean: float
    margin: float | None

    @classmethod
    def of(cls, samples: Collection[float]) -> "Estimate":
        count, mean = len(samples), statistics.fmean(samples)
        if count < 2:
            return cls(mean, None)
        variance = math.fsum((sample - mean) ** 2 for sample in samples) / (count - 1)
        return cls(mean, _student_t(count - 1) * math.sqrt(variance / count))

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
        if scores := result.by_world():
            endings = Counter(map(ending_of, result.rows()))
            failure = next((replay for replay in result.kept if replay.error), None)
            standings.append(Standing(result, Estimate.of(scores.values()), endings, failure))
    return sorted(standings, key=lambda standing: -standing.score.mean)


def differences(standings: Sequence[Standing]) -> list[Difference]:
    """Compare every pair of a few agents, or each of many with the next in rank."""
    few = len(standings) <= _MOST_FOR_ALL_PAIRS
    pairs = itertools.combinations(standings, 2) if few else itertools.pairwise(standings)
    found = []
    for better, worse in pairs:
        ours, theirs = better.result.by_world(), worse.result.by_world()
        if gaps := [score - theirs[world] for world, score in ours.items() if world in theirs]:
            found.append(Difference(better, worse, Estimate.of(gaps)))
    return found
