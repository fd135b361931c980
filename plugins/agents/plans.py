"""Plans for a player who must turn before walking: the cheapest ways through safe squares."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from wumpus.core import Place
from wumpus.plugins.agents.knowledge_base import KnowledgeBase


class Pose(NamedTuple):
    """Where the player stands, and which way they face."""

    at: Place
    facing: int


class Plan(NamedTuple):
    """The verb to play in each pose along the way, and what it is all for."""

    verbs: dict[Pose, str]
    reason: str


class Way(NamedTuple):
    """A pose that can be reached in ``cost`` actions, the last being ``verb`` after ``before``."""

    pose: Pose
    cost: int = 0
    verb: str = ""
    before: "Way | None" = None

    def plan(self, reason: str, then: str = "") -> Plan:
        """Return the plan to go this way, and ``then`` to play one more verb."""
        verbs = {self.pose: then} if then else {}
        way = self
        while way.before is not None:
            verbs[way.before.pose] = way.verb
            way = way.before
        return Plan(verbs, reason)


def ways_from(start: Pose, known: KnowledgeBase) -> Iterator[Way]:
    """Yield the way to each pose, cheapest first: a breadth-first search.

    A way may end in a square that is not known to be safe, but never passes through one.
    """
    reached = {start}
    waiting = deque([Way(start)])
    while waiting:
        way = waiting.popleft()
        yield way
        at, facing = way.pose
        if at not in known.felt and not known.is_safe(at):
            continue
        for verb, pose in (
            ("forward", Pose(known.grid.ahead(at, facing) or at, facing)),
            ("left", Pose(at, (facing - 90) % 360)),
            ("right", Pose(at, (facing + 90) % 360)),
        ):
            if pose not in reached:
                reached.add(pose)
                waiting.append(Way(pose, way.cost + 1, verb, way))
