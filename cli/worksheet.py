"""``wumpus worksheet``: questions on real positions, to print or as a data set."""

import secrets
from pathlib import Path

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
from wumpus.core import OutputGuard, Reviewer, WumpusError, load_pack, printable, read_world
from wumpus.grading.worksheets.choosing import choose
from wumpus.grading.worksheets.data_set import data_set
from wumpus.grading.worksheets.page import page
from wumpus.play.words import wording

_MOST_PRINTED = 100
_MOST_LINES = 10_000


@click.command("worksheet", cls=CommandWithSettings)
@click.argument("name", metavar="[PACK]", required=False)
@click.option(
    "-o",
    "--output",
    type=Path,
    required=True,
    metavar="FILE",
    help="A page to print (.html), or a data set (.jsonl).",
)
@click.option(
    "--count",
    type=click.IntRange(1, _MOST_LINES),
    default=8,
    show_default=True,
    metavar="N",
    help="How many questions.",
)
@click.option("--seed", type=int, metavar="N", help="Each seed gives another sheet, just as hard.")
@click.option("--world", metavar="FILE", help="Ask about this one world.")
@mod_option
@set_option
@force_option
@verbose_option
def command(
    name: str | None,
    output: Path,
    count: int,
    seed: int | None,
    world: str | None,
    mods: tuple[str, ...],
    pairs: tuple[str, ...],
    force: bool,
) -> None:
    """Write questions on a game's positions, with a key that proves each answer.

    PACK is textbook by default. Each of its settings is a flag: --level 3 means --set level=3.
    """
    check_seed(seed)
    suffix = output.suffix.lower()
    if suffix not in (".html", ".htm", ".jsonl"):
        stem = printable(output.stem)
        raise click.UsageError(
            f"name the output {stem}.html to print it, or {stem}.jsonl for data."
        )
    if suffix != ".jsonl" and count > _MOST_PRINTED:
        raise click.UsageError(f"a page has at most {_MOST_PRINTED} questions. Lower --count.")
    guard = OutputGuard([name, world, *mods], force=force)
    guard.check(output, "worksheet")
    name = name or (read_world(world).pack if world else "textbook")
    pack = load_pack(name, mods, world, parse_settings(pairs))
    warn(*pack.warnings)
    if not Reviewer.covers(pack.levels[pack.first_level]):
        raise WumpusError("a worksheet needs a game that is played in turns, and has hints.")
    if seed is None:
        seed = secrets.randbelow(1_000_000)
    questions, stand_ins = choose(pack, seed, count)
    guard.write(output, "worksheet", data_set(questions) if suffix == ".jsonl" else page(questions))
    click.echo(
        f"Wrote {printable(output)}: {wording.counted(count, 'question')}, from seed {seed}."
    )
    if stand_ins:
        warn(
            f"the game had too few different questions, so {stand_ins} of these may be easier or "
            "harder than on another seed's sheet."
        )
