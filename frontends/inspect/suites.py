"""The fixed games of the benchmark. A released suite never changes: a change is a new version."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from wumpus.core import ENGINE, Game, Pack, load_pack

GAMES = 20
"""How many games a suite has, unless more or fewer are asked for."""
_PACKS = Path(__file__).parent / "packs"


class Suite(NamedTuple):
    """Game n is that of ``wumpus run PACK --fair --seed SEED --game n``.

    A game is cut short after so many ``replies``, readable or not.
    """

    pack: str
    seed: int
    replies: int
    settings: Mapping[str, Any] = {}


SUITES = {
    "easy-v1": Suite(str(_PACKS / "small-cave.toml"), 101, 30),
    "grid-v1": Suite(f"{ENGINE}:textbook", 102, 100),
    "cave-v1": Suite(str(_PACKS / "cave.toml"), 103, 60),
    "strange-v1": Suite(str(_PACKS / "strange.toml"), 104, 60),
    "hard-v1": Suite(f"{ENGINE}:hunt", 105, 150, {"level": 7}),
}


def deal(suite: str, number: int) -> Game:
    """Return one of a suite's games, counted from 1."""
    return Game(_pack(suite), SUITES[suite].seed, number=number)


@functools.cache
def _pack(suite: str) -> Pack:
    return load_pack(SUITES[suite].pack, settings={**SUITES[suite].settings, "fair": True})
