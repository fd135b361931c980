"""A plan: some commands to play, and what they are for."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from wumpus.core import Aim, Command, Place, Pose, Route

Why: TypeAlias = str | Callable[[], str]
"""A reason, or what words one that takes a proof, if that is ever asked for."""


class Step(NamedTuple):
    """A command, the pose in which it is to be played, and why."""

    pose: Pose
    command: Command
    why: Why


class Plan(NamedTuple):
    """The ``steps`` toward an ``aim`` in some ``place``. The rest is as in an `Advice`."""

    steps: tuple[Step, ...]
    aim: Aim
    place: Place
    hindsight: str = ""
    through: tuple[Place, ...] = ()


def plan_along(
    route: Route,
    aim: Aim,
    why: Why,
    *,
    then: Sequence[Command] = (),
    on_the_way: str = "",
    hindsight: str = "",
    through: Sequence[Place] = (),
) -> Plan:
    """Plan to take a route, and ``then`` to play some more commands.

    ``why`` is the reason for those, or else for the route's last step. The steps before may have
    a reason of their own, ``on_the_way``.
    """
    walk = route.steps()
    last_stop = walk[-1][0].at if walk and not then else None
    steps = [
        Step(pose, command, why if pose.at == last_stop else on_the_way or why)
        for pose, command in walk
    ]
    steps += [Step(route.pose, command, why) for command in then]
    return Plan(tuple(steps), aim, route.pose.at, hindsight, tuple(through))
