"""The agent `expert`: it weighs what each place and shot may bring against what it may cost."""

import functools
from collections.abc import Callable, Iterator
from typing import TypeAlias

from wumpus.core import Command, Place, either, place_name
from wumpus.plugins.agents.archery import Shot
from wumpus.plugins.agents.gold_rush import GoldRush
from wumpus.plugins.agents.logic import LogicAgent
from wumpus.plugins.agents.plans import Plan, Way, steps_from, ways_from
from wumpus.plugins.agents.prospects import Prospects

_Choice: TypeAlias = tuple[float, float, Callable[[], Plan]]
"""What something may gain, what it costs, and how to plan it."""

_MOST_STANDS = 40
_NOTABLE, _WORTH_PROBING = 0.15, 0.25


class ExpertAgent(LogicAgent):
    """Gambles, shoots or leaves, whichever is worth most at the pack's odds and scores."""

    name = "expert"

    def think(self) -> Plan | None:
        if rush := GoldRush.of(self.aims):
            return self._rush(rush)
        if plan := self.use_what_is_here():
            return plan
        prospects = Prospects(self.known, self.aims, self.memory, self.goals())
        known_map = self.known.known_map
        ways = list(
            ways_from(
                self.pose,
                self.known,
                prospects.toll,
                known_map.visited.__contains__,
                prospects.turn,
            )
        )
        choices = [*self._walks(prospects, ways), *self._shots(prospects, ways)]
        if self.aims.leaves:
            return self._search_or_leave(ways, choices)
        best = max(choices, key=lambda choice: choice[0] / choice[1], default=None)
        plan = best[2]() if best else None
        if best and plan and (dared := self._first_risk(plan)):
            # Walk up to the risk, and think again there.
            up_to, place = dared
            wait = self._wait(prospects, place, best[1])
            return wait or (
                Plan(plan.steps[:up_to], plan.reason) if up_to else self._probe(place) or plan
            )
        return plan

    def _first_risk(self, plan: Plan) -> tuple[int, Place] | None:
        """Return how many steps of a plan come before one that is risky, and where that leads."""
        for count, (pose, command) in enumerate(plan.steps):
            to = next((t.at for c, t in steps_from(pose, self.known) if c == command), pose.at)
            if to != pose.at and self.memory.risk(to) > _NOTABLE:
                return count, to
        return None

    def _wait(self, prospects: Prospects, barred: Place, cost: float) -> Plan | None:
        """Plan to pace on safe ground, if what bars the way will move for less than it may cost."""
        wait, kinds = prospects.wait(barred)
        if wait >= cost:
            return None
        ground = {at for at in self.known.known_map.visited if self.memory.is_clear(at)}
        while dead_ends := {at for at in ground if ground.isdisjoint(self.known.exits(at))}:
            ground -= dead_ends
        for way in self.ways(ground.__contains__):
            if way.pose.at != self.pose.at:
                names = either(map(self.known.index.name, kinds))
                return way.plan(f"Every way on is risky, so I wait for the {names} to move.")
        return None

    def _probe(self, risky: Place) -> Plan | None:
        """Plan a shot that may be stopped by something harmless, and so show a safe way on."""
        known, archer = self.known, self._archer(())
        feared = {danger.kind for danger in known.threats.at(risky)}
        if not (feared and archer.bow) or known.frame.stats.get(archer.bow.ammo, 9) < 2:
            return None
        for target in known.index.targets:
            belief, odds = known.beliefs.of[target.kind], known.beliefs.odds(target.kind)
            if target.chance == 1 and not target.dies and feared & belief.apart:
                doubtful = [to for to in known.exits(self.pose.at) if known.risk(to)]
                to = max(doubtful, key=odds.at, default=risky)
                if _WORTH_PROBING < odds.at(to) < 1 and (commands := archer.along((to,))):
                    names = either(map(known.index.name, sorted(feared & belief.apart)))
                    some = known.reasons().some(target.kind)
                    reason = (
                        f"If my shot meets {some} in {place_name(to)}, that rules out the {names}."
                    )
                    return Way(self.pose).plan(reason, commands)
        return None

    def _rush(self, rush: GoldRush) -> Plan | None:
        """Play as `logic` until no safe square is left. Then search for the best gamble."""
        if len(self.known.known_map.visited) == 1 and not rush.can_pay(self.known.known_map.size):
            return self.leave(f"Searching so large a cave would cost more than the {rush.prize}.")
        return (
            self.finish()
            or self.use_what_is_here()
            or self.explore(self.memory.is_clear)
            or rush.best_gamble(self.known, self.memory, self.pose)
            or self.leave("No square left is safe or worth its risk, so I climb out.")
        )

    def _walks(self, prospects: Prospects, ways: list[Way]) -> Iterator[_Choice]:
        """Yield the gain, the cost and the plan of going to each place that has some promise."""
        reached = {self.pose.at}
        for way in ways:
            if (at := way.pose.at) not in reached:
                reached.add(at)
                gain, why = prospects.promise(at)
                if gain:
                    yield gain, way.cost, functools.partial(self._walk, way, why)

    def _walk(self, way: Way, why: str) -> Plan:
        known, goal = self.known, way.pose.at
        if risk := known.risk(worst := max(way.places(), key=self.memory.risk)):
            dare = f"at a risk of {risk:.0%}" + f" in {place_name(worst)}" * (worst != goal)
            return way.plan(f"I make for {place_name(goal)}, {why}, {dare}.")
        if goal in known.known_map.visited:
            return way.plan(f"I go back to {place_name(goal)}, {why}.")
        return way.plan(known.reasons().why_safe(goal))

    def _shots(self, prospects: Prospects, ways: list[Way]) -> Iterator[_Choice]:
        kinds = self.aims.quarry or self.aims.killable
        archer = self._archer(kinds, least=0.15)
        stands = [way for way in ways if way.pose.at in self.known.known_map.visited]
        for way in stands[:_MOST_STANDS] if archer.bow and archer.suspects else ():
            if archer.bow and (shot := archer.best(way.pose)) and shot.chance:
                gain, cost = prospects.shot(archer.bow, shot, len(way.places()))
                if shot.chance == 1:
                    reason = functools.partial(self.sure_shot, kinds, shot.through)
                else:
                    reason = functools.partial(self.odds_of, shot, "No step promises more")
                yield gain, way.cost + cost, functools.partial(_shoot, way, reason, shot)

    def _search_or_leave(self, ways: list[Way], choices: list[_Choice]) -> Plan | None:
        """Where one may leave, gains are in commands too, and only a profit is worth a plan."""
        assert self.aims.leaves
        paying = [choice for choice in choices if choice[0] > choice[1]]
        if best := max(paying, key=lambda choice: choice[0] / choice[1], default=None):
            return best[2]()
        for way in ways:
            if way.pose.at == self.memory.home:
                reason = "Nothing left is worth what it would cost, so I climb out."
                return way.plan(reason, [Command(self.aims.leaves.verb)])
        return self.take_the_least_risk()


def _shoot(way: Way, reason: Callable[[], str], shot: Shot) -> Plan:
    return way.plan(reason(), shot.commands)
