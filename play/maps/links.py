"""A cave as a layout sees it: which rooms are joined, whichever way their tunnels run."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias, TypeVar

from wumpus.core import Place, distances

Room = TypeVar("Room", bound=Place)
Neighbours: TypeAlias = Mapping[Place, Iterable[Place]]
"""For each room, the other rooms that a tunnel joins it to."""
Links: TypeAlias = Sequence[Sequence[int]]
"""The same, for rooms that are numbered from 0."""
Pair: TypeAlias = tuple[int, int]
"""The two ends of a tunnel, the lower first."""


def both_ways(exits: Mapping[Place, Iterable[Place]]) -> dict[Place, list[Place]]:
    """Return the neighbours of each room, given its exits."""
    joined: dict[Place, dict[Place, None]] = {room: {} for room in exits}
    for room, own in exits.items():
        for to in own:
            if to != room:
                joined[room][to] = joined.setdefault(to, {})[room] = None
    return {room: list(others) for room, others in joined.items()}


def hops_from(neighbours: Mapping[Room, Iterable[Room]], start: Room) -> dict[Room, int]:
    """Count the tunnels from one room to each that it is joined to, nearest first."""
    return distances(start, neighbours.__getitem__)


def numbered(neighbours: Neighbours, rooms: Sequence[Place]) -> Links:
    """Number some rooms in their order, and return the links between them."""
    number = {room: index for index, room in enumerate(rooms)}
    return [[number[to] for to in neighbours[room] if to in number] for room in rooms]


def pair_of(one: int, other: int) -> Pair:
    return min(one, other), max(one, other)


def pairs_of(links: Links) -> list[Pair]:
    return [(a, b) for a, own in enumerate(links) for b in own if a < b]


def parts(neighbours: Mapping[Room, Iterable[Room]]) -> list[list[Room]]:
    """Return the rooms of each separate part of a cave."""
    found: list[list[Room]] = []
    reached: set[Room] = set()
    for first in neighbours:
        if first not in reached:
            found.append(list(hops_from(neighbours, first)))
            reached.update(found[-1])
    return found
