"""Choose what to play: the first safe plan that leads on, or else the least bad."""

import functools
from collections.abc import Callable, Iterator, Sequence

from wumpus.core import Command, Place, Route, claims, either, place_name
from wumpus.plugins.advisor.archery import Archer, Shot
from wumpus.plugins.advisor.gambles import NOTHING_SAFE, Gambler
from wumpus.plugins.advisor.last_resort import single_commands
from wumpus.plugins.advisor.plans import Plan, Why, plan_along
from wumpus.plugins.advisor.position import Position
from wumpus.plugins.advisor.safe_routes import SafeRoutes
from wumpus.plugins.advisor.wording import Wording, capitalised, percent


class Planner:
    """Plans from one turn of a position. Each method returns None if it has no plan.

    Unless it ``heeds_movers``, it plans as if nothing could step in.
    """

    def __init__(self, position: Position, *, heeds_movers: bool = True) -> None:
        self.position = position
        self.goal = position.goal
        self.reasoner = position.reasoner
        self.beliefs = position.reasoner.beliefs
        self.map = position.reasoner.known_map
        self.words = Wording(position)
        self.here = Route(position.pose)
        self.safe_routes = SafeRoutes(position, heeds_movers=heeds_movers)
        self._heeds_movers = heeds_movers

    def plan(self) -> Plan | None:
        """Return the best plan."""
        return self.safe_plan() or self.unsafe_plan()

    def safe_plan(self) -> Plan | None:
        """Return the first plan that leads on with no risk."""
        for option in (
            self.finish,
            self.use_what_is_here,
            self.shoot_the_quarry,
            self.explore,
            self.shoot_a_way_open,
            self.sense_again,
            self.search_again,
            self.explore_among_dangers,
            self.probe,
            self.leave_with_the_prize,
            self.outlast,
        ):
            plan = option()
            if plan and (not self._heeds_movers or self._begins_safely(plan)):
                return plan
        return None

    def _begins_safely(self, plan: Plan) -> bool:
        command = plan.steps[0].command
        return self.position.may_play(command) and self.position.risks.of(command).chance == 0

    def unsafe_plan(self) -> Plan | None:
        """With nothing safe to do, brave what moves, leave, or take the least risk."""
        return (
            self.brave_the_movers()
            or self.leave(f"No {self.words.place} left is provably safe, so climb out.")
            or self.gambler().plan()
        )

    # Winning

    def winning_places(self) -> dict[Place, str]:
        """Return the known places where the game would be won on arrival, and by what kind."""
        return {
            place: kind
            for kind in self._winning_kinds()
            for place in self.beliefs.of[kind].present
            if place != self.here.pose.at
        }

    def _winning_kinds(self) -> Iterator[str]:
        kinds = self.beliefs.of
        stats = self.position.frame.stats
        for ending in self.goal.wins:
            left = any(kinds[kind].fewest for kind in ending.gone if kind in kinds)
            lacking = any(stats.get(stat, 0) < least for stat, least in ending.has.items())
            too_soon = self.position.frame.turn + 1 < ending.turns
            if ending.at in kinds and not (left or lacking or too_soon):
                yield ending.at

    def _wanted_items(self) -> list[claims.Found]:
        needed = self.goal.needed(self.position.frame.stats)
        costly = self.position.risks.costly_finds
        return [i for i in needed if self.beliefs.of[i.kind].most and i.kind not in costly]

    def finish(self) -> Plan | None:
        """Plan to win, if all that is needed is done, or to fetch what is known to be needed."""
        wanted = self._wanted_items()
        if not wanted and (plan := self.leave_with_the_prize()):
            return plan
        winning = self.winning_places()
        if route := self.safe_routes.to(winning):
            return self.finishing(route, winning[route.pose.at])
        for item in wanted:
            elsewhere = self.beliefs.of[item.kind].present.keys() - {self.here.pose.at}
            if route := self.safe_routes.to(elsewhere):
                where = self.words.thing_in(item.kind, route.pose.at)
                hindsight = f"You could safely have fetched {where}."
                return plan_along(route, "fetch", f"Fetch {where}.", hindsight=hindsight)
        return None

    def finishing(self, route: Route, kind: str) -> Plan:
        """Return the plan to take a route to the kind of thing that wins the game."""
        where = self.words.thing_in(kind, route.pose.at)
        why = f"All is done, so go to {where}."
        return plan_along(route, "finish", why, hindsight=f"You had only to go to {where}.")

    def leave_with_the_prize(self) -> Plan | None:
        """Plan to go home and leave, if that wins."""
        if not (self.goal.leaves and self.goal.wins_by_leaving(self.position.frame.stats)):
            return None
        if prize := self.words.stat(self.goal.leaves.prize):
            plan = self.leave(f"With the {prize} in hand, go back and climb out.")
            return plan and plan._replace(aim="finish", hindsight=f"You had the {prize}: go home.")
        plan = self.leave("To climb out is to win.")
        return plan and plan._replace(aim="finish", hindsight="You had only to climb out.")

    def leave(self, why: str) -> Plan | None:
        """Plan to go back to where the game began and leave, if there is a safe way."""
        if self.goal.leaves and (route := self.safe_routes.to([self.position.home])):
            then = [Command(self.goal.leaves.verb)]
            return plan_along(
                route, "leave", why, then=then, hindsight="You could have climbed out."
            )
        return None

    def outlast(self) -> Plan | None:
        """Plan to pass a turn, in a game that is won by lasting."""
        turns = max((ending.turns for ending in self.goal.wins), default=0)
        if self.position.frame.turn >= turns:
            return None
        why = f"The game can be won by lasting until turn {turns}."
        for command in single_commands(self.position):
            if self.position.risks.of(command).chance == 0:
                hindsight = "You could safely have waited."
                return plan_along(self.here, "wait", why, then=[command], hindsight=hindsight)
        return None

    # Picking up

    def use_what_is_here(self) -> Plan | None:
        """Plan to pick up what lies here, or to mend lost health."""
        position = self.position
        at = self.here.pose.at
        for item in self.goal.items:
            verb = self.goal.signal_verbs.get(item.on)
            if not verb or item.kind in position.risks.costly_finds:
                continue
            if self.reasoner.chance(item.kind, at) == 1 and position.may_play(Command(verb)):
                why = self.words.item_is_here(item.kind)
                hindsight = f"The {position.index.name(item.kind)} lay at your feet."
                then = [Command(verb)]
                return plan_along(self.here, "fetch", why, then=then, hindsight=hindsight)
        return self._heal()

    def get_free(self) -> Plan | None:
        """Plan to get out of a trap."""
        for trap in self.goal.traps:
            verb = self.goal.signal_verbs.get(trap.signal)
            is_held = self.position.frame.stats.get(trap.stat)
            if verb and is_held and self.position.may_play(Command(verb)):
                why = f"No step leads out of the {self.position.index.name(trap.kind)}."
                hindsight = "You had to get free first."
                return plan_along(self.here, "heal", why, then=[Command(verb)], hindsight=hindsight)
        return None

    def _heal(self) -> Plan | None:
        known = self.goal.claims
        stats = self.position.frame.stats
        lost = known.stats.get(known.health, 0) - stats.get(known.health, 0)
        if lost <= 0:
            return None
        for act in self.position.index.acts:
            changes = {c.stat: c.by or 0 for c in self.goal.changes if c.rule == act.rule}
            affordable = all(stats.get(stat, 0) + by >= 0 for stat, by in changes.items())
            heals = 0 < changes.get(known.health, 0) <= lost
            if heals and affordable and self.position.may_play(Command(act.verb)):
                why = f"That mends some of the {lost} {known.health} lost."
                hindsight = f"You could have mended your {known.health} first."
                then = [Command(act.verb)]
                return plan_along(self.here, "heal", why, then=then, hindsight=hindsight)
        return None

    def search_again(self) -> Plan | None:
        """Plan to try the visited places for a goal or an item that does not show."""
        position = self.position
        odds = self.beliefs.odds
        hidden = [kind for kind in self._winning_kinds() if not self.beliefs.of[kind].present]
        items = [item for item in self._wanted_items() if item.on in self.goal.signal_verbs]
        if not (hidden or items):
            return None
        for route in self.safe_routes.to_shooting_places(position.is_clear):
            at = route.pose.at
            for item in items:
                verb = self.goal.signal_verbs[item.on]
                if odds(item.kind).at(at) and not position.has_played(verb, at):
                    return self._search(route, item.kind, [Command(verb)])
            for kind in hidden:
                if odds(kind).at(at) and position.had_less_in(at):
                    return self._search(route, kind, [])
        return None

    def _search(self, route: Route, kind: str, then: Sequence[Command]) -> Plan:
        thing = capitalised(self.words.the(kind))
        where = self.position.named(route.pose.at)
        why, hindsight = (
            f"{thing} may lie unseen in {where}.",
            f"{thing} might have been in {where}.",
        )
        return plan_along(route, "revisit", why, then=then, hindsight=hindsight)

    # Exploring

    def explore(self) -> Plan | None:
        """Plan to visit the nearest new place that is proved to hold no danger."""
        return self._explore(self.position.is_clear)

    def explore_among_dangers(self) -> Plan | None:
        """Plan to visit the nearest new place by way of dangers that are harmless just now."""
        if self.goal.leaves and self.position.index.guards:
            # A guard that is spent on the way in would be missed on the way out.
            return self._explore(self._is_harmless_unguarded)
        return self._explore(self.position.is_harmless)

    def _is_harmless_unguarded(self, place: Place) -> bool:
        index = self.position.index
        guarded = {guard.tag for guard in index.guards}
        for kind, dangers in index.dangers_by_kind.items():
            if any(d.tag in guarded for d in dangers) and self.beliefs.may_hold(kind, place):
                return False
        return self.position.is_harmless(place)

    def _explore(self, allowed: Callable[[Place], bool]) -> Plan | None:
        frontier = self.map.frontier
        if not any(map(allowed, frontier)):
            return None
        for route in self.safe_routes.through(allowed):
            if route.pose.at in frontier:
                return self.exploring(route)
        return None

    def exploring(self, route: Route) -> Plan:
        """Return the plan to take a safe route to a new place."""
        place = route.pose.at
        named = self.position.named(route.pose.at)
        why: Why
        if self.position.risks.is_clear(place):
            why = functools.cache(lambda: self.reasoner.reasons().why_safe(place))
            on_the_way = f"This leads toward {named}, which is known to be safe."
            hindsight = f"{capitalised(named)} was known to be safe."
        else:
            why = self.words.harmless(place)
            on_the_way = f"This leads toward {named}. {why}"
            hindsight = self.words.was_harmless(place)
        return plan_along(route, "explore", why, on_the_way=on_the_way, hindsight=hindsight)

    def sense_again(self) -> Plan | None:
        """Plan to go back to the nearest place whose warnings are out of date."""
        if not any(self.beliefs.of[kind].epoch for kind in self.position.index.dangers):
            return None
        for route in self.safe_routes.through(self.position.is_clear):
            if route.command and (kinds := self.position.changed_since_visit(route.pose.at)):
                where = self.position.named(route.pose.at)
                signs = self.words.warnings_of(kinds)
                why = f"What {where} told of {signs} is out of date, so go back and sense again."
                hindsight = (
                    f"You could safely have gone back to {where}, for fresh news of {signs}."
                )
                return plan_along(route, "revisit", why, hindsight=hindsight)
        return None

    # Shooting

    def shoot_the_quarry(self) -> Plan | None:
        """Plan a sure shot at what must be killed."""
        return self._sure_shot(self.goal.quarry)

    def shoot_a_way_open(self) -> Plan | None:
        """Plan a sure shot at something that is all that bars a new place."""
        return self._sure_shot(self._barring_kinds())

    def _barring_kinds(self) -> list[str]:
        if not self.goal.killable:
            return []
        barring: set[str] = set()
        for place in self.map.frontier:
            kinds = {danger.kind for danger in self.reasoner.threats.at(place, with_wounds=True)}
            is_open = not (self.position.is_barred(place) or self.position.is_suspect(place))
            if len(kinds) == 1 and is_open:
                barring |= kinds
        return [kind for kind in self.goal.killable if kind in barring]

    def _sure_shot(self, kinds: Sequence[str]) -> Plan | None:
        archer = Archer(self.position, kinds)
        if not (archer.bow and archer.suspects):
            return None
        for route in self.safe_routes.to_shooting_places(self.position.is_clear):
            for shot in archer.shots(route.pose):
                if shot.chance < 1:
                    continue
                if not self.position.risks.of_shot(archer.bow, shot.flights, route.pose.at).cost:
                    return self.shooting_surely(route, kinds, shot)
        return None

    def shooting_surely(self, route: Route, kinds: Sequence[str], shot: Shot) -> Plan:
        """Return the plan to take a route, and then a shot that cannot miss."""
        why, on_the_way, hindsight = self.words.sure_shot(kinds, shot.through, route.pose.at)
        return plan_along(
            route,
            "shoot",
            why,
            then=shot.commands,
            on_the_way=on_the_way,
            hindsight=hindsight,
            through=shot.through,
        )

    def probe(self) -> Plan | None:
        """Plan a shot that opens a safe way, whether it hits or misses."""
        if self.goal.quarry:
            return None
        kinds = self._barring_kinds()
        archer = Archer(self.position, kinds, least=0)
        if not (archer.bow and archer.suspects):
            return None
        for route in self.safe_routes.to_shooting_places(self.position.is_clear):
            for shot in archer.shots(route.pose):
                if self.position.risks.of_shot(archer.bow, shot.flights, route.pose.at).is_probe:
                    where = either(map(place_name, shot.through), "and")
                    thing = either(map(self.words.the, kinds))
                    why = (
                        f"A shot through {where} kills {thing} or rules it out. Either opens a way."
                    )
                    hindsight = f"A shot through {where} would have opened a safe way, hit or miss."
                    return plan_along(
                        route,
                        "probe",
                        why,
                        then=shot.commands,
                        hindsight=hindsight,
                        through=shot.through,
                    )
        return None

    def steer(self) -> Plan:
        """Plan the next turn of a missile in flight."""
        kinds = () if self.reasoner.contradicted else self.goal.quarry or self.goal.killable
        command = Archer(self.position, kinds, least=0).steer()
        return plan_along(self.here, "shoot", "That is the likeliest way to a hit.", then=[command])

    # Taking a risk

    def brave_the_movers(self) -> Plan | None:
        """Plan as if nothing moved, where every way on might be crossed by something that does."""
        if not (self._heeds_movers and self.position.risks.movers.set_off_by("beat")):
            return None
        plan = Planner(self.position, heeds_movers=False).safe_plan()
        if plan is None:
            return None
        first = plan.steps[0]
        risk = self.position.risks.of(first.command)
        if not risk.movers or (risk.chance or 0) >= 0.5:
            return None
        danger = either(map(self.words.the, risk.movers))
        why = f"{NOTHING_SAFE} On this one, the risk that {danger} steps in is "
        odds = percent(risk.chance or 0)
        why += f"{odds}."
        hindsight = f"No way was safe, but the risk of {first.command} was {odds}."
        return plan._replace(steps=(first._replace(why=why),), aim="gamble", hindsight=hindsight)

    def gambler(self) -> Gambler:
        """Return what weighs the risks that could be taken."""
        goals = set(self.winning_places())
        for item in self._wanted_items():
            goals.update(self.beliefs.of[item.kind].present)
        return Gambler(self.position, goals - {self.here.pose.at})
