"""The `Imaginer`: it turns one game's frames into the facts of worlds that fit them."""

import random
from collections.abc import Iterator, Sequence

from wumpus.core import (
    PLAYER,
    Fact,
    Frame,
    Geometry,
    Laid,
    Level,
    Moved,
    Set,
    Source,
    Spawned,
    WumpusError,
    options_of,
)
from wumpus.plugins.imagination.bookkeeping import Bookkeeper
from wumpus.plugins.imagination.history import PastChecker
from wumpus.plugins.imagination.layouts import Layout, LayoutDrawer
from wumpus.plugins.imagination.maps import map_drawer
from wumpus.plugins.reasoning.odds import Contradiction
from wumpus.plugins.reasoning.reasoner import GameReasoner

_MOST_LAYOUTS = 5000
_MAPS_FOR_A_LAYOUT = 12
_NOTHING_FITS = (
    "no world of this level fits these frames. Give the pack and the level that they came from."
)
_NONE_FOUND = (
    f"none of {_MOST_LAYOUTS:,} worlds that were drawn by the hint's odds fits these frames. "
    "They are of another level, or of a world that those odds make very rare."
)


class ReasoningImaginer:
    """Serves turn-based levels of built-in rules, on a grid, or in a listed or a ring cave."""

    def __init__(self, level: Level, frames: Sequence[Frame]) -> None:
        if obstacle := next(_obstacles(level), ""):
            raise WumpusError(f"{level.presentation.title} cannot be imagined, since {obstacle}.")
        self._start = frames[0].at
        self._now = frames[-1].at
        reasoner = GameReasoner(level.claims)
        self._maps = map_drawer(level, frames)
        for frame in frames:
            reasoner.learn(frame)
        if reasoner.contradicted:
            raise WumpusError(_NOTHING_FITS)
        try:
            self._layouts = LayoutDrawer(reasoner.beliefs, self._maps.places)
        except Contradiction:
            raise WumpusError(_NOTHING_FITS) from None
        self._maps.learn(reasoner.known_map)
        self._history = PastChecker(level, frames, map_is_known=self._maps.is_known)
        self._bookkeeper = Bookkeeper(level, frames, reasoner.beliefs)
        self.tick = self._bookkeeper.tick

    def draw(self, dice: random.Random) -> list[Fact]:
        geometry, layout = self._world(dice)
        facts: list[Fact] = [Laid(geometry), Spawned(0, PLAYER, self._start), Moved(0, self._now)]
        facts += self._bookkeeper.certain
        things = ((kind, place) for kind, places in layout.items() for place in places)
        for number, (kind, place) in enumerate(things, 1):
            facts.append(Spawned(number, kind, place))
            properties = self._bookkeeper.properties(kind, place, dice)
            facts += (Set(number, name, value) for name, value in properties)
        facts += self._bookkeeper.restlessness(layout, dice)
        return facts + self._bookkeeper.memories(geometry, layout)

    def _world(self, dice: random.Random) -> tuple[Geometry, Layout]:
        """The things come first, and a map is found for them, so that they keep the hint's odds."""
        maps_to_try = 1 if self._maps.is_known else _MAPS_FOR_A_LAYOUT
        for _ in range(_MOST_LAYOUTS):
            layout = self._layouts.draw(dice)
            if layout is None or not self._bookkeeper.fits_score(layout):
                continue
            for _ in range(maps_to_try):
                geometry = self._maps.draw(dice, layout)
                if geometry is None:
                    raise WumpusError(_NOTHING_FITS)
                stacked = self._history.views.restack(geometry, layout, dice)
                if self._history.fits(geometry, stacked):
                    return geometry, stacked
        raise WumpusError(_NONE_FOUND)


def _obstacles(level: Level) -> Iterator[str]:
    """Yield a clause for each rule whose state cannot be told from frames."""
    if level.claims.real_time:
        yield "it runs in real time"
    for key, rule in level.rules.items():
        if any(kind is Source for kind, _ in options_of(type(rule)).values()):
            yield f"[{key}] is a script, which may remember anything"
        elif not type(rule).__module__.startswith("wumpus.plugins."):
            yield f"[{key}] is no built-in rule, and may remember anything"
    for claim in GameReasoner(level.claims).index.unclaimed_rules:
        yield f"[{claim.rule}] makes no claims"
