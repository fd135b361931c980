"""What a clause cannot say: that so many places hold a thing, or which holds the nearest.

`counting` fills places one at a time. To it a constraint is a small machine: a number that
starts at 0, and for each of its places a table that gives the next number, or `BROKEN`.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from wumpus.core import Place

BROKEN = -1

Table: TypeAlias = tuple[int, ...]
"""The number after a place, for each number before it."""


class Between(NamedTuple):
    """From ``fewest`` to ``most`` of the ``places`` hold a thing of one of the ``kinds``."""

    kinds: frozenset[int]
    places: tuple[Place, ...]
    fewest: int
    most: int

    def tables(self, order: Sequence[Place]) -> Iterator[tuple[Table, Table]]:
        """Yield, for each place in order, the tables for when it is empty and when it is not.

        The number is how many places have been filled so far.
        """

        def checked(filled: int, left: int) -> int:
            if filled > self.most or filled + left < self.fewest:
                return BROKEN
            return filled if left else 0

        numbers = range(self.most + 1)
        for left in reversed(range(len(order))):
            yield (
                tuple(checked(filled, left) for filled in numbers),
                tuple(checked(filled + 1, left) for filled in numbers),
            )


class Nearest(NamedTuple):
    """Of the ``places`` that hold one of the ``kinds``, the lowest in ``ranks`` has an even one."""

    kinds: frozenset[int]
    places: tuple[Place, ...]
    ranks: tuple[int, ...]

    def tables(self, order: Sequence[Place]) -> Iterator[tuple[Table, Table]]:
        """As `Between.tables`. The number is 1 more than the lowest rank filled, or else 0."""
        rank_of = dict(zip(self.places, self.ranks, strict=True))
        numbers = range(max(self.ranks) + 2)
        for place in order:
            own = rank_of[place] + 1
            empty = tuple(numbers)
            filled = tuple(min(number or own, own) for number in numbers)
            if place == order[-1]:
                empty = tuple(0 if number % 2 else BROKEN for number in empty)
                filled = tuple(0 if number % 2 else BROKEN for number in filled)
            yield empty, filled


Constraint: TypeAlias = Between | Nearest
