"""What a drawing may start from: nothing, a dealt game, or a file."""

import itertools
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from wumpus.core import (
    ENGINE,
    PLAYER,
    Fault,
    Game,
    Graph,
    Grid,
    InputError,
    Place,
    WumpusError,
    load_pack,
    read_text,
    read_world,
)
from wumpus.play.editing import edits
from wumpus.play.editing.drawing import MOST_ROOMS, TENTHS, Bend, Drawing, Spot
from wumpus.play.editing.ruleset import SEED, UNTITLED, BaseGame, Ruleset, form_of, shape_of
from wumpus.play.maps.space import Box
from wumpus.play.maps.whole import lay_out

_FIRST_SIZE = (4, 4)
# By the headings of the tunnel that leads north.
_BENDS: dict[tuple[int, ...], Bend] = {(0, 90): "L", (0, 270): "J"}


def blank(base: BaseGame) -> Drawing:
    """Return a world with nothing in it but the player."""
    if base.form == "board":
        return Drawing({PLAYER: ((1, 1),)}, size=shape_of(base.sample).period, bends=())
    if base.form == "grid":
        return Drawing({PLAYER: ((1, 1),)}, size=_FIRST_SIZE, facing=base.sample.frame.facing)
    return Drawing({PLAYER: (1,)}, spots=((0, 0),), tunnels=((),))


def fitted(drawing: Drawing, base: BaseGame) -> Drawing:
    """Return a drawing without what a game of the same shape does not have."""
    things = {kind: places for kind, places in drawing.things.items() if kind in base.level.kinds}
    facing = base.sample.frame.facing
    if facing is not None and drawing.facing is not None:
        facing = drawing.facing
    links = drawing.links if base.has_links else ()
    return edits.with_things(drawing, things, facing=facing, links=links)


def of_game(game: Game, *, as_written: bool = False) -> Drawing:
    """Return the world of a game that has just begun. Raises `WumpusError`.

    Rooms have the numbers that the player sees, or else those ``as_written`` before a shuffle.
    """
    if (form := form_of(game)) is None:
        raise WumpusError("this game has a kind of map of its own, which cannot be drawn.")
    shape = shape_of(game)
    names: Mapping[Any, Any]
    if isinstance(shape, Grid):
        fields = _grid(shape)
        names = {square: square for square in shape.places}
    elif form == "board":
        names = {at: (int(x), int(y)) for at, (x, y) in zip(shape.places, shape.plan, strict=True)}
        fields = _board(shape, names)
    else:
        rooms = shape.places if as_written else sorted(shape.places)
        names = {room: number for number, room in enumerate(rooms, 1)}
        fields = _cave(shape, names)
    things: dict[str, list[Any]] = {PLAYER: [names[game.frame.at]]}
    for place, known in game.reveal().places.items():
        for kind in known.things:
            things.setdefault(kind, []).append(names[place])
    try:
        empty = Drawing({PLAYER: tuple(things[PLAYER])}, facing=game.frame.facing, **fields)
    except ValueError as error:
        raise WumpusError(f"this world is too large for the editor: {error}.") from None
    return edits.with_things(empty, things)


def _grid(shape: Grid) -> dict[str, Any]:
    walls = sorted(square for square in shape.everywhere() if square not in shape)
    links = sorted(tuple(sorted(ends)) for ends in shape.links)
    return {"size": (shape.width, shape.height), "walls": tuple(walls), "links": tuple(links)}


def _board(shape: Graph, squares: Mapping[Place, Spot]) -> dict[str, Any]:
    bends = {}
    for place, ways in zip(shape.places, shape.ways, strict=True):
        if bend := _BENDS.get(tuple(heading for heading, _ in ways)):
            bends[squares[place]] = bend
    return {"size": shape.wrap, "bends": tuple(sorted(bends.items()))}


def _cave(shape: Graph, numbers: Mapping[Place, int]) -> dict[str, Any]:
    if len(numbers) > MOST_ROOMS:
        raise WumpusError(f"this cave has over {MOST_ROOMS} rooms, too many for the editor.")
    exits = {numbers[room]: sorted(numbers[to] for to in shape.exits(room)) for room in numbers}
    plan = dict(zip(shape.places, shape.plan, strict=False))
    points = [complex(*plan[room]) for room in numbers if plan]
    if not _is_roomy(points):
        spots = lay_out(dict(exits.items())).spots
        centre = Box.around(spots.values()).centre
        points = [spots[number] - centre for number in exits]
    return {"spots": tuple(map(_spot, points)), "tunnels": tuple(map(tuple, exits.values()))}


def _is_roomy(points: Iterable[complex]) -> bool:
    """Say whether a pack's own plan is at the map's scale, as a drawn one is."""
    gaps = [abs(one - other) for one, other in itertools.combinations(points, 2)]
    return bool(gaps) and 0.8 < min(gaps) < 8 and max(gaps) < 100


def _spot(point: complex) -> Spot:
    return round(point.real * TENTHS), round(point.imag * TENTHS)


def of_file(path: Path) -> tuple[Ruleset, Drawing]:
    """Read a world file, or a pack that extends a game. Raises `WumpusError`."""
    if path.suffix.lower() == ".toml":
        pack = load_pack(path)
        ruleset = _ruleset_of(path)
        title = pack.levels[pack.first_level].presentation.title.removeprefix(UNTITLED)
    else:
        ruleset = Ruleset(read_world(path).pack)
        pack = load_pack(ruleset.pack, world=path)
        title = pack.levels[pack.first_level].presentation.level_title or path.stem
    return ruleset, edits.entitle(of_game(Game(pack, SEED), as_written=True), title)


def _ruleset_of(path: Path) -> Ruleset:
    """Return the game that a pack extends, with the level and the defaults that it picks."""
    table = tomllib.loads(read_text(path))
    if "extends" not in table:
        cause = "this pack has rules of its own, and the editor takes only a world"
        raise InputError(Fault(f"{cause}. Add the pack to the site with `wumpus web`.", str(path)))
    settings = {
        name: as_text(setting["default"])
        for name, setting in table.get("settings", {}).items()
        if setting and setting.keys() == {"default"}
    }
    levels = table.get("levels") or {}
    if len(levels) > 1 and len(kept := [key for key in levels if levels[key]]) == 1:
        settings["level"] = kept[0]
    return Ruleset(table["extends"].removeprefix(f"{ENGINE}:"), settings)


def as_text(value: object) -> str:
    """Write a setting's value as it is typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)
