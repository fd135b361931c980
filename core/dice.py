"""Chance that needs no state: each roll is a hash of where and when it is made.

A seed therefore gives the same game on every Python and platform, and one
rule's rolls never disturb another's.
"""

import struct
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_FACES = 1 << 32
_sixteen_rolls = struct.Struct("<16I").unpack


def _rolls(name: str) -> Iterator[int]:
    block = 0
    while True:
        yield from _sixteen_rolls(blake2b(f"{name}/{block}".encode()).digest())
        block += 1


class Dice:
    """An endless row of rolls, fixed by a name."""

    __slots__ = ("_rolls",)

    def __init__(self, name: str) -> None:
        self._rolls = _rolls(name)

    def below(self, limit: int) -> int:
        """Return a whole number from 0 to ``limit - 1``."""
        return next(self._rolls) * limit >> 32

    def between(self, low: int, high: int) -> int:
        """Return a whole number from ``low`` to ``high``, both included."""
        return low + self.below(high - low + 1)

    def chance(self, odds: float) -> bool:
        """Return True with the given odds, from 0 to 1."""
        return odds >= 1 or next(self._rolls) < odds * _FACES

    def pick(self, items: Sequence[T]) -> T:
        """Return one of the items."""
        return items[next(self._rolls) * len(items) >> 32]

    def sift(self, items: Iterable[T], odds: float) -> list[T]:
        """Keep each item with the given odds."""
        limit = odds * _FACES
        return [item for item, roll in zip(items, self._rolls, strict=False) if roll < limit]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return the items in a random order."""
        order = list(items)
        for last, roll in zip(range(len(order) - 1, 0, -1), self._rolls, strict=False):
            other = roll * (last + 1) >> 32
            order[last], order[other] = order[other], order[last]
        return order
