"""Find something to play when there is no plan, so that an agent never has nothing to say."""

import math
from collections.abc import Iterator

from wumpus.core import COMPASS, Command, Place, Route, claims
from wumpus.plugins.advisor.plans import Plan, plan_along
from wumpus.plugins.advisor.position import Position


class LastResort:
    """Holds for one turn."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._goal = position.goal
        self._reasoner = position.reasoner
        self._map = position.reasoner.known_map
        self._here = Route(position.pose)

    def plan(self) -> Plan | None:
        """With no better plan, leave if that is allowed, and else play what is least harmful."""
        position = self._position
        leaves = self._goal.leaves
        if leaves and self._reasoner.contradicted and position.may_play(Command(leaves.verb)):
            for route in position.router.routes(
                position.pose, self._toll_of_walls, self._map.visited.__contains__
            ):
                if route.pose.at == position.home:
                    why = "Nothing can be proved here, so climb out."
                    return plan_along(route, "leave", why, then=[Command(leaves.verb)])
        options = [*self._steps_next_door(), *self._single_plans()]
        plan = min(options, key=self._harm_of, default=None)
        hindsight = "That led nowhere, but it would not have lost on the spot."
        return plan and plan._replace(hindsight=hindsight)

    def _toll_of_walls(self, at: Place, to: Place) -> float:
        return math.inf if self._position.is_barred(to) else 0

    def _steps_next_door(self) -> Iterator[Plan]:
        """Yield a plan for each place next to this one, those visited longest ago first."""
        position = self._position
        why = "Nothing of use is left to do, so walk on."
        routes = position.router.routes(position.pose, self._toll_of_walls, lambda place: False)
        near = [route for route in routes if route.pose.at != position.pose.at]
        for route in sorted(near, key=lambda route: position.last_turn_in(route.pose.at)):
            yield plan_along(route, "wander", why)

    def _single_plans(self) -> Iterator[Plan]:
        why = "There is no way on."
        for command in self._blind_steps():
            yield plan_along(self._here, "wander", "Try which way this leads.", then=[command])
        for command in _idle_commands(self._position):
            yield plan_along(self._here, "wander", why, then=[command])
        for bow in self._goal.bows:
            if self._position.frame.stats.get(bow.ammo, 1) < 1:
                continue
            aims: dict[str, list[tuple[object, ...]]] = {
                "path": [(self._here.pose.at,)],
                "ahead": [()],
                "steered": [(1,)],
                "compass": [(word,) for word in COMPASS],
            }
            for args in aims[bow.by]:
                if self._position.may_play(Command(bow.verb, args)):
                    yield plan_along(self._here, "wander", why, then=[Command(bow.verb, args)])

    def _blind_steps(self) -> Iterator[Command]:
        """Yield each step by the compass, if nothing shows which exit lies which way."""
        if self._map.knows_headings(self._here.pose.at):
            return
        words = list(COMPASS)
        # Begin with another each time, lest the same two steps go to and fro for ever.
        first = self._position.frame.turn * len(self._map.visited) // 3 % len(words)
        for walks in self._goal.walks:
            for word in words[first:] + words[:first]:
                command = Command(walks.verb, (word,))
                if walks.by == "compass" and self._position.may_play(command):
                    yield command

    def _harm_of(self, plan: Plan) -> tuple[bool, float]:
        """Return whether a plan is sure to lose, and its risk."""
        position = self._position
        if self._reasoner.contradicted:
            return False, 0 if plan.place != position.pose.at else 1
        first = position.risks.of(plan.steps[0].command)
        if plan.place == position.pose.at:
            return first.fatal, first.chance or 0
        fatal = first.fatal or position.is_deadly(plan.place)
        return fatal, max(first.chance or 0, position.risk(plan.place))


def single_commands(position: Position) -> Iterator[Command]:
    """Yield each command that turns, stays, or takes one step."""
    yield from _idle_commands(position)
    for command, pose in position.router.steps(position.pose):
        if not position.is_barred(pose.at) and position.may_play(command):
            yield command


def _idle_commands(position: Position) -> Iterator[Command]:
    """Yield the commands that pass a turn on the spot."""
    at = position.pose.at
    loops = at in position.reasoner.exits(at)
    for act in position.index.acts:
        if isinstance(act, claims.Walks):
            if not (act.stays or (act.by == "place" and (act.bumps or loops))):
                continue
            command = Command(act.verb, (at,))
        elif isinstance(act, claims.Turns) or (type(act) is claims.Acts and act.sure):
            command = Command(act.verb)
        else:
            continue
        if position.may_play(command):
            yield command
