"""What `expert` reckons that a step or a shot may cost, and what it may bring.

Costs are in commands. Where the player may leave, so are gains, by the pack's scores.
Elsewhere only the ratio matters, and a gain of 1 is that of one new place searched. The
constants are rules of thumb, tuned on the built-in packs.
"""

import functools
import math
from collections.abc import Sequence

from wumpus.core import Place, claims
from wumpus.plugins.agents.aims import Aims
from wumpus.plugins.agents.archery import Shot
from wumpus.plugins.agents.recollection import Recollection
from wumpus.plugins.reasoning.reasoner import GameReasoner

# As shares of losing the game:
_STEP_AMONG_MOVERS = 0.004
_GUARD, _RIDE, _STARTLE = 0.12, 0.1, 0.04
_LAST_ARROW, _EACH_SPARE = 0.5, 0.35
# What is left of a risk when a fresh warning will come before the step.
_FOREWARNED = 0.35
# Waiting for a danger to move costs this many times the steps that it takes.
_PATIENCE = 2
# As gains:
_WIN, _KILL, _FETCH, _NEWS = 20, 5, 4, 3
# A new place opens the way to about so many in all, at most.
_OPENS = 5


class Prospects:
    """Reckons from what is known just now. ``goals`` are the places that would win the game."""

    def __init__(
        self, known: GameReasoner, aims: Aims, memory: Recollection, goals: Sequence[Place]
    ) -> None:
        self._known, self._aims, self._memory, self._goals = known, aims, memory, goals
        self._beliefs, self._index, self._stats = known.beliefs, known.index, known.frame.stats
        self._needed = [i for i in aims.needed(self._stats) if self._beliefs.of[i.kind].most]
        self._quarry = [kind for kind in aims.quarry if self._beliefs.of[kind].most]
        self._command = max(1, -aims.points("command") - aims.points("step"))
        self.turn = max(0.01, -aims.points("command") / self._command)
        self._defeat = self._worth_of_a_life()
        self._opens = min(
            _OPENS, math.sqrt(max(1, known.known_map.size - len(known.known_map.visited))) * 0.6
        )
        self._perils = functools.cache(self._perils_in)
        self._slips = max(walks.slips for walks in aims.claims.of(claims.Walks))

    def _worth_of_a_life(self) -> float:
        aims = self._aims
        if aims.leaves:
            held = aims.points("ending", "won") * (self._stats.get(aims.leaves.prize, 0) > 0)
            return max(100, (held - aims.points("ending", "lost")) / self._command)
        worth = 1 / _STEP_AMONG_MOVERS if any(m.on == "beat" for m in self._index.moves) else 2000
        for change in aims.claims.of(claims.Changes):
            if change.stat in aims.fatal_lack and (change.by or 0) < 0:
                worth = min(worth, 2 * self._stats.get(change.stat, 0) + 2)
        return worth

    # Costs

    def toll(self, at: Place, to: Place) -> float:
        """Return the cost of daring a step."""
        memory = self._memory
        if memory.is_barred(to):
            return math.inf
        peril = 0.3 * memory.is_doubtful(to)
        for kind, share in self._perils(to).items():
            peril += share * (_FOREWARNED if memory.is_stale(at, kind) else 1)
        if aside := memory.slips_to(at, to):
            peril += self._slips * sum(sum(self._perils(p).values()) for p in aside) / len(aside)
        return -math.log(max(1 - peril, 1e-3)) * self._defeat

    def _perils_in(self, place: Place) -> dict[str, float]:
        """Return each kind's share of losing the game, for a step into a place."""
        present = [kind for kind in self._index.dangers if self._beliefs.may_hold(kind, place)]
        if not present:
            return {}
        kills, threats = self._known.threats.deadliness(place), list(self._known.threats.at(place))
        perils = {}
        for kind in present:
            harm = kills.get(kind, 0.0)
            if any(isinstance(d, claims.Carries) and d.kind == kind for d in threats):
                harm += _RIDE + self._landing
            perils[kind] = self._known.threats.met(kind, place) * min(1, harm or self._bother(kind))
        return perils

    @functools.cached_property
    def _landing(self) -> float:
        """The chance of death on being dropped anywhere."""
        size, total = self._known.known_map.size, 0.0
        for harms in self._aims.claims.of(claims.Harms):
            belief = self._beliefs.of.get(harms.kind)
            if belief and belief.most and not belief.asleep:
                guarded = any(
                    self._stats.get(g.stat) for g in self._index.guards if g.tag == harms.tag
                )
                total += belief.usual(size) / size * harms.chance * (_GUARD if guarded else 1)
        return total

    def _bother(self, kind: str) -> float:
        """Return the cost of meeting a kind that cannot kill just now."""
        dangers, health = self._index.dangers_by_kind.get(kind, ()), self._aims.claims.health
        if self._beliefs.of[kind].asleep:
            return _STARTLE
        for danger in dangers:
            if isinstance(danger, claims.Harms) and (amount := danger.amount):
                return 0.02 * (amount / max(self._stats.get(health, 1) - amount, 1)) ** 2
            if any(self._stats.get(g.stat) for g in self._index.guards if g.tag == danger.tag):
                return _GUARD if isinstance(danger, claims.Harms) else _GUARD / 4
        stolen = [takes.stat for takes in self._index.takes if takes.kind == kind]
        ammunition = [bow.ammo for bow in self._aims.bows if bow.ammo in stolen and self._quarry]
        return self._arrow(ammunition[0]) if ammunition else 0.001

    def _arrow(self, ammo: str) -> float:
        """Return the cost of being one arrow short."""
        left = self._stats.get(ammo)
        if left is None or self._aims.leaves:
            return 0.0
        if left == 1 and ammo in self._aims.fatal_lack:
            return 1.0
        return _LAST_ARROW * _EACH_SPARE ** (left - 1) if left else 0.0

    def wait(self, barred: Place) -> tuple[float, list[str]]:
        """Return the cost of waiting until the dangers in a place move far off, and their kinds."""
        kinds = list(dict.fromkeys(danger.kind for danger in self._known.threats.at(barred)))
        kinds = [kind for kind in kinds if self._beliefs.odds(kind).at(barred) > 0.15]
        ticking = any(verb.ticks for verb in self._index.movement_verbs)
        rates = [
            sum(
                m.chance
                for m in self._index.moves
                if (m.kind, m.on, m.to) == (kind, "beat", "anywhere") and m.told
            )
            * (not self._beliefs.of[kind].asleep)
            for kind in kinds
        ]
        rate = min(rates, default=0) * ticking
        return (_PATIENCE / rate if rate else math.inf), kinds

    def shot(self, bow: claims.Shoots, shot: Shot, steps: int) -> tuple[float, float]:
        """Return the gain and the cost of a shot that is taken after some steps."""
        chance, stirred = shot.chance, 0.0
        for moves in self._index.moves:
            belief = self._beliefs.of[moves.kind]
            if moves.kind in self._aims.killable and belief.most:
                if moves.on == "beat" and not belief.asleep:
                    chance *= (1 - moves.chance) ** steps
                elif moves.on == "miss":
                    # It may come here, or only wake, and at best must be found again.
                    reach = 0.15 if moves.to == "exit" else 0.1
                    stirred += moves.chance * reach * (0.3 if belief.asleep else 1)
        cost = 1 + (1 - chance) * min(1, self._arrow(bow.ammo) + stirred) * self._defeat
        if not self._aims.leaves:
            return chance * _KILL * (1 if self._quarry else 0.2), cost
        barred = [at for at in shot.through if at in self._known.known_map.frontier]
        opened = max((self._treasure(at) * self._opens for at in barred), default=0.0)
        return opened, cost - self._aims.points("stat", "shots") / self._command

    # Gains

    def promise(self, place: Place) -> tuple[float, str]:
        """Return the gain of going to a place, and a few words on what it is."""
        beliefs, name = self._beliefs, self._index.name
        is_new = place not in self._known.known_map.visited
        if self._aims.leaves:
            wanted = " or ".join(name(item.kind) for item in self._needed)
            here = any(place in beliefs.of[item.kind].present for item in self._needed)
            gain = self._treasure(place)
            if not here:
                # A place that is seen to be empty still brings others into view.
                gain = max(gain, self._mean_treasure if self._index.sight else 0)
                # The places that it opens are a gain only if each repays a step.
                gain *= is_new * (self._opens if self._mean_treasure > 1 else 1)
            return gain, f"to look for {wanted}"
        if place in self._goals:
            return _WIN, f"where the {name(self._aims.goal)} is"
        for item in self._needed:
            if place in beliefs.of[item.kind].present:
                return _FETCH, f"where the {name(item.kind)} is"
        sought = [item.kind for item in self._needed] + [self._aims.goal] * (
            self._aims.goal in beliefs.of
        )
        news = sum(self._news(kind, place) for kind in self._quarry)
        if is_new and sought:
            lost = [kind for kind in sought if not beliefs.of[kind].present]
            if any(beliefs.of[kind].allows(place) for kind in lost):
                return 1 + news, f"to look for the {name(lost[0])}"
            return 0.5 + news, "to find a way on"
        words = f"to track the {name(self._quarry[0])}" if self._quarry else "to explore"
        return news + 0.15 * is_new, words

    def _treasure(self, place: Place) -> float:
        """Return what the things that may lie in a place are worth, in commands."""
        odds = self._beliefs.odds
        return sum(self._worth(i) * odds(i.kind).at(place) for i in self._needed) / self._command

    @functools.cached_property
    def _mean_treasure(self) -> float:
        """What is left to find, in commands, shared among the places not yet visited."""
        known_map, expected = self._known.known_map, self._beliefs.expected
        points = sum(self._worth(item) * expected(item.kind) for item in self._needed)
        return points / self._command / max(1, known_map.size - len(known_map.visited))

    def _worth(self, item: claims.Found) -> int:
        aims = self._aims
        worth = aims.points("stat", item.stat) * item.amount
        if aims.leaves and item.stat == aims.leaves.prize and not self._stats.get(item.stat):
            worth += aims.points("ending", "won")
        return worth

    def _news(self, kind: str, place: Place) -> float:
        """Return the gain of what would be learnt of a kind's whereabouts in a place."""
        if not self._memory.is_stale(place, kind):
            return 0.0
        known_map, odds = self._known.known_map, self._beliefs.odds(kind)
        within = max(c.within for c in self._aims.claims.of(claims.Sensed) if kind in c.of)
        zone = known_map.zone(place, within)
        near = sum(map(odds.at, zone.may)) + known_map.hidden_places(zone.beyond) * odds.rest
        near = min(1.0, near + odds.at(place))
        return _NEWS * min(near, 1 - near) + 0.3 * near * (place not in known_map.visited)
