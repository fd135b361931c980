"""Observe what has been learnt in a game, as arrays of numbers from 0 to 1.

A table has a row for each place. On a grid it is given as planes, for a convolution.
Its rows for the player's place and for each way out are given again, in the order of the
actions, since a plain network cannot look a row up by a room's number.
"""

import math
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from wumpus.core import (
    PLAYER,
    Claim,
    Frame,
    Game,
    Grid,
    Knowledge,
    KnownPlace,
    Level,
    Place,
    WumpusError,
    claims,
)
from wumpus.frontends.gym.bounds import Bounds, sides
from wumpus.frontends.gym.observations import NOT_SENSED, FrameEncoder, percepts_of
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.runs import Run

MEMORY_KEYS = ("memory", "memory_near", "tunnels", "events")
MOST_NUMBERS = 10_000_000
FADED = 0.5
"""Stands for what was true when it was learnt, and may be so no longer."""
_HEADINGS = ("north", "east", "south", "west")
_TOO_LARGE = (
    f"this world's tables would hold over {MOST_NUMBERS:,} numbers. "
    "Use a smaller world, or leave out memory and risks."
)
_Table = NDArray[np.float32]


class MemoryEncoder(FrameEncoder):
    """A frame's keys, with the player's map and the hint's numbers.

    ``places`` names the tables' rows. ``features`` names the columns of ``memory``, and
    ``dangers`` those of ``risks``. ``events`` names the entries of that key.
    """

    remembers = True

    def __init__(
        self, level: Level, bounds: Bounds, percepts: Sequence[str], *, memory: bool, risks: bool
    ) -> None:
        super().__init__(level, bounds, percepts)
        self._size = bounds.frame.size
        self.places = _places(bounds)
        self.events = _events(level) if memory else ()
        self.features = _features(level, bounds, self.events) if memory else ()
        self.dangers = _dangers(level) if risks else ()
        self._rows = {place: row for row, place in enumerate(self.places)}
        self._columns = {feature: column for column, feature in enumerate(self.features)}
        verbs = level.presentation.verbs.values()
        self._moves_by_turning = not any(verb.params for verb in verbs if not verb.aid)
        self._verb_claims = {claim.verb: claim for claim in level.claims.of(claims.Acts)}
        self._hit_events = {claim.told for claim in level.claims.of(claims.Struck)}

        shapes: dict[str, tuple[int, ...]] = {}
        rows = len(self.places)
        widths = {"memory": len(self.features), "risks": len(self.dangers)}
        if memory:
            widths["memory_readings"] = len(self.readings)
        for key, count in widths.items():
            if count:
                shapes[key] = (count, *self._size[::-1]) if self._size else (rows, count)
                shapes[f"{key}_near"] = (1 + bounds.exits, count)
        if memory and (not self._size or _has_links(level)):
            shapes["tunnels"] = (rows, rows)
        if self.events:
            shapes["events"] = (len(self.events),)
        if sum(map(math.prod, shapes.values())) > MOST_NUMBERS:
            raise WumpusError(_TOO_LARGE)
        self._shapes = shapes
        tables = {key: _space_of(key, shape) for key, shape in shapes.items()}
        self.space = spaces.Dict({**self.space.spaces, **tables})

    def begin(self, game: Game) -> None:
        self._observed: Frame | None = None
        if self.dangers:
            self._run = Run(game, None, (), None, warn=lambda *faults: None)
        if self.features:
            self._knowledge = Knowledge([game.frame])
            self._notebook = Notebook(self._presentation, game.level.claims, [game.frame])
            self._changes_read = 0
            self._drawn: dict[Place, tuple[list[str], tuple[Place, ...]]] = {}
            self._map = self._blank(self.features)
            self._history = self._blank(self.features)  # What happened where, which never fades.
            if self.readings:
                self._readings = np.full((len(self.places) + 1, len(self.readings)), NOT_SENSED)
            self._tunnels = np.zeros(self._shapes.get("tunnels", (0, 0)), np.float32)
            self._events_told = np.zeros(len(self.events), np.float32)
            self._write(self._history, game.frame.at, ["start"])
            self._record_events(game.frame)

    def learn(self, verb: str, frame: Frame) -> None:
        if not self.features:
            return
        hit = any(event.id in self._hit_events for event in frame.events)
        for place in self._aimed_at(verb, frame):
            self._write(self._history, place, ["arrow.hit" if hit else "arrow.missed"])
        self._knowledge.learn(frame)
        self._notebook.learn(frame)
        self._record_events(frame)

    def observe(self, frame: Frame) -> dict[str, Any]:
        if frame is not self._observed:  # It is the same after an action that was refused.
            self._observation = self._encode(frame)
            self._observed = frame
        seen = self._observation
        return {key: value.copy() if value.ndim else value for key, value in seen.items()}

    def _encode(self, frame: Frame) -> dict[str, Any]:
        seen = super().observe(frame)
        near = [self._rows.get(place, -1) for place in self._near(frame)]
        padding = [-1] * self._bounds.exits
        near = (near + padding)[: 1 + self._bounds.exits]
        if self.features:
            seen |= self._whole_and_near("memory", self._memory_table(frame), near)
        if self.features and self.readings:
            seen |= self._whole_and_near("memory_readings", self._readings.astype(np.int64), near)
        if self.dangers:
            seen |= self._whole_and_near("risks", self._risks_table(), near)
        if "tunnels" in self._shapes:
            seen["tunnels"] = self._tunnels
        if self.events:
            seen["events"] = self._events_told
        return seen

    def _blank(self, columns: Sequence[str]) -> _Table:
        # A last row, always empty, stands for a way out that is not there.
        return np.zeros((len(self.places) + 1, len(columns)), np.float32)

    def _write(
        self, table: _Table, place: Place, features: Iterable[str], value: float = 1
    ) -> None:
        if place in self._rows:
            row = self._rows[place]
            for feature in features:
                if feature in self._columns:
                    table[row, self._columns[feature]] = value

    def _whole_and_near(self, key: str, table: NDArray[Any], near: list[int]) -> dict[str, Any]:
        whole = table[:-1].T.reshape(self._shapes[key]) if self._size else table[:-1]
        return {key: whole, f"{key}_near": table.take(near, axis=0)}

    def _near(self, frame: Frame) -> list[Place]:
        """List the player's place, and then the places that the actions lead to."""
        if frame.get("mode") and (reading := self._presentation.read(frame)).steered is not None:
            return [frame.at, *reading.steered_exits]
        if frame.exits is not None:
            return [frame.at, *frame.exits]
        first = _quarter(frame.facing) if self._moves_by_turning and frame.facing else 0
        beside = sides(frame)
        return [frame.at, *beside[first:], *beside[:first]]

    def _record_events(self, frame: Frame) -> None:
        for event in frame.events:
            if event.id in self.events:
                self._events_told[self.events.index(event.id)] = 1
                self._write(self._history, frame.at, [f"event.{event.id}"])

    def _aimed_at(self, verb: str, frame: Frame) -> Sequence[Place]:
        """List the places at which a command sent a missile, as far as the player can tell."""
        claim = self._verb_claims.get(verb)
        for event in frame.events:
            if isinstance(claim, claims.Steers) and "to" in event.data:
                return [event.data["to"]]
            if isinstance(claim, claims.Shoots) and event.id == claim.told:
                if "facing" in event.data:
                    return self._line_ahead(claim, event.data["facing"])
                return tuple(event.data.get("path", ()))
        return ()

    def _line_ahead(self, shot: claims.Shoots, facing: int) -> list[Place]:
        line = [self._knowledge.frame.at]
        while not shot.most or len(line) <= shot.most:
            to = self._knowledge.ahead(line[-1], facing)
            if to is None or to in line:
                break
            line.append(to)
        return line if shot.own_place else line[1:]

    def _memory_table(self, frame: Frame) -> _Table:
        knowledge = self._knowledge
        for place in set(knowledge.changes[self._changes_read :]):
            self._update_map(knowledge.places.get(place) or KnownPlace(place))
        self._changes_read = len(knowledge.changes)
        table = self._map + self._history
        for known, old in self._notebook.out_of_date(knowledge):
            faded = [each for each in _contents(known) if each.partition(".")[2] in old]
            if "" in old:
                faded.append("visited")
            self._write(table, known.at, faded, FADED)
        for kind in self._notebook.extinct_kinds():
            for feature in self._columns.keys() & {f"thing.{kind}", f"rumour.{kind}"}:
                table[:, self._columns[feature]] = 0
        self._write(table, frame.at, [PLAYER])
        if frame.facing is not None:
            self._write(table, frame.at, [f"facing.{_HEADINGS[_quarter(frame.facing)]}"])
        return table

    def _update_map(self, known: KnownPlace) -> None:
        row = self._rows.get(known.at)
        if row is None:
            warnings.warn(f"place {known.at} is beyond the memory, and is left out.", stacklevel=2)
            return
        flags = [flag for flag in ("seen", "visited", "solid") if getattr(known, flag)]
        features = flags + _contents(known)
        drawn_features, drawn_exits = self._drawn.get(known.at, ([], ()))
        self._drawn[known.at] = features, known.exits
        if features != drawn_features:
            self._write(self._map, known.at, drawn_features, 0)
            self._write(self._map, known.at, features)
        if self.readings:
            self._readings[row] = [dict(known.readings).get(id, NOT_SENSED) for id in self.readings]
        if len(self._tunnels) and known.exits != drawn_exits:
            self._tunnels[row] = 0
            for to in known.exits:
                if to in self._rows:
                    self._tunnels[row, self._rows[to]] = 1

    def _risks_table(self) -> _Table:
        hint = self._run.hint()
        table = self._blank(self.dangers)
        kinds = self.dangers[1:]
        # The hint leaves out a visited place that it proves safe.
        places = self._run.knowledge.places.items()
        safe = {place: dict.fromkeys(kinds, 0.0) for place, known in places if known.visited}
        for place, chances in (safe | dict(hint.risks)).items():
            if place in self._rows:
                known = hint.complete and all(kind in chances for kind in kinds)
                table[self._rows[place]] = [known, *(chances.get(kind, 0) for kind in kinds)]
        return table


