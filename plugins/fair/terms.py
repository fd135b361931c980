"""A level's claims, boiled down to what the solver needs: a still cave, and how it is won."""

import functools
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self

import msgspec

from wumpus.core import PLAYER, Claim, Claims, claims

IDLE_PHASES = frozenset(["act", "review", "score", "sense"])
"""The phases in which a rule without claims does nothing to a player who never calls on it."""


class Unsolvable(Exception):
    """The solver does not understand a level. The message says why, and what to change.

    ``key`` is that of the table at fault, if one is.
    """

    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key


class PerceptSource(NamedTuple):
    """A kind that gives a percept from 1 to ``within`` tunnels away, and perhaps from ``here``."""

    kind: str
    within: int
    here: bool


class Bow(NamedTuple):
    """The verb that shoots along a path, and the longest path that an arrow is sure to fly."""

    verb: str
    ammo: str
    reach: int
    strikes_each: bool
    turns_back: bool


class Terms(msgspec.Struct, frozen=True):
    """The rules of a level, as the solver knows them.

    ``dangers`` are the kinds to keep clear of, and ``most`` has the greatest count of each, where
    there is one. ``warnings`` has the sources of each percept that tells of a danger. An arrow
    strikes the kinds in ``struck``, in that order. ``guards`` has the stat that makes a danger
    harmless once. ``clues`` has, for each kind of clue that can only tell one thing, that
    thing's kind. ``aim`` is the first of the ``endings`` that the solver can play for.
    """

    walk: str
    bow: Bow | None
    dangers: tuple[str, ...]
    most: Mapping[str, int]
    warnings: Mapping[str, tuple[PerceptSource, ...]]
    struck: Mapping[str, claims.Struck]
    items: Mapping[str, claims.Found]
    guards: Mapping[str, str]
    clues: Mapping[str, str]
    visible: frozenset[str]
    two_way: bool
    endings: tuple[claims.Ends, ...]
    aim: claims.Ends

    @classmethod
    def of(cls, level: Claims) -> Self:
        """Read a level's claims, or raise `Unsolvable`."""
        for claim in level.all:
            if obstacle := _obstacle(claim, level):
                raise Unsolvable(f"[{claim.rule}] {obstacle}", claim.rule)
        placed = {claim.kind: claim for claim in level.of(claims.Placed)}
        uncounted = {claim.kind for claim in level.of(claims.Extra)}
        most = {k: p.count[1] for k, p in placed.items() if not (p.chance or k in uncounted)}
        harms = _harms(level)
        struck = {claim.kind: claim for claim in reversed(level.of(claims.Struck))}
        struck = {kind: struck[kind] for kind in placed if kind in struck and kind != PLAYER}
        items = {claim.kind: claim for claim in level.of(claims.Found) if claim.on == "meet"}
        visible = frozenset(placed.keys() - level.unseen if level.of(claims.Seen) else ())
        endings = tuple(_endings(level))
        aim = _aim(endings, struck, items, most)
        _check_pick_ups(level, endings, items)
        dangers = tuple(dict.fromkeys([*(harm.kind for harm in harms), *aim.gone]))
        return cls(
            walk=_walk(level),
            bow=_bow(level),
            dangers=dangers,
            most=most,
            warnings=_warnings(level, dangers),
            struck=struck,
            items=items,
            guards=_guards(level, harms, visible),
            clues=_clues(level, placed),
            visible=visible,
            two_way=any(claim.two_way == 1 for claim in level.of(claims.Shaped)),
            endings=endings,
            aim=aim,
        )


terms_of = functools.lru_cache(maxsize=32)(Terms.of)


def _harms(level: Claims) -> list[Claim]:
    return [c for c in level.all if isinstance(c, claims.Harms | claims.Carries | claims.Takes)]


def _obstacle(claim: Claim, level: Claims) -> str:
    """Say how a rule could change the cave under a player who takes no risk, or end their game."""
    match claim:
        case claims.Silent() if not IDLE_PHASES.issuperset(claim.phases):
            return "does not say what it does. Give it claims, or take it out"
        case claims.Moves() if _moves_unprovoked(claim, level):
            return "moves things while the player walks. Take it out"
        case claims.Shaped() if claim.passages:
            return "has passages between its rooms. Use a plain cave"
        case claims.Reshapes():
            return "changes the cave's tunnels. Take it out"
        case claims.Locks():
            return "locks a room. Take it out"
        case claims.Ends() if claim.status != "won":
            changes = level.of(claims.Changes)
            drifting = {"score", *(c.stat for c in changes if c.least is None and (c.by or 0) <= 0)}
            if stats := drifting & {*claim.has, *claim.below}:
                return f"can end the game by {min(stats)}, which nobody foresees. Take it out"
    return ""


