"""A warning for ``wumpus check`` that several rules give."""

from collections.abc import Iterable

from wumpus.core import World, suggest

# What the built-in verbs count even in a pack that shows no such stat.
_COUNTERS = ("shots", "steers", "walked")


def warn_of_unknown_stats(world: World, key: str, names: Iterable[str]) -> None:
    """Warn of names that are no stat. Each would be a hidden counter, and most likely stay 0."""
    known = [*world.level.stats, *_COUNTERS]
    for name in names:
        if name and name not in known:
            world.warn(key, f"there is no stat {name!r} in [stats]. {suggest(name, known)}")
