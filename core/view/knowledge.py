"""What a player has learnt in one game: the fold of its frames.

Every map, view and coach draws on this, so none can show what was never told.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import Self

import msgspec

from wumpus.core.engine.frame import (
    Event,
    Frame,
    Place,
    Point,
    Sighting,
    Way,
    has_form_of,
    place_name,
)
from wumpus.core.engine.geometry import Grid
from wumpus.core.engine.state import PLAYER, State

_FARTHEST_SIGHT = 24


class KnownPlace(msgspec.Struct, gc=False):
    """What is known of one place, which may be no more than that it exists.

    ``things``, ``percepts`` and their ``readings`` are as they were when last seen and visited.
    ``rumours`` are the kinds of thing that the player was told are here.
    On a grid, ``exits`` names only a link's other end.
    """

    at: Place
    seen: bool = False
    visited: bool = False
    solid: bool = False
    name: str = ""
    things: tuple[str, ...] = ()
    rumours: tuple[str, ...] = ()
    percepts: tuple[str, ...] = ()
    exits: tuple[Place, ...] = ()
    plan: Point | None = None
    outline: tuple[Point, ...] = ()
    ways: tuple[Way, ...] = ()
    passage: bool = False
    readings: tuple[tuple[str, int], ...] = ()


def readings_of(frame: Frame) -> dict[str, int]:
    """Return the values of a frame's percepts. A stranger's rule may mean something else."""
    given = frame.get("readings")
    if not isinstance(given, dict):
        return {}
    return {id: given[id] for id in frame.percepts if type(given.get(id)) is int}


class Knowledge:
    """``places`` holds what is known, in the order learnt; ``frame`` is the latest frame.

    ``changes`` lists each place whenever something is learnt of it, so that a view
    can redraw only what lies past the length that it last saw. In a game whose map
    forgets, places also leave ``places``, unless ``forgets`` is False.
    """

    frame: Frame
    places: dict[Place, KnownPlace]
    changes: list[Place]

    def __init__(self, frames: Iterable[Frame] = (), *, forgets: bool = True) -> None:
        self._forgets = forgets
        self._unforgotten: Knowledge | None = None
        self._last_turns: dict[Place, int] = {}
        self.places = {}
        self.changes = []
        for frame in frames:
            self.learn(frame)

    @classmethod
    def of_everything(cls, state: State, frame: Frame) -> Self:
        """Private. Return what one would know who could see the whole of a state."""
        knowledge = cls()
        knowledge.frame = frame
        for place in state.geometry.everywhere():
            kinds = sorted(t.kind for t in state.by_place.get(place, ()) if t.kind != PLAYER)
            knowledge._see(state.geometry.sighting(place, tuple(kinds)))
        return knowledge

    def learn(self, frame: Frame) -> None:
        """Fold in the next frame of the same game."""
        self.frame = frame
        if self._forgets and frame.extra:
            match frame.extra.get("forgets"):
                case {"after": int(after), "beyond": int(beyond)}:
                    self._learn_and_forget(after, beyond)
                    return
        for event in frame.events:
            if "at" in event.data or "tunnels" in event.data:
                self._hear(event)
        for sighting in frame.seen:
            self._see(sighting)
        # What was told as an event belongs to the moment, not to the place.
        told = {event.id for event in frame.events}
        lasting = tuple(percept for percept in frame.percepts if percept not in told)
        here = self.places.get(frame.at)
        readings = tuple(readings_of(frame).items()) if frame.extra else ()
        is_same = here and here.visited and here.percepts == lasting and here.readings == readings
        if here is None or not is_same or here.rumours:
            here = self._change(frame.at)
            here.visited = True
            here.percepts = lasting
            here.readings = readings
            here.rumours = ()
        if frame.exits is not None and frame.exits != here.exits:
            self._link(self._change(frame.at), frame.exits)
        if frame.size and has_form_of(end := frame.get("link"), frame.at) and here.exits != (end,):
            self._link(self._change(frame.at), (end,))

    @property
    def wrap(self) -> tuple[int, int] | None:
        """The width and height after which the world repeats, if it wraps."""
        match self.frame.get("wrap"):
            case (int(width), int(height)) if width > 0 and height > 0:
                return width, height
        return None

    def exits(self, place: Place) -> tuple[Place, ...]:
        """Return the known ways out. On a grid: a link, and the sides not known to be solid."""
        exits = self.places[place].exits if place in self.places else ()
        if self.frame.size is None:
            return exits
        beside = Grid(*self.frame.size, wrap=bool(self.wrap)).exits(place) + exits
        return tuple(to for to in beside if not (to in self.places and self.places[to].solid))

    def gap_in(self, path: Iterable[Place]) -> str:
        """Say where a path that sets out from the player is known to have no way, if it is."""
        for start, to in pairwise((self.frame.at, *path)):
            if start in self.places and self.places[start].visited and to not in self.exits(start):
                return f"There is no way from {place_name(start)} to {place_name(to)}."
        return ""

    def ahead(self, place: Place, facing: int) -> Place | None:
        """Return the known exit in a direction: on a grid, or where places have ``ways``."""
        if self.frame.size is None:
            return dict(self.places[place].ways).get(facing) if place in self.places else None
        to = Grid(*self.frame.size, wrap=bool(self.wrap)).ahead(place, facing)
        return to if to in self.exits(place) else None

    def position(self, place: Place) -> Point | None:
        """Return where a place lies on the plan, or None where the plan is secret."""
        if self.frame.size is not None and isinstance(place, tuple):
            return (place[0], place[1])
        return self.places[place].plan if place in self.places else None

    def frontier(self) -> list[Place]:
        """Return the unvisited places that lie next to visited ones, ascending."""
        visited = {place for place, known in self.places.items() if known.visited}
        return sorted({to for place in visited for to in self.exits(place)} - visited)

    def _learn_and_forget(self, turns: int, sight: int) -> None:
        """Learn it all in private, and offer only what is in sight or was so of late."""
        whole = self._unforgotten or Knowledge(forgets=False)
        frame = self.frame
        self._unforgotten = whole
        whole.learn(frame)
        near = whole._within(sight)
        news = (at for at in whole.changes if whole.places[at].rumours)
        last_known = self._last_turns | dict.fromkeys(
            (*news, *(s.at for s in frame.seen)), frame.turn
        )
        self._last_turns = {
            at: turn for at, turn in last_known.items() if frame.turn - turn < turns
        }
        self._last_turns |= dict.fromkeys(sorted(near), frame.turn)
        kept = {at: whole.places[at] for at in self._last_turns if at in whole.places}
        for to in [to for known in kept.values() for to in known.exits if to not in kept]:
            kept[to] = KnownPlace(to, plan=whole.places[to].plan)
        self.changes += [at for at in self.places | kept if self.places.get(at) != kept.get(at)]
        self.changes += [at for at in whole.changes if at in kept]
        whole.changes.clear()
        self.places.clear()
        self.places.update(kept)

    def _within(self, sight: int) -> set[Place]:
        """Return the places so near to the player: on a grid, a square of them."""
        at = self.frame.at
        sight = min(sight, _FARTHEST_SIGHT)
        if self.frame.size is None or isinstance(at, int):
            near = {at}
            for _ in range(sight):
                near.update(*map(self.exits, near))
            return near
        grid = Grid(*self.frame.size, wrap=bool(self.wrap))
        span = range(-sight, sight + 1)
        return {at, *(grid.wrapped((at[0] + dx, at[1] + dy)) for dx in span for dy in span)}

    def _change(self, place: Place) -> KnownPlace:
        self.changes.append(place)
        if place not in self.places:
            self.places[place] = KnownPlace(place)
        return self.places[place]

    def _link(self, known: KnownPlace, exits: Iterable[Place]) -> None:
        known.exits = tuple(exits)
        for to in known.exits:
            if self.frame.size is not None:  # A grid's links go both ways.
                self._change(to).exits = (known.at,)
            elif to not in self.places:
                self._change(to)

    def _see(self, sighting: Sighting) -> None:
        known = self._change(sighting.at)
        known.seen = True
        known.solid = sighting.solid
        known.name = sighting.name
        known.things = sighting.things
        known.rumours = ()
        known.plan = sighting.plan
        known.outline = sighting.outline
        known.ways = sighting.ways
        known.passage = sighting.passage
        self._link(known, sighting.exits)
        for to, point in zip(sighting.exits, sighting.exit_plans, strict=False):
            self.places[to].plan = point

    def _hear(self, event: Event) -> None:
        match event.data:
            case {"thing": str(kind), "at": at} if has_form_of(at, self.frame.at):
                known = self._change(at)
                known.rumours = tuple(dict.fromkeys((*known.rumours, kind)))
            case {"tunnels": tuple(links)} if self.frame.size is None:
                for link in links:
                    ends = link if isinstance(link, tuple) else ()
                    if len(ends) == 2 and all(has_form_of(end, self.frame.at) for end in ends):
                        known = self._change(link[0])
                        self._link(known, dict.fromkeys((*known.exits, link[1])))