def _moves_unprovoked(moves: claims.Moves, level: Claims) -> bool:
    placed = level.of(claims.Placed, moves.kind)
    if not (placed and moves.chance and (placed[-1].count[1] or placed[-1].chance)):
        return False
    if moves.on in ("meet", "visit"):
        return moves.kind not in {harm.kind for harm in _harms(level)}
    signals = {"beat", *(walks.signal for walks in level.of(claims.Walks))}
    return moves.on in signals and not (placed[-1].asleep and moves.asleep == "stays")


def _check_pick_ups(
    level: Claims, endings: tuple[claims.Ends, ...], items: Mapping[str, claims.Found]
) -> None:
    """Raise `Unsolvable` if every win takes an item that must be picked up with a verb."""
    met = {item.stat for item in items.values()}
    grabbed = {item.stat: item.rule for item in level.of(claims.Found) if item.stat not in met}
    lacking = [
        [stat for stat, least in ending.has.items() if level.stats.get(stat, 0) < least]
        for ending in endings
        if ending.status == "won"
    ]
    rules = [[grabbed[stat] for stat in stats if stat in grabbed] for stats in lacking]
    if all(rules):
        raise Unsolvable(f"[{rules[0][0]}] is picked up with a verb. Remove its `on`", rules[0][0])


def _walk(level: Claims) -> str:
    for claim in level.of(claims.Walks):
        if claim.by == "place" and not claim.slips:
            return claim.verb
    raise Unsolvable("no verb walks surely to a place that is named. Add the verb `move`")


def _bow(level: Claims) -> Bow | None:
    for claim in level.of(claims.Shoots):
        if claim.by == "path":
            weak = [index + 1 for index, chance in enumerate(claim.falls_short) if chance]
            reach = min([claim.most, *weak])
            each = claim.strikes == "each"
            turns_back = not claim.no_turning_back
            return Bow(claim.verb, claim.ammo, reach, each, turns_back)
    return None


def _warnings(level: Claims, dangers: tuple[str, ...]) -> dict[str, tuple[PerceptSource, ...]]:
    sensed = level.of(claims.Sensed)
    doubtful = {c.percept for c in sensed if c.misses or c.false_alarms or c.ahead}
    sources: dict[str, tuple[PerceptSource, ...]] = {}
    for claim in sensed:
        more = (
            PerceptSource(kind, claim.within, claim.here or not claim.within) for kind in claim.of
        )
        sources[claim.percept] = (*sources.get(claim.percept, ()), *more)
    return {
        percept: its
        for percept, its in sources.items()
        if percept not in doubtful and any(source.kind in dangers for source in its)
    }


def _guards(level: Claims, harms: list[Claim], visible: frozenset[str]) -> dict[str, str]:
    """Pair each danger that does one thing, and stays where it is, with the stat that stops it."""
    stats = {claim.tag: claim.stat for claim in reversed(level.of(claims.Guards))}
    return {
        harm.kind: stats[harm.tag]
        for harm in harms
        if isinstance(harm, claims.Carries) or (isinstance(harm, claims.Harms) and not harm.dies)
        if harm.tag in stats and harm.kind in visible
        if [other.kind for other in harms].count(harm.kind) == 1
        if not level.of(claims.Moves, harm.kind)
    }


def _clues(level: Claims, placed: Mapping[str, claims.Placed]) -> dict[str, str]:
    tellers = [claim for claim in level.of(claims.Tells) if claim.of]
    by_chance = {kind for claim in tellers if len(claim.of) > 1 for kind in claim.of}
    return {
        claim.kind: kind
        for claim in tellers
        for kind in claim.of
        if kind in placed and placed[kind].count == (1, 1) and kind not in by_chance
    }


def _endings(level: Claims) -> Iterator[claims.Ends]:
    yield from (claims.Ends(at=claim.kind) for claim in level.of(claims.Sought) if claim.wins)
    yield from level.of(claims.Ends)


def _aim(
    endings: tuple[claims.Ends, ...],
    struck: Mapping[str, claims.Struck],
    items: Mapping[str, claims.Found],
    most: Mapping[str, int],
) -> claims.Ends:
    """Return a way to win, in which what must be ``gone`` is shot, and the rest is held."""
    for ending in (ending for ending in endings if ending.status == "won"):
        quarry = [kind for kind in ending.gone if kind in struck and struck[kind].dies]
        loot = [kind for kind in ending.gone if kind not in quarry]
        if all(kind in items and kind in most for kind in loot):
            held = {items[k].stat: items[k].amount * most[k] for k in loot if items[k].stat}
            return claims.Ends(gone=tuple(quarry), at=ending.at, has=held | ending.has)
    raise Unsolvable("the game is not won by shooting, finding or reaching things. Add such a goal")
