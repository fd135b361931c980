"""The values that weighing layouts takes and gives: priors, clauses and odds."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from wumpus.core import Place

Atom: TypeAlias = tuple[int, Place]
"""A kind, by its position in the problem, in a place."""
Clauses: TypeAlias = Mapping[frozenset[Atom], float]
"""Each with the factor by which a layout that fails it is less likely: 0 rules it out."""
Weights: TypeAlias = tuple[float, ...]

_NEARLY = 1e-12


class Prior(NamedTuple):
    """The odds of one kind in each place, ``rest`` in all others, and of each number of them."""

    weights: Mapping[Place, float]
    rest: float
    counts: Weights | None


class Odds(NamedTuple):
    """The chance of one kind in each place, and ``rest`` in all others."""

    chances: Mapping[Place, float]
    rest: float
    exact: bool = True

    def at(self, place: Place) -> float:
        """Return the chance in one place."""
        return self.chances.get(place, self.rest)


class Contradiction(Exception):
    """No layout fits."""


class TooMany(Exception):
    """Counting would take more than the effort allowed."""


def unproved(chance: float) -> float:
    """Keep a chance that is no proof away from 0 and 1."""
    return min(max(chance, _NEARLY), 1 - _NEARLY)
