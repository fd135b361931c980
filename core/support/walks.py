"""The breadth-first search that rules, maps and reviews share."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Spot = TypeVar("Spot", bound=Hashable)


def distances(
    start: Spot,
    exits: Callable[[Spot], Iterable[Spot]],
    within: int | None = None,
    goal: Spot | None = None,
) -> dict[Spot, int]:
    """Return the steps from a start to all that it leads to, nearest first.

    The search goes no further than ``within`` steps, and stops at a ``goal``.
    """
    away = {start: 0}
    queue = [start]
    for place in queue:
        if away[place] == within or goal in away:
            break
        for to in exits(place):
            if to not in away:
                away[to] = away[place] + 1
                queue.append(to)
    return away
