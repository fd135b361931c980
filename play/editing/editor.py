"""The editor itself: a drawing, the tool in hand, a cursor, and what a touch then does."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from wumpus.core import PLAYER, Refused, place_name
from wumpus.play.editing import edits, starts
from wumpus.play.editing.drawing import Drawing, Spot
from wumpus.play.editing.drawing_files import DrawingFile, Version
from wumpus.play.editing.judging import Appraisal, appraise
from wumpus.play.editing.ruleset import BaseGame, Ruleset
from wumpus.play.words.wording import compass, listing

# Kinds are words, so none can have the name of one of these tools.
WALL = ":wall"
ROOM = ":room"
TUNNEL = ":tunnel"
ONE_WAY = ":one-way"
ERASE = ":erase"
LINK = ":link"
BEND = ":bend"
_SPACING = 14
"""How far apart the free spots of a cave lie."""
_CLEARANCE = 10
_FEWEST_SPOTS_OUT = 2
_BENDS_IN_WORDS = {
    "L": "tunnels from north to east, and from south to west",
    "J": "tunnels from north to west, and from south to east",
}


class Tool(NamedTuple):
    """``name`` is a kind of thing, or one of the editor's own. ``help`` says what a touch does."""

    name: str
    label: str
    help: str


class Editor:
    """Edits the drawing in a ``file``. ``game_of`` loads the game that a ruleset names.

    A place is ``held`` after the first of the two touches that join it to another, or move it.
    What cannot be done raises `Refused`, and changes nothing.
    """

    def __init__(self, file: DrawingFile, game_of: Callable[[Ruleset], BaseGame]) -> None:
        self.file = file
        self.held: int | Spot | None = None
        self._game_of = game_of
        self._base = game_of(file.now.ruleset)
        self._judged: tuple[Version, Appraisal] | None = None
        self.cursor = self.drawing.spot_of(self.drawing.start)
        self.tool = self.tools[0]

    @property
    def drawing(self) -> Drawing:
        return self.file.now.drawing

    @property
    def base(self) -> BaseGame:
        if self._base.ruleset != self.file.now.ruleset:
            self._base = self._game_of(self.file.now.ruleset)
        return self._base

    @property
    def tools(self) -> list[Tool]:
        """The tools for this shape of world, and one for each kind of the game."""
        shown = self.base.level.presentation
        noun = shown.display.place
        # What is left of other things, such as bones, is seldom wanted.
        kinds = sorted(self.base.level.kinds.keys() - {PLAYER}, key=self._rank)
        things = []
        for kind in kinds:
            name = shown.looks[kind].name or kind
            help = f"Choose a {noun} to put the {name} there, or to take it away."
            things.append(Tool(kind, name.capitalize(), help))
        turning = "" if self.drawing.facing is None else " Choose it again to turn."
        start = Tool(PLAYER, "Start", f"Choose the {noun} where the player starts.{turning}")
        if self.drawing.form == "board":
            help = f"Choose a {noun} to make tunnels of it. Choose them to bend them the other way."
            erase = Tool(ERASE, "Erase", f"Choose a square to make an empty {noun} of it.")
            return [Tool(BEND, "Tunnels", help), *things, start, erase]
        if self.drawing.form == "grid":
            help = f"Choose a {noun}, or drag, to build walls or remove them."
            shaping = [Tool(WALL, "Wall", help)]
            if self.base.has_links:
                shaping.append(Tool(LINK, "Link", f"Choose two {noun}s to link or part them."))
            return [*things, start, *shaping, Tool(ERASE, "Erase", f"Choose a {noun} to clear it.")]
        return [
            Tool(TUNNEL, "Tunnel", "Choose two rooms to join or part them. A dot becomes a room."),
            Tool(ONE_WAY, "One way", "Choose where a one-way tunnel begins, then where it ends."),
            Tool(ROOM, "Room", "Choose a dot to add a room, or a room and then a dot to move it."),
            *things,
            start,
            Tool(ERASE, "Erase", "Choose a room to empty it, or an empty one to remove it."),
        ]

    def _rank(self, kind: str) -> tuple[bool, int]:
        level = self.base.level
        return kind not in level.presentation.listed, level.kinds[kind].rank

    @property
    def spots(self) -> list[Spot]:
        """All that can be chosen: each square, or the free spots round a cave and its rooms."""
        drawing = self.drawing
        if drawing.size:
            return list(drawing.squares)
        columns, rows = map(_lines_round, zip(*drawing.spots, strict=True))
        free = [
            spot
            for spot in itertools.product(columns, rows)
            if all(math.dist(spot, room) >= _CLEARANCE for room in drawing.spots)
        ]
        return [*free, *drawing.spots]

    def describe(self, spot: Spot) -> str:
        """Say what is at a spot."""
        drawing = self.drawing
        shown = self.base.level.presentation
        place = drawing.place_at(spot)
        if place is None:
            return "a free spot"
        if bend := dict(drawing.bends or ()).get(spot):
            return f"square {place_name(spot)}: {_BENDS_IN_WORDS[bend]}"
        there = [shown.looks[kind].name or kind for kind in drawing.kinds_at(place)]
        if place in drawing.walls:
            there.append("wall")
        words = f"{shown.display.place} {place_name(place)}: {listing(there) if there else 'empty'}"
        if place == drawing.start and drawing.facing is not None:
            words += f", facing {compass(drawing.facing)}"
        for ends in drawing.links:
            if spot in ends:
                [other] = set(ends) - {spot}
                words += f"; linked to {place_name(other)}"
        if isinstance(place, int) and (exits := drawing.tunnels[place - 1]):
            words += f"; leads to {listing(map(str, exits))}"
        return words

    # Choosing

    def take_tool(self, name: str) -> None:
        self.tool = next((tool for tool in self.tools if tool.name == name), self.tool)
        self.held = None

    def move_cursor(self, east: int, north: int) -> None:
        """Go to the nearest spot that lies more that way than to a side, if there is one."""
        costs = {}
        for spot in self.spots:
            x, y = spot[0] - self.cursor[0], spot[1] - self.cursor[1]
            ahead = x * east + y * north
            aside = abs(x * north - y * east)
            if ahead > 0 and ahead >= aside:
                costs[spot] = ahead + aside
        self.cursor = min(costs, key=costs.__getitem__, default=self.cursor)

    # Drawing

    def stroke(self, spots: Sequence[Spot], tool: str = "") -> None:
        """Use a tool, by default the one in hand, on one spot or along a drag. That is one step."""
        offered = set(self.spots)
        spots = [spot for spot in spots if spot in offered]
        if not spots:
            return  # They were chosen on a map that has since changed.
        self.cursor = spots[-1]
        tool = tool or self.tool.name
        if tool in (TUNNEL, ONE_WAY):
            drawing = self._dug(spots, both_ways=tool == TUNNEL)
        elif tool == ROOM:
            drawing = self._with_room(spots)
        elif tool == LINK:
            drawing = self._linked(spots)
        elif tool == BEND:
            drawing = edits.bend(self.drawing, spots)
        elif tool == WALL and spots[0] in self.drawing.walls:
            drawing = edits.open_up(self.drawing, spots)
        elif tool == WALL:
            drawing = edits.build_walls(self.drawing, spots)
        elif tool == ERASE:
            self.held = None
            drawing = self._erased(spots)
        else:
            drawing = self._with_kind(tool, spots)
        self._step(drawing)

    def _places(self, spots: Sequence[Spot]) -> list[int | Spot]:
        return [place for place in map(self.drawing.place_at, spots) if place]

    def _with_kind(self, kind: str, spots: Sequence[Spot]) -> Drawing:
        """A stroke that begins on one of the kind takes them away, and any other puts them."""
        drawing = self.drawing
        if not (places := self._places(spots)):
            raise Refused("there is no room there. Add one with Tunnel or Room")
        if kind == PLAYER and places == [drawing.start]:
            return edits.turn_player(drawing)
        if kind != PLAYER and kind in drawing.kinds_at(places[0]):
            return edits.take(drawing, [kind], places)
        return edits.put(drawing, kind, places)

    def _erased(self, spots: Sequence[Spot]) -> Drawing:
        drawing = self.drawing
        places = self._places(spots)
        emptied = edits.take(drawing, drawing.things, places)
        match places:
            case [int(room)] if emptied == drawing:
                return edits.remove_room(drawing, room)
        return edits.unlink(edits.open_up(emptied, spots), spots)

    def _linked(self, spots: Sequence[Spot]) -> Drawing:
        """Link a drag's two ends, or the held square and the one that is chosen."""
        start = spots[0] if len(spots) > 1 else self.held
        end = spots[-1]
        self.held = end if start is None else None
        if start is None or start == end:
            return self.drawing
        return edits.link(self.drawing, self.drawing.spot_of(start), end)

    def _with_room(self, spots: Sequence[Spot]) -> Drawing:
        drawing = self.drawing
        held = self.held
        end = spots[-1]
        if len(spots) > 1:
            held = self._room_at(drawing, spots[0])
        self.held = None
        if room := self._room_at(drawing, end):
            if len(spots) == 1 and room != held:
                self.held = room
            return drawing
        if isinstance(held, int):
            return edits.move_room(drawing, held, end)
        return edits.add_room(drawing, end)

    def _dug(self, spots: Sequence[Spot], *, both_ways: bool) -> Drawing:
        """Join a drag's two ends, or the held room and the spot. A free spot becomes a room."""
        drawing = self.drawing
        start = self.held
        if len(spots) > 1:
            drawing, start = self._room_made(drawing, spots[0])
        is_new = spots[-1] not in drawing.spots
        drawing, end = self._room_made(drawing, spots[-1])
        # From a new room one digs on, so that a passage takes a touch for each room.
        self.held = end if len(spots) == 1 and (is_new or start is None) else None
        if not isinstance(start, int) or start == end:
            return drawing
        wanted = (True, both_ways)
        if edits.ways_between(drawing, start, end) == wanted:
            wanted = (False, False)
        return edits.set_ways(drawing, start, end, wanted)

    @staticmethod
    def _room_at(drawing: Drawing, spot: Spot) -> int | None:
        place = drawing.place_at(spot)
        return place if isinstance(place, int) else None

    def _room_made(self, drawing: Drawing, spot: Spot) -> tuple[Drawing, int]:
        if room := self._room_at(drawing, spot):
            return drawing, room
        return edits.add_room(drawing, spot), len(drawing.spots) + 1

    def resize(self, width: int, height: int) -> None:
        self._step(edits.resize(self.drawing, width, height))

    def entitle(self, text: str) -> None:
        """Give the drawing a title. Letter after letter makes only one step to undo."""
        version = Version(self.file.now.ruleset, edits.entitle(self.drawing, text))
        before = self.file.before
        is_typing = before is not None and _untitled(before) == _untitled(self.file.now)
        self.file.add(version, replacing=is_typing)

    def use_rules(self, base: BaseGame) -> None:
        """Play the drawing by another game of the same shape. Kinds that it lacks are left out."""
        self.file.add(Version(base.ruleset, starts.fitted(self.drawing, base)))
        self._base = base
        self._settle()

    def _step(self, drawing: Drawing) -> None:
        self.file.add(Version(self.file.now.ruleset, drawing))
        if self.cursor not in self.spots:
            self._settle()

    # Going back

    def undo(self) -> None:
        self.file.undo()
        self._settle()

    def redo(self) -> None:
        self.file.redo()
        self._settle()

    def reread(self) -> None:
        """Take up what another editor has made of the drawing."""
        self.file.reread()
        self._settle()

    def _settle(self) -> None:
        """Keep the tool and the cursor to what there now is."""
        tools = self.tools
        self.tool = next((tool for tool in tools if tool.name == self.tool.name), tools[0])
        self.cursor = min(self.spots, key=lambda spot: math.dist(spot, self.cursor))
        self.held = None

    # Judging

    @property
    def appraisal(self) -> Appraisal | None:
        """What `judge` found, unless the world has changed since."""
        if self._judged and self._judged[0] == _untitled(self.file.now):
            return self._judged[1]
        return None

    def judge(self) -> Appraisal:
        appraisal = self.appraisal or appraise(self.base, self.drawing)
        self._judged = (_untitled(self.file.now), appraisal)
        return appraisal


def _untitled(version: Version) -> Version:
    return Version(version.ruleset, edits.entitle(version.drawing, ""))


def _lines_round(coordinates: Sequence[int]) -> range:
    """Return the lines of free spots that reach past the rooms on both sides."""
    first = min(math.ceil(min(coordinates) / _SPACING) - 1, -_FEWEST_SPOTS_OUT)
    last = max(math.floor(max(coordinates) / _SPACING) + 1, _FEWEST_SPOTS_OUT)
    return range(first * _SPACING, last * _SPACING + 1, _SPACING)
