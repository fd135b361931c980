"""What becomes of a belief when things of its kind move, leave the world, or come into it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from wumpus.core import Grid, Place, claims
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.evidence import Evidence
from wumpus.plugins.reasoning.kind_belief import NEGLIGIBLE, Belief, LastMove
from wumpus.plugins.reasoning.known_map import KnownMap
from wumpus.plugins.reasoning.odds import Contradiction, Odds

# In a larger grid, only the places whose odds differ from the rest are followed.
_MOST_FOLLOWED = 1000
_MOST_ORIGINS = 5000
_OFF_COURSE = 0.02
_NOTICED_WITHIN = 6


def move(
    beliefs: Beliefs, claim: claims.Moves, share: float, player: Place, only_at: Place | None = None
) -> None:
    """Let each thing move by the chance ``share``, or only one that is ``only_at`` a place."""
    kind = claim.kind
    known_map = beliefs.known_map
    belief = beliefs.of[kind]
    if not (belief.most and share) or (only_at and not beliefs.may_hold(kind, only_at)):
        return
    kept_apart = (other for other in beliefs.kept_apart_from(kind) if other not in claim.avoid)
    may_now_share = any(beliefs.of[other].most for other in kept_apart)
    traced = _can_trace(belief, claim, known_map) and (may_now_share or belief.origins is not None)
    if traced:
        odds = belief.lone_odds(belief.weights, known_map.size)
    else:
        beliefs.keep_proofs_of_others(kind)
        odds = beliefs.odds(kind) if may_now_share else beliefs.own_odds(kind)
    odds_are_whole = belief.lone and odds.exact and (traced or not beliefs.kept_apart_from(kind))
    ways_are_known = known_map.public and not (claim.varies or claim.avoid)
    if not (odds_are_whole and ways_are_known):
        belief.exact = False
    staying = {at: why for at, why in belief.present.items() if only_at not in (None, at)}

    if claim.to == "anywhere":
        chances, rest = _scattered(odds, share, only_at, known_map.size)
        belief.origins = None
    else:
        walk = _Walk(known_map, claim, share, player, only_at)
        belief.origins = walk.origins(odds, belief.origins) if traced else None
        chances, rest = walk.chances(odds)
    if belief.most > 1 and kind not in claim.avoid:
        belief.stacks = True
    beliefs.forget(kind)
    beliefs.allow_sharing(kind, claim.avoid)
    belief.restart(chances, rest, known_map.size)
    belief.changed_on = beliefs.turn
    belief.last_move = LastMove(beliefs.turn, odds, Odds(chances, rest))
    beliefs.clear(kind, known_map.always_empty)
    for place, evidence in staying.items():
        beliefs.find(kind, place, evidence)


def odds_after_step(
    known_map: KnownMap, claim: claims.Moves, share: float, odds: Odds, player: Place
) -> Odds:
    """Return the odds of a kind after each thing has moved by the chance ``share``."""
    if claim.to == "anywhere":
        return Odds(*_scattered(odds, share, None, known_map.size))
    return Odds(*_Walk(known_map, claim, share, player, None).chances(odds))


def _can_trace(belief: Belief, claim: claims.Moves, known_map: KnownMap) -> bool:
    known = sum(map(len, belief.origins.values())) if belief.origins else 0
    small = known_map.size <= _MOST_FOLLOWED and known <= _MOST_ORIGINS
    unbroken = belief.origins is not None or not belief.moved
    return belief.lone and claim.to == "exit" and bool(known_map.public) and small and unbroken


def _scattered(
    odds: Odds, share: float, only_at: Place | None, size: int
) -> tuple[dict[Place, float], float]:
    before = {**odds.chances, **({only_at: odds.at(only_at)} if only_at else {})}
    everywhere = sum(before.values()) + odds.rest * max(0, size - len(before))
    moving = share * (odds.at(only_at) if only_at else everywhere)

    def after(place: Place | None, chance: float) -> float:
        leaving = share * chance if only_at in (None, place) else 0.0
        return max(chance - leaving + (moving - leaving) / max(1, size - 1), NEGLIGIBLE)

    return {place: after(place, chance) for place, chance in before.items()}, after(None, odds.rest)


class _Walk:
    """One step through a random exit."""

    def __init__(
        self,
        known_map: KnownMap,
        claim: claims.Moves,
        share: float,
        player: Place,
        only_at: Place | None,
    ) -> None:
        self._map = known_map
        self._claim = claim
        self._share = share
        self._only_at = only_at
        self._away = {player: 0}
        if claim.heads != "any way":
            for steps in range(1, _NOTICED_WITHIN + 1):
                self._away = dict.fromkeys(known_map.zone(player, steps).may, steps) | self._away

    def _step_from(self, place: Place) -> tuple[dict[Place, float], float]:
        """Return the chance of being in each place afterwards, and of being off the map."""
        if self._only_at not in (None, place):
            return {place: 1.0}, 0.0
        claim = self._claim
        share = self._share
        ways, unknown = self._map.steps(place)
        if claim.heads != "any way":
            ways, share = self._leaning_ways(place, ways, share)
        if claim.avoid or claim.varies or not self._map.sure_exits(place)[0]:
            share = min(share, 1 - 1e-9) if ways or unknown else 0.0
        after = {to: share * chance for to, chance in ways.items() if share}
        if share < 1:
            after[place] = after.get(place, 0.0) + 1 - share
        return after, share * unknown

    def _leaning_ways(
        self, place: Place, ways: dict[Place, float], share: float
    ) -> tuple[dict[Place, float], float]:
        far = _NOTICED_WITHIN + 1
        sign = 1 if self._claim.heads == "away" else -1
        here = self._away.get(place, far)
        best = {to for to in ways if sign * (self._away.get(to, far) - here) > 0}
        if not best or here in (0, far):
            return ways, share * (_OFF_COURSE if self._map.public else 0.3)
        leaning = {to: chance * (1 if to in best else _OFF_COURSE) for to, chance in ways.items()}
        scale = sum(ways.values()) / sum(leaning.values())
        return {to: chance * scale for to, chance in leaning.items()}, share

    def chances(self, odds: Odds) -> tuple[dict[Place, float], float]:
        """Return the chance of one in each place afterwards, and in each of the rest."""
        known_map = self._map
        grid = known_map.public
        if isinstance(grid, Grid) and known_map.size > _MOST_FOLLOWED:
            return self._chances_on_large_grid(grid, odds)
        places = list(grid.places if grid else {*known_map.named, *odds.chances})
        after, lost = self._step_from_each(odds, places)
        if grid:
            return {place: after[place] for place in places}, 0.0
        unnamed = max(0, known_map.size - len(places))
        leaving = 0.0 if self._only_at else odds.rest * self._share
        lost += leaving * unnamed
        openness = {place: known_map.openness(place) for place in places}
        each = lost / (sum(openness.values()) + unnamed * known_map.openness(None) or 1.0)
        rest = odds.rest - leaving + each * known_map.openness(None)
        if odds.rest or (lost and not known_map.counted):
            rest = max(rest, NEGLIGIBLE)
        return {place: after[place] + each * openness[place] for place in places}, rest

    def _step_from_each(
        self, odds: Odds, places: Iterable[Place]
    ) -> tuple[dict[Place, float], float]:
        after: dict[Place, float] = defaultdict(float)
        lost = 0.0
        for place in places:
            if chance := odds.at(place):
                ways, unknown = self._step_from(place)
                lost += chance * unknown
                for to, share in ways.items():
                    after[to] += chance * share
        return after, lost

    def _chances_on_large_grid(self, grid: Grid, odds: Odds) -> tuple[dict[Place, float], float]:
        def widened(places: Collection[Place]) -> set[Place]:
            return {*places, *(to for place in places for to in grid.exits(place))}

        near = widened([*odds.chances, self._only_at] if self._only_at else odds.chances)
        after, _ = self._step_from_each(odds, widened(near))
        rest = odds.rest
        notable = {p: after[p] for p in sorted(near) if abs(after[p] - rest) > rest / 50}
        if len(notable) > _MOST_FOLLOWED:
            kept = sorted(notable, key=lambda place: -abs(notable[place] - rest))
            notable = {p: notable[p] for p in kept[:_MOST_FOLLOWED]}
            rest = max(rest, NEGLIGIBLE)
        return notable, rest

    def origins(
        self, odds: Odds, before: Mapping[Place, Mapping[Place, float]] | None
    ) -> dict[Place, dict[Place, float]]:
        """Return, for each place afterwards, the chance of each place where the thing began."""
        assert self._map.public
        after: dict[Place, dict[Place, float]] = {}
        for place in self._map.public.places:
            if chance := odds.at(place):
                for to, share in self._step_from(place)[0].items():
                    firsts = after.setdefault(to, {})
                    for first, part in (before[place] if before else {place: 1.0}).items():
                        firsts[first] = firsts.get(first, 0.0) + chance * share * part
        for firsts in after.values():
            whole = sum(firsts.values())
            firsts.update({first: max(part / whole, NEGLIGIBLE) for first, part in firsts.items()})
        return after


def remove(
    beliefs: Beliefs, kind: str, places: Iterable[Place] | None, *, surely: bool, leaves: str = ""
) -> None:
    """Take in that a thing has, or may have, left the world from one of some places, or any."""
    belief = beliefs.of[kind]
    suspects = None if places is None else [p for p in places if beliefs.may_hold(kind, p)]
    if not belief.most or suspects == []:
        if surely:
            raise Contradiction
        return
    beliefs.keep_proofs_of_others(kind)
    if leaves in beliefs.of:
        odds = beliefs.odds(kind)
        where = odds if suspects is None else Odds({p: odds.at(p) for p in suspects}, 0.0)
        _add(beliefs, leaves, where, surely=surely)
    known_place = surely and suspects is not None and len(suspects) == 1
    was_lone = belief.lone
    beliefs.forget(kind, suspects)
    belief.lose_one(surely=surely)
    belief.changed_on = beliefs.turn
    if surely:
        belief.lost_on = beliefs.turn
    if not surely or (belief.most and not known_place):
        belief.exact = False
    if belief.origins is not None:
        belief.origins = None
        belief.exact = False
    if known_place and not belief.stacks:
        beliefs.clear(kind, suspects or (), Evidence("gone"))
    if not belief.most:
        beliefs.drop_from_clauses(kind)
    elif belief.lone and not was_lone:
        beliefs.fold_clauses(kind)


def _add(beliefs: Beliefs, kind: str, where: Odds, *, surely: bool) -> None:
    belief = beliefs.of[kind]
    size = beliefs.known_map.size
    before = beliefs.odds(kind)
    whole = sum(where.chances.values()) + where.rest * max(0, size - len(where.chances))
    chances = {p: before.at(p) + where.at(p) / whole for p in {*before.chances, *where.chances}}
    beliefs.forget(kind)
    beliefs.allow_sharing(kind, ())
    belief.gain_one(surely=surely)
    belief.changed_on = beliefs.turn
    belief.restart(chances, before.rest + where.rest / whole, size)
    belief.origins = None
    belief.exact = False
