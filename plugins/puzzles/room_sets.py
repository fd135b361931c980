"""Sets of rooms as the bits of a whole number, since a deal compares them a million times."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

RoomSet: TypeAlias = int
"""Bit n stands for the cave's nth room. A single room is a set of one."""


def each_room(rooms: RoomSet) -> Iterator[RoomSet]:
    """Yield the rooms of a set one by one, lowest first."""
    while rooms:
        lowest = rooms & -rooms
        yield lowest
        rooms ^= lowest


def union(sets: Iterable[RoomSet]) -> RoomSet:
    """Return the rooms that are in any of some sets."""
    rooms = 0
    for more in sets:
        rooms |= more
    return rooms
