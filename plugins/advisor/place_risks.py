"""The risk of entering a place, from what it may hold now."""

import functools
from collections import Counter

from wumpus.core import Place
from wumpus.plugins.advisor.costs_to_a_win import Cost, cost_of
from wumpus.plugins.advisor.goal import Goal
from wumpus.plugins.advisor.movers import Movers
from wumpus.plugins.reasoning.reasoner import GameReasoner


class PlaceRisks:
    """Holds for one turn. Whatever asks it may raise the reasoner's `Contradiction`."""

    def __init__(self, reasoner: GameReasoner, goal: Goal) -> None:
        self._reasoner = reasoner
        self._goal = goal
        self._index = reasoner.index
        self._clear: dict[Place, bool] = {}
        self._in_place: dict[Place, float | None] = {}
        self.movers = Movers(reasoner, goal)

    def cost_of(self, changes: dict[str, int], removed: str = "") -> Cost:
        """Say what it would cost to add some amounts to the stats, and to remove one of a kind."""
        return cost_of(self._reasoner, self._goal, changes, removed)

    @functools.cached_property
    def costly_finds(self) -> dict[str, Cost]:
        """What it would cost to pick up each kind that is better left alone."""
        if all(item.amount > 0 for item in self._goal.items) and not any(
            ending.status != "won" and (ending.has or ending.gone) for ending in self._index.endings
        ):
            return {}
        costs = {i.kind: self.cost_of({i.stat: i.amount}, i.kind) for i in self._goal.items}
        return {kind: cost for kind, cost in costs.items() if cost}

    def is_clear(self, place: Place) -> bool:
        """Say whether a place is proved to hold no danger, and nothing that is better not met."""
        if place not in self._clear:
            self._clear[place] = self._reasoner.is_clear(place) and not self._finds_in(place)
        return self._clear[place]

    def _finds_in(self, place: Place) -> dict[str, Cost]:
        """Return the kinds that may be in a place, and whose meeting may change too much."""
        threats = self._reasoner.threats
        found: dict[str, Cost] = {}
        if any(threats.may_meet(kind, place) for kind in self.movers.kinds_that_may_lose):
            after = threats.after_step(place)
            for ending in self._index.other_losses:
                found.update(dict.fromkeys(after.kinds_that_bring(ending), "short"))
        if self.costly_finds:
            for item in self._goal.items:
                is_costly = item.on == "meet" and item.kind in self.costly_finds
                if is_costly and threats.may_meet(item.kind, place):
                    found[item.kind] = self.costly_finds[item.kind]
        return found

    def takers_in(self, place: Place) -> dict[str, Cost]:
        """Return the kinds that may be in a place and take what a win needs, with that cost."""
        reasoner = self._reasoner
        thieves = [t for t in self._index.takes if reasoner.threats.may_meet(t.kind, place)]
        taken: Counter[str] = Counter()
        for takes in thieves:
            belief = reasoner.beliefs.of[takes.kind]
            taken[takes.stat] -= takes.amount * (belief.most if belief.stacks else 1)
        costs = {takes.kind: self.cost_of({takes.stat: taken[takes.stat]}) for takes in thieves}
        return self._finds_in(place) | {kind: cost for kind, cost in costs.items() if cost}

    def in_place(self, place: Place) -> float | None:
        """Return the risk of meeting what a place holds now."""
        if place not in self._in_place:
            self._in_place[place] = self._work_out(place)
        return self._in_place[place]

    def _work_out(self, place: Place) -> float | None:
        reasoner = self._reasoner
        if self.is_clear(place):
            return 0.0
        if reasoner.risk(place) is None:
            return None
        kinds = [danger.kind for danger in reasoner.threats.at(place, with_wounds=True)]
        return reasoner.threats.any_of(dict.fromkeys([*kinds, *self.takers_in(place)], 1.0), place)

    def is_fatal(self, place: Place) -> bool:
        """Say whether to enter a place is sure to lose the game."""
        if not self.in_place(place):
            return False
        losing = [kind for kind, cost in self.takers_in(place).items() if cost == "loss"]
        if any(self._reasoner.chance(kind, place) == 1 for kind in losing):
            return True
        return self._reasoner.death(place) == 1
