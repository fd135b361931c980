"""The solution that a fair cave was dealt for: the frozen solver's order of play."""

from typing import Self, cast

from wumpus.core import Command, Frame, Route
from wumpus.plugins.advisor.archery import Shot
from wumpus.plugins.advisor.goal import Goal
from wumpus.plugins.advisor.planner import Planner
from wumpus.plugins.advisor.plans import Plan, plan_along
from wumpus.plugins.fair.deduction import Idea
from wumpus.plugins.fair.solver import Solver
from wumpus.plugins.fair.terms import Unsolvable, terms_of


class FairSolution:
    """Follows the solver of the rule `fair`, for as long as the player plays as it does.

    In a one-way cave the order of safe steps matters, and the deal vouches for just this one.
    """

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._command: Command | None = None

    @classmethod
    def of(cls, goal: Goal, first: Frame) -> Self | None:
        """Return the order of a game that has just begun, if the solver dealt it."""
        if goal.fair is None or first.size is not None or first.turn:
            return None
        try:
            order = cls(Solver(terms_of(goal.claims), cast(tuple[Idea, ...], goal.fair.ideas)))
        except Unsolvable:
            return None
        return order if order._take_in(first) else None

    def follow(self, frame: Frame) -> bool:
        """Take in the next frame. Return whether the player kept to the order, and it goes on."""
        assert self._command is not None
        if self._command.verb == self._solver.terms.walk:
            kept = (frame.at,) == self._command.args
        else:
            kept = any(event.data.get("path") == self._command.args for event in frame.events)
        return kept and self._take_in(frame)

    def _take_in(self, frame: Frame) -> bool:
        self._command = self._solver.answer(frame)
        return self._command is not None

    def plan(self, planner: Planner) -> Plan | None:
        """Return the solver's plan in the advisor's words, if its next command is proved safe."""
        position = planner.position
        first = self._command
        if first is None or position.risks.of(first).chance != 0 or not position.may_play(first):
            return None
        route = planner.here
        for command in (first, *self._solver.planned):
            if command.verb != self._solver.terms.walk:
                may_hold, quarry = planner.beliefs.may_hold, planner.goal.quarry
                suspects = [at for at in command.args if any(may_hold(k, at) for k in quarry)]
                shot = Shot(1.0, [command], sorted(suspects), ())
                return planner.shooting_surely(route, quarry, shot)
            route = Route(route.pose._replace(at=command.args[0]), 0, command, route)
        place = route.pose.at
        if place not in planner.map.visited:
            return planner.exploring(route)
        if kind := planner.winning_places().get(place):
            return planner.finishing(route, kind)
        why = f"Go back to {position.named(place)}, to sense what is left there now."
        hindsight = f"You could safely have gone back to {position.named(place)}, to sense again."
        return plan_along(route, "revisit", why, hindsight=hindsight)
