"""What is known of one kind of thing, apart from the clauses that it shares with others."""

import math
from typing import NamedTuple

from wumpus.core import Place, claims
from wumpus.plugins.reasoning.counting import MOST_COUNTED
from wumpus.plugins.reasoning.evidence import Evidence
from wumpus.plugins.reasoning.odds import Contradiction, Odds, Prior, unproved

NEGLIGIBLE = 1e-18
"""The weight of what is all but impossible. It shows in no figure, and prevents a proof."""
_MOST_REASONS = 6


class LastMove(NamedTuple):
    """The last ``turn`` in which a kind may have moved, and its odds on either side of that."""

    turn: int
    before: Odds
    after: Odds


class Belief:
    """``weights`` holds the odds of the kind in some places, and ``rest`` in each of the others.

    A weight of 0 is a proof, which ``absent`` may explain; ``present`` holds the places that
    are proved to have one. ``counts`` weighs each number of places that it may fill, unless
    each is filled by its own chance. There are ``fewest`` to ``most`` of them.

    ``origins`` lets a lone thing that has moved still be kept apart from what it began apart
    from: for each place, it gives the chance of each first place. ``epoch`` rises whenever
    things of the kind move, come or go. A lone thing needs no clauses, but for the sake of
    proofs keeps its sure ``clauses``, and its best ``warning``: the evidence, the places and the
    factor. ``changed_on`` is the last turn in which the epoch rose, and ``lost_on`` the last in
    which one surely left the world.
    """

    def __init__(self, placed: claims.Placed, extra: int, size: int, free: float) -> None:
        """Begin with a deal that may add up to ``extra`` things, in ``free`` of the places."""
        self.kind = placed.kind
        self.stacks = placed.stacks
        self.apart = set(placed.apart)
        self.began_apart = set(placed.apart)
        self.asleep: bool | None = placed.asleep
        self.weights: dict[Place, float] = {}
        self.absent: dict[Place, list[Evidence]] = {}
        self.present: dict[Place, Evidence] = {}
        self.warning: tuple[Evidence, set[Place], float] | None = None
        self.clauses: dict[frozenset[Place], Evidence] = {}
        self.last_move: LastMove | None = None
        self.changed_on = -1
        self.lost_on: int | None = None
        self.origins: dict[Place, dict[Place, float]] | None = None
        self.epoch = 0
        self.moved = False
        self.exact = not (placed.uneven or extra)
        self.counts: list[float] | None = None
        low, high = placed.count
        self.was_dealt = bool(high or placed.chance or extra)
        self.is_numbered = low == high and not placed.chance
        self.fewest = 0 if placed.may_lack else low
        self.most = high + extra
        if placed.chance or self.most > MOST_COUNTED:
            chance = placed.chance or (low + self.most) / 2 / max(free, 1)
            self._density = chance
            self.rest = unproved(chance) / (1 - unproved(chance))
            if placed.chance:
                self.fewest = 0
                self.most = size
            else:
                self.exact = False
            return
        self._density = self.most / size
        usual = range(low + 1 if extra else low, self.most + 1)
        self.rest = (usual[0] + usual[-1]) / 2 / max(free, 1)
        self._weigh_counts([float(n in usual) for n in range(self.most + 1)], free, self.rest)

    def _weigh_counts(self, chances: list[float], places: float, odds: float) -> None:
        """Make each number as likely as it should be, however many ways there are to place it."""
        least = min(self.fewest, 1) if self.stacks else self.fewest
        self._chances = chances
        self.counts = []
        ways = 1.0
        for number, chance in enumerate(chances):
            self.counts.append((max(chance, NEGLIGIBLE) if number >= least else chance) / ways)
            ways = max(ways * max(places - number, 1) * odds / (number + 1), 1e-200)

    @property
    def lone(self) -> bool:
        """True if there is at most one, so that its weights are all that need be known."""
        return self.most <= 1 and self.counts is not None

    def usual(self, size: int) -> float:
        """Return about how many there are."""
        if self.counts is None:
            return size * self._density
        return sum(n * chance for n, chance in enumerate(self._chances)) / (sum(self._chances) or 1)

    def prior(self) -> Prior:
        """Return the odds before any clause is heeded."""
        return Prior(self.weights, self.rest, tuple(self.counts) if self.counts else None)

    def allows(self, place: Place) -> bool:
        """Say whether nothing has ruled a place out directly."""
        return self.most > 0 and self.weights.get(place, self.rest) > 0

    def clear(self, place: Place, evidence: Evidence | None = None) -> bool:
        """Take in that there is none in a place. Return whether that is news."""
        if place in self.present:
            raise Contradiction
        if evidence:
            reasons = self.absent.setdefault(place, [])
            has_room = len(reasons) < _MOST_REASONS or evidence.how == "visit"
            if has_room and evidence not in reasons:
                reasons.append(evidence)
        news = self.allows(place)
        self.weights[place] = 0.0
        return news

    def scale(self, place: Place, factor: float) -> None:
        """Make a place more or less likely, and never impossible."""
        if weight := self.weights.get(place, self.rest):
            self.weights[place] = min(max(weight * factor, NEGLIGIBLE**2), NEGLIGIBLE**-2)

    def add_clause(self, places: set[Place], factor: float, evidence: Evidence) -> None:
        """Take in a clause about a lone thing."""
        has_surer_warning = self.warning is not None and self.warning[2] < factor
        if evidence.at is not None and factor < 1 and not has_surer_warning:
            self.warning = (evidence, places, factor)
        if factor:
            for place in places:
                self.scale(place, 1 / factor)
            if (top := max(self.weights.values(), default=0)) > 1e6 and self.counts:
                for place in self.weights:
                    self.scale(place, 1 / top)
                self.rest = self.rest and max(self.rest / top, NEGLIGIBLE**2)
                self.counts[0] = self.counts[0] and max(self.counts[0] / top, NEGLIGIBLE**2)
            return
        self.clauses.setdefault(frozenset(places), evidence)
        self.weights = {
            p: weight for p in sorted(places) if (weight := self.weights.get(p, self.rest))
        }
        if not self.weights or not self.most:
            raise Contradiction
        self.rest = 0.0
        self.fewest = 1
        self.counts = [0.0, 1.0]
        self._chances = [0.0, 1.0]

    def lone_odds(self, weights: dict[Place, float], size: int) -> Odds:
        """Return the odds of a lone thing that nothing else bears on."""
        if not (self.most and self.counts):
            return Odds({}, 0.0)
        unnamed = max(0, size - len(weights)) if self.rest else 0
        suspects = unnamed + sum(map(bool, weights.values()))
        if not suspects and not self.counts[0]:
            raise Contradiction
        whole = sum(weights.values()) + self.rest * unnamed + self.counts[0] / self.counts[1]
        sure = suspects == 1 and not self.counts[0]

        def chance(weight: float) -> float:
            if not weight:
                return 0.0
            return 1.0 if sure else unproved(weight / whole)

        chances = {place: chance(weight) for place, weight in weights.items()}
        return Odds(chances, chance(self.rest) if unnamed else 0.0)

    def lose_one(self, *, surely: bool) -> None:
        """Take in that there is, or may be, one fewer."""
        self.epoch += 1
        self.fewest = max(0, self.fewest - 1)
        if surely:
            self.most -= 1
        if self.counts is not None:
            # Where things may stack, as many places may be filled as before.
            stays = NEGLIGIBLE if self.stacks else 0.0
            if not surely:
                stays = 1.0
            typical = self.rest or max(self.weights.values(), default=1.0)
            self.counts = _one_fewer(self.counts, stays, typical)[: self.most + 1]
            self._chances = _one_fewer(self._chances, stays, 1.0)[: self.most + 1]
            if self.most and not self.counts[-1]:
                self.counts[-1] = NEGLIGIBLE

    def gain_one(self, *, surely: bool) -> None:
        """Take in that there is, or may be, one more. `restart` must then say where."""
        self.stacks = self.most > 0
        if self.asleep:
            self.asleep = None
        self.most += 1
        if surely:
            self.fewest += 1
        if self.counts is not None and self.most > MOST_COUNTED:
            self.counts = None
        elif self.counts is not None:
            before = [0.0 if surely else chance for chance in self._chances]
            self._chances = [a + b for a, b in zip([*before, 0], [0, *self._chances], strict=True)]

    def restart(self, chances: dict[Place, float], rest: float, size: int) -> None:
        """Forget all but the chance of one in each place, where 0 is still a proof."""
        self.epoch += 1
        self.moved = True
        self.absent = {}
        self.present = {}
        self.warning = None
        self.clauses = {}
        self.last_move = None

        def odds(chance: float) -> float:
            if not chance:
                return 0.0
            return max(chance if self.lone else chance / max(1 - chance, 0.02), NEGLIGIBLE**2)

        self.weights = {p: odds(chance) for p, chance in chances.items()}
        self.rest = odds(rest)
        if self.counts is not None:
            unnamed = max(0, size - len(chances)) if rest else 0
            places = unnamed + sum(map(bool, chances.values()))
            mean = (sum(self.weights.values()) + self.rest * unnamed) / max(places, 1)
            usual = list(self._chances)
            if self.stacks and self.most > 1:
                usual[-2] = max(usual[-2], usual[-1] * min(1, math.comb(self.most, 2) / size))
            self._weigh_counts(usual, places, mean or 1.0)


def _one_fewer(weights: list[float], stays: float, shift: float) -> list[float]:
    return [a * stays + b * shift for a, b in zip(weights, [*weights[1:], 0.0], strict=True)]
