"""The risk of a command, by what can be known before it is played."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wumpus.core import PLAYER, Command, Place, claims
from wumpus.plugins.advisor.costs_to_a_win import Cost
from wumpus.plugins.advisor.goal import Goal
from wumpus.plugins.advisor.movers import ticks_of
from wumpus.plugins.advisor.place_risks import PlaceRisks
from wumpus.plugins.advisor.step_outcomes import StepOutcome, slips_to, step_outcomes
from wumpus.plugins.reasoning import flights
from wumpus.plugins.reasoning.odds import unproved
from wumpus.plugins.reasoning.reasoner import GameReasoner

_MOST_FLIGHTS = 200
"""How many ways are tried in which a steered missile could fly on."""
_UNKNOWN_PLACE = 0.25
"""A guess at the risk of a place off the known map."""
_UNSAID_AMOUNT_LOSES = 0.5
"""A guess at the chance that a change of a stat loses the game, if its amount is not claimed."""


class Risk(NamedTuple):
    """A command's risk, which is None if a rule without claims leaves it open, and its parts.

    It is ``fatal`` if the command is sure to lose. ``movers`` has the chance that each kind comes
    to the player. A shot ``kills`` by some chance, and ``returns`` if it may hit the player.
    ``cost`` is that of what the command itself spends or picks up.
    """

    chance: float | None
    fatal: bool = False
    movers: dict[str, float] = {}
    kills: float = 0.0
    returns: bool = False
    is_probe: bool = False
    cost: Cost = ""


_UNKNOWN = Risk(None)


def any_of(chances: Iterable[float]) -> float:
    """Return the chance of at least one of some events. It is 0 or 1 only if that is proved."""
    possible = [chance for chance in chances if chance]
    if len(possible) < 2 or 1 in possible:
        return max(possible, default=0.0)
    none = 1.0
    for chance in possible:
        none *= 1 - chance
    return unproved(1 - none)


def _is_steered(act: claims.Acts) -> bool:
    return isinstance(act, claims.Steers) or getattr(act, "by", "") == "steered"


class Risks(PlaceRisks):
    """Adds the risks of commands to those of places. ``home`` is where one may leave."""

    def __init__(self, reasoner: GameReasoner, goal: Goal, home: Place) -> None:
        super().__init__(reasoner, goal)
        self._home = home

    def slips_to(self, walks: claims.Walks, at: Place, to: Place) -> list[Place]:
        """List where a step may slip to instead."""
        return slips_to(self._reasoner, walks, at, to)

    # Commands

    def of(self, command: Command, steered: Sequence[Place] = ()) -> Risk:
        """Return the risk of a command. A missile that is fired may be ``steered`` some way."""
        reasoner = self._reasoner
        act = self._index.verbs.get(command.verb)
        if act is None or reasoner.contradicted:
            return _UNKNOWN
        if isinstance(act, claims.Steers):
            power = reasoner.frame.get("arrow_power", 1)
            start = reasoner.frame.get("arrow_at", reasoner.frame.at)
            return self._of_steered(act, start, command.args[:1], power)
        if isinstance(act, claims.Shoots) and reasoner.frame.stats.get(act.ammo, 1) > 0:
            if act.by == "steered":
                return self._of_steered(act, reasoner.frame.at, steered, command.args[0])
            return self.of_shot(act, reasoner.flights_of(act, command), reasoner.frame.at)
        if isinstance(act, claims.Shoots) and act.by in ("path", "steered"):
            return _UNKNOWN  # It claims to be refused, and says nothing of what else it may do.
        if isinstance(act, claims.Walks):
            return self._of_step(act, step_outcomes(reasoner, act, command))
        return self._of_staying(act)

    def _of_step(self, walks: claims.Walks, ways: Sequence[StepOutcome]) -> Risk:
        risks = [
            self._of_staying(walks) if way.place is None else self._of_arriving(walks, way.place)
            for way in ways
        ]
        if len(risks) == 1:
            return risks[0]
        if any(risk.chance is None for risk in risks):
            return _UNKNOWN
        aimed = risks[0]
        if not walks.slips and aimed.chance and ways[1:] == [StepOutcome(ways[1].chance, None)]:
            return aimed  # The odds of what a place holds allow for a wall or a lock there.
        chance = sum(way.chance * (risk.chance or 0) for way, risk in zip(ways, risks, strict=True))
        fatal = all(risk.fatal for risk in risks)
        return Risk(chance and unproved(chance), fatal, aimed.movers)

    def _of_arriving(self, act: claims.Acts, place: Place) -> Risk:
        there = self.in_place(place)
        if there is None:
            return _UNKNOWN
        movers = self._movers(place, act)
        chance = any_of([there, *movers.values(), self._of_drifting(act, place), self._of_any_step])
        return Risk(chance, self.is_fatal(place) or self._is_caught(movers), movers)

    @functools.cached_property
    def _of_any_step(self) -> float:
        """The chance that what is found or used up on arriving anywhere loses the game."""
        return any_of(
            change.on_arrival
            for change in self._index.changes
            if change.on_arrival and self.cost_of({change.stat: change.by or 0}) == "loss"
        )

    def _of_staying(self, act: claims.Acts) -> Risk:
        reasoner = self._reasoner
        at = self._reasoner.frame.at
        if isinstance(act, claims.Leaves) and at == self._home:
            return Risk(0.0)
        if reasoner.risk(at) is None and not isinstance(act, claims.Turns):
            return _UNKNOWN
        cost, chance_of_cost = self._cost_of_verb(act)
        signals = [act.signal]
        if isinstance(act, claims.Walks) and act.bumps:
            signals.append("bump")
        chances = [chance_of_cost, self._of_resting(act, at)]
        for item in self._goal.items:
            if item.on in signals and item.kind in self.costly_finds:
                chances.append(reasoner.beliefs.odds(item.kind).at(at))
                if chances[-1]:
                    cost = self.costly_finds[item.kind]
        fatal = cost == "loss" and 1 in (chances[0], *chances[2:])
        if isinstance(act, claims.Walks) and act.rearrives:
            chances += [self.in_place(at) or 0.0, self._of_any_step]
        movers = self._movers(at, act, *signals[1:])
        chance = any_of([*chances, *movers.values()])
        return Risk(chance, fatal or self._is_caught(movers), movers, cost=cost)

    def _cost_of_verb(self, act: claims.Acts) -> tuple[Cost, float]:
        """Return the cost of what a verb spends and gives, and the chance that it is paid."""
        changes = [change for change in self._index.changes if change.rule == act.rule]
        sure: Counter[str] = Counter()
        for change in changes:
            sure[change.stat] += change.by or 0
        if any(sure.values()) and (cost := self.cost_of(dict(sure))):
            return cost, 1.0
        for change in changes:
            if change.by is None and self._may_lose_by(change.stat):
                return "loss", _UNSAID_AMOUNT_LOSES
        return "", 0.0

    def _may_lose_by(self, stat: str) -> bool:
        return any(stat in end.has or stat in end.below for end in self._index.other_losses)

    def _of_resting(self, act: claims.Acts, place: Place) -> float:
        """Return the risk of a turn spent in a place, but for the things that may come to it."""
        reasoner = self._reasoner
        index = self._index
        drifting = self._of_drifting(act, place)
        if self.is_clear(place):
            return drifting
        kinds = [
            harm.kind
            for harm in reasoner.threats.at(place, with_wounds=True)
            if isinstance(harm, claims.Harms) and harm.on == "rest"
        ]
        for ending in index.fatal_endings.values():
            if reasoner.beliefs.may_hold(ending.at, place) and self._bears_on(act, ending):
                kinds.append(ending.at)
        return any_of([drifting, reasoner.threats.any_of(dict.fromkeys(kinds, 1.0), place)])

    def _bears_on(self, act: claims.Acts, ending: claims.Ends) -> bool:
        """Say whether a verb may change a stat or a kind that an ending's conditions name."""
        changed = {change.stat for change in self._index.changes if change.rule == act.rule}
        for item in self._goal.items:
            if item.on == act.signal:
                changed.update((item.stat, item.kind))
        if isinstance(act, claims.Shoots | claims.Steers):
            if ending.not_during:
                return True
            changed.add(getattr(act, "ammo", ""))
            changed.update(kind for t in self._index.targets for kind in (t.kind, t.leaves))
        return not changed.isdisjoint((*ending.has, *ending.below, *ending.gone, *ending.left))

    def _movers(self, place: Place, act: claims.Acts, *signals: str) -> dict[str, float]:
        return self.movers.arrivals(place, act, *signals) if self._index.moves else {}

    def _is_caught(self, movers: dict[str, float]) -> bool:
        return any(
            isinstance(danger, claims.Harms)
            and (danger.chance, danger.amount, danger.visit) == (1, None, 1)
            for kind, chance in movers.items()
            if chance == 1
            for danger in self._index.dangers_by_kind.get(kind, ())
        )

    def _of_drifting(self, act: claims.Acts, place: Place) -> float:
        """Return the risk that a rule moves the player on from a place, and into danger."""
        if not self._index.player_can_be_moved:
            return 0.0
        chances = []
        for moves in self._index.claims.of(claims.Moves, PLAYER):
            drifts = ticks_of(act) if moves.on == "beat" else 1
            if moves.to == "exit":
                risk = self._of_wandering(act, place, drifts)
            else:
                risk = 0.0 if moves.on == "beat" else self._off_the_map
            if risk and moves.chance:
                chances.append(unproved(moves.chance * risk))
        return any_of(chances)

    def _of_wandering(self, act: claims.Acts, start: Place, steps: int) -> float:
        """Return about how risky it is to be taken through some random exits."""
        risk = 0.0
        places = {start: 1.0}
        for _ in range(steps):
            onward: dict[Place, float] = defaultdict(float)
            for place, chance in places.items():
                exits, off_the_map = self._reasoner.known_map.steps(place)
                risk += chance * off_the_map * self._off_the_map
                for to, share in exits.items():
                    onward[to] += chance * share
            for to, chance in onward.items():
                comers = self._movers(to, act, "bump", "miss").values()
                risk += chance * any_of([self.in_place(to) or 0, *comers, self._of_any_step])
            places = onward
        return risk

    @property
    def _off_the_map(self) -> float:
        """A guess at the risk of a place of which nothing is known."""
        beliefs = self._reasoner.beliefs.of
        kinds = (*self._index.dangers, *self.movers.kinds_that_may_lose)
        return _UNKNOWN_PLACE if any(beliefs[kind].most for kind in kinds) else self._of_any_step

    # Shots

    def of_shot(self, act: claims.Acts, ways: Sequence[flights.Flight], stand: Place) -> Risk:
        """Return the risk of a shot from some place, given the ways that it may fly."""
        kills = self._reasoner.kills_by(ways, stand)
        if kills is None:
            return _UNKNOWN
        spent = {act.ammo: -1} if isinstance(act, claims.Shoots) and act.ammo else {}
        crossed = {place for way in ways for place in way.places}
        beliefs = self._reasoner.beliefs
        victims = [k for k in self._goal.killable if any(beliefs.may_hold(k, p) for p in crossed)]
        hit_costs = {self.cost_of(spent, kind) for kind in victims}
        movers = self._movers(stand, act, "miss" if kills < 1 else "")
        resting = self._of_resting(act, stand)
        if kills == 1:
            cost: Cost = ""
            if "loss" in hit_costs:
                cost = "loss"
            elif any(hit_costs):
                cost = "short"
            if len(victims) == 1 and beliefs.of[victims[0]].lone and not _is_steered(act):
                movers.pop(victims[0], None)
            remains = self._of_remains(act, victims, stand in crossed)
            chance = 1.0 if cost else any_of([*movers.values(), resting, remains])
            return Risk(chance, hit_costs == {"loss"}, movers, kills, cost=cost)
        cost = self.cost_of(spent)
        targeted = self._index.player_is_target
        returns = targeted and stand in crossed
        may_hurt = returns or (targeted and any(way.lost for way in ways))
        may_hurt = may_hurt or bool(movers or resting)
        if not (may_hurt or cost or any(hit_costs)) and self._opens_a_way(act, ways):
            return Risk(0.0, kills=kills, is_probe=True)
        suicide = returns and all(self._comes_back(way, stand) for way in ways)
        fatal = suicide or (kills == 0 and cost == "loss")
        return Risk(unproved(1 - kills) if kills else 1.0, fatal, movers, kills, returns, cost=cost)

    def _of_remains(self, act: claims.Acts, victims: Sequence[str], at_hand: bool) -> float:
        """Return the risk from what a kill leaves, if it may lie ``at_hand`` or can move."""
        index = self._index
        moving = {moves.kind for moves in index.moves if moves.on == "beat" and ticks_of(act)}
        for target in index.targets:
            is_feared = target.leaves in index.dangers or target.leaves in self.costly_finds
            if target.kind in victims and is_feared and (at_hand or target.leaves in moving):
                return _UNKNOWN_PLACE
        return 0.0

    def _comes_back(self, way: flights.Flight, stand: Place) -> bool:
        """Say whether a flight reaches the player, with nothing that could stop it on the way."""
        if stand not in way.places:
            return False
        before = way.places[: way.places.index(stand)]
        may_hold = self._reasoner.beliefs.may_hold
        return not any(may_hold(target.kind, at) for target in self._index.targets for at in before)

    def _opens_a_way(self, act: claims.Acts, ways: Sequence[flights.Flight]) -> bool:
        """Say whether a shot proves some new place safe, whether it hits or misses."""
        reasoner = self._reasoner
        index = self._index
        beliefs = self._reasoner.beliefs
        if self._goal.quarry or not ways:
            return False
        crossed = {place for way in ways for place in way.places}
        targets = [t for t in index.targets if any(beliefs.may_hold(t.kind, p) for p in crossed)]
        if len(targets) != 1:
            return False
        target = targets[0]
        if not (target.dies and target.chance == 1 and beliefs.of[target.kind].lone):
            return False
        stirred = {m.kind for m in index.moves if m.on in ("beat", "miss", act.signal) and m.chance}
        if target.leaves in index.dangers or target.kind in stirred:
            return False
        for place in crossed.intersection(reasoner.known_map.frontier, *(w.places for w in ways)):
            suspects = [kind for kind in index.dangers if beliefs.may_hold(kind, place)]
            if suspects == [target.kind] and not reasoner.is_barred(place):
                return True
        return False

    def _of_steered(
        self, act: claims.Acts, start: Place, flown: Sequence[Place], power: int
    ) -> Risk:
        """Return the risk of the best way in which a steered missile could fly on."""
        reasoner = self._reasoner
        paths = [tuple(flown)]
        best: Risk | None = None
        for path in paths:
            ways = flights.crooked(reasoner.known_map, claims.Shoots(), start, path)
            risk = self.of_shot(act, ways, reasoner.frame.at)
            if not risk.chance:
                return risk
            if best is None or risk.kills > best.kills:
                best = risk
            if len(path) < power and len(paths) < _MOST_FLIGHTS:
                paths += [(*path, to) for to in reasoner.exits(path[-1] if path else start)]
        return best or _UNKNOWN
