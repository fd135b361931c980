"""Chance that needs no state: each roll is a hash of where and when it is made.

A seed therefore gives the same game on every Python and platform, and one
rule's rolls never disturb another's.
"""

import math
import struct
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_FACES = 1 << 32
_sixteen_rolls = struct.Struct("<16I").unpack


class Dice:
    """An endless row of rolls, fixed by a name."""

    __slots__ = ("_block", "_made", "_name")

    def __init__(self, name: str) -> None:
        self._name = name
        self._made = 0

    def _roll(self) -> int:
        made = self._made
        self._made = made + 1
        if not made % 16:
            name = f"{self._name}/{made // 16}".encode()
            self._block: tuple[int, ...] = _sixteen_rolls(blake2b(name).digest())
        return self._block[made % 16]

    def _rolls(self, count: int) -> list[int]:
        """Return the next rolls, as `_roll` would, but a block at a time."""
        rolls: list[int] = []
        while len(rolls) < count:
            rolls.append(self._roll())
            used = (self._made - 1) % 16 + 1
            more = self._block[used : used + count - len(rolls)]
            rolls += more
            self._made += len(more)
        return rolls

    def below(self, limit: int) -> int:
        """Return a whole number from 0 to ``limit - 1``."""
        return self._roll() * limit >> 32

    def between(self, low: int, high: int) -> int:
        """Return a whole number from ``low`` to ``high``, both included."""
        return low + self.below(high - low + 1)

    def chance(self, odds: float) -> bool:
        """Return True with the given odds, from 0 to 1."""
        return odds >= 1 or self._roll() < odds * _FACES

    def pick(self, items: Sequence[T]) -> T:
        """Return one of the items."""
        return items[self._roll() * len(items) >> 32]

    def sift(self, items: Sequence[T], odds: float) -> list[T]:
        """Keep each item with the given odds."""
        # The ceiling keeps the comparison between whole numbers, which is quicker.
        limit = math.ceil(odds * _FACES)
        return [items[n] for n, roll in enumerate(self._rolls(len(items))) if roll < limit]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return the items in a random order."""
        order = list(items)
        last = len(order) - 1
        for roll in self._rolls(last):
            other = roll * (last + 1) >> 32
            order[last], order[other] = order[other], order[last]
            last -= 1
        return order
