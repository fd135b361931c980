"""Write a drawing in the formats of world file that can hold it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from wumpus.core import Game, WorldFile, WumpusError, installed, load_pack, write_whole
from wumpus.play.editing import starts
from wumpus.play.editing.drawing import Drawing
from wumpus.play.editing.ruleset import SEED, BaseGame, file_stem, rules_of

PACK = "pack"


class Download(NamedTuple):
    """A file in some ``format``, and the ``command`` that plays it."""

    format: str
    name: str
    text: str
    command: str


def downloads(base: BaseGame, drawing: Drawing) -> Iterator[Download]:
    """Yield the pack, and then the world files."""
    yield as_pack(base, drawing)
    yield from as_world_files(base, drawing)


def as_pack(base: BaseGame, drawing: Drawing) -> Download:
    name = f"{file_stem(drawing)}.toml"
    return Download(PACK, name, base.text_with(drawing), f"wumpus run {name}")


def as_world_files(base: BaseGame, drawing: Drawing) -> Iterator[Download]:
    """Yield each file that, when the game reads it back, gives this world under the same rules."""
    pack = base.pack_with(drawing)
    rules = rules_of(pack.levels[pack.first_level])
    settings = {k: v for k, v in base.ruleset.settings.items() if k != "level"}
    things = {kind: {"at": list(drawing.things.get(kind, ()))} for kind in base.level.kinds}
    topology = drawing.topology()
    overlay = {"level_title": drawing.title, "topology": topology, "things": things}
    for offer in installed().of("format"):
        try:
            writer = offer.load()()
            if getattr(writer, "writes", "") != topology["rule"]:
                continue
            text = writer.write(WorldFile(base.ruleset.pack, overlay))
            path = base.folder / f"world{writer.suffix}"
            write_whole(path, text)
            game = Game(load_pack(base.entry.name, world=path, settings=settings), SEED)
            read_back = starts.of_game(game, as_written=True)
        except (WumpusError, LookupError):
            continue  # The format cannot hold such a world, or the game cannot play the format.
        if _world_in(read_back) == _world_in(drawing) and rules_of(game.level) == rules:
            name = file_stem(drawing) + writer.suffix
            flags = "".join(f" --set {key}={value}" for key, value in settings.items())
            command = f"wumpus run {base.ruleset.pack} --world {name}{flags}"
            yield Download(offer.name, name, text, command)


def _world_in(drawing: Drawing) -> dict[str, Any]:
    fields = msgspec.structs.asdict(drawing)
    return {key: value for key, value in fields.items() if key not in ("title", "spots")}
