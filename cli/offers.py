"""Before a new game at a terminal: offer an unfinished one, or a place to begin."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from wumpus.core import Log, printable
from wumpus.play.runs import recent
from wumpus.play.runs.host import FIRST_PACK

_FLAGS_THAT_CHOOSE = (
    "mods",
    "world",
    "pairs",
    "game",
    "agent",
    "frontend",
    "log",
    "no_log",
    "debug",
    "watch",
)
_HELP = """\
y, or Enter  Take up that game where you left it.
n            Start a new game. The old one's log is kept, for `wumpus run --resume LOG`.
exit         Leave."""


def may_ask(given: Mapping[str, Any]) -> bool:
    """Say whether there is a person to ask, whose flags have not said what they want."""
    at_terminal = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    return bool(at_terminal) and not any(given.get(key) for key in _FLAGS_THAT_CHOOSE)


def welcome() -> None:
    """Tell someone who has never played where to begin."""
    if not recent.logs():
        click.echo(f"New here? `wumpus run {FIRST_PACK}` teaches the game, a cave at a time.")


def log_to_continue(pack: str, *, or_any_campaign: bool = False) -> Path | None:
    """Offer a pack's unfinished game, and perhaps first a newer campaign of another pack."""
    own = next(recent.unfinished(pack), None)
    campaigns = (path for path in recent.unfinished() if len(Log(path).presentations) > 1)
    newest = next(campaigns, None) if or_any_campaign else None
    return next(
        (log for log in dict.fromkeys((newest, own)) if log and wants_to_continue(log)), None
    )


def wants_to_continue(path: Path) -> bool:
    """Ask whether to continue a log. Leaving ends the program."""
    log = Log(path)
    shown = log.presentations[log.starts()[-1].level]
    where = f"at level {shown.level}" if shown.level_count > 1 else "unfinished"
    while True:
        try:
            answer = input(printable(f"Continue {shown.title}, which you left {where}? [Y/n] "))
        except UnicodeDecodeError:
            continue
        except EOFError:
            answer = "exit"
            click.echo()
        match answer.strip().lower():
            case "" | "y" | "yes":
                return True
            case "n" | "no":
                return False
            case "exit" | "quit" | "q":
                raise click.exceptions.Exit
            case _:
                click.echo(_HELP)
