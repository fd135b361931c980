"""The agent `expert`: it weighs what each place and shot may bring against what it may cost."""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from wumpus.core import Command, Place, Route, either, place_name
from wumpus.plugins.advisor.archery import Archer, Shot
from wumpus.plugins.advisor.expectimax import Option, worth_of_options
from wumpus.plugins.advisor.planner import Planner
from wumpus.plugins.advisor.plans import Plan, plan_along
from wumpus.plugins.advisor.position import Position
from wumpus.plugins.advisor.textbook_game import TextbookGame, textbook_game
from wumpus.plugins.agents.costs_and_gains import CostsAndGains, is_one_way
from wumpus.plugins.agents.logic import LogicAgent
from wumpus.plugins.agents.scouting import Scout

_MOST_STANDS = 40
_MOST_WALKS = 60
"""How many of the cheapest places with some promise are weighed."""
_MOST_PLACES = 48
"""In a game that cannot be left, how many places are looked at once one has some promise."""
_NOTABLE_RISK = 0.15
_WORTH_PROBING = 0.25


class _Choice(NamedTuple):
    """What something may gain, what it costs, and how to plan it."""

    gain: float
    cost: float
    plan: Callable[[], Plan]

    @property
    def merit(self) -> float:
        return self.gain / self.cost


