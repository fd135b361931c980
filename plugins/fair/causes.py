"""Say why a level has no fair deal: the key at fault, the cause, and what to change."""

from collections.abc import Iterator
from typing import NamedTuple

from wumpus.core import PLAYER, Claims, World, claims
from wumpus.plugins.fair.terms import IDLE_PHASES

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
    causes = (*_of_silence(known), *_of_means(world, key), *_of_dangers(world), *_of_chance(known))
    return next(iter(causes), None)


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


def _of_dangers(world: World) -> Iterator[Cause]:
    """Yield each danger that cannot be ruled out of a place before it is entered."""
    known = world.level.claims
    far_sighted = any(sight.within for sight in known.of(claims.Seen))
    for kind in known.dangers:
        if not world.has_any(kind) or (far_sighted and kind not in known.unseen):
            continue
        warnings = [
            sensed for sensed in known.of(claims.Sensed) if kind in sensed.of and sensed.within
        ]
        if not warnings:
            yield Cause(f"things.{kind}", f"Nothing warns of the {kind}: give it a percept")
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