def _space_of(key: str, shape: tuple[int, ...]) -> spaces.Box:
    if key.startswith("memory_readings"):
        return spaces.Box(NOT_SENSED, 2**31 - 1, shape, np.int64)
    return spaces.Box(0, 1, shape, np.float32)


def _contents(known: KnownPlace) -> list[str]:
    """List the features for what was sensed, seen and told of in a place."""
    features = [f"percept.{percept}" for percept in known.percepts]
    features += [f"thing.{kind}" for kind in known.things]
    return features + [f"rumour.{kind}" for kind in known.rumours]


def _places(bounds: Bounds) -> tuple[Place, ...]:
    size = bounds.frame.size
    places = bounds.places
    if size and bounds.varies:
        raise WumpusError("memory and risks need one size of grid, and this pack deals several.")
    if size and math.prod(size) * 10 >= MOST_NUMBERS:  # Refused before any list is made.
        raise WumpusError(_TOO_LARGE)
    if size:
        return tuple(Grid(*size).everywhere())
    if bounds.varies and isinstance(places[0], int) and isinstance(places[-1], int):
        return tuple(range(places[0], places[-1] + len(places)))  # Room for a larger deal.
    return places


def _features(level: Level, bounds: Bounds, events: Sequence[str]) -> tuple[str, ...]:
    kinds = {name: kind for name, kind in level.kinds.items() if name != PLAYER}
    features = [PLAYER]
    if bounds.frame.facing is not None:
        features += (f"facing.{heading}" for heading in _HEADINGS)
    features += ["seen", "visited"]
    if bounds.frame.size:
        features.append("solid")
    features += (f"percept.{percept}" for percept in percepts_of(level))
    features += (f"thing.{name}" for name, kind in kinds.items() if kind.visible)
    features += (f"rumour.{name}" for name in kinds)
    features += ["start", "arrow.missed", "arrow.hit"]
    features += (f"event.{event}" for event in events)
    return tuple(features)


