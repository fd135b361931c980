"""What `expert` reckons that a step or a shot may cost, and what it may bring.

Costs are in commands. Where the player may leave, so are gains, by the pack's scores.
Elsewhere only the ratio matters, and a gain of 1 is that of one new place searched. The
constants are rules of thumb, tuned on the built-in packs.
"""

import functools
import math
from collections.abc import Collection

from wumpus.core import Place, claims
from wumpus.plugins.advisor.archery import Shot
from wumpus.plugins.advisor.position import UNKNOWN_RISK, Position

# Costs, as shares of losing the game:
_STEP_AMONG_MOVERS = 0.004
_GUARD = 0.12
_RIDE = 0.1
_STARTLE = 0.04
_LAST_ARROW = 0.5
_EACH_SPARE = 0.35
# What is left of a risk when a fresh warning will come before the step.
_FOREWARNED = 0.35
# Where there is no way back, what is left of it when another exit is safe.
_DETOUR = 0.15
# Waiting for a danger to move costs this many times the steps that it takes.
_PATIENCE = 2
_FEW_WAYS_BACK = 0.25
# Gains:
_WIN = 20
_KILL = 5
_FETCH = 4
_NEWS = 3
# A new place opens the way to about so many in all, at most.
_MOST_OPENED = 5
_MOST_SAMPLED = 50


def is_one_way(position: Position) -> bool:
    """Say whether tunnels hardly ever lead back, by the claims or else by the known map."""
    known_map, at = position.reasoner.known_map, position.pose.at
    if known_map.public:
        return not any(at in known_map.exits(to) for to in known_map.exits(at))
    return known_map.two_way < _FEW_WAYS_BACK


