"""Observe what has been learnt in a game, as arrays of numbers from 0 to 1.

A table has a row for each place. On a grid it is given as planes, for a convolution.
Its rows for the player's place and for each way out are given again, in the order of the
actions, since a plain network cannot look a row up by a room's number.
"""

import math
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from wumpus.core import PLAYER, Frame, Game, Grid, KnownPlace, Level, Place, WumpusError, claims
from wumpus.frontends.gym.observations import Whole, percepts_of
from wumpus.frontends.gym.survey import Survey, sides
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.runs import Run

MOST_NUMBERS = 10_000_000
FADED = 0.5
"""Stands for what was true when it was learnt, and may be so no longer."""
_HEADINGS = ("north", "east", "south", "west")
_Table = NDArray[np.float32]


class Remembered(Whole):
    """A frame's keys, with the player's map and the hint's numbers.

    ``places`` names the tables' rows. ``features`` names the columns of ``memory``, and
    ``dangers`` those of ``risks``.
    """

    def __init__(
        self, level: Level, measured: Survey, percepts: Sequence[str], *, memory: bool, risks: bool
    ) -> None:
        super().__init__(level, measured, percepts)
        self._size = measured.frame.size
        self.places = _places(measured)
        self.features = _features(level, measured) if memory else ()
        self.dangers = _dangers(level) if risks else ()
        self._rows = {place: row for row, place in enumerate(self.places)}
        self._columns = {feature: column for column, feature in enumerate(self.features)}
        self._turns = not any(verb.params for verb in level.presentation.verbs.values())

        shapes: dict[str, tuple[int, ...]] = {}
        rows = len(self.places)
        for key, count in (("memory", len(self.features)), ("risks", len(self.dangers))):
            if count:
                shapes[key] = (count, *self._size[::-1]) if self._size else (rows, count)
                shapes[f"{key}_near"] = (1 + measured.exits, count)
        if memory and (not self._size or _has_links(level)):
            shapes["tunnels"] = (rows, rows)
        if sum(map(math.prod, shapes.values())) > MOST_NUMBERS:
            raise WumpusError(_TOO_LARGE)
        self._shapes = shapes
        tables = {key: spaces.Box(0, 1, shape, np.float32) for key, shape in shapes.items()}
        self.space = spaces.Dict({**self.space.spaces, **tables})

    def begin(self, game: Game) -> None:
        self._run = run = Run(game, None, (), None, warn=lambda *faults: None)
        self._notebook = Notebook(run.presentation, run.claims, run.frames)
        run.subscribe(self._notebook.learn)
        self._learnt = 0
        self._memory = self._blank(self.features)
        self._tunnels = np.zeros(self._shapes.get("tunnels", (0, 0)), np.float32)

    def observe(self, frame: Frame) -> dict[str, Any]:
        seen = super().observe(frame)
        near = [self._rows.get(place, -1) for place in self._near(frame)]
        near = [*near, *[-1] * self._measured.exits][: 1 + self._measured.exits]
        if self.features:
            seen |= self._given("memory", self._memory_table(frame), near)
        if self.dangers:
            seen |= self._given("risks", self._risks_table(), near)
        if "tunnels" in self._shapes:
            seen["tunnels"] = self._tunnels.copy()
        return seen

    def _blank(self, columns: Sequence[str]) -> _Table:
        # A last row, always empty, stands for a way out that is not there.
        return np.zeros((len(self.places) + 1, len(columns)), np.float32)

    def _given(self, key: str, table: _Table, near: list[int]) -> dict[str, _Table]:
        whole = table[:-1].T.reshape(self._shapes[key]).copy() if self._size else table[:-1]
        return {key: whole, f"{key}_near": table[near]}

    def _near(self, frame: Frame) -> list[Place]:
        """List the player's place, and then the places that the actions lead to."""
        reading = self._shown.read(frame)
        if reading.steered is not None:
            return [frame.at, *reading.steered_exits]
        if frame.exits is not None:
            return [frame.at, *frame.exits]
        first = _quarter(frame.facing) if self._turns and frame.facing else 0
        beside = sides(frame)
        return [frame.at, *beside[first:], *beside[:first]]

    def _memory_table(self, frame: Frame) -> _Table:
        knowledge = self._run.knowledge
        for place in dict.fromkeys(knowledge.changes[self._learnt :]):
            self._learn(knowledge.places.get(place) or KnownPlace(place))
        self._learnt = len(knowledge.changes)
        table = self._memory.copy()
        for place, note in self._notebook.notes(knowledge).items():
            old = (f"{sort}.{name}" for sort in ("percept", "thing", "rumour") for name in note.old)
            gone = (f"{sort}.{kind}" for sort in ("thing", "rumour") for kind in note.gone)
            table[self._cells(place, [*old, *["visited"] * note.stale])] *= FADED
            table[self._cells(place, [*gone])] = 0
        facing = [] if frame.facing is None else [f"facing.{_HEADINGS[_quarter(frame.facing)]}"]
        table[self._cells(frame.at, [PLAYER, *facing])] = 1
        return table

    def _learn(self, known: KnownPlace) -> None:
        row = self._rows.get(known.at)
        if row is None:
            warnings.warn(f"place {known.at} is beyond the memory, and is left out.", stacklevel=2)
            return
        features = [flag for flag in ("seen", "visited", "solid") if getattr(known, flag)]
        features += (f"percept.{percept}" for percept in known.percepts)
        features += (f"thing.{kind}" for kind in known.things)
        features += (f"rumour.{kind}" for kind in known.rumours)
        self._memory[row] = 0
        self._memory[self._cells(known.at, features)] = 1
        if len(self._tunnels):
            self._tunnels[row] = 0
            self._tunnels[row, [self._rows[to] for to in known.exits if to in self._rows]] = 1

    def _cells(self, place: Place, features: Sequence[str]) -> tuple[int, list[int]]:
        if place not in self._rows:
            return -1, []
        return self._rows[place], [self._columns[f] for f in features if f in self._columns]

    def _risks_table(self) -> _Table:
        hint, table, kinds = self._run.hint(), self._blank(self.dangers), self.dangers[1:]
        # The hint leaves out a visited place that it proves safe.
        places = self._run.knowledge.places.items()
        safe = {place: dict.fromkeys(kinds, 0.0) for place, known in places if known.visited}
        for place, chances in (safe | dict(hint.risks)).items():
            if place in self._rows:
                known = hint.complete and all(kind in chances for kind in kinds)
                table[self._rows[place]] = [known, *(chances.get(kind, 0) for kind in kinds)]
        return table


