"""Draw the known rooms and tunnels of a cave, and list what was learnt in each."""

import itertools
import math
from typing import TypeAlias

from wumpus.core import Place, Point, place_name
from wumpus.play.maps.badges import percentage
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.links import both_ways, hops_from
from wumpus.play.maps.text.canvas import TextCanvas
from wumpus.play.maps.text.cave_layout import ROW_STEP, LastSeats, Spot, by_links, by_plan
from wumpus.play.maps.text.glyphs import Glyphs
from wumpus.play.words.spans import (
    BOLD,
    DIM,
    GOOD,
    NOTICE,
    Line,
    Span,
    columns,
    joined,
    one_line,
    width_of,
    wrapped,
)

_MOST_DRAWN = 40
_MOST_TUNNELS = 80
_MOST_LISTED = 60
_Tunnel: TypeAlias = tuple[Place, Place]
_MOST_MARKS = 7
_GAP = 5
_LEAST_GAP = 1
"""The columns between two of the widest labels. A plan is squeezed before it is cut."""
_PLAN_STEP = 14
"""The columns from room to room on a public plan, which so keeps its size as marks are added."""
_BESIDE = 1.05
"""How far apart neighbours on a plan may be, in lengths of its least gap."""


def draw_cave(
    chart: Chart,
    width: int,
    *,
    symbols: bool = True,
    listed: bool = True,
    last: LastSeats | None = None,
) -> list[Line]:
    """Return the drawing, its legend and the list. Of a large cave, the part round the player."""
    glyphs = Glyphs(chart, symbols=symbols)
    rooms = (*chart.knowledge.places, *chart.world.places)
    links = both_ways({room: chart.place(room).exits for room in rooms})
    nearest = list(hops_from(links, chart.frame.at) | dict.fromkeys(links, 0))
    drawn = set(nearest[:_MOST_DRAWN])
    near = {room: [to for to in links[room] if to in drawn] for room in links if room in drawn}
    picture, whole = _picture(glyphs, near, width, {} if last is None else last)
    lines = [*picture, [], *glyphs.legend_rows(width)]
    if not whole or len(drawn) < len(links):
        lines.append([Span("  Not all of it fits in the drawing.", DIM)])
    return [*lines, [], *_register(glyphs, nearest, width)] if listed else lines


def _label(glyphs: Glyphs, room: Place) -> Line:
    chart = glyphs.chart
    name = place_name(room).strip("[]")
    if chart.place(room).visited:
        glyphs.explain(Span("[ ]"), "visited")
        number = Span(f"[{name}]", BOLD if room == chart.frame.at else "")
    else:
        glyphs.explain(Span("( )", DIM), "not visited")
        number = Span(f"({name})", DIM)
    return [number, *glyphs.marks(room)[:_MOST_MARKS]]


