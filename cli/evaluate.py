"""``wumpus eval``: grade agents on the same worlds."""

import secrets
import signal
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import attrs
import click

from wumpus.cli.common import (
    check_seed,
    force_option,
    mod_option,
    parse_settings,
    set_option,
    verbose_option,
    warn,
)
from wumpus.cli.flags import CommandWithSettings
from wumpus.cli.new import agent_starters
from wumpus.cli.publish import Publisher
from wumpus.core import ENGINE, Fault, InputError, Reviewer, installed
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.failures import Limits
from wumpus.grading.agents.players import DEFAULT_PACK
from wumpus.grading.agents.scratch import Scratch, scratch_folder
from wumpus.grading.reports.tables import one_line, so_many
from wumpus.grading.submissions.agent_argument import agent_named
from wumpus.grading.submissions.choice import Chooser
from wumpus.grading.submissions.identical import noting_identical
from wumpus.grading.submissions.roster import class_of, looks_like_a_class
from wumpus.grading.tournament.grades import Grades
from wumpus.grading.tournament.pool import LocalPool, Pool, usable_cores
from wumpus.grading.tournament.progress import progress_bar
from wumpus.grading.tournament.results import Result
from wumpus.grading.tournament.tournament import Tournament
from wumpus.grading.tournament.worlds import (
    Recipe,
    Worlds,
    evenly_spread,
    pack_of_files,
    world_files,
)

DEFAULT_GAMES = 1000
_BASELINES = [AgentSpec(name, "registered", name) for name in ("logic", "expert")]
_DEFAULTS = Limits()


@click.command("eval", cls=CommandWithSettings)
@click.argument("agents", metavar="[AGENT]...", nargs=-1)
@click.option(
    "--class",
    "students",
    type=Path,
    metavar="DIR|FILE.zip",
    help="Grade each student in a download, or each entry of a folder.",
)
@click.option(
    "--prefer",
    metavar="TEXT",
    multiple=True,
    help="Of a student's several agents, grade one with this in its path. Repeatable.",
)
@click.option(
    "--pack", metavar="PACK", help="[default: the agents' course's, or the worlds', or textbook]"
)
@mod_option
@set_option
@click.option(
    "--games",
    type=click.IntRange(1, 10**8),
    metavar="N",
    help=f"Deal so many worlds, or pick so many of --worlds.  [default: {DEFAULT_GAMES}]",
)
@click.option(
    "--worlds", type=Path, metavar="DIR|FILE", help="Play each world in a folder or a file."
)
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
    help=f"An agent's processor time for one game.  [default: {_DEFAULTS.seconds:g}]",
)
@click.option(
    "--memory",
    type=click.IntRange(64, 10**7),
    default=_DEFAULTS.megabytes,
    metavar="MB",
    help=f"An agent's memory.  [default: {_DEFAULTS.megabytes}]",
)
@click.option(
    "--percepts",
    type=click.Choice(["bools", "ints"]),
    default="bools",
    help="What Holder's PyAgent_Process is given.  [default: bools]",
)
@click.option("--review", is_flag=True, help="Count each agent's gambles and blunders.")
@click.option(
    "--beliefs", is_flag=True, help="Hold each Python agent's beliefs() against the hint."
)
@click.option("--csv", type=Path, metavar="FILE", help="Write a row for each agent and game.")
@click.option("--summary", type=Path, metavar="FILE", help="Write a row for each agent.")
@click.option("--excel", is_flag=True, help="Mark every CSV file as UTF-8, as Excel needs.")
@click.option("--report", type=Path, metavar="FILE.html", help="Write a page with plots.")
@click.option("--feedback", type=Path, metavar="DIR", help="Write a page for each student.")
@click.option(
    "--gradescope", type=Path, metavar="FILE.json", help="Write Gradescope's results for one agent."
)
@click.option("--thresholds", type=Path, metavar="FILE.toml", help="What earns points.")
@click.option(
    "--gradebook",
    type=Path,
    metavar="FILE.csv",
    help="Write the marks for Canvas or Moodle to import.",
)
@click.option(
    "--moodle",
    type=Path,
    metavar="FILE.csv",
    help="Moodle's grading worksheet, for --gradebook.  [default: the one beside the download]",
)
@click.option("--logs", type=Path, metavar="DIR", help="Keep the worst and the failed games.")
@force_option
@verbose_option
def command(**given: Any) -> None:
    """Grade agents, each on the same worlds.

    AGENT is a registered name (random, logic, expert), "cmd:PROGRAM ARGS", or a file, folder
    or zip: Python in our style, or Python, C++, Java or Prolog as a course has it. `wumpus list`
    names the courses.

    Each agent has a process of its own. That guards against accidents, not against attacks:
    run code that you distrust in a container.
    """
    _check_call(given)
    files = world_files(given["worlds"]) if given["worlds"] else ()
    if given["pack"]:
        _recipe(given, given["pack"]).load()
    with scratch_folder() as scratch:
        specs = _specs(given, scratch)
        grades = _grade(given, specs, files, Publisher(given, specs))
    if grades.unloaded == grades.results:
        raise InputError(*map(Fault, _problems(grades.results)))
    if not grades.standings:
        message = "no file here is a usable world. Mend them, or name another folder."
        raise InputError(Fault(message, str(given["worlds"])))