_TOO_LARGE = (
    f"this world's tables would hold over {MOST_NUMBERS:,} numbers. "
    "Use a smaller world, or leave out memory and risks."
)


def _places(measured: Survey) -> tuple[Place, ...]:
    size, places = measured.frame.size, measured.places
    if size and measured.varies:
        raise WumpusError("memory and risks need one size of grid, and this pack deals several.")
    if size and math.prod(size) * 10 >= MOST_NUMBERS:  # Refused before any list is made.
        raise WumpusError(_TOO_LARGE)
    if size:
        return tuple(Grid(*size).everywhere())
    if measured.varies and isinstance(places[0], int) and isinstance(places[-1], int):
        return tuple(range(places[0], places[-1] + len(places)))  # Room for a larger deal.
    return places


def _features(level: Level, measured: Survey) -> tuple[str, ...]:
    kinds = {name: kind for name, kind in level.kinds.items() if name != PLAYER}
    return (
        PLAYER,
        *(f"facing.{heading}" for heading in _HEADINGS if measured.frame.facing is not None),
        "seen",
        "visited",
        *(["solid"] if measured.frame.size else []),
        *(f"percept.{percept}" for percept in percepts_of(level)),
        *(f"thing.{name}" for name, kind in kinds.items() if kind.visible),
        *(f"rumour.{name}" for name in kinds),
    )


def _dangers(level: Level) -> tuple[str, ...]:
    if not level.presentation.coached:
        raise WumpusError(f"{level.presentation.title} gives no hints. Leave out risks.")
    harmful = claims.Harms | claims.Carries | claims.Takes
    return ("known", *dict.fromkeys(c.kind for c in level.claims.all if isinstance(c, harmful)))


def _has_links(level: Level) -> bool:
    return any(getattr(shape.geometry, "links", ()) for shape in level.claims.of(claims.Shaped))


def _quarter(degrees: int) -> int:
    return (degrees + 45) // 90 % 4
