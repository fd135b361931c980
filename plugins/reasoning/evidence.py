"""What frames tell of where things are: clauses and tallies, each with how it was learnt."""

from typing import NamedTuple, TypeAlias

from wumpus.core import Place

Clause: TypeAlias = frozenset[tuple[str, Place]]
"""Kinds in places, of which at least one is so."""
Ranking: TypeAlias = tuple[Clause, ...]
"""Groups of places, nearest first. The first group that holds a thing has an even index."""


class Evidence(NamedTuple):
    """Why a kind is in a place, or is not: ``how`` it was learnt, ``at`` where, ``by`` what."""

    how: str
    at: Place | None = None
    by: str = ""
    value: int | None = None
    """A percept's reading; or, for what was proved ``earlier``, the turn."""


class Support(NamedTuple):
    """How much less likely a clause is to be false than true, and where it came from."""

    factor: float
    evidence: Evidence


class Tally(NamedTuple):
    """That ``fewest`` to ``most`` of a clause's places hold one of its kinds."""

    fewest: int
    most: int
    evidence: Evidence


def kinds_of(clause: Clause) -> set[str]:
    """Return the kinds that a clause names."""
    return {kind for kind, _ in clause}


def places_of(clause: Clause) -> set[Place]:
    """Return the places that a clause names."""
    return {place for _, place in clause}
