"""``wumpus eval``: grade agents on the same worlds."""

import secrets
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from wumpus.core import Fault, InputError, OutputGuard, WumpusError, write_whole
from wumpus.frontends.hosts.arena.entrants import Entrant, class_of, entrant, looks_like_a_class
from wumpus.frontends.hosts.arena.grades import Grades
from wumpus.frontends.hosts.arena.players import DEFAULT_PACK, Limits
from wumpus.frontends.hosts.arena.pool import LocalPool, Pool, usable_cores
from wumpus.frontends.hosts.arena.progress import progress_bar
from wumpus.frontends.hosts.arena.replays import stale_logs, write_logs
from wumpus.frontends.hosts.arena.sheets import games_sheet, summary_sheet
from wumpus.frontends.hosts.arena.tables import one_line, results_text
from wumpus.frontends.hosts.arena.tournament import Tournament
from wumpus.frontends.hosts.arena.worlds import Recipe, Worlds, world_files
from wumpus.frontends.hosts.cli.common import (
    check_seed,
    force_option,
    mod_option,
    parse_settings,
    set_option,
    verbose_option,
    warn,
)
from wumpus.frontends.hosts.cli.flags import CommandWithSettings

DEFAULT_GAMES = 1000
_MOST_FILES_NAMED = 20
_SHEET_BEGINS = r'"?agent"?[,;\t]"?(world|games)\b'
_DEFAULTS = Limits()


@click.command("eval", cls=CommandWithSettings)
@click.argument("agents", metavar="[AGENT]...", nargs=-1)
@click.option("--class", "students", type=Path, metavar="DIR", help="Grade each entry of a folder.")
@click.option("--pack", metavar="PACK", help="[default: textbook, or the agents' course's own]")
@mod_option
@set_option
@click.option(
    "--games",
    type=click.IntRange(1, 10**8),
    metavar="N",
    help=f"Deal so many worlds.  [default: {DEFAULT_GAMES}]",
)
@click.option("--worlds", type=Path, metavar="DIR", help="Play each world file in a folder.")
@click.option(
    "--tries",
    type=click.IntRange(1, 10**4),
    default=1,
    metavar="N",
    help="Let one agent object play each world so many times.",
)
@click.option("--seed", type=int, metavar="N", help="Deal the worlds of this seed.")
@click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Cores to use.  [default: all]"
)
@click.option("--cluster", metavar="ADDRESS", help="Use the workers of this Dask scheduler.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 10**6, min_open=True),
    default=_DEFAULTS.seconds,
    metavar="SECONDS",
    help=f"An agent's time for one game.  [default: {_DEFAULTS.seconds:g}]",
)
@click.option(
    "--memory",
    type=click.IntRange(64, 10**7),
    default=_DEFAULTS.megabytes,
    metavar="MB",
    help=f"An agent's memory.  [default: {_DEFAULTS.megabytes}]",
)
@click.option("--csv", type=Path, metavar="FILE", help="Write a row for each agent and game.")
@click.option("--summary", type=Path, metavar="FILE", help="Write a row for each agent.")
@click.option("--report", type=Path, metavar="FILE.html", help="Write a page with plots.")
@click.option("--logs", type=Path, metavar="DIR", help="Keep the worst and the failed games.")
@force_option
@verbose_option
def command(**given: Any) -> None:
    """Grade agents, each on the same worlds.

    AGENT is a registered name (random, logic, expert), a Python file or a folder in our
    style or in UCI's or Holder's, or "cmd:PROGRAM ARGS".

    Each agent has a process of its own. That guards against accidents, not against attacks:
    run code that you distrust in a container.
    """
    _check_call(given)
    for name in filter(looks_like_a_class, given["agents"]):
        warn(one_line(f"{name} is taken as one agent. To grade each in it, write --class {name}"))
    entrants = [entrant(name) for name in given["agents"]]
    entrants += class_of(given["students"]) if given["students"] else []
    files = world_files(given["worlds"]) if given["worlds"] else ()
    if given["pack"]:
        _recipe(given, given["pack"]).load()
    _check_outputs(given, entrants)

    tournament = Tournament(entrants, _pool(given), Limits(given["timeout"], given["memory"]))
    worlds, complete = None, False
    try:
        loaded = _load(tournament)
        worlds = _announced(given, tournament.favourite_pack(), files)
        if not given["pack"]:
            _warn_of_other_courses(tournament)
        with progress_bar(f"Playing {loaded * worlds.count * given['tries']:,} games") as show:
            tournament.play(worlds, given["tries"], show)
        complete = True
    finally:
        with _one_ctrl_c_put_off():
            tournament.stop()
            if worlds:
                grades = Grades(
                    tournament.results, worlds, given["tries"], tournament.remarks, complete
                )
                _publish(grades, given)


@contextmanager
def _one_ctrl_c_put_off() -> Iterator[None]:
    """Keep a key that was pressed twice, or too late, from costing the results."""
    pressed = []

    def put_off(*_: object) -> None:
        pressed.append(signal.signal(signal.SIGINT, usual))

    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return
    signal.signal(signal.SIGINT, put_off)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt


