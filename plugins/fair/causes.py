"""Say why a level has no fair deal: the key at fault, the cause, and what to change."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from wumpus.core import PLAYER, Claims, Place, World, claims, either
from wumpus.plugins.fair.terms import IDLE_PHASES
from wumpus.plugins.paths import reachable
from wumpus.plugins.placement.keys import never_opened

_LOCAL_PHASES = IDLE_PHASES | {"meet", "struck"}


class Cause(NamedTuple):
    """The dotted ``key`` to point at, and a ``text`` that ends with what to change."""

    key: str
    text: str


def sure_cause(world: World, key: str) -> Cause | None:
    """Return what rules out every layout, if something does. ``key`` is that of `fair`."""
    return next(_sure_causes(world.level.claims, key), None)


def _sure_causes(known: Claims, key: str) -> Iterator[Cause]:
    if known.real_time:
        yield Cause(key, "nothing is proved in real time. Choose a game of turns")
    for silent in known.of(claims.Silent):
        is_local = silent.kind and silent.meets == (PLAYER,)
        if not (_LOCAL_PHASES if is_local else IDLE_PHASES).issuperset(silent.phases):
            yield _unclaimed(silent)
    if not known.of(claims.Walks):
        yield Cause(key, "no verb walks. Add a verb such as `move`")
    wins = [ending for ending in known.of(claims.Ends) if ending.status == "won"]
    can_leave = bool(known.of(claims.Leaves))
    if not (wins or can_leave or any(goal.wins for goal in known.of(claims.Sought))):
        yield Cause(
            key, "the game is not won by shooting, finding or reaching things. Add such a goal"
        )


def likely_cause(world: World, key: str) -> Cause | None:
    """Return the likeliest reason why a search found nothing, if the claims show one."""
    known = world.level.claims
    causes = (
        *_of_silence(known),
        *_of_means(world, key),
        *_of_survivors(world),
        *_of_the_map(world),
        *_of_dangers(world),
        *_of_chance(known),
    )
    return next(iter(causes), None)


def cause_of_luck(world: World) -> Cause | None:
    """Return what leaves a win to luck, if the claims show that: a hidden danger, or chance."""
    return next(iter((*_of_dangers(world), *_of_chance(world.level.claims))), None)


def _unclaimed(silent: claims.Silent) -> Cause:
    text = f"[{silent.rule}] does not say what it does. Give it claims, or take it out"
    return Cause(silent.rule, text)


def _of_silence(known: Claims) -> Iterator[Cause]:
    for silent in known.of(claims.Silent):
        if set(silent.phases) - {"score", "review"}:
            yield _unclaimed(silent)


def _of_means(world: World, key: str) -> Iterator[Cause]:
    """Yield what a win takes and the player cannot have."""
    known = world.level.claims
    bows = known.of(claims.Shoots)
    found = {item.stat for item in known.of(claims.Found) if world.has_any(item.kind)}
    found.update(change.stat for change in known.of(claims.Changes) if change.least)
    for kind in known.quarry:
        count = len(world.things(kind))
        if count and not bows:
            yield Cause(f"things.{kind}", f"no verb shoots. Add one to shoot the {kind} with")
        elif count and all(
            b.ammo and b.ammo not in found and world.count(b.ammo) < count for b in bows
        ):
            each = "the" if count == 1 else "each"
            advice = f"Give the player an arrow to shoot {each} {kind} with"
            yield Cause(f"stats.{bows[0].ammo}", f"there are too few {bows[0].ammo}. {advice}")
    wanted = [(verb.rule, verb.prize) for verb in known.of(claims.Leaves) if verb.prize]
    for ending in known.of(claims.Ends):
        if ending.status == "won":
            wanted += [(ending.rule, stat) for stat in ending.has]
            if ending.at and not world.has_any(ending.at):
                yield Cause(f"things.{ending.at}", f"there is no {ending.at} to reach. Place one")
    wanted += [
        (lock.rule, lock.needs) for lock in known.of(claims.Locks) if world.has_any(lock.kind)
    ]
    for rule, stat in wanted:
        if stat not in found and not world.count(stat):
            sources = [item.kind for item in known.of(claims.Found) if item.stat == stat]
            text = f"[{rule}] asks for {stat}, and there is none to pick up. Place some"
            yield Cause(f"things.{sources[0]}" if sources else rule, text)
    signals = {act.signal for act in known.of(claims.Acts)}
    for item in known.of(claims.Found):
        if item.on not in ("meet", *signals) and item.stat in {stat for _, stat in wanted}:
            yield Cause(item.rule, f"no verb gives the signal {item.on!r}, to pick it up. Add one")


def _of_survivors(world: World) -> Iterator[Cause]:
    """Yield each kind that must be gone for a win, and that the player cannot remove."""
    known = world.level.claims
    removable = {*known.quarry, *(item.kind for item in known.of(claims.Found))}
    removable.update(lock.kind for lock in known.of(claims.Locks) if lock.uses_up)
    for ending in known.of(claims.Ends):
        if ending.status != "won":
            continue
        for kind in ending.gone:
            if kind not in removable and world.has_any(kind):
                text = f"a win needs the {kind} gone, and no shot kills it. Give it a `target`"
                yield Cause(f"things.{kind}", text)


def _of_the_map(world: World) -> Iterator[Cause]:
    """Yield each goal that is cut off by what a file has placed, which no new deal moves."""
    known = world.level.claims
    fixed = {placed.kind for placed in known.of(claims.Placed) if placed.fixed}
    if PLAYER not in fixed or any(reshapes.opens for reshapes in known.of(claims.Reshapes)):
        return
    locks = known.of(claims.Locks)
    needs = {lock.needs for lock in locks}
    keys = [item.kind for item in known.of(claims.Found) if item.stat in needs]
    locked = never_opened(world, set()) if fixed >= {*keys, *(c.kind for c in locks)} else set()
    killable = {target.kind for target in known.of(claims.Struck) if target.dies}
    dangers = [k for k in known.dangers if k in fixed and k not in killable and world.has_any(k)]
    deadly = {thing.at for kind in dangers for thing in world.things(kind)}
    goals = [sought.kind for sought in known.of(claims.Sought) if sought.kind not in killable]
    goals += [ending.at for ending in known.of(claims.Ends) if ending.status == "won"]

    def is_cut_off(kind: str, barred: Collection[Place]) -> bool:
        walkable = reachable([world.player.at], world.geometry.exits, barred)
        return not any(thing.at in walkable for thing in world.things(kind))

    for kind in (kind for kind in goals if kind in fixed and world.has_any(kind)):
        if is_cut_off(kind, ()):
            yield Cause("topology", f"no way leads to the {kind}. Open one")
        elif is_cut_off(kind, locked):
            text = f"the {kind} lies past a lock. Put enough keys where they can be fetched first"
            yield Cause(f"things.{keys[0] if keys else kind}", text)
        elif is_cut_off(kind, deadly):
            text = f"every way to the {kind} meets the {either(dangers)}. Open a way round"
            yield Cause(f"things.{dangers[0]}", text)


def _of_dangers(world: World) -> Iterator[Cause]:
    """Yield each danger that cannot be ruled out of a place before it is entered."""
    known = world.level.claims
    far_sighted = any(sight.within for sight in known.of(claims.Seen))
    losing = {stat for end in known.of(claims.Ends) if end.status != "won" for stat in end.has}
    cursed = [i.kind for i in known.of(claims.Found) if i.on == "meet" and i.stat in losing]
    for kind in (*known.dangers, *cursed):
        if not world.has_any(kind) or (far_sighted and kind not in known.unseen):
            continue
        warnings = [
            sensed for sensed in known.of(claims.Sensed) if kind in sensed.of and sensed.within
        ]
        if not warnings:
            yield Cause(f"things.{kind}", f"nothing warns of the {kind}. Give it a percept")
        elif all(sensed.misses for sensed in warnings):
            first = warnings[0]
            text = (
                f"the {first.percept} can be missed, so its absence proves nothing. Remove `misses`"
            )
            yield Cause(f"{first.rule}.misses", text)


def _of_chance(known: Claims) -> Iterator[Cause]:
    """Yield what makes a command's outcome a matter of chance."""
    dealt = {c.kind for c in known.of(claims.Placed) if c.count[1] or c.chance}
    for claim in known.all:
        table = f"[{claim.rule}]"
        match claim:
            case claims.Moves(on="beat") if claim.kind in dealt & {PLAYER, *known.dangers}:
                yield Cause(claim.rule, f"{table} moves things while the player walks. Take it out")
            case claims.Walks() if claim.slips:
                yield Cause(f"{claim.rule}.slips", "any step may slip. Remove `slips`")
            case claims.Struck() if claim.kind in known.quarry and claim.chance < 1:
                yield Cause(claim.rule, f"no shot at the {claim.kind} is sure. Change {table}")
            case claims.Ends() if claim.status != "won" and claim.turns:
                yield Cause(claim.rule, f"{table} ends the game too soon. Allow more turns")
            case claims.Ends() if claim.status != "won" and "score" in {*claim.has, *claim.below}:
                yield Cause(claim.rule, f"{table} can end the game by score. Take it out")