def _picture(
    glyphs: Glyphs, links: dict[Place, list[Place]], width: int, last: LastSeats
) -> tuple[list[Line], bool]:
    """Return the drawing, and whether it holds every room and tunnel that it was given."""
    chart = glyphs.chart
    labels = {room: _label(glyphs, room) for room in links}
    widest = max(6, *map(width_of, labels.values()))
    points = {room: point for room in links if (point := chart.world.position(room))}
    here = chart.frame.at
    step = max(widest + _LEAST_GAP, _PLAN_STEP) if here in points else widest + _GAP
    planned = by_plan(points, here, step, width - 2) if here in points else {}
    while planned and len(planned) < len(points) and step > widest + _LEAST_GAP:
        step -= 1
        planned = by_plan(points, here, step, width - 2)
    spots = planned or by_links(links, step, width - 2, last)
    right, bottom = map(max, zip(*spots.values(), strict=True))
    canvas = TextCanvas(min(right + step, 4 * width), bottom + 5)
    middles = {room: (x + step // 2, y + 2) for room, (x, y) in spots.items()}
    covers = {room: canvas.label(middles[room], labels[room]) for room in spots}
    if planned and _is_open_floor(chart, points):
        noun = glyphs.shown.display.place
        caption = [Span(f"  Each visited {noun} leads to all those around it.", DIM)]
        return [*canvas.lines(), [], caption], len(spots) == len(links)
    tunnels = [(a, b) for a in spots for b in chart.place(a).exits if b in spots and a != b]
    tunnels.sort(key=lambda ends: (ends[0] != here, math.dist(*map(spots.__getitem__, ends))))
    if planned:
        tunnels = _slant(canvas, tunnels, middles, step)
    joins: dict[frozenset[Place], bool] = {}
    left_out = []
    for start, end in tunnels:
        if (pair := frozenset((start, end))) not in joins:
            back = chart.place(end)
            one_way = back.seen and start not in back.exits
            joins[pair] = len(joins) < _MOST_TUNNELS and canvas.join(
                covers[start], covers[end], arrow=one_way
            )
            if not joins[pair]:
                left_out.append(f"{place_name(start)}{'▸' if one_way else '─'}{place_name(end)}")
            elif one_way:
                glyphs.explain(Span("─▸"), "one way")
    lines = list(canvas.lines())
    if any(span.text == "┼" for line in lines for span in line):
        glyphs.explain(Span("┼", DIM), "no junction")
    if left_out and len(joins) <= _MOST_TUNNELS:
        lines += [[], *wrapped([Span(f"  Also joined: {', '.join(left_out)}", DIM)], width, 4)]
    return lines, len(joins) <= _MOST_TUNNELS and len(spots) == len(links)


def _slant(
    canvas: TextCanvas, tunnels: list[_Tunnel], middles: dict[Place, Spot], step: int
) -> list[_Tunnel]:
    """Draw the two-way tunnels between staggered rows, and return the others."""
    left = dict.fromkeys(tunnels)
    for start, end in tunnels:
        (x, y), (to_x, to_y) = middles[start], middles[end]
        is_staggered = 0 < to_y - y <= ROW_STEP and 0 < abs(to_x - x) < step
        if is_staggered and (end, start) in left and canvas.slant(middles[start], middles[end]):
            left.pop((start, end), None)
            del left[end, start]
    return list(left)


def _is_open_floor(chart: Chart, points: dict[Place, Point]) -> bool:
    """Say whether places are tiles with no walls between, where lines would only be clutter."""
    seen = [ground for ground in map(chart.place, points) if ground.seen]
    if len(points) < 2 or not seen or not all(ground.outline for ground in seen):
        return False
    reach = _BESIDE * min(itertools.starmap(math.dist, itertools.combinations(points.values(), 2)))
    return all(
        {room for room, point in points.items() if 0 < math.dist(point, points[ground.at]) < reach}
        == points.keys() & ground.exits
        for ground in seen
    )


def _register(glyphs: Glyphs, nearest: list[Place], width: int) -> list[Line]:
    chart = glyphs.chart
    rooms = [room for room in nearest if chart.place(room).visited or _notes(glyphs, room)]
    heads = (glyphs.shown.display.place.capitalize(), "", "Leads to", "Notes")
    rows = [[[Span(head, DIM)] for head in heads]]
    for room in sorted(rooms[:_MOST_LISTED], key=lambda at: (at,) if isinstance(at, int) else at):
        ground = chart.place(room)
        exits = " ".join(map(place_name, ground.exits))
        number = Span(place_name(room), BOLD if room == chart.frame.at else "")
        rows.append([[number], [Span(ground.name, DIM)], [Span(exits)], _notes(glyphs, room)])
    lines = [row for line in columns(rows, "><<<") for row in wrapped(line, width, 8)]
    if len(rooms) > _MOST_LISTED:
        lines.append([Span(f"  and {len(rooms) - _MOST_LISTED} more, further off", DIM)])
    return lines


def _notes(glyphs: Glyphs, room: Place) -> Line:
    chart = glyphs.chart
    notes = [Span("you", BOLD)] if room == chart.frame.at else []
    known, note = chart.place(room), chart.note(room)
    for kind in glyphs.things(room):
        look = glyphs.shown.look(kind)
        how = " (you were told)" if kind in known.rumours else ""
        if kind in note.dangers:
            how = " (proved)"
        notes.append(_dated(look.name + how, f"{BOLD} {look.colour}", kind in note.old))
    readings = dict(known.readings)
    for id in known.percepts:
        value = f" ({glyphs.shown.reading_text(id, readings[id])})" if id in readings else ""
        notes.append(_dated(id + value, glyphs.shown.percept(id).colour, id in note.old))
    if note.safe and not known.visited:
        notes.append(Span("safe", GOOD))
    for kind, chance in note.odds.items():
        odds = percentage(chance, exact=note.exact)
        notes.append(Span(f"{glyphs.shown.look(kind).name} {odds}", NOTICE))
    if note.mark:
        notes.append(Span(f'"{one_line(note.mark)}"', NOTICE))
    return joined(([each] for each in notes), Span(", "))


def _dated(text: str, style: str, old: bool) -> Span:
    return Span(f"{text} (old)", DIM) if old else Span(text, style)
