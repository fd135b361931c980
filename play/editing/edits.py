"""The changes that can be made to a drawing. Each returns a new one, or raises `Refused`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import msgspec

from wumpus.core import PLAYER, Refused
from wumpus.play.editing.drawing import LONGEST_TITLE, Bend, Drawing, Spot

_QUARTER_TURN = 90
_NEXT_BEND: dict[Bend | None, Bend | None] = {None: "L", "L": "J", "J": None}


def changed(drawing: Drawing, **fields: Any) -> Drawing:
    """Return a drawing with other fields, if it is then still a world."""
    try:
        return Drawing(**msgspec.structs.asdict(drawing) | fields)
    except ValueError as error:
        raise Refused(str(error)) from None


def _tidy(things: Mapping[str, Iterable[Any]]) -> dict[str, tuple[Any, ...]]:
    """Put things in one order, so that equal worlds are equal drawings."""
    ordered = {kind: tuple(sorted(things[kind])) for kind in sorted(things)}
    return {kind: places for kind, places in ordered.items() if places}


def with_things(drawing: Drawing, things: Mapping[str, Iterable[Any]], **fields: Any) -> Drawing:
    """Return a drawing that has these things, and no others."""
    return changed(drawing, things=_tidy(things), **fields)


def entitle(drawing: Drawing, text: str) -> Drawing:
    """Give a drawing a title: as much of some text as fits on one line."""
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return changed(drawing, title=line[:LONGEST_TITLE])


# Things


def put(drawing: Drawing, kind: str, places: Collection[int | Spot]) -> Drawing:
    """Put a kind in some places, through any wall or bend. The player goes to the last of them."""
    if kind == PLAYER:
        places = everywhere = list(places)[-1:]
    else:
        there = drawing.things.get(kind, ())
        everywhere = [*there, *(place for place in set(places) if place not in there)]
    return with_things(open_up(drawing, places), {**drawing.things, kind: everywhere})


def take(drawing: Drawing, kinds: Collection[str], places: Collection[int | Spot]) -> Drawing:
    """Take some kinds out of some places. The player stays."""
    things = {
        kind: [at for at in own if kind == PLAYER or kind not in kinds or at not in places]
        for kind, own in drawing.things.items()
    }
    return with_things(drawing, things)


def turn_player(drawing: Drawing) -> Drawing:
    if drawing.facing is None:
        return drawing
    return changed(drawing, facing=(drawing.facing + _QUARTER_TURN) % 360)


# Grids and boards


def build_walls(drawing: Drawing, squares: Collection[Spot]) -> Drawing:
    """Make squares solid, but for the player's."""
    solid = {square for square in squares if square != drawing.start}
    if not solid:
        raise Refused("the player starts there. Move the start first")
    emptied = unlink(take(drawing, drawing.things, solid), solid)
    return changed(emptied, walls=tuple(sorted(solid.union(drawing.walls))))


def open_up(drawing: Drawing, squares: Collection[int | Spot]) -> Drawing:
    """Make floor of walls, and caverns of bends."""
    walls = tuple(wall for wall in drawing.walls if wall not in squares)
    bends = drawing.bends and tuple(bend for bend in drawing.bends if bend[0] not in squares)
    return changed(drawing, walls=walls, bends=bends)


def link(drawing: Drawing, start: Spot, end: Spot) -> Drawing:
    """Link two squares in place of any links that they had, or part two that are linked."""
    ends = (min(start, end), max(start, end))
    apart = unlink(open_up(drawing, ends), ends)
    if ends in drawing.links:
        return apart
    return changed(apart, links=tuple(sorted([*apart.links, ends])))


def unlink(drawing: Drawing, squares: Collection[Spot]) -> Drawing:
    links = (ends for ends in drawing.links if not any(end in squares for end in ends))
    return changed(drawing, links=tuple(links))


def bend(drawing: Drawing, squares: Sequence[Spot]) -> Drawing:
    """Take the first square from cavern to one bend, to the other and back. The rest follow it."""
    squares = [square for square in squares if square != drawing.start]
    if not squares:
        raise Refused("the player starts there. Move the start first")
    bends = dict(drawing.bends or ())
    if (wanted := _NEXT_BEND[bends.get(squares[0])]) is None:
        return open_up(drawing, squares)
    bends |= dict.fromkeys(squares, wanted)
    return changed(take(drawing, drawing.things, squares), bends=tuple(sorted(bends.items())))


def resize(drawing: Drawing, width: int, height: int) -> Drawing:
    """Grow or cut a grid on its north and east. A player who is cut off comes inside."""
    bare = {"walls": (), "links": (), "bends": drawing.bends and ()}
    empty = changed(drawing, size=(width, height), things={PLAYER: ((1, 1),)}, **bare)
    inside = set(empty.squares)
    things = {kind: [at for at in own if at in inside] for kind, own in drawing.things.items()}
    x, y = drawing.spot_of(drawing.start)
    start = (min(x, width), min(y, height))
    kept = open_up(drawing, {start, *set(drawing.squares) - inside})
    links = tuple(ends for ends in drawing.links if inside.issuperset(ends))
    shape = {"walls": kept.walls, "links": links, "bends": kept.bends}
    return with_things(empty, things | {PLAYER: [start]}, **shape)


# Caves


def add_room(drawing: Drawing, spot: Spot) -> Drawing:
    """Add a room with no tunnels. It has the next number."""
    return changed(drawing, spots=(*drawing.spots, spot), tunnels=(*drawing.tunnels, ()))


def move_room(drawing: Drawing, room: int, spot: Spot) -> Drawing:
    spots = list(drawing.spots)
    spots[room - 1] = spot
    return changed(drawing, spots=tuple(spots))


def remove_room(drawing: Drawing, room: int) -> Drawing:
    """Remove a room and its tunnels. The last room takes its number, so that no others change."""
    if room == drawing.start:
        raise Refused("the player starts there. Move the start first")
    last = len(drawing.spots)

    def renumbered(rooms: Iterable[int | Spot]) -> list[int | Spot]:
        return [room if other == last else other for other in rooms if other != room]

    order = [last if other == room else other for other in range(1, last)]
    return with_things(
        drawing,
        {kind: renumbered(own) for kind, own in drawing.things.items()},
        spots=tuple(drawing.spots[old - 1] for old in order),
        tunnels=tuple(tuple(sorted(renumbered(drawing.tunnels[old - 1]))) for old in order),
    )


def ways_between(drawing: Drawing, start: int, end: int) -> tuple[bool, bool]:
    """Say whether a tunnel leads there, and whether one leads back."""
    return end in drawing.tunnels[start - 1], start in drawing.tunnels[end - 1]


def set_ways(drawing: Drawing, start: int, end: int, ways: tuple[bool, bool]) -> Drawing:
    """Make `ways_between` two rooms what is given."""
    tunnels = list(drawing.tunnels)
    for (room, to), is_open in zip(((start, end), (end, start)), ways, strict=True):
        exits = [other for other in tunnels[room - 1] if other != to]
        if is_open:
            exits.append(to)
        tunnels[room - 1] = tuple(sorted(exits))
    return changed(drawing, tunnels=tuple(tunnels))