class CostsAndGains:
    """Reckons from what is known just now, given the places where the game would be won.

    ``known_prizes`` adds to those the places that are known to hold something needed.
    """

    def __init__(self, position: Position, winning_places: Collection[Place]) -> None:
        self._position = position
        self._winning_places = winning_places
        self._goal = goal = position.goal
        self._index = position.index
        self._reasoner = position.reasoner
        self._beliefs = beliefs = position.reasoner.beliefs
        self._map = position.reasoner.known_map
        self._stats = position.frame.stats
        self._needed = [item for item in goal.needed(self._stats) if beliefs.of[item.kind].most]
        self._quarry = [kind for kind in goal.quarry if beliefs.of[kind].most]
        self._points_per_step = max(1, -goal.points("command") - goal.points("step"))
        self._defeat = self._cost_of_defeat()
        unvisited = max(1, self._map.size - len(self._map.visited))
        self._places_opened = min(_MOST_OPENED, math.sqrt(unvisited) * 0.6)
        self._perils = functools.cache(self._perils_in)
        self._is_one_way = is_one_way(position)
        self._slips = max(walks.slips for walks in goal.walks)
        self.turn_cost = max(0.01, -goal.points("command") / self._points_per_step)
        self.known_prizes = set(winning_places).union(
            *(beliefs.of[item.kind].present for item in self._needed)
        )

    def _cost_of_defeat(self) -> float:
        goal = self._goal
        if goal.leaves:
            lost = -goal.points("ending", "lost")
            if self._stats.get(goal.leaves.prize, 0) > 0:
                lost += goal.points_for_winning
            return max(100, lost / self._points_per_step)
        has_movers = any(moves.on == "beat" for moves in self._index.moves)
        cost = 1 / _STEP_AMONG_MOVERS if has_movers else 2000
        for change in goal.changes:
            if change.stat in goal.losing_stats and (change.by or 0) < 0:
                cost = min(cost, 2 * self._stats.get(change.stat, 0) + 2)
        return cost

    # Costs

    def toll(self, at: Place, to: Place) -> float:
        """Return the cost of daring a step."""
        position = self._position
        if position.is_barred(to):
            return math.inf
        peril = UNKNOWN_RISK if position.is_suspect(to) else 0.0
        warned_of = 0.0
        for kind, share in self._perils(to).items():
            if share == 1 and position.risks.is_fatal(to):
                return math.inf
            if position.would_be_news(at, kind):
                warned_of += share
            else:
                peril += share
        if warned_of and self._is_one_way:
            peril += min(warned_of, self._peril_of_going_on(at)) + _DETOUR * warned_of
        else:
            peril += _FOREWARNED * warned_of
        if aside := position.slips_to(at, to):
            peril += self._slips * sum(sum(self._perils(p).values()) for p in aside) / len(aside)
        return self._cost_of(peril)

    def _cost_of(self, peril: float) -> float:
        return -math.log(max(1 - peril, 1e-3)) * self._defeat

    def cost_of_going_on(self, place: Place) -> float:
        """Return the cost of the step that one will have to take from a place with no way back."""
        return self._cost_of(self._peril_of_going_on(place)) if self._is_one_way else 0.0

    def _peril_of_going_on(self, place: Place) -> float:
        """Return the peril of a place's safest exit. An unknown exit may lead anywhere."""
        exits, mapped = self._map.sure_exits(place)
        least = min((sum(self._perils(to).values()) for to in exits), default=1.0)
        if mapped:
            return least
        unknown = max(1, self._index.shape.fewest_exits - len(exits))
        perils = self._perils_anywhere
        mean = 0.0
        for rank, peril in enumerate(perils):
            no_safer = 1 - rank / len(perils)
            worse = 1 - (rank + 1) / len(perils)
            mean += min(peril, least) * (no_safer**unknown - worse**unknown)
        return mean

    @functools.cached_property
    def _perils_anywhere(self) -> list[float]:
        """The perils of an even sample of all the places, from the least."""
        known = sorted({*self._map.visited, *self._map.frontier})
        stride = 1 + self._map.size // _MOST_SAMPLED
        unseen = sum(
            self._beliefs.odds(harms.kind).rest * harms.chance
            for harms in self._goal.claims.of(claims.Harms)
            if harms.kind in self._beliefs.of and not self._beliefs.of[harms.kind].asleep
        )
        perils = [sum(self._perils(place).values()) for place in known[::stride]]
        return sorted(perils + [unseen] * ((self._map.size - len(known)) // stride))

    def _perils_in(self, place: Place) -> dict[str, float]:
        """Return each kind's share of losing the game, for a step into a place."""
        if self._position.risks.is_clear(place):
            return {}
        threats = self._reasoner.threats
        kills = threats.deadliness(place)
        carriers = {d.kind for d in threats.at(place) if isinstance(d, claims.Carries)}
        losing = {k for k, cost in self._position.risks.takers_in(place).items() if cost == "loss"}
        perils = {}
        for kind in dict.fromkeys([*self._index.dangers, *sorted(losing)]):
            if not self._beliefs.may_hold(kind, place):
                continue
            harm = 1.0 if kind in losing else kills.get(kind, 0.0)
            if kind in carriers:
                harm += _RIDE + self._risk_of_landing
            perils[kind] = threats.met(kind, place) * min(1, harm or self._lesser_harm(kind))
        return perils

    @functools.cached_property
    def _risk_of_landing(self) -> float:
        """The chance of death on being dropped anywhere."""
        size = self._map.size
        total = 0.0
        for harms in self._goal.claims.of(claims.Harms):
            belief = self._beliefs.of.get(harms.kind)
            if belief and belief.most and not belief.asleep:
                cost = _GUARD if self._is_guarded(harms.tag) else 1
                total += belief.usual(size) / size * harms.chance * cost
        return total

    def _is_guarded(self, tag: str) -> bool:
        return any(self._stats.get(guard.stat) for guard in self._index.guards if guard.tag == tag)

    def _lesser_harm(self, kind: str) -> float:
        """Return the cost of meeting a kind that cannot kill just now."""
        if self._beliefs.of[kind].asleep:
            return _STARTLE
        health = self._stats.get(self._goal.claims.health, 1)
        for danger in self._index.dangers_by_kind.get(kind, ()):
            if isinstance(danger, claims.Harms) and (amount := danger.amount):
                return 0.02 * (amount / max(health - amount, 1)) ** 2
            if self._is_guarded(danger.tag):
                return _GUARD if isinstance(danger, claims.Harms) else _GUARD / 4
        stolen = [takes.stat for takes in self._index.takes if takes.kind == kind]
        for bow in self._goal.bows:
            if bow.ammo in stolen and self._quarry:
                return self._cost_of_an_arrow(bow.ammo)
        return 0.001

    def _cost_of_an_arrow(self, ammo: str) -> float:
        left = self._stats.get(ammo)
        if not left or self._goal.leaves:
            return 0.0
        if left == 1 and ammo in self._goal.losing_stats:
            return 1.0
        return _LAST_ARROW * _EACH_SPARE ** (left - 1)

    def wait(self, barred: Place) -> tuple[float, list[str]]:
        """Return the cost of waiting until the dangers in a place move far off, and their kinds."""
        kinds = list(dict.fromkeys(danger.kind for danger in self._reasoner.threats.at(barred)))
        kinds = [kind for kind in kinds if self._beliefs.odds(kind).at(barred) > 0.15]
        rate = min(map(self._chance_of_leaving, kinds), default=0)
        if not (rate and any(verb.ticks for verb in self._index.movement_verbs)):
            return math.inf, kinds
        return _PATIENCE / rate, kinds

    def _chance_of_leaving(self, kind: str) -> float:
        """Return the chance in each beat that a kind moves far off, and says so."""
        if self._beliefs.of[kind].asleep:
            return 0.0
        return sum(
            moves.chance
            for moves in self._index.moves
            if (moves.kind, moves.on, moves.to) == (kind, "beat", "anywhere") and moves.told
        )

    def shot(self, bow: claims.Shoots, shot: Shot, steps: int) -> tuple[float, float]:
        """Return the gain and the cost of a shot that is taken after some steps."""
        chance = shot.chance
        stirred = 0.0
        for moves in self._index.moves:
            belief = self._beliefs.of[moves.kind]
            if moves.kind in self._goal.killable and belief.most:
                if moves.on == "beat" and not belief.asleep:
                    chance *= (1 - moves.chance) ** steps
                elif moves.on == "miss":
                    # It may come here, or only wake, and at best must be found again.
                    reach = 0.15 if moves.to == "exit" else 0.1
                    stirred += moves.chance * reach * (0.3 if belief.asleep else 1)
        cost = 1 + (1 - chance) * min(1, self._cost_of_an_arrow(bow.ammo) + stirred) * self._defeat
        if not self._goal.leaves:
            return chance * _KILL * (1 if self._quarry else 0.2), cost
        barred = [at for at in shot.through if at in self._map.frontier]
        opened = max((self._treasure(at) * self._places_opened for at in barred), default=0.0)
        return opened, cost - self._goal.points("stat", "shots") / self._points_per_step

    # Gains

    def promise(self, place: Place) -> tuple[float, str]:
        """Return the gain of going to a place, and a few words on what it is."""
        if self._goal.leaves:
            wanted = " or ".join(self._index.name(item.kind) for item in self._needed)
            return self._promise_of_treasure(place), f"to look for {wanted}"
        beliefs = self._beliefs
        name = self._index.name
        if place in self._winning_places:
            return _WIN, "where the game is won"
        for item in self._needed:
            if place in beliefs.of[item.kind].present:
                return _FETCH, f"where the {name(item.kind)} is"
        news = sum(self._news(kind, place) for kind in self._quarry)
        words = f"to track the {name(self._quarry[0])}" if self._quarry else "to explore"
        if place in self._map.visited:
            return news, words
        sought = [item.kind for item in self._needed]
        if self._goal.destination in beliefs.of:
            sought.append(self._goal.destination)
        if not sought:
            return news + 0.15, words
        unfound = [kind for kind in sought if not beliefs.of[kind].present]
        if any(beliefs.of[kind].allows(place) for kind in unfound):
            return 1 + news, f"to look for the {name(unfound[0])}"
        return 0.5 + news, "to find a way on"

    def _promise_of_treasure(self, place: Place) -> float:
        gain = self._treasure(place)
        if place in self.known_prizes:
            return gain
        if place in self._map.visited:
            return 0.0
        if self._index.sight:  # A place that is seen to be empty still brings others into view.
            gain = max(gain, self._mean_treasure)
        # The places that it opens are a gain only if each repays a step.
        return gain * self._places_opened if self._mean_treasure > 1 else gain

    def _treasure(self, place: Place) -> float:
        """Return what the things that may lie in a place are worth, in commands."""
        worth, odds = self._goal.worth_of, self._beliefs.odds
        points = sum(worth(item, self._stats) * odds(item.kind).at(place) for item in self._needed)
        return points / self._points_per_step

    @functools.cached_property
    def _mean_treasure(self) -> float:
        """What is left to find, in commands, shared among the places not yet visited."""
        worth, expected = self._goal.worth_of, self._beliefs.expected
        points = sum(worth(item, self._stats) * expected(item.kind) for item in self._needed)
        return points / self._points_per_step / max(1, self._map.size - len(self._map.visited))

    def _news(self, kind: str, place: Place) -> float:
        """Return the gain of what would be learnt of a kind's whereabouts in a place."""
        if not self._position.would_be_news(place, kind):
            return 0.0
        odds = self._beliefs.odds(kind)
        within = max(c.within for c in self._goal.claims.of(claims.Sensed) if kind in c.of)
        zone = self._map.zone(place, within)
        near = sum(map(odds.at, zone.may)) + self._map.hidden_places(zone.beyond) * odds.rest
        near = min(1.0, near + odds.at(place))
        gain = _NEWS * min(near, 1 - near)
        return gain if place in self._map.visited else gain + 0.3 * near