def _events(level: Level) -> tuple[str, ...]:
    """Return the events that a player may be told of, and live."""
    events = [event for claim in level.claims.all for event in _events_of(claim)]
    of_places = {percept for rule in level.rules.values() for percept in rule.percepts}
    events += (percept for percept in percepts_of(level) if percept not in of_places)
    return tuple(dict.fromkeys(filter(None, events)))


def _events_of(claim: Claim) -> Sequence[str]:
    match claim:
        case claims.Harms(amount=None):
            return [claim.spared]
        case claims.Struck() if claim.kind == PLAYER:
            return []
        case claims.Tells() | claims.Steers():  # The map itself holds what these tell.
            return []
        case claims.Shoots():
            return ["miss"]
        case claims.Walks(bumps=True):
            return ["bump"]
        case claims.Found():
            return claim.told
    return [getattr(claim, field, "") for field in ("told", "spared", "alarm", "wakes", "opened")]


def _dangers(level: Level) -> tuple[str, ...]:
    if not level.presentation.coached:
        raise WumpusError(f"{level.presentation.title} gives no hints. Leave out risks.")
    # Trained policies know the columns in the order of these claims.
    harmful = claims.Harms | claims.Carries | claims.Takes
    in_order = (claim.kind for claim in level.claims.all if isinstance(claim, harmful))
    return ("known", *dict.fromkeys([*in_order, *level.claims.dangers]))


def _has_links(level: Level) -> bool:
    return any(getattr(shape.geometry, "links", ()) for shape in level.claims.of(claims.Shaped))


def _quarter(degrees: int) -> int:
    return (degrees + 45) // 90 % 4
