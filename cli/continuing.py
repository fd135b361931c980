"""Before a new game at a terminal: offer an unfinished one, or a place to begin."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from wumpus.core import Host, Log, printable
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.runs import recent
from wumpus.play.runs.host import FIRST_PACK
from wumpus.play.words.wording import level_noun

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
    logs = [next(recent.unfinished(pack), None)]
    if or_any_campaign:
        campaigns = (path for path in recent.unfinished() if _has_levels(Log(path)))
        logs.insert(0, next(campaigns, None))
    for log in dict.fromkeys(logs):
        if log and wants_to_continue(log):
            return log
    return None


def _has_levels(log: Log) -> bool:
    return any(shown.level_count > 1 or shown.ladder for shown in log.presentations.values())


def deepest_level(host: Host, pack: str) -> str | None:
    """Offer the deepest level reached on a ladder, unless that is the one to continue.

    Return the setting that chooses it.
    """
    record = host.records().get(pack, {})
    ladder = record.get("ladder")
    reached = record.get("level_reached", 1)
    if not ladder or reached <= max(1, _level_left_at(host.unfinished(pack))):
        return None
    is_wanted = _confirmed(f"Go on at {ladder} {reached}, the deepest that you have reached?")
    return f"{ladder}={reached}" if is_wanted else None


def _level_left_at(path: Path | None) -> int:
    if path is None:
        return 0
    games = LoggedGames(Log(path), up_to_damage=True)
    return recent.level_to_continue(games.log, games.endings[games.last]) or 0


def wants_to_continue(path: Path) -> bool:
    """Ask whether to continue a log. Leaving ends the program."""
    log = Log(path)
    shown = log.presentations[log.starts()[-1].level]
    where = f"at {level_noun(shown)} {shown.level}" if _has_levels(log) else "unfinished"
    return _confirmed(f"Continue {shown.title}, which you left {where}?")


def _confirmed(question: str) -> bool:
    while True:
        try:
            answer = input(printable(f"{question} [Y/n] "))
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
