"""``wumpus records``: what the player has played and won."""

import json
from pathlib import Path

import click

from wumpus.cli.common import force_option, verbose_option
from wumpus.core import OutputGuard, printable, user_folder
from wumpus.play.presenter.medal_boards import board_of_record
from wumpus.play.runs import GameHost, backup
from wumpus.play.runs.records import described


@click.command("records")
@click.option("--json", "as_json", is_flag=True, help="Print one object, with a key for each pack.")
@click.option(
    "--export",
    "export_to",
    type=Path,
    metavar="FILE.zip",
    help="Write your logs, records and settings to a file, for the page or another machine.",
)
@click.option(
    "--import",
    "import_from",
    type=Path,
    metavar="FILE.zip",
    help="Add those of such a file to yours. Nothing is replaced.",
)
@force_option
@verbose_option
def command(as_json: bool, export_to: Path | None, import_from: Path | None, force: bool) -> None:
    """Show your records: medals, wins, best scores, levels and streaks.

    Games that you finish at the terminal or in the window count, unless an agent, --debug
    or a pack's own aid was used.
    """
    if as_json and (export_to or import_from):
        raise click.UsageError("--json prints your records, and goes with no --export or --import.")
    if export_to or import_from:
        _export_or_import(export_to, import_from, force=force)
        return
    host = GameHost()
    records = host.records()
    if as_json:
        click.echo(json.dumps(records))
        return
    if not records:
        click.echo("No records yet. Finish a game: `wumpus run descent` is a good one to start.")
    for index, (pack, record) in enumerate(records.items()):
        if index:
            click.echo()
        click.echo(printable(pack))
        for name, value in described(record):
            click.echo(f"  {name:<17}{value}")
        if board := board_of_record(host, pack, record):
            click.echo()
            for line in board.lines():
                click.echo(printable(f"  {line}"))


def _export_or_import(export_to: Path | None, import_from: Path | None, *, force: bool) -> None:
    guard = OutputGuard([import_from], force=force)
    guard.check(export_to, "records --export")
    if import_from:
        imported = backup.import_all(import_from)
        click.echo(imported)
        if imported.counts["agents"]:
            click.echo(printable(f"The lab's agents are in {user_folder('agents')}"))
    if export_to:
        guard.write(export_to, "records --export", backup.export_all())
        click.echo(printable(f"Wrote {export_to}"))
