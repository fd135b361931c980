"""Choose the best gamble, where nothing safe leads on."""

import math
from collections.abc import Collection

from wumpus.core import Place, Route, either
from wumpus.plugins.advisor.archery import Archer, Shot
from wumpus.plugins.advisor.plans import Plan, plan_along
from wumpus.plugins.advisor.position import Position
from wumpus.plugins.advisor.safe_routes import SafeRoutes
from wumpus.plugins.advisor.wording import Wording, percent

NOTHING_SAFE = "No safe way on is left."

_COMMANDS_PER_RISK = 10_000
"""So many commands weigh as much as a sure danger, where a risk must be taken."""


class Gambler:
    """Holds for one turn, given the ``goals``: places that win, or hold what is needed."""

    def __init__(self, position: Position, goals: Collection[Place]) -> None:
        self._position = position
        self._goals = goals
        self._goal = position.goal
        self._map = position.reasoner.known_map
        self._words = Wording(position)

    def least_risky_route(self) -> Route | None:
        """Return the least risky route to anywhere of use."""
        position = self._position
        useful = {*self._map.frontier, *self._goals}
        if self._goal.leaves and position.home != position.pose.at:
            useful = {position.home}

        def toll(at: Place, to: Place) -> float:
            if position.is_barred(to):
                return math.inf
            risk = position.peril(to)
            if at == position.pose.at:
                risk += sum(position.risks.movers.arrivals(to, self._goal.walks[0]).values())
            return _COMMANDS_PER_RISK * risk

        for route in position.router.routes(position.pose, toll, self._map.visited.__contains__):
            at = route.pose.at
            if at in useful or (not self._goal.leaves and position.changed_since_visit(at)):
                return route
        return None

    def plan(self) -> Plan | None:
        """Plan the least risky way to anywhere of use. If there is none, plan the best shot."""
        route = self.least_risky_route()
        if route is None or not route.places():
            return self._best_shot(better_than=0)
        # What lies past a bent tunnel can never be proved, so there a shot is one more risk.
        if self._position.index.shape.passages:
            survival = 1 - min(1, sum(map(self._position.risk, route.places())))
            if plan := self._best_shot(better_than=survival):
                return plan
        stand = route.before
        if stand and not any(map(self._position.risk, stand.places())):
            plan = self.shoot_before_entering(route.pose.at, stand)
            if plan:
                return plan
        worst = max(route.places(), key=self._position.risk)
        where, risk = self._position.named(worst), self._position.risk(worst)
        if risk and self._position.reasoner.death(worst) == 0:
            why = f"{NOTHING_SAFE} The best gamble is {where}: {self._words.holds(worst)}."
            why += " That would not kill you on the spot."
        elif risk:
            why = f"{NOTHING_SAFE} The best gamble is {where}, at a risk of {percent(risk)}."
        else:
            where = f"the way to {self._position.named(route.pose.at)}"
            why = f"{NOTHING_SAFE} The best gamble is {where}."
        return plan_along(route, "gamble", why, hindsight=f"The best gamble was {where}.")

    def shoot_before_entering(self, place: Place, stand: Route) -> Plan | None:
        """Plan to spend a shot that no win needs, so that a place holds one danger fewer."""
        position = self._position
        feared = {danger.kind for danger in position.reasoner.threats.at(place)}
        kinds = [kind for kind in self._goal.killable if kind in feared]
        if self._goal.quarry or not kinds:
            return None
        archer = Archer(position, kinds, least=0)
        for shot in archer.shots(stand.pose):
            assert archer.bow
            risk = position.risks.of_shot(archer.bow, shot.flights, stand.pose.at)
            is_sure_to_cross = all(place in way.places and not way.lost for way in shot.flights)
            if is_sure_to_cross and risk.kills and not (risk.cost or risk.movers or risk.returns):
                thing = either(map(self._words.the, kinds))
                where = position.named(place)
                return plan_along(
                    stand,
                    "gamble",
                    f"{NOTHING_SAFE} Shoot first, in case of {thing} in {where}.",
                    then=shot.commands,
                    hindsight=f"It was better to shoot first, in case of {thing} in {where}.",
                    through=shot.through,
                )
        return None

    def _best_shot(self, better_than: float) -> Plan | None:
        archer = Archer(self._position, self._goal.quarry, better_than)
        if not archer.suspects:
            return None
        best: tuple[Shot, Route] | None = None
        for route in SafeRoutes(self._position).to_shooting_places(self._position.is_harmless):
            shot = archer.best(route.pose)
            if shot and shot.chance > (best[0].chance if best else better_than):
                best = shot, route
        if best is None:
            return None
        shot, route = best
        why = f"{NOTHING_SAFE} {self._words.odds_of(shot.through, shot.chance)}"
        return plan_along(
            route,
            "gamble",
            why,
            then=shot.commands,
            hindsight="A shot was the best bet.",
            through=shot.through,
        )
