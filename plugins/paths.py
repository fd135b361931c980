"""Searches over places, for the rules that care where one can walk."""

from collections.abc import Callable, Container, Iterable
from typing import TypeAlias

from wumpus.core import Place

Exits: TypeAlias = Callable[[Place], Iterable[Place]]


def reachable(starts: Iterable[Place], exits: Exits, barred: Container[Place] = ()) -> set[Place]:
    """Return all that one can walk to from any of the starts, entering no barred place."""
    queue = list(starts)
    found = set(queue)
    for place in queue:
        for to in exits(place):
            if to not in found and to not in barred:
                found.add(to)
                queue.append(to)
    return found


def first_reached(
    start: Place, goals: Container[Place], exits: Exits, barred: Container[Place] = ()
) -> Place | None:
    """Return a nearest of the goals that one can walk to, entering no barred place."""
    if start in goals:
        return start
    queue = [start]
    found = {start}
    for place in queue:
        for to in exits(place):
            if to not in found and to not in barred:
                if to in goals:
                    return to
                found.add(to)
                queue.append(to)
    return None


def route(start: Place, goal: Place, exits: Exits, barred: Container[Place] = ()) -> list[Place]:
    """Return a shortest walk, both ends included, or nothing. The goal may be a barred place."""
    came_from = {start: start}
    queue = [start]
    for place in queue:
        if place == goal:
            walk = [place]
            while walk[-1] != start:
                walk.append(came_from[walk[-1]])
            return walk[::-1]
        for to in exits(place):
            if to not in came_from and (to == goal or to not in barred):
                came_from[to] = place
                queue.append(to)
    return []
