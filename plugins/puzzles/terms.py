"""A level's claims, boiled down to what a puzzle is made of."""

from typing import NamedTuple

from wumpus.core import PLAYER, Claim, Claims, claims
from wumpus.plugins.fair.terms import IDLE_PHASES, Unsolvable


class Danger(NamedTuple):
    """A kind to keep clear of, how many of it there are, and the warnings that it gives."""

    kind: str
    number: int
    warnings: tuple[claims.Sensed, ...]


class PuzzleTerms(NamedTuple):
    """The win is to shoot any ``quarry``, fetch the ``prizes``, and reach any ``destination``.

    The ``dangers`` are hidden, and ``obstacles`` are the kinds of danger that are in plain sight.
    An arrow flies through ``reach`` rooms. ``locks`` has the kind of key for each kind of lock.
    The player sees so many tunnels far as ``sight``.
    """

    dangers: tuple[Danger, ...]
    obstacles: tuple[str, ...]
    quarry: str
    reach: int
    destination: str
    prizes: tuple[str, ...]
    locks: dict[str, str]
    sight: int


def puzzle_terms(known: Claims) -> PuzzleTerms:
    """Read a level's claims, or raise `Unsolvable`."""
    placed = {claim.kind: claim for claim in known.of(claims.Placed) if _is_dealt(claim)}
    feared = [kind for kind in placed if kind in known.dangers or kind in known.quarry]
    dangers = [kind for kind in feared if kind in known.unseen or kind in known.quarry]
    for claim in known.all:
        applies = claim.kind in placed or not known.of(claims.Placed, claim.kind)
        if applies and (fault := _fault(claim, known, dangers)):
            raise Unsolvable(f"[{claim.rule}] {fault}", claim.rule)
    ending = _ending(known, placed)
    quarry = _quarry(ending, placed)
    givers = {item.stat: item.kind for item in known.of(claims.Found) if item.kind in placed}
    locks = [lock for lock in known.of(claims.Locks) if lock.kind in placed]
    for stat in (*ending.has, *(lock.needs for lock in locks)):
        if stat not in givers or known.stats.get(stat):
            raise Unsolvable(f"{stat!r} must start at 0, and come from an item. Add such an item")
    _check_single(placed, [ending.at, *(lock.kind for lock in locks), *givers.values()])
    if len({lock.needs for lock in locks}) < len(locks):
        raise Unsolvable("two locks take the same key. Give each its own", locks[-1].rule)
    return PuzzleTerms(
        dangers=tuple(_danger(placed[kind], known) for kind in dangers),
        obstacles=tuple(kind for kind in feared if kind not in dangers),
        quarry=quarry,
        reach=_reach(known) if quarry else 0,
        destination=ending.at,
        prizes=tuple(givers[stat] for stat in ending.has),
        locks={lock.kind: givers[lock.needs] for lock in locks},
        sight=max((seen.within for seen in known.of(claims.Seen)), default=0),
    )


def _is_dealt(placed: claims.Placed) -> bool:
    return bool(placed.count[1] or placed.chance)


def _fault(claim: Claim, known: Claims, dangers: list[str]) -> str:
    """Say how a rule spoils the count of deductions, and what to change."""
    match claim:
        case claims.Silent() if not IDLE_PHASES.issuperset(claim.phases):
            return "does not say what it does. Give it claims, or take it out"
        case claims.Moves() | claims.Reshapes():
            return "changes the cave in play. Take it out"
        case claims.Guards() if _guards_against(claim, known, dangers):
            return "would take the player through a hidden danger. Take it out"
        case claims.Tells() | claims.Changes() | claims.Extra():
            return "would change what must be worked out. Take it out"
        case claims.Struck() if claim.kind not in (PLAYER, *known.quarry):
            return "gets in the way of arrows. Take it out"
        case claims.Placed():
            return _fault_in_placing(claim, known, dangers)
        case claims.Sensed() if set(claim.of) & set(dangers):
            if len(claim.of) > 1 or claim.misses or claim.false_alarms:
                return "is not a sure warning of one kind. Make it so"
            if claim.reading == "bearing":
                return 'gives a bearing. Use reading = "distance"'
    return ""


def _guards_against(guard: claims.Guards, known: Claims, dangers: list[str]) -> bool:
    harms: list[claims.Harms | claims.Carries] = [
        *known.of(claims.Harms),
        *known.of(claims.Carries),
    ]
    return any(harm.kind in dangers and harm.tag == guard.tag for harm in harms)


def _fault_in_placing(placed: claims.Placed, known: Claims, dangers: list[str]) -> str:
    if placed.fixed or placed.chance or placed.away_from or placed.count[0] != placed.count[1]:
        return "is not placed by a plain `count`. Give it one, and nothing else"
    if placed.kind in dangers:
        if placed.kind not in known.unseen:
            return "is to be shot, and is in plain sight. Add visible = false"
        if apart := [kind for kind in dangers if kind in placed.apart and kind != placed.kind]:
            return f"never shares a room with the {apart[0]}. List one in the other's `shares`"
    elif placed.kind != PLAYER and placed.kind in known.unseen:
        return "is hidden, and is no danger. Make it visible"
    elif shared := [kind for kind in dangers if kind not in placed.apart]:
        return f"may share a room with the {shared[0]}. Take it out of `shares`"
    return ""


def _danger(placed: claims.Placed, known: Claims) -> Danger:
    warnings = [sensed for sensed in known.of(claims.Sensed) if placed.kind in sensed.of]
    if not any(sensed.within for sensed in warnings):
        cause = f"nothing warns of the {placed.kind}. Give it a percept"
        raise Unsolvable(cause, placed.rule)
    return Danger(placed.kind, placed.count[0], tuple(warnings))


def _ending(known: Claims, placed: dict[str, claims.Placed]) -> claims.Ends:
    wins = [ending for ending in known.of(claims.Ends) if ending.status == "won"]
    wins += [claims.Ends(at=goal.kind) for goal in known.of(claims.Sought) if goal.wins]
    if len(wins) != 1 or wins[0].turns or known.of(claims.Leaves):
        raise Unsolvable("there must be one way to win, by a shot or by reaching a thing. Keep one")
    if wins[0].at and wins[0].at not in placed:
        raise Unsolvable(f"there is no {wins[0].at} to reach. Add one", wins[0].rule)
    return wins[0]


def _quarry(ending: claims.Ends, placed: dict[str, claims.Placed]) -> str:
    kinds = [kind for kind in ending.gone if kind in placed]
    if len(kinds) > 1:
        raise Unsolvable("more than one kind must be gone. Keep one", ending.rule)
    _check_single(placed, kinds)
    return kinds[0] if kinds else ""


def _check_single(placed: dict[str, claims.Placed], kinds: list[str]) -> None:
    for kind in kinds:
        if kind in placed and placed[kind].count != (1, 1):
            raise Unsolvable(f"there is more than one {kind}. Use count = 1", placed[kind].rule)


def _reach(known: Claims) -> int:
    """Return how far the one arrow flies."""
    bows = known.of(claims.Shoots)
    if len(bows) != 1 or bows[0].by != "path" or bows[0].strikes != "each" or not bows[0].most:
        raise Unsolvable("one verb must shoot along a path. Use `shoot-path`")
    bow = bows[0]
    found = any(item.stat == bow.ammo for item in known.of(claims.Found))
    if known.stats.get(bow.ammo) != 1 or found:
        cause = "a spare arrow would do the player's thinking. Give just one"
        raise Unsolvable(cause, f"stats.{bow.ammo}" if bow.ammo else bow.rule)
    return bow.most
