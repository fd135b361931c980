"""``wumpus records``: what the player has played and won."""

import json

import click

from wumpus.cli.common import verbose_option
from wumpus.core import printable
from wumpus.play.runs import GameHost
from wumpus.play.runs.records import described


@click.command("records")
@click.option("--json", "as_json", is_flag=True, help="Print one object, with a key for each pack.")
@verbose_option
def command(as_json: bool) -> None:
    """Show your records: wins, best scores, levels and streaks.

    Games that you finish at the terminal or in the window count, unless an agent, --debug
    or an aid was used.
    """
    records = GameHost().records()
    if as_json:
        click.echo(json.dumps(records))
        return
    if not records:
        click.echo("No records yet. Finish a game: `wumpus run descent` is a good one to start.")
    for index, (pack, record) in enumerate(records.items()):
        click.echo(("\n" if index else "") + printable(pack))
        for name, value in described(record):
            click.echo(f"  {name:<17}{value}")
