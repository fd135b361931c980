"""The search over place and heading: the cheapest commands that walk and turn to somewhere."""

import heapq
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from wumpus.core import claims
from wumpus.core.engine.frame import Command, Place

COMPASS = {"north": 0, "east": 90, "south": 180, "west": 270}
"""The heading of each compass word."""


class Pose(NamedTuple):
    """Where the player stands, and which way they face, if that matters."""

    at: Place
    facing: int | None


class Route(NamedTuple):
    """A ``pose`` that is reached at some ``cost``, by ``command`` after the route ``before``."""

    pose: Pose
    cost: float = 0
    command: Command | None = None
    before: "Route | None" = None

    def steps(self) -> list[tuple[Pose, Command]]:
        """List its commands in order, each after the pose in which it is played."""
        steps = []
        route = self
        while route.before and route.command:
            steps.append((route.before.pose, route.command))
            route = route.before
        return steps[::-1]

    def places(self) -> list[Place]:
        """List the places that it enters, in order."""
        poses = [*(pose for pose, _ in self.steps()), self.pose]
        return [new.at for old, new in itertools.pairwise(poses) if old.at != new.at]


class Ways(Protocol):
    """A map, as far as it is known."""

    def exits(self, place: Place) -> tuple[Place, ...]:
        """Return the ways out of a place."""

    def ahead(self, place: Place, facing: int) -> Place | None:
        """Return the exit in a direction."""

    def linked(self, place: Place) -> Place | None:
        """Return the other end of the link on a square."""

    def through(self, start: Place, to: Place) -> list[Place]:
        """Return the places from ``to`` on, up to the first that is not known as a passage."""


class Router:
    """Finds routes on a map, for a player who has some verbs. Only `Walks` and `Turns` count."""

    def __init__(self, ways: Ways, verbs: Sequence[claims.Acts]) -> None:
        self._ways = ways
        self._verbs = verbs

    def routes(
        self,
        start: Pose,
        toll: Callable[[Place, Place], float],
        passable: Callable[[Place], bool],
        turn: float = 1,
    ) -> Iterator[Route]:
        """Yield the route to each pose, cheapest first, and of equals in the verbs' order.

        A step from one place to another costs 1 and its ``toll``, which may be infinite, and a
        ``turn`` costs so much. A route may end in a place that is not ``passable``, but never
        goes on from one.
        """
        costs: dict[Pose, float] = {start: 0}
        order = itertools.count(1)
        waiting = [(0.0, 0, Route(start))]
        while waiting:
            cost, _, route = heapq.heappop(waiting)
            if cost > costs[route.pose]:
                continue
            yield route
            at = route.pose.at
            if at != start.at and not passable(at):
                continue
            for command, pose in self.steps(route.pose):
                total = cost + (1 + toll(at, pose.at) if pose.at != at else turn)
                if total < costs.get(pose, math.inf):
                    costs[pose] = total
                    heapq.heappush(
                        waiting, (total, next(order), Route(pose, total, command, route))
                    )

    def steps(self, pose: Pose) -> Iterator[tuple[Command, Pose]]:
        """Yield each command that walks or turns from a pose, with the pose that it leads to."""
        for verb in self._verbs:
            if isinstance(verb, claims.Turns):
                yield Command(verb.verb), Pose(pose.at, ((pose.facing or 0) + verb.degrees) % 360)
            elif isinstance(verb, claims.Walks):
                yield from self._walks(verb, pose)

    def _walks(self, verb: claims.Walks, pose: Pose) -> Iterator[tuple[Command, Pose]]:
        at, facing = pose
        ways = self._ways
        word = verb.verb
        if verb.by == "place":
            for end in ways.exits(at):
                yield Command(word, (end,)), Pose(end, facing)
        elif verb.by == "compass":
            for direction, heading in COMPASS.items():
                if (to := ways.ahead(at, heading)) is not None:
                    if verb.express:
                        to = ways.through(at, to)[-1]
                    yield Command(word, (direction,)), Pose(to, None if facing is None else heading)
        else:
            to = ways.ahead(at, facing or 0) if verb.by == "ahead" else ways.linked(at)
            if to is not None:
                yield Command(word), Pose(to, facing)
