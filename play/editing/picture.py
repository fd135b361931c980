"""Draw the editor's map as SVG, by the painters that play uses, with the verdict laid over it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from wumpus.core import PLAYER, Frame, Knowledge, Place, Presentation, Sighting
from wumpus.play.editing.drawing import TENTHS, Drawing, Spot
from wumpus.play.editing.editor import BEND, ERASE, LINK, ONE_WAY, ROOM, TUNNEL, WALL, Editor, Tool
from wumpus.play.editing.judging import Appraisal
from wumpus.play.editing.ruleset import shape_of
from wumpus.play.maps import badges, tokens
from wumpus.play.maps.boards import BoardPlan
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.figures import POINTER
from wumpus.play.maps.layouts import Layouts
from wumpus.play.maps.notes import Note
from wumpus.play.maps.palette import DANGER, DIM, INK, MIST, PAPER
from wumpus.play.maps.space import Box, unit
from wumpus.play.maps.still import Still
from wumpus.play.maps.svg import ruled
from wumpus.play.maps.svg_canvas import SvgCanvas
from wumpus.play.maps.tunnels import CavePlan

_REACH = 0.56
_DOT = 0.06


class _DrawnLayout(Layouts):
    """Leaves each room where it was drawn."""

    def __init__(self, drawing: Drawing) -> None:
        super().__init__()
        self._drawing = drawing

    def of(self, chart: Chart, frames: Sequence[Frame] = ()) -> CavePlan:
        if self._drawing.form == "board":
            return BoardPlan(chart.world)
        spots = enumerate(self._drawing.spots, 1)
        return CavePlan(chart.world, {room: _point(self._drawing, spot) for room, spot in spots})


def map_of(editor: Editor, pictures: Mapping[str, str] = {}) -> str:
    """Return the map. Over each of the editor's spots lies a shape, as `SvgMap` has for places.

    The cursor's has the class ``here``. Others are ``held``, ``faulty``, or the ``guess``.
    """
    drawing = editor.drawing
    appraisal = editor.appraisal
    guess = appraisal.guess if appraisal else ()
    faulty = {at for problem in appraisal.problems for at in problem.places} if appraisal else set()
    knowledge = _knowledge(_whole_world(editor), appraisal)
    names = drawing.names_in_play()
    notes = dict.fromkeys(guess, Note(lit=True))
    chart = Chart(editor.base.level.presentation, knowledge, notes=notes)
    still = Still(chart, _DrawnLayout(drawing))
    canvas = SvgCanvas(pictures)
    points = {spot: _point(drawing, spot) for spot in editor.spots}
    view = still.box if drawing.size else Box.around(points.values()).grown(_REACH + 0.1)
    for spot, point in points.items():
        if drawing.place_at(spot) is None:
            canvas.disc(point, _DOT, MIST)
    still.paint(canvas, view)
    for place in faulty:
        badges.tag(canvas, "!", points[drawing.spot_of(place)] - 0.3 + 0.3j, 0.24, INK, DANGER)
    for spot, point in points.items():
        at = drawing.place_at(spot)
        marks = {
            "here": spot == editor.cursor,
            "held": at is not None and at == editor.held,
            "faulty": at in faulty,
            "guess": at is not None and names.get(at) in guess,
        }
        classes = " ".join(["place", *(name for name, holds in marks.items() if holds)])
        canvas.target(spot, point, 0 if drawing.size else _REACH, editor.describe(spot), classes)
    return canvas.document(ruled(canvas, still, view), "The world that you are drawing")


def icon_of(tool: Tool, shown: Presentation, pictures: Mapping[str, str] = {}) -> str:
    """Return a small picture of what a tool draws."""
    canvas = SvgCanvas(pictures)
    reach = 0.5
    if tool.name in (TUNNEL, ONE_WAY):
        canvas.line((-0.3 - 0.3j, 0.3 + 0.3j), 0.08, DIM)
        canvas.disc(-0.3 - 0.3j, 0.15, DIM)
        if tool.name == TUNNEL:
            canvas.disc(0.3 + 0.3j, 0.15, DIM)
        else:
            canvas.figure(POINTER, 0.2 + 0.2j, 0.55, PAPER, unit(1 + 1j))
    elif tool.name == ROOM:
        canvas.disc(0j, 0.38, DIM, 0.08)
    elif tool.name == LINK:
        for side in (-0.17, 0.17):
            canvas.line((side - 0.38j, side + 0.38j), 0.07, DIM)
        for rung in (-0.22j, 0j, 0.22j):
            canvas.line((rung - 0.17, rung + 0.17), 0.06, DIM)
    elif tool.name == BEND:
        for side in (1, -1):
            bend = (0.42j, 0.06 + 0.2j, 0.2 + 0.06j, 0.42)
            canvas.line([side * point for point in bend], 0.12, DIM)
    elif tool.name == WALL:
        for centre, width in ((-0.21 + 0.18j, 0.37), (0.21 + 0.18j, 0.37), (-0.18j, 0.79)):
            canvas.box(centre, complex(width, 0.31), DIM, 0.04)
    elif tool.name == ERASE:
        for end in (0.27 + 0.27j, 0.27 - 0.27j):
            canvas.line((-end, end), 0.11, DANGER)
    elif tool.name == PLAYER:
        alone = Knowledge([_frame((1, 1), [Sighting((1, 1))], size=(1, 1))])
        tokens.player(canvas, Chart(shown, alone), 0j, None)
        reach = 0.3
    else:
        canvas.thing(shown.looks[tool.name], 0j, 1)
    return canvas.document(Box(0j, 0j).grown(reach), tool.label)


def _point(drawing: Drawing, spot: Spot) -> complex:
    return complex(*spot) if drawing.size else complex(*spot) / TENTHS


def _whole_world(editor: Editor) -> Frame:
    """Return a frame in which all of the drawing is seen."""
    drawing = editor.drawing
    names = drawing.names_in_play()
    things: dict[object, tuple[str, ...]] = {}
    for kind, places in drawing.things.items():
        for place in map(names.__getitem__, places):
            if kind != PLAYER:
                things[place] = (*things.get(place, ()), kind)
    extra = {"wrap": drawing.size} if shape_of(editor.base.sample).period else None
    if drawing.form == "board":
        board = editor.base.board_of(drawing)
        sightings = (board.sighting(at, things.get(at, ())) for at in board.everywhere())
        return _frame(names[drawing.start], sightings, extra=extra)
    walls = set(drawing.walls)
    linked = {end: (other,) for ends in drawing.links for end, other in (ends, ends[::-1])}
    seen = [
        Sighting(at, things.get(at, ()), linked.get(at, ()), solid=at in walls)
        for at in drawing.squares
    ]
    for room, exits in enumerate(drawing.tunnels, 1):
        seen.append(Sighting(room, things.get(room, ()), tuple(sorted(set(exits)))))
    return _frame(drawing.start, seen, facing=drawing.facing, size=drawing.size, extra=extra)


def _frame(at: Place, seen: Iterable[Sighting], **fields: Any) -> Frame:
    return Frame(
        turn=0, status="playing", cause=None, at=at, percepts=(), stats={}, events=(), verbs=(),
        seen=tuple(seen), **fields,
    )  # fmt: skip


def _knowledge(frame: Frame, appraisal: Appraisal | None) -> Knowledge:
    """Return what a frame shows. Where safe commands lead, it is visited, and has its percepts."""
    knowledge = Knowledge([frame])
    walk = appraisal.play.frames if appraisal and appraisal.play else ()
    # Backwards, so that each place keeps what was first sensed there.
    for step in reversed(walk):
        told = {event.id for event in step.events}
        percepts = tuple(percept for percept in step.percepts if percept not in told)
        knowledge.learn(msgspec.structs.replace(frame, at=step.at, seen=(), percepts=percepts))
    return knowledge
