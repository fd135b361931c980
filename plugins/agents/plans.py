"""Plans: the cheapest ways to walk and turn, with whatever verbs a level claims for that."""

import heapq
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from wumpus.core import Command, Grid, Place, claims
from wumpus.plugins.reasoning.reasoner import GameReasoner
from wumpus.plugins.verbs.words import COMPASS

Toll: TypeAlias = Callable[[Place, Place], float]
"""What it costs, in commands, to dare the step from one place to another. It may be infinite."""


class Pose(NamedTuple):
    """Where the player stands, and which way they face, if that matters."""

    at: Place
    facing: int | None


class Plan(NamedTuple):
    """The commands to play, each with the pose that it expects, and what it is all for."""

    steps: list[tuple[Pose, Command]]
    reason: str


class Way(NamedTuple):
    """A pose that can be reached at some ``cost``, by ``command`` after the way ``before``."""

    pose: Pose
    cost: float = 0
    command: Command | None = None
    before: "Way | None" = None

    def plan(self, reason: str, then: Sequence[Command] = ()) -> Plan:
        """Return the plan to go this way, and ``then`` to play some more commands."""
        steps = []
        way = self
        while way.before and way.command:
            steps.append((way.before.pose, way.command))
            way = way.before
        return Plan([*reversed(steps), *((self.pose, command) for command in then)], reason)

    def places(self) -> list[Place]:
        """List the places that it enters, in order."""
        poses = [*(pose for pose, _ in self.plan("").steps), self.pose]
        return [b.at for a, b in itertools.pairwise(poses) if a.at != b.at]


def ways_from(
    start: Pose, known: GameReasoner, toll: Toll, passable: Callable[[Place], bool], turn: float = 1
) -> Iterator[Way]:
    """Yield the way to each pose, cheapest first, and of equals the first in the verbs' order.

    A step costs 1 and its toll, and a ``turn`` so much. A way may end in a place that is not
    ``passable``, but never goes on from one.
    """
    costs: dict[Pose, float] = {start: 0}
    order = itertools.count(1)
    waiting = [(0.0, 0, Way(start))]
    while waiting:
        cost, _, way = heapq.heappop(waiting)
        if cost > costs[way.pose]:
            continue
        yield way
        at = way.pose.at
        if at != start.at and not passable(at):
            continue
        for command, pose in steps_from(way.pose, known):
            total = cost + (1 + toll(at, pose.at) if pose.at != at else turn)
            if total < costs.get(pose, math.inf):
                costs[pose] = total
                heapq.heappush(waiting, (total, next(order), Way(pose, total, command, way)))


def steps_from(pose: Pose, known: GameReasoner) -> Iterator[tuple[Command, Pose]]:
    """Yield each command that walks or turns from a pose, with where it would leave the player."""
    (at, facing), known_map = pose, known.known_map
    for verb in known.index.movement_verbs:
        if verb.verb not in known.frame.verbs:
            continue
        if isinstance(verb, claims.Turns):
            yield Command(verb.verb), Pose(at, ((facing or 0) + verb.degrees) % 360)
        elif verb.by == "place":
            yield from ((Command(verb.verb, (to,)), Pose(to, facing)) for to in known_map.exits(at))
        elif verb.by == "ahead":
            if (to := known_map.ahead(at, facing or 0)) is not None:
                yield Command(verb.verb), Pose(to, facing)
        elif verb.by == "link":
            if isinstance(known_map.public, Grid) and (to := known_map.public.linked(at)):
                yield Command(verb.verb), Pose(to, facing)
        else:
            for word, heading in COMPASS.items():
                if (to := known_map.ahead(at, heading)) is not None:
                    to = known_map.through(at, to)[-1] if verb.express else to
                    yield Command(verb.verb, (word,)), Pose(to, None if facing is None else heading)
