"""``wumpus replay``: show a log, or verify it."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from wumpus.cli.common import (
    force_option,
    mod_option,
    observer_option,
    parse_settings,
    set_option,
    verbose_option,
    warn,
)
from wumpus.core import InputError, Log, OutputGuard, Pack, load_pack, printable, verify
from wumpus.play.runs import GameHost
from wumpus.play.words.wording import counted


@click.command("replay")
@click.argument("path", metavar="[LOG]", type=Path, required=False)
@click.option("--frontend", metavar="NAME", help="headless (the default), text, arcade or jsonl.")
@click.option("--verify", "verifying", is_flag=True, help="Play the commands again, and compare.")
@click.option("--pack", metavar="PACK", help="With --verify: the log must be of just this pack.")
@mod_option
@set_option
@click.option("--world", metavar="FILE", help="With --pack: the log must be of this world file.")
@click.option("--game", type=click.IntRange(1), metavar="N", help="Show only this game of the run.")
@click.option("--to", type=click.IntRange(0), metavar="TURN", help="Stop at this turn of the game.")
@click.option("--debug", is_flag=True, help="Show hidden things.")
@click.option("--view", type=click.Choice(["map", "first-person"]), help="The window's first view.")
@click.option(
    "--screenshot", type=Path, metavar="FILE.png", help="Save a picture of the last turn."
)
@click.option("--gif", type=Path, metavar="FILE.gif", help="Save the game as an animation.")
@click.option("--size", metavar="WxH", help="The size of the window or picture, such as 1280x720.")
@click.option("--nodelay", is_flag=True, help="Text: no teletype pacing.")
@click.option("--clean", is_flag=True, help="Text: plain ASCII, and no colour.")
@force_option
@observer_option
@verbose_option
def command(
    path: Path | None, frontend: str | None, verifying: bool, force: bool, **options: Any
) -> None:
    """Show a logged run, or the newest."""
    expected = _expected_pack(options, verifying=verifying)
    observers = options.pop("observers")
    if observers and verifying:
        warn("observers do not run under --verify. Replay the log without it to feed them.")
    host = GameHost(options | {"force": force}, observers=() if verifying else observers)
    log = Log(path or host.newest_log())
    host.assets.look_in(log.header.pack.choice.pack, log.header.pack.choice.mods)
    guard = OutputGuard([log.path], force=force)
    guard.check(options["screenshot"], "replay --screenshot")
    guard.check(options["gif"], "replay --gif")
    pictures = options["screenshot"] or options["gif"]
    if pictures and frontend in ("headless", "text", "jsonl"):
        frontend = None
    faulty = False
    try:
        if frontend or pictures or not verifying:
            default = "arcade" if pictures or options["view"] else "headless"
            viewer = host.frontend(frontend or default)
            with suppress(InputError):  # The frontend shows what it can, and then the damage.
                host.observe(log)
            viewer.replay(log)
        faulty = verifying and not _verified(log, expected, on_stderr=frontend == "jsonl")
    finally:
        host.close()
    if log.torn:
        warn(log.torn)
    if faulty:
        raise click.exceptions.Exit(1)


def _expected_pack(options: dict[str, Any], *, verifying: bool) -> Pack | None:
    """Take the options that name a pack out of ``options``, and load it."""
    pack, mods, world, pairs = (options.pop(key) for key in ("pack", "mods", "world", "pairs"))
    if pack and verifying:
        return load_pack(pack, mods, world, parse_settings(pairs))
    if pack or mods or world or pairs:
        raise click.UsageError("a log holds its own pack. To compare it, give --verify and --pack.")
    return None


def _verified(log: Log, expected: Pack | None, *, on_stderr: bool) -> bool:
    verdict = verify(log, expected=expected)
    games = counted(verdict.games, "game")
    turns = counted(verdict.turns, "turn")
    notes = [*verdict.revised, verdict.provenance]
    if verdict.difference:
        result = f"NOT verified: {verdict.difference}"
    elif verdict.genuine:
        result = f"verified: {games}, {turns}, the same under the rules"
    else:
        result = f"NOT verified: {games}, {turns}, the same only under the log's own rules"
        if expected is None:
            notes.append("if you have its pack or mod as a file, name that with --pack and --mod")
    if verdict.debug:
        notes.append("it was played with --debug, which shows hidden things")
    for line in (f"{log.path}: {result}", *(f"  {note}" for note in notes)):
        click.echo(printable(line), err=on_stderr)
    return verdict.genuine and not verdict.difference
