"""``wumpus daily``: play the puzzle of a date."""

import datetime as dt
from typing import Any

import click

from wumpus.cli import continuing
from wumpus.cli.common import verbose_option
from wumpus.cli.playing import chosen_frontend, hosting, playing_options
from wumpus.play.runs.daily import today


@click.command("daily")
@click.option(
    "--date",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The puzzle of this date. By default, today's in UTC.",
)
@playing_options
@verbose_option
def command(date: dt.datetime | None, **given: Any) -> None:
    """Play today's puzzle, which is the same for everyone.

    It can be won without a guess. The week runs from easy on Monday to hard on Sunday.
    Only your first try at today's counts toward your streak.
    """
    day = date.date() if date else today()
    with hosting(given) as host:
        frontend = chosen_frontend(host, given["frontend"])
        log = host.unfinished_daily(day) if continuing.may_ask(given) else None
        if log and day == today():
            click.echo("Only your first try counts toward your streak. Starting over gives it up.")
        if log and continuing.wants_to_continue(log):
            frontend.play(host.resume(log))
        else:
            frontend.play(host.daily(day, start_over=log is not None))