class ExpertPlanner(Planner):
    """Gambles, shoots or leaves, whichever is worth most at the pack's odds and scores."""

    def __init__(self, position: Position) -> None:
        super().__init__(position, heeds_movers=False)

    def plan(self) -> Plan | None:
        if self._prize_scores_nothing():
            return Planner(self.position).plan()
        if game := textbook_game(self.goal):
            plan = self._play_the_textbook(game)
        else:
            plan = self.use_what_is_here() or self._scout_first(self._weigh_everything())
        if plan and plan.steps and not self._is_reckless(plan.steps[0].command):
            return plan
        return Planner(self.position).plan()

    def _prize_scores_nothing(self) -> bool:
        """Say whether points give no reason to fetch what wins, so that it must play to win."""
        prize = self.goal.leaves.prize if self.goal.leaves else ""
        return bool(prize) and not (self.goal.points_for_winning or self.goal.points("stat", prize))

    def steer(self) -> Plan:
        may_scout = is_one_way(self.position) and not self.reasoner.contradicted
        return (Scout(self.position).steer() if may_scout else None) or super().steer()

    def _scout_first(self, plan: Plan | None) -> Plan | None:
        """Put a scouting shot in the place of a plan that steps blind into a one-way cave."""
        to = self.reasoner.target(plan.steps[0].command) if plan and plan.steps else None
        if to is None or not is_one_way(self.position):
            return plan
        return Scout(self.position).before_entering(to) or plan

    def _is_reckless(self, command: Command) -> bool:
        """Say whether a command runs a risk that the weighing leaves out."""
        risk = self.position.risks.of(command)
        if risk.fatal or not self.position.may_play(command):
            return True
        pursuers = {moves.kind for moves in self.position.index.moves if moves.heads == "toward"}
        return any(risk.movers.get(kind, 0) > _NOTABLE_RISK for kind in pursuers)

    # The textbook's kind of game

    def _play_the_textbook(self, game: TextbookGame) -> Plan | None:
        """Play as `logic` until no safe square is left. Then search for the best gamble."""
        if len(self.map.visited) == 1 and not game.can_pay(self.map.size):
            return self.leave(f"Searching so large a cave would cost more than the {game.prize}.")
        return (
            self.finish()
            or self.use_what_is_here()
            or self.explore()
            or self._best_gamble(game)
            or self.leave("No square left is safe or worth its risk, so climb out.")
        )

    def _best_gamble(self, game: TextbookGame) -> Plan | None:
        """Plan the step or the shot that is worth most, if any is worth more than leaving."""
        position = self.position
        visited = self.map.visited
        board, state = game.board(position), game.state(position)
        worth = worth_of_options(board, state)
        if not any(points > 0 for points in worth.values()):
            return None

        def option_at(route: Route) -> Option:
            bit = board.bit[route.pose.at]
            if route.pose.at not in visited:
                return Option(enter=bit)
            return Option(shoot=board.lines[bit][(route.pose.facing or 0) // 90] & state.lairs)

        def gain(route: Route) -> float:
            option = option_at(route)
            actions = route.cost + 1 if option.shoot else route.cost
            return worth.get(option, 0) - actions * game.action_cost

        def is_passable(square: Place) -> bool:
            return square in visited and position.is_harmless(square)

        best = max(position.router.routes(position.pose, lambda at, to: 0, is_passable), key=gain)
        if gain(best) <= 0:
            return None
        verdict = f"That is worth about {gain(best):.0f} points more than leaving."
        square = best.pose.at
        if lairs := option_at(best).shoot:
            hit = lairs.bit_count() / state.lairs.bit_count()
            shot = f"a shot from {place_name(square)} has a {hit:.0%} chance to hit"
            why = f"No square left is safe, but {shot}. {verdict}"
            return plan_along(best, "gamble", why, then=[Command(game.bow.verb)])
        gamble = f"try {place_name(square)}, at a {position.risk(square):.0%} risk of death"
        return plan_along(best, "gamble", f"No square left is safe, so {gamble}. {verdict}")

    # Any other game

    def _weigh_everything(self) -> Plan | None:
        estimates = CostsAndGains(self.position, self.winning_places())
        routes = self.position.router.routes(
            self.position.pose, estimates.toll, self.map.visited.__contains__, estimates.turn_cost
        )
        walks, stands = self._walks(estimates, routes)
        choices = [*walks, *self._shots(estimates, stands)]
        if self.goal.leaves:
            return self._search_or_leave(estimates, choices)
        best = max(choices, key=lambda choice: choice.merit, default=None)
        if best is None:
            return None
        plan = best.plan()
        for count, step in enumerate(plan.steps):
            to = dict(self.position.router.steps(step.pose)).get(step.command, step.pose).at
            if to != step.pose.at and self._risk_of_ruin(to) > _NOTABLE_RISK:
                if wait := self._wait(estimates, to, best.cost):
                    return wait
                # Walk up to the risk, and think again there.
                return plan._replace(steps=plan.steps[:count]) if count else self._test(to) or plan
        return plan

    def _risk_of_ruin(self, place: Place) -> float:
        """Return the chance of death or of a ride. `CostsAndGains` weighs lesser harms."""
        if self.position.is_suspect(place):
            return self.position.risk(place)
        return self.reasoner.risk(place) or 0.0

    def _walks(
        self, estimates: CostsAndGains, routes: Iterator[Route]
    ) -> tuple[list[_Choice], list[Route]]:
        """Return the cheapest walks that have some promise, and the poses to shoot from."""
        choices: list[_Choice] = []
        stands: list[Route] = []
        reached = {self.position.pose.at}
        best_merit = 0.0
        for route in routes:
            if choices and self._has_looked_far_enough(estimates, reached, best_merit * route.cost):
                break
            at = route.pose.at
            if at in self.map.visited and len(stands) < _MOST_STANDS:
                stands.append(route)
            if at in reached:
                continue
            reached.add(at)
            gain, why = estimates.promise(at)
            if gain:
                cost = route.cost + estimates.cost_of_going_on(at)
                choices.append(_Choice(gain, cost, functools.partial(self._walk, route, why)))
                best_merit = max(best_merit, choices[-1].merit)
            if len(choices) >= _MOST_WALKS and not estimates.known_prizes - reached:
                break
        return choices, stands

    def _has_looked_far_enough(
        self, estimates: CostsAndGains, reached: set[Place], bar: float
    ) -> bool:
        """Say whether to look no further, given the gain that a farther place must beat."""
        if self.goal.leaves or len(reached) < _MOST_PLACES:
            return False
        return all(estimates.promise(prize)[0] < bar for prize in estimates.known_prizes - reached)

    def _walk(self, route: Route, why: str) -> Plan:
        place = route.pose.at
        worst = max(route.places(), key=self._risk_of_ruin)
        if risk := self.reasoner.risk(worst):
            where = "" if worst == place else f" in {place_name(worst)}"
            why = f"Make for {place_name(place)}, {why}, at a risk of {risk:.0%}{where}."
            return plan_along(route, "gamble", why)
        if place in self.map.visited:
            return plan_along(route, "revisit", f"Go back to {place_name(place)}, {why}.")
        if not self.position.is_harmless(place):
            return plan_along(route, "gamble", f"Make for {place_name(place)}, {why}.")
        return self.exploring(route)

    def _shots(self, estimates: CostsAndGains, stands: Sequence[Route]) -> Iterator[_Choice]:
        kinds = self.goal.quarry or self.goal.killable
        archer = Archer(self.position, kinds, least=0.15, steer=True)
        if not (archer.bow and archer.suspects):
            return
        for route in stands:
            if (shot := archer.best(route.pose)) and shot.chance:
                gain, cost = estimates.shot(archer.bow, shot, len(route.places()))
                plan = functools.partial(self._shoot, route, kinds, shot)
                yield _Choice(gain, route.cost + cost, plan)

    def _shoot(self, route: Route, kinds: Sequence[str], shot: Shot) -> Plan:
        if shot.chance == 1:
            return self.shooting_surely(route, kinds, shot)
        why = f"No step promises more. {self.words.odds_of(shot.through, shot.chance)}"
        return plan_along(route, "gamble", why, then=shot.commands)

    def _search_or_leave(self, estimates: CostsAndGains, choices: list[_Choice]) -> Plan | None:
        """Where one may leave, gains are in commands too, and only a profit is worth a plan."""
        assert self.goal.leaves
        paying = [choice for choice in choices if choice.gain > choice.cost]
        if paying:
            return max(paying, key=lambda choice: choice.merit).plan()
        position = self.position
        for route in position.router.routes(
            position.pose, estimates.toll, self.map.visited.__contains__, estimates.turn_cost
        ):
            if route.pose.at == position.home:
                why = "Nothing left is worth what it would cost, so climb out."
                return plan_along(route, "leave", why, then=[Command(self.goal.leaves.verb)])
        return None

    def _wait(self, estimates: CostsAndGains, barred: Place, cost: float) -> Plan | None:
        """Plan to pace on safe ground, if what bars the way will move for less than it may cost."""
        wait, kinds = estimates.wait(barred)
        if wait >= cost or math.isinf(wait):
            return None
        ground = set(filter(self.position.is_clear, self.map.visited))
        while dead_ends := {at for at in ground if ground.isdisjoint(self.reasoner.exits(at))}:
            ground -= dead_ends
        for route in self.safe_routes.through(ground.__contains__):
            if route.pose.at != self.position.pose.at:
                names = either(map(self.position.index.name, kinds))
                why = f"Every way on is risky, so wait for the {names} to move."
                return plan_along(route, "wander", why)
        return None

    def _test(self, risky: Place) -> Plan | None:
        """Plan a shot that may be stopped by something harmless, and so show a safe way on."""
        reasoner = self.reasoner
        index = self.position.index
        archer = Archer(self.position, (), steer=True)
        needed = sum(self.beliefs.of[kind].most for kind in self.goal.quarry)
        feared = {danger.kind for danger in reasoner.threats.at(risky)}
        if (
            not (feared and archer.bow)
            or reasoner.frame.stats.get(archer.bow.ammo, math.inf) <= needed
        ):
            return None
        for target in index.targets:
            ruled_out = sorted(feared & self.beliefs.of[target.kind].apart)
            if target.chance < 1 or target.dies or not ruled_out:
                continue
            odds = self.beliefs.odds(target.kind)
            doubtful = [to for to in reasoner.exits(self.position.pose.at) if reasoner.risk(to)]
            to = max(doubtful, key=odds.at, default=risky)
            if _WORTH_PROBING < odds.at(to) < 1 and (commands := archer.along((to,))):
                meets = f"meets {self.words.the(target.kind)} in {place_name(to)}"
                names = either(map(index.name, ruled_out))
                why = f"If this shot {meets}, that rules out the {names}."
                return plan_along(self.here, "gamble", why, then=commands)
        return None


class ExpertAgent(LogicAgent):
    """Plays for the most wins, or where it may leave for the most points."""

    name = "expert"
    planner = ExpertPlanner
