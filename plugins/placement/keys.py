"""Which locks a player could never open, since their keys lie out of reach."""

from collections import Counter
from collections.abc import Iterable

from wumpus.core import Place, World, claims
from wumpus.plugins.paths import reachable

# After so many sets of opened locks, the rest are taken to open too.
_MOST_TRIED = 2000


def never_opened(world: World, barred: set[Place]) -> set[Place]:
    """Return the places of the locks that no walk opens, if it enters no ``barred`` place."""
    known = world.level.claims
    given_freely = {claim.stat for claim in known.of(claims.Changes)}
    locks = {
        thing.at: lock
        for lock in known.of(claims.Locks)
        if lock.needs not in given_freely
        for thing in world.things(lock.kind)
    }
    if not locks or known.of(claims.Silent):
        return set()
    # A key that is spent on one lock is lost to another, so each choice is followed.
    tried: list[frozenset[Place]] = [frozenset()]
    shut = set(locks)
    for opened in tried:
        walkable = reachable(
            [world.player.at], world.geometry.exits, barred | locks.keys() - opened
        )
        keys = _stats_with_finds(world, walkable)
        keys.subtract(locks[at].needs for at in opened if locks[at].uses_up)
        beside = {to for at in walkable for to in world.geometry.exits(at)} - walkable - barred
        may_open = sorted(at for at in beside if keys[locks[at].needs] > 0)
        shut.difference_update(may_open)
        if not shut or len(tried) > _MOST_TRIED:
            return set()
        tried += [more for at in may_open if (more := opened | {at}) not in tried]
    return shut


def _stats_with_finds(world: World, places: Iterable[Place]) -> Counter[str]:
    stats = Counter(world.level.stats)
    within = set(places)
    for found in world.level.claims.of(claims.Found):
        stats[found.stat] += found.amount * sum(t.at in within for t in world.things(found.kind))
    return stats
