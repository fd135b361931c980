"""``wumpus map``: write a picture of a cave or a grid."""

from pathlib import Path

import click

from wumpus.cli.common import (
    check_seed,
    force_option,
    mod_option,
    parse_settings,
    set_option,
    verbose_option,
    warn,
)
from wumpus.cli.flags import CommandWithSettings
from wumpus.core import (
    PLAYER,
    Game,
    Graph,
    Knowledge,
    Laid,
    OutputGuard,
    Pack,
    Place,
    Record,
    installed,
    load_pack,
    printable,
    read_world,
)
from wumpus.play.maps.svg import picture


@click.command("map", cls=CommandWithSettings)
@click.argument("name", metavar="PACK|FILE")
@click.option(
    "-o", "--output", type=Path, required=True, metavar="FILE.svg", help="The picture to write."
)
@mod_option
@set_option
@click.option("--seed", type=int, metavar="N", help="Show this seed's first game, with all in it.")
@force_option
@verbose_option
def command(
    name: str,
    output: Path,
    mods: tuple[str, ...],
    pairs: tuple[str, ...],
    seed: int | None,
    force: bool,
) -> None:
    """Draw a pack's cave or grid, or a world file, as SVG.

    Things that have fixed places are drawn too. Each of a pack's settings is a flag:
    --level 3 means --set level=3.
    """
    check_seed(seed)
    if output.suffix.lower() not in ("", ".svg"):
        raise click.UsageError(f"the picture is SVG. Name it {printable(output.stem)}.svg.")
    guard = OutputGuard([name, *mods], force=force)
    guard.check(output, "map")
    world = name if _is_world_file(name) else None
    pack = load_pack(read_world(name).pack if world else name, mods, world, parse_settings(pairs))
    warn(*pack.warnings)
    guard.write(output, "map", draw(pack, seed))
    click.echo(f"Wrote {printable(output)}.")


def _is_world_file(name: str) -> bool:
    path = Path(name)
    if path.suffix == ".toml" or any(offer.name == name for offer in installed().of("pack")):
        return False
    try:
        return not path.is_dir() and (path.exists() or bool(path.suffix))
    except (OSError, ValueError):
        return True


def draw(pack: Pack, seed: int | None = None) -> str:
    """Return the SVG of a pack's first level: as it is written, or as a seed deals it."""
    game = Game(pack, 1 if seed is None else seed)
    kinds = game.level.kinds
    shown = {kind for kind in kinds if seed is not None or "fixed" in kinds[kind].traits}
    world = game.reveal()
    world.places[game.frame.at].things += (PLAYER,)
    for known in world.places.values():
        # Rooms look best lit. A grid's floor stays dark, to stand apart from its walls.
        known.visited = game.frame.size is None
        if known.things:
            known.things = tuple(kind for kind in known.things if kind in shown)
    if game.frame.size is None:
        _renumber(world, _own_numbers(game) if seed is None or pack.choice.world else {})
    return picture(game.level.presentation, world, _title(game, seed))


def _title(game: Game, seed: int | None) -> str:
    shown = game.level.presentation
    given = game.pack.choice.settings | ({} if seed is None else {"seed": seed})
    notes = [f"{name}: {value}" for name, value in given.items() if name != "level"]
    return " · ".join([shown.level_title or shown.title, *notes])


def _own_numbers(game: Game) -> dict[Place, Place]:
    """Return the number that each room was written with, if the game has shuffled them."""
    start: list[Record] = []
    game.watch(start.append)
    shape = [fact.geometry for fact in start[0].facts if isinstance(fact, Laid)][-1]
    shuffled = shape.places if isinstance(shape, Graph) and shape.renumbered else ()
    return {room: number for number, room in enumerate(shuffled, 1)}


def _renumber(world: Knowledge, numbers: dict[Place, Place]) -> None:
    for known in world.places.values():
        known.at = numbers.get(known.at, known.at)
        known.exits = tuple(sorted(numbers.get(to, to) for to in known.exits))
    world.places = {known.at: known for known in sorted(world.places.values(), key=lambda k: k.at)}
