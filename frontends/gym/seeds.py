"""Read the seed of a vector's reset, as Gymnasium's own vectors do."""

import operator
from collections.abc import Iterable, Sequence
from typing import TypeAlias

Seeds: TypeAlias = int | Sequence[int | None] | None


def seed_list(seed: Seeds, games: int) -> list[int | None]:
    """Return a seed for each game. A game whose seed is None goes on with its dice."""
    if seed is None:
        return [None] * games
    if not isinstance(seed, Iterable):
        return [operator.index(seed) + n for n in range(games)]
    if len(seed) != games:
        raise ValueError(f"there are {len(seed)} seeds for {games} games. Give one for each.")
    return [None if each is None else operator.index(each) for each in seed]
