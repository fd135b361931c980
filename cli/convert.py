"""``wumpus convert``: write a foreign world file as a pack that plays the same."""

from pathlib import Path
from typing import Any

import click

from wumpus.cli.common import force_option, verbose_option, warn
from wumpus.core import (
    ENGINE,
    Game,
    OutputGuard,
    describe_pack,
    load_pack,
    printable,
    read_world,
)
from wumpus.play.words.pack_text import pack_text


@click.command("convert")
@click.argument("file", type=Path)
@click.option(
    "-o", "--output", type=Path, metavar="FILE.toml", help="Write here, not to standard output."
)
@click.option("--pack", "game", metavar="PACK", help="The game to extend, if not the file's usual.")
@force_option
@verbose_option
def command(file: Path, output: Path | None, game: str | None, force: bool) -> None:
    """Turn a JSON level, a tile map or a course world into a pack that plays the same."""
    world = read_world(file)
    game = game or world.pack
    guard = OutputGuard([file], force=force)
    guard.check(output, "convert")
    # Some faults, such as a cave too small for its things, show only in a deal.
    pack = load_pack(game, world=file)
    warn(*pack.warnings, *Game(pack, seed=1).warnings)

    heading = {
        "description": f"Converted from {file.name}.",
        **_base_pack_keys(game),
        "levels": False,
    }
    text = pack_text(heading | world.overlay)
    if output is None:
        click.echo(text, nl=False)
    else:
        guard.write(output, "convert", text)
        click.echo(printable(f"Wrote {output}, a pack that extends {game}."))


def _base_pack_keys(game: str) -> dict[str, Any]:
    distribution = describe_pack(game).distribution
    if not distribution:
        raise click.UsageError(f"--pack takes an installed game, and {game} is not one.")
    return {"extends": game} | ({} if distribution == ENGINE else {"requires": [distribution]})
