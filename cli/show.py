"""``wumpus show``: a pack as the engine sees it, with all its overlays applied."""

import click
import tomli_w

from wumpus.cli.common import (
    mod_option,
    parse_settings,
    set_option,
    verbose_option,
    warn,
)
from wumpus.cli.flags import CommandWithSettings
from wumpus.core import load_pack, printable


@click.command("show", cls=CommandWithSettings)
@click.argument("name", metavar="PACK")
@mod_option
@click.option("--world", metavar="FILE", help="Lay a world file over it.")
@set_option
@verbose_option
def command(name: str, mods: tuple[str, ...], world: str | None, pairs: tuple[str, ...]) -> None:
    """Print one level of PACK as TOML, merged with all that it inherits. --level N chooses it."""
    pack = load_pack(name, mods, world, parse_settings(pairs))
    warn(*pack.warnings)
    click.echo(printable(tomli_w.dumps(pack.levels[pack.first_level].table)), nl=False)
