"""What the commands that play a game share: their flags, their host and their frontend."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from wumpus.cli.common import observer_option
from wumpus.core import Frontend, WumpusError
from wumpus.play.runs import GameHost

if TYPE_CHECKING:
    from wumpus.cli.seat import Seat

Callback = TypeVar("Callback", bound=Callable[..., Any])

_LONGEST_TIMEOUT = 10**6
_VIEWS = click.Choice(["map", "first-person"])
_OPTIONS = (
    click.option(
        "--frontend", metavar="NAME", help="text, arcade, jsonl, headless, or a plugin's."
    ),
    click.option("--view", type=_VIEWS, help="The window's first view."),
    click.option(
        "--agent", metavar="AGENT", help="Watch an agent: a name, a file, or cmd:PROGRAM."
    ),
    click.option(
        "--timeout", metavar="SECONDS", help="The agent's time for a move.  [default: 10]"
    ),
    click.option(
        "--percepts", metavar="bools|ints", help="What Holder's PyAgent_Process is given."
    ),
    observer_option,
    click.option("--log", type=Path, metavar="FILE", help="Write the log here."),
    click.option("--no-log", is_flag=True, help="Write no log."),
    click.option("--force", is_flag=True, help="Let --log overwrite a file."),
    click.option("--debug", is_flag=True, help="Show hidden things. The log records it."),
    click.option("--nodelay", is_flag=True, help="Text: no teletype pacing."),
    click.option("--clean", is_flag=True, help="Text: plain ASCII, and no colour."),
)


def playing_options(command: Callback) -> Callback:
    """Give a command the flags that choose a frontend, an agent and a log."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@contextmanager
def hosting(given: Mapping[str, Any]) -> Iterator[GameHost]:
    """Make the host that those flags ask for, and close it and its agent at the end."""
    if given["log"] and given["no_log"]:
        raise click.UsageError("--log and --no-log contradict each other. Give one.")
    host = GameHost(
        {name: given.get(name) for name in ("view", "debug", "nodelay", "clean", "watch")},
        given["log"],
        not given["no_log"],
        given["force"],
        given.get("seed"),
        observers=given["observers"],
    )
    with ExitStack() as cleanup:
        if given["agent"]:
            host.seat = cleanup.enter_context(closing(_seat(given)))
        cleanup.callback(host.close)
        yield host


def _seat(given: Mapping[str, Any]) -> "Seat":
    from wumpus.cli.seat import Seat

    seconds = None
    if given["timeout"] is not None:
        with suppress(ValueError):
            seconds = float(given["timeout"])
        if seconds is None or not 0 < seconds <= _LONGEST_TIMEOUT:
            raise click.UsageError("--timeout takes a number of seconds, such as 2.5.")
    if given["percepts"] not in (None, "bools", "ints"):
        raise click.UsageError("--percepts takes bools or ints.")
    return Seat(given["agent"], echo=given["debug"], seconds=seconds, percepts=given["percepts"])


def chosen_frontend(host: GameHost, name: str | None, *, likes_window: bool = False) -> Frontend:
    """Make the frontend that was named, or else the one that suits the flags and the pack."""
    if name or host.options["view"]:
        frontend = host.frontend(name or "arcade")
        if obstacle := frontend.obstacle():
            raise WumpusError(obstacle)
        return frontend
    if likes_window and not (window := host.frontend("arcade")).obstacle():
        return window
    return host.frontend("text")