def _specs(given: dict[str, Any], scratch: Scratch) -> list[AgentSpec]:
    chooser = Chooser(scratch, given["prefer"])
    specs = [agent_named(name, chooser) for name in given["agents"]]
    for each in specs:
        name = each.name
        if name and each.kind in ("folder", "missing") and looks_like_a_class(Path(name)):
            advice = f"To grade each in it, write --class {name}"
            warn(one_line(f"{name} is taken as one agent. {advice}"))
    if given["students"]:
        specs += _students(given["students"], chooser)
    warn(
        *(
            one_line(f"--prefer {text} is in no agent's path.")
            for text in chooser.unused_preferences
        )
    )
    if given["gradescope"]:
        specs = [each for each in specs if not each.label.is_alternative]
    if given["gradescope"] and len(specs) > 1:
        raise click.UsageError("--gradescope writes one student's results. Name one agent.")
    return [
        each if each.kind == "registered" else attrs.evolve(each, percepts=given["percepts"])
        for each in specs
    ]


def _students(download: Path, chooser: Chooser) -> list[AgentSpec]:
    specs = class_of(download, chooser)
    first, *others = specs
    is_alone = all(each.label.is_alternative for each in others)
    if is_alone and not first.label.student_id and first.label.advice:
        advice = "If it holds the whole class, give that folder to --class."
        warn(one_line(f"{first.name} is the only student, and has several agents. {advice}"))
    return noting_identical(specs, agent_starters().values())


def _grade(
    given: dict[str, Any], specs: list[AgentSpec], files: tuple[str, ...], publisher: Publisher
) -> Grades:
    """Hold the tournament, and publish what there is of it however it ends."""
    limits = Limits(given["timeout"], given["memory"])
    tries = given["tries"]
    baselines = _BASELINES if given["feedback"] else []
    tournament = Tournament(specs, _pool(given), limits, baselines)
    worlds = None
    complete = False
    try:
        with progress_bar("Loading the agents") as show:
            tournament.load(show)
        worlds = _worlds(given, tournament.courses_pack(), files)
        tournament.check_pack(worlds)
        if playing := sum(not result.problem for result in tournament.results):
            warn(*_problems(tournament.results))
            _announce(worlds, tries)
            if not given["pack"]:
                _warn_of_other_courses(tournament.written_for(), worlds.recipe.short_name)
            with progress_bar(f"Playing {playing * worlds.count * tries:,} games") as show:
                tournament.play(
                    worlds, tries, show, review=given["review"], beliefs=given["beliefs"]
                )
        complete = True
    finally:
        with _one_ctrl_c_put_off():
            tournament.stop()
            if worlds:
                grades = Grades(
                    tournament.results, worlds, tries, tournament.remarks, complete,
                    tournament.baselines, given["review"], given["beliefs"],
                )  # fmt: skip
                publisher.publish(grades)
    return grades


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
    if given["cluster"] == "":
        raise click.UsageError("--cluster takes an address, such as tcp://127.0.0.1:8786.")
    if given["gradebook"] and not given["students"]:
        raise click.UsageError("--gradebook writes a class's marks. Add --class and its download.")
    if given["moodle"] and not given["gradebook"]:
        raise click.UsageError("--moodle is only read. Add --gradebook and a file for the marks.")
    check_seed(given["seed"])
    if not given["timeout"] > 0:  # Which also refuses nan.
        raise click.UsageError("--timeout takes a number of seconds, such as 2.5.")


def _recipe(given: dict[str, Any], pack: str) -> Recipe:
    return Recipe(pack, given["mods"], tuple(parse_settings(given["pairs"]).items()))


def _pool(given: dict[str, Any]) -> Pool:
    if given["cluster"]:
        from wumpus.grading.tournament.cluster import ClusterPool

        return ClusterPool(given["cluster"], warn)
    return LocalPool(given["jobs"] or usable_cores())


def _problems(results: list[Result]) -> list[str]:
    return [one_line(f"{each.name} {each.problem}") for each in results if each.problem]


def _worlds(given: dict[str, Any], courses_pack: str, files: tuple[str, ...]) -> Worlds:
    """Settle the pack, the seed and the worlds."""
    recipe = _recipe(given, given["pack"] or _ours_if_any(courses_pack or pack_of_files(files)))
    pack = recipe.load()
    warn(*pack.warnings)
    for option, lacking in (("review", "moves to judge"), ("beliefs", "hints")):
        if given[option] and not Reviewer.covers(pack.levels[pack.first_level]):
            message = f"{pack.name} is played in real time, so it has no {lacking}."
            raise click.UsageError(f"{message} Leave out --{option}.")
    seed = secrets.randbits(128) if given["seed"] is None else given["seed"]
    if given["games"]:
        files = evenly_spread(files, given["games"])
    count = len(files) or given["games"] or DEFAULT_GAMES
    return Worlds(recipe, seed, count, files, str(given["worlds"] or ""))


def _ours_if_any(pack: str) -> str:
    """Keep a user's own pack of the same name from changing the grades unasked."""
    pack = pack or DEFAULT_PACK
    return f"{ENGINE}:{pack}" if installed().has("pack", pack) else pack


def _announce(worlds: Worlds, tries: int) -> None:
    mods = "".join(f" + {mod}" for mod in worlds.recipe.mods)
    has_a_file_each = worlds.files and not worlds.files[0].endswith("#1")
    counted = so_many(worlds.count, "world file" if has_a_file_each else "world")
    each = f", {tries} tries each" if tries > 1 else ""
    click.echo(
        one_line(f"Pack {worlds.recipe.short_name}{mods}, seed {worlds.seed}, {counted}{each}")
    )


def _warn_of_other_courses(written_for: Counter[str], played: str) -> None:
    if others := sum(count for pack, count in written_for.items() if pack not in ("", played)):
        who = f"{others:,} agents were" if others > 1 else "1 agent was"
        warn(f"{who} written for a course that scores differently. Choose with --pack.")
