"""The fixed games of the benchmark. A released suite never changes: a change is a new version."""

import functools
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any

import attrs

from wumpus.core import ENGINE, Game, Pack, load_pack
from wumpus.frontends.inspect.filters import needs_sorting, outlasts_a_guess

GAMES = 20
"""How many games a suite has, unless more or fewer are asked for."""
_PACKS = Path(__file__).parent / "packs"
FAIR = {"fair": True}
_MOST_SKIPPED = 2000


@attrs.frozen(slots=False, eq=False)
class Suite:
    """Game n is the nth of ``wumpus run PACK --seed SEED`` that the suite ``keeps``.

    A game is cut short after so many ``replies``, readable or not. It cannot be won cleanly without
    the ``idea``. With ``twin_of``, the games are that suite's, told with made-up names.
    ``dice_name`` seeds the agents that play beside a model, in place of the ``seed``.
    """

    pack: str
    seed: int
    replies: int
    settings: Mapping[str, Any] = attrs.Factory(dict)
    mods: tuple[str, ...] = ()
    idea: str = ""
    keeps: Callable[[Game], bool] | None = None
    twin_of: str = ""
    dice_name: str = ""

    @functools.cached_property
    def loaded(self) -> Pack:
        return load_pack(self.pack, mods=self.mods, settings=self.settings)

    @functools.cached_property
    def _dealt(self) -> dict[int, Game]:
        return _deals_kept_for((self.pack, self.seed, repr(self.settings), self.mods, self.keeps))

    def deal(self, number: int) -> Game:
        """Return one of the games, counted from 1."""
        dealt = self._dealt
        if self.keeps:
            while number not in dealt:
                last = dealt[len(dealt)].start.game if dealt else 0
                dealt[len(dealt) + 1] = self._next_kept(self.keeps, after=last)
        elif number not in dealt:
            dealt[number] = Game(self.loaded, self.seed, number=number)
        return dealt[number].fork()

    def _next_kept(self, keeps: Callable[[Game], bool], after: int) -> Game:
        for number in range(after + 1, after + _MOST_SKIPPED):
            if keeps(game := Game(self.loaded, self.seed, number=number)):
                return game
        raise ValueError(f"no game of {self.loaded.name} needs {self.idea}. Leave out the mod.")


@functools.lru_cache(maxsize=32)
def _deals_kept_for(games: Hashable) -> dict[int, Game]:
    """A deal may take hundreds of tries, so suites that have the same games share them."""
    return {}


def _file(name: str) -> str:
    return str(_PACKS / f"{name}.toml")


_CAVE = Suite(_file("v2/cave"), 203, 60, idea="sorting", keeps=outlasts_a_guess)
SUITES = {
    "easy-v2": Suite(_file("v2/easy"), 201, 40, idea="overlap"),
    "grid-v2": Suite(_file("v2/grid"), 202, 100, idea="sorting", keeps=needs_sorting),
    "cave-v2": _CAVE,
    "strange-v2": attrs.evolve(_CAVE, twin_of="cave-v2"),
    "crooked-v2": Suite(_file("v2/crooked"), 204, 60, idea="crooked"),
    "hard-v2": Suite(_file("v2/hard"), 205, 80, idea="counting", keeps=outlasts_a_guess),
    "easy-v1": Suite(_file("small-cave"), 101, 30, FAIR),
    "grid-v1": Suite(f"{ENGINE}:textbook", 102, 100, FAIR, (_file("grid-help"),)),
    "cave-v1": Suite(_file("cave"), 103, 60, FAIR),
    "strange-v1": Suite(_file("strange"), 104, 60, FAIR),
    "hard-v1": Suite(f"{ENGINE}:hunt", 105, 150, FAIR | {"level": 7}, (_file("hunt-help"),)),
}
SUITES |= {name: attrs.evolve(SUITES[name], dice_name=name) for name in SUITES if "-v1" in name}
DEFAULT = tuple(name for name in SUITES if name.endswith("-v2"))
