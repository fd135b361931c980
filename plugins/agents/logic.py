"""The agent `logic`: the knowledge-based agent of Russell and Norvig's chapter 7, for any pack.

Each turn it TELLs the reasoner what it perceives, and ASKs which places are safe in every
world that fits. It takes a risk only where the game leaves no way out. Start at `think`.
"""

import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import cast

from wumpus.core import (
    ENGINE,
    Agent,
    Claims,
    Command,
    Frame,
    Place,
    VerbInfo,
    WumpusError,
    claims,
    either,
    load_pack,
    place_name,
)
from wumpus.plugins.agents.aims import Aims, aims_of
from wumpus.plugins.agents.archery import Archer, Shot
from wumpus.plugins.agents.plans import Plan, Pose, Way, ways_from
from wumpus.plugins.agents.recollection import Recollection
from wumpus.plugins.fair.deduction import Idea
from wumpus.plugins.fair.solver import Solver
from wumpus.plugins.fair.terms import Terms, Unsolvable
from wumpus.plugins.reasoning.counting import Contradiction
from wumpus.plugins.reasoning.reasoner import GameReasoner

# So many commands weigh as much as a sure danger, where a risk must be taken.
_PERIL = 10_000


class LogicAgent(Agent):
    """Goes where it can prove that it is safe, and shoots only when it cannot miss."""

    name = "logic"
    aims: Aims
    known: GameReasoner
    memory: Recollection
    pose: Pose

    def __init__(self) -> None:
        self._studied: Aims | None = None
        self._plan: Plan | None = None
        self._solver: Solver | None = None

    def study(self, claims: Claims) -> str:
        self._studied, self._plan = aims_of(claims), None
        return _why_unplayable(claims)

    def begin(self, verbs: Mapping[str, VerbInfo]) -> None:
        if self._studied and (why := _why_unplayable(self._studied.claims)):
            raise WumpusError(f"the agent {self.name} cannot play this pack: {why}.")
        usual = () if self._studied else _usual().claims.of(claims.Acts)
        if any(act.verb not in verbs or verbs[act.verb].params for act in usual):
            raise WumpusError(
                f"the agent {self.name} plays only games like textbook, unless it is first given "
                "the level's claims. Call study(level.claims)."
            )
        self._plan = None

    def act(self, frame: Frame) -> Command:
        again = self._plan is not None and (frame is self.known.frame or frame.get("error"))
        if self._plan is None or (frame.turn == 0 and not again):
            self._start(frame)
        elif again or frame.at != self.memory.meant_to_be_at:
            # The last command was refused, or someone else's was played.
            self._solver, self._plan = None, Plan([], "")
        news = self.memory.learn(frame)
        self.pose = Pose(frame.at, frame.facing)
        try:
            command = self._next_command(frame, news=news)
        except Contradiction:
            self.known.contradicted, self._plan = True, Plan([], "")
            command = self._next_command(frame, news=True)
        self.memory.played(command)
        return command

    def _next_command(self, frame: Frame, *, news: bool) -> Command:
        if self._solver and not self.known.contradicted and (command := self._solver.answer(frame)):
            return Command(command.verb, command.args, self._why_solver_plays(command))
        assert self._plan is not None
        self._solver, steps = None, self._plan.steps
        if self.aims.steer in frame.verbs:
            if not steps or steps[0][1].verb != self.aims.steer:
                kinds = () if self.known.contradicted else self.aims.killable
                steer = self._archer(kinds).steer()
                self._plan = Way(self.pose).plan("I steer it where it may yet do good.", [steer])
        elif news or not steps or steps[0][0] != self.pose:
            plan = None if self.known.contradicted else self.think()
            self._plan = plan if plan and plan.steps else self.muddle_through()
        _, command = self._plan.steps.pop(0)
        return Command(command.verb, command.args, self._plan.reason)

    def _start(self, frame: Frame) -> None:
        self.aims = self._studied or _usual()
        self.known = GameReasoner(self.aims.claims)
        self.memory = Recollection(self.known, frame.at)
        self._plan = Plan([], "")
        # In a one-way cave the order of safe steps matters, and a fair deal vouches for just one.
        self._solver = None
        if self.aims.fair and frame.size is None:
            with suppress(Unsolvable):
                ideas = cast(Sequence[Idea], self.aims.fair.ideas)
                self._solver = Solver(Terms.of(self.aims.claims), ideas)

    def _archer(self, kinds: Sequence[str], least: float = 1) -> Archer:
        return Archer(self.known, self.aims, kinds, least)

    def _why_solver_plays(self, command: Command) -> str:
        if (to := self.known.target(command)) is None:
            return self.sure_shot(self.aims.quarry, command.args)
        if to in self.known.known_map.visited:
            return f"I go back through {place_name(to)}, which I know to be safe."
        return self.known.reasons().why_safe(to)

    def think(self) -> Plan | None:
        """Make a plan: the first of these that is possible."""
        return (
            self.finish()
            or self.use_what_is_here()
            or self.hunt(self.aims.quarry)
            or self.explore(self.memory.is_clear)
            or self.when_stuck()
        )

    def when_stuck(self) -> Plan | None:
        """With no clear place left, open one, look again, leave, or take the least risk."""
        return (
            self.hunt(self._in_the_way())
            or self.look_again()
            # A guard that is spent on the way in would be missed on the way out.
            or (None if self.aims.leaves else self.explore(self.memory.is_safe))
            or self.leave(f"No {self.aims.claims.place} left is provably safe, so I climb out.")
            or self.take_the_least_risk()
        )

    def ways(self, allowed: Callable[[Place], bool]) -> Iterator[Way]:
        """Yield the shortest ways that enter only some places, and stay beside known ground."""
        known_map, allowed = self.known.known_map, functools.cache(allowed)
        return ways_from(
            self.pose,
            self.known,
            lambda at, to: 0 if allowed(to) and self.memory.holds_firm(at, to) else math.inf,
            lambda at: at in known_map.visited or at in known_map.frontier,
        )

    def way_to(self, places: Sequence[Place]) -> Way | None:
        """Return the shortest safe way to any of some places, and a clear one if there is one."""
        for allowed in (self.memory.is_clear, self.memory.is_safe) if places else ():
            for way in self.ways(allowed):
                if way.pose.at in places:
                    return way
        return None

    def goals(self) -> list[Place]:
        """List the known places where the game would be won on arrival."""
        aims, beliefs, stats = self.aims, self.known.beliefs, self.known.frame.stats
        left = any(beliefs.of[kind].fewest for kind in aims.ending.gone if kind in beliefs.of)
        lacking = any(stats.get(stat, 0) < least for stat, least in aims.ending.has.items())
        if left or lacking or aims.goal not in beliefs.of:
            return []
        return [place for place in beliefs.of[aims.goal].present if place != self.pose.at]

    def finish(self) -> Plan | None:
        """Plan to win, if all that is needed is done, or to fetch what is known to be needed."""
        aims, beliefs, index = self.aims, self.known.beliefs, self.known.index
        needed = [
            item for item in aims.needed(self.known.frame.stats) if beliefs.of[item.kind].most
        ]
        if aims.leaves and not needed and self.known.frame.stats.get(aims.leaves.prize):
            return self.leave(f"I have the {aims.leaves.prize}, so I go back and climb out.")
        if way := self.way_to(self.goals()):
            return way.plan(f"All is done, so I go to the {index.name(aims.goal)}.")
        for item in needed:
            elsewhere = [at for at in beliefs.of[item.kind].present if at != self.pose.at]
            if way := self.way_to(elsewhere):
                return way.plan(f"The {index.name(item.kind)} is in {place_name(way.pose.at)}.")
        return None

    def use_what_is_here(self) -> Plan | None:
        """Plan to pick up what lies here, or to mend lost health."""
        aims, known, here = self.aims, self.known, Way(self.pose)
        for item in aims.items:
            verb = aims.signals.get(item.on)
            if verb and known.chance(item.kind, self.pose.at) == 1 and self.memory.may_play(verb):
                senses = aims.claims.of(claims.Sensed)
                signs = (c.percept for c in senses if c.of == (item.kind,) and not c.within)
                sign = next((percept for percept in signs if percept in known.frame.percepts), "")
                where = f"the {known.index.name(item.kind)} is here."
                reason = f"There is a {sign}, so {where}" if sign else where.capitalize()
                return here.plan(reason, [Command(verb)])
        health, stats, changes = (
            aims.claims.health,
            known.frame.stats,
            aims.claims.of(claims.Changes),
        )
        for cure in changes:
            act = next((act for act in known.index.acts if act.rule == cure.rule), None)
            lost = aims.claims.stats.get(health, 0) - stats.get(health, 0)
            if act and cure.stat == health and 0 < (cure.by or 0) <= lost:
                costs = (c for c in changes if c.rule == cure.rule)
                if all(
                    stats.get(c.stat, 0) + (c.by or 0) >= 0 for c in costs
                ) and self.memory.may_play(act.verb):
                    return here.plan(
                        f"I have lost {lost} {health}, and can mend it.", [Command(act.verb)]
                    )
        return None

    def explore(self, allowed: Callable[[Place], bool]) -> Plan | None:
        """Plan to visit the nearest new place that is provably safe, if there is one."""
        frontier = self.known.known_map.frontier
        for way in self.ways(allowed) if any(map(allowed, frontier)) else ():
            if way.pose.at in frontier:
                return way.plan(self.known.reasons().why_safe(way.pose.at))
        return None

    def look_again(self) -> Plan | None:
        """Plan to go back to the nearest place whose warnings are out of date."""
        for way in self.ways(self.memory.is_clear):
            if kinds := self.memory.out_of_date(way.pose.at):
                names = either(map(self.known.index.name, kinds))
                where = place_name(way.pose.at)
                return way.plan(f"I look again in {where}, as the {names} may have moved since.")
        return None

    def _in_the_way(self) -> list[str]:
        """List the killable kinds that are all that bars some new place."""
        barring: set[str] = set()
        for place in self.known.known_map.frontier:
            kinds = {danger.kind for danger in self.known.threats.at(place)}
            if len(kinds) == 1 and not self.memory.is_doubtful(place):
                barring |= kinds
        return [kind for kind in self.aims.killable if kind in barring]

    def hunt(self, kinds: Sequence[str]) -> Plan | None:
        """Plan a shot that kills in every world that fits."""
        archer = self._archer(kinds)
        for way in self.ways(self.memory.is_clear) if archer.suspects else ():
            shot = archer.best(way.pose) if way.pose.at in self.known.known_map.visited else None
            if shot and shot.chance == 1:
                return way.plan(self.sure_shot(kinds, shot.through), shot.commands)
        return None

    def sure_shot(self, kinds: Sequence[str], places: Sequence[Place]) -> str:
        """Give the reason for a shot through some places that cannot miss."""
        beliefs = self.known.beliefs
        lairs = sorted({at for at in places for kind in kinds if beliefs.may_hold(kind, at)})
        alive = [self.known.reasons().some(kind) for kind in kinds if beliefs.of[kind].most]
        who, where = either(alive), either(map(place_name, lairs))
        why = "" if kinds == self.aims.quarry else ", and bars my way"
        return f"{who[:1].upper()}{who[1:]} must be at {where}{why}. My shot cannot miss."

    def leave(self, reason: str) -> Plan | None:
        """Plan to go back to where the game began and leave, if there is a safe way."""
        if self.aims.leaves and (way := self.way_to([self.memory.home])):
            return way.plan(reason, [Command(self.aims.leaves.verb)])
        return None

    def take_the_least_risk(self) -> Plan | None:
        """Plan the least risky way to anywhere of use. If there is none, plan the best shot."""
        known, memory = self.known, self.memory
        useful = {*known.known_map.frontier, *self.goals()}
        if self.aims.leaves:
            useful = {memory.home} - {self.pose.at} or useful
        risk = functools.cache(memory.risk)

        def toll(at: Place, to: Place) -> float:
            return math.inf if known.death(to) == 1 else _PERIL * risk(to)

        ways = ways_from(self.pose, known, toll, known.known_map.visited.__contains__)
        looks_again = memory.out_of_date if not self.aims.leaves else lambda at: []
        way = next((w for w in ways if w.pose.at in useful or looks_again(w.pose.at)), None)
        # What lies past a bent tunnel can never be proved, so there a shot is one more risk.
        if way is None or known.index.shape.passages:
            odds = 0 if way is None else 1 - min(1, way.cost / _PERIL)
            if plan := self._best_shot(better_than=odds):
                return plan
        if way is None:
            return None
        worst = max(way.places(), key=risk)
        dare = f"I try {place_name(worst)}, at a risk of {risk(worst):.0%}"
        return way.plan(f"No {self.aims.claims.place} left is provably safe, so {dare}.")

    def _best_shot(self, better_than: float) -> Plan | None:
        archer = self._archer(self.aims.quarry, better_than)
        stands = (
            w for w in self.ways(self.memory.is_safe) if w.pose.at in self.known.known_map.visited
        )
        shots = [(shot, way) for way in stands if (shot := archer.best(way.pose))]
        shot, way = max(shots, key=lambda pair: pair[0].chance, default=(None, None))
        if shot and way and shot.chance > better_than:
            return way.plan(self.odds_of(shot, "No step is less of a risk"), shot.commands)
        return None

    @staticmethod
    def odds_of(shot: Shot, opening: str) -> str:
        """Give the reason for a shot that may miss."""
        where = either(map(place_name, shot.through))
        return f"{opening}, and a shot at {where} kills {shot.chance:.0%} of the time."

    def muddle_through(self) -> Plan:
        """With no better plan, leave if that is allowed, and else walk where it has been least."""
        known_map, here, memory = self.known.known_map, Way(self.pose), self.memory
        ways = list(
            ways_from(self.pose, self.known, lambda at, to: 0, known_map.visited.__contains__)
        )
        home = next((way for way in ways if way.pose.at == memory.home), None)
        if home and (leaves := self.aims.leaves) and memory.may_play(leaves.verb):
            return home.plan("I can prove nothing here, so I climb out.", [Command(leaves.verb)])
        near = [way for way in ways[:30] if len(way.places()) == 1]
        if near:
            way = min(near, key=lambda w: (memory.risk(w.pose.at), memory.last_in(w.pose.at)))
            return way.plan("I know of nothing better to do, so I walk on.")
        for bow in self.aims.bows:
            if bow.by == "path" and memory.may_play(bow.verb):
                return here.plan("There is no way on.", [Command(bow.verb, (self.pose.at,))])
        return here.plan("There is no way on, so I give up.", [Command("forfeit", ("stuck",))])


def _why_unplayable(known: Claims) -> str:
    if known.real_time:
        return "it does not play in real time"
    return "" if known.of(claims.Walks) else "no verb of this pack claims to walk"


@functools.cache
def _usual() -> Aims:
    """Return what an agent assumes if it is given no claims, as in release 1.0.0."""
    pack = load_pack(f"{ENGINE}:textbook")
    return aims_of(pack.levels[pack.first_level].claims)
