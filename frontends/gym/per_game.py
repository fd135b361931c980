"""Spread a vector's arguments over its games, as Gymnasium's own vectors do."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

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


def value_list(values: Any, games: int) -> list[Any]:
    """Return a value of ``set_attr`` for each game. What is no list or tuple stands for all."""
    if not isinstance(values, list | tuple):
        return [values] * games
    if len(values) != games:
        raise ValueError(f"there are {len(values)} values for {games} games. Give one for each.")
    return list(values)