def _check_call(given: dict[str, Any]) -> None:
    if not (given["agents"] or given["students"]):
        raise click.UsageError("name an agent, as in `wumpus eval logic`, or give --class DIR.")
    if given["games"] and given["worlds"]:
        raise click.UsageError("--games deals worlds and --worlds reads them. Give one.")
    if given["cluster"] == "":
        raise click.UsageError("--cluster takes an address, such as tcp://127.0.0.1:8786.")
    check_seed(given["seed"])
    if not given["timeout"] > 0:  # Which also refuses nan.
        raise click.UsageError("--timeout takes a number of seconds, such as 2.5.")


def _check_outputs(given: dict[str, Any], entrants: list[Entrant]) -> None:
    """Refuse now what could not be written after hours of work."""
    read = [*given["agents"], *given["mods"], given["students"], given["worlds"], given["pack"]]
    read += [word for each in entrants for word in each.command]
    guard = OutputGuard(read, force=given["force"])
    guard.check(given["csv"], ".csv", begins=_SHEET_BEGINS)
    guard.check(given["summary"], ".csv", begins=_SHEET_BEGINS)
    guard.check(given["report"], ".html")
    guard.check_folder(given["logs"])


def _recipe(given: dict[str, Any], pack: str) -> Recipe:
    return Recipe(pack, given["mods"], tuple(parse_settings(given["pairs"]).items()))


def _pool(given: dict[str, Any]) -> Pool:
    if given["cluster"]:
        from wumpus.frontends.hosts.arena.cluster import ClusterPool

        return ClusterPool(given["cluster"], warn)
    return LocalPool(given["jobs"] or usable_cores())


def _load(tournament: Tournament) -> int:
    """Load the agents, name those that fail, and return how many are left."""
    with progress_bar("Loading the agents") as show:
        tournament.load(show)
    failed = [result for result in tournament.results if result.problem]
    lines = [one_line(f"{result.name} cannot be loaded: {result.problem}") for result in failed]
    if len(failed) == len(tournament.results):
        raise InputError(*map(Fault, lines))
    warn(*lines)
    return len(tournament.results) - len(failed)


def _announced(given: dict[str, Any], favourite: str, files: tuple[str, ...]) -> Worlds:
    """Settle the pack, the seed and the worlds, and say what they are."""
    recipe = _recipe(given, given["pack"] or favourite)
    warn(*recipe.load().warnings)
    seed = secrets.randbits(128) if given["seed"] is None else given["seed"]
    worlds = Worlds(recipe, seed, len(files) or given["games"] or DEFAULT_GAMES, files)
    mods = "".join(f" + {mod}" for mod in recipe.mods)
    counted = f"{worlds.count:,} world{' file' * bool(files)}{'s' * (worlds.count > 1)}"
    tries = f", {given['tries']} tries each" if given["tries"] > 1 else ""
    click.echo(one_line(f"Pack {recipe.pack}{mods}, seed {seed}, {counted}{tries}"))
    return worlds


def _warn_of_other_courses(tournament: Tournament) -> None:
    votes = tournament.written_for()
    suited = sum(votes[pack] for pack in {DEFAULT_PACK, tournament.favourite_pack()})
    if others := votes.total() - suited:
        who = f"{others:,} agents were" if others > 1 else "1 agent was"
        warn(f"{who} written for a course that scores a little differently. Choose with --pack.")


def _publish(grades: Grades, given: dict[str, Any]) -> None:
    _warn_of_worlds(grades)
    if not grades.standings:
        if grades.complete:
            message = "no file here is a usable world. Mend them, or name another folder."
            raise InputError(Fault(message, str(given["worlds"])))
        return
    if not grades.complete:
        warn("the run was stopped. These are the results so far.")
    try:
        _write_files(grades, given)
    finally:
        click.echo("\n".join(results_text(grades)))


def _warn_of_worlds(grades: Grades) -> None:
    skipped, warned = grades.remarks.skipped, grades.remarks.warned
    warn(*(one_line(f"skipped {line}") for line in skipped[:_MOST_FILES_NAMED]))
    if len(skipped) > _MOST_FILES_NAMED:
        warn(f"in all, {len(skipped):,} files were skipped. `wumpus check` names each fault.")
    if warned:
        share = f"{len(warned):,} of {grades.worlds.count:,} world files"
        summed = f"{share} were played with a warning. The first is {warned[0]}"
        warn(one_line(summed if grades.worlds.count > 1 else warned[0]))


def _write_files(grades: Grades, given: dict[str, Any]) -> None:
    """Write each file that can be written, and then raise for the others."""
    faults: list[Fault] = []
    logs = {}
    for option in ("summary", "csv", "logs", "report"):
        if (path := given[option]) is None:
            continue
        try:
            if option == "logs":
                logs = write_logs(grades, path)
                if stale := stale_logs(logs.values()):
                    warn(one_line(f"{path} still holds logs of an earlier run, such as {stale[0]}"))
            elif option == "report":
                from wumpus.frontends.hosts.arena.report.page import report_page

                write_whole(path, report_page(grades, logs))
            else:
                write_whole(path, (games_sheet if option == "csv" else summary_sheet)(grades))
        except WumpusError as error:
            faults.append(Fault(str(error)))
    if faults:
        raise InputError(*faults)
