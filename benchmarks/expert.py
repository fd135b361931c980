"""The mean scores of `logic` and `expert` on `textbook`, computed over all 7,372,800 worlds.

Both agents are deterministic, so worlds that give the same percepts get the same
game. One game is played for each such class of worlds, by the real engine and the
real agent, and weighed by the chance of its class.
"""

import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wumpus.core import ENGINE, Frame, Game, Grid, Pack, Place, installed, load_pack

BEST_POSSIBLE = 345.67
PIT_CHANCE = 0.2


class Worlds(NamedTuple):
    """Every world with one of these sets of pits (as bits), wumpus squares and gold squares."""

    pits: Any
    wumpus: frozenset[Place]
    gold: frozenset[Place]


class Census:
    """Plays an agent in every world of a small grid, through a world file in ``folder``."""

    def __init__(self, folder: Path, width: int = 4, height: int = 4) -> None:
        self.file = folder / "world.txt"
        self.grid = Grid(width, height)
        self.bit = {square: 1 << index for index, square in enumerate(self.grid.places[1:])}
        pits = np.arange(1 << len(self.bit))
        count: Any = sum((pits & bit) > 0 for bit in self.bit.values())
        self.chances = PIT_CHANCE**count * (1 - PIT_CHANCE) ** (len(self.bit) - count)
        self.everything = Worlds(pits, frozenset(self.bit), frozenset(self.bit))
        self.pack = load_pack("textbook")

    def take(self, agent: Any) -> Counter[str]:
        """Return the mean ``score``, the chance of each status, and the ``games`` played."""
        totals: Counter[str] = Counter()
        waiting = [self.everything]
        while waiting:
            worlds = waiting.pop()
            game = Game(self._first_of(worlds), seed=0)
            agent.study(game.level.claims)
            agent.begin(game.level.presentation.verbs)
            while True:
                worlds = self._alike(worlds, game.frame, waiting)
                if game.frame.status != "playing":
                    break
                game.step(agent.act(game.frame).verb)
            share = len(worlds.wumpus) * len(worlds.gold) / len(self.bit) ** 2
            chance = float(self.chances[worlds.pits].sum()) * share
            totals.update(
                {"score": chance * game.frame.stats["score"], game.frame.status: chance, "games": 1}
            )
        return totals

    def _first_of(self, worlds: Worlds) -> Pack:
        pits = [square for square, bit in self.bit.items() if worlds.pits[0] & bit]
        squares: list[Any] = [min(worlds.wumpus), min(worlds.gold), *pits]
        wumpus, gold, *rest = (f"{x - 1} {y - 1}" for x, y in squares)
        lines = [f"{self.grid.width} {self.grid.height}", wumpus, gold, str(len(pits)), *rest]
        self.file.write_text("\n".join(lines), encoding="utf-8")
        return self.pack.with_world(self.file)

    def _alike(self, worlds: Worlds, frame: Frame, waiting: list[Worlds]) -> Worlds:
        """Keep the worlds that would give the same frame as the first, and set the rest aside."""
        if any(event.id == "shot" for event in frame.events):
            line = set()
            at = frame.at
            while ahead := self.grid.ahead(at, frame.facing or 0):
                line.add(at := ahead)
            worlds = _split(worlds, "wumpus", line, waiting)
        if frame.seen:
            here = {frame.at}
            beside = set(self.grid.exits(frame.at))
            worlds = _split(worlds, "wumpus", here, waiting)
            worlds = _split(worlds, "pits", self.bit.get(frame.at, 0), waiting)
            if frame.status == "playing":
                worlds = _split(worlds, "wumpus", beside, waiting)
                worlds = _split(worlds, "pits", sum(self.bit.get(s, 0) for s in beside), waiting)
                worlds = _split(worlds, "gold", here, waiting)
        return worlds


def _split(worlds: Worlds, kind: str, squares: Any, waiting: list[Worlds]) -> Worlds:
    """Part worlds by whether a kind of thing is in some squares. Return the first world's part."""
    choices = getattr(worlds, kind)
    if kind == "pits":
        inside = (choices & squares) > 0
        same, other = choices[inside == inside[0]], choices[inside != inside[0]]
    else:
        same = choices & squares if min(choices) in squares else choices - squares
        other = choices - same
    if len(other):
        waiting.append(worlds._replace(**{kind: other}))
    return worlds._replace(**{kind: same})


def main() -> None:
    for name in ("logic", "expert"):
        began = time.process_time()
        agent = installed().find("agent", name, (ENGINE,)).load()()
        with tempfile.TemporaryDirectory() as folder:
            totals = Census(Path(folder)).take(agent)
        print(
            f"{name:7} mean {totals['score']:.2f} exactly, {BEST_POSSIBLE - totals['score']:.2f} "
            f"below the best possible; wins {totals['won']:.2%}, dies {totals['lost']:.2%} "
            f"({totals['games']:,} distinct games, {time.process_time() - began:.0f} s)",
            flush=True,
        )


if __name__ == "__main__":
    main()
