"""Chance that needs no state: each roll is a hash of where and when it is made.

A seed therefore gives the same game on every Python and platform, and one
rule's rolls never disturb another's.
"""

import math
import struct
from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from itertools import compress, repeat
from operator import lt
from typing import TypeVar

T = TypeVar("T")

_FACES = 1 << 32
_roll_at: Callable[[bytes, int], tuple[int, ...]] = struct.Struct("<I").unpack_from


class Dice:
    """An endless row of rolls, fixed by a name."""

    __slots__ = ("_name", "_row", "_used")

    def __init__(self, name: str) -> None:
        self._name = name
        self._used = 0
        self._row = blake2b(f"{name}/0".encode()).digest()  # 64 bytes, and a roll uses four.

    def _roll(self) -> int:
        used = self._used
        self._used = used + 4
        if used == len(self._row):
            self._lengthen()
        return _roll_at(self._row, used)[0]

    def _rolls(self, count: int) -> tuple[int, ...]:
        used = self._used
        self._used = used + 4 * count
        if self._used > len(self._row):
            self._lengthen()
        return struct.unpack_from(f"<{count}I", self._row, used)

    def _lengthen(self) -> None:
        """Hash a little more than is used, so that a long row is seldom copied."""
        more = range(len(self._row) // 64, self._used // 62 + 1)
        self._row += b"".join([blake2b(f"{self._name}/{n}".encode()).digest() for n in more])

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
        return [*compress(items, map(lt, self._rolls(len(items)), repeat(limit)))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return the items in a random order."""
        order = list(items)
        size = len(order)
        if not order:
            return order
        for roll in self._rolls(size - 1):
            other = roll * size >> 32
            size -= 1
            order[size], order[other] = order[other], order[size]
        return order
