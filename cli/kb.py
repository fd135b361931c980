"""``wumpus kb``: what a logged game's player knew, as sentences of logic, and what follows."""

from pathlib import Path
from typing import get_args

import click
import msgspec

from wumpus.cli.common import verbose_option, warn
from wumpus.core import (
    BadSentence,
    KnowledgeBase,
    Log,
    Method,
    Refused,
    WumpusError,
    printable,
    reasoner_of_log,
)
from wumpus.play.runs import GameHost
from wumpus.play.words import wording


@click.command("kb")
@click.argument("path", metavar="[LOG]", type=Path, required=False)
@click.option(
    "--game", type=click.IntRange(1), metavar="N", help="Take this game, not the last one played."
)
@click.option(
    "--to",
    "turn",
    type=click.IntRange(0),
    metavar="TURN",
    help="Take what was known after this turn, not the last before the game ended.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "dimacs", "prolog"]),
    help="Write the sentences for people, for a SAT solver or for SWI-Prolog.",
)
@click.option(
    "--ask", "query", metavar="SENTENCE", help='Say whether it is entailed, as in "~pit_2_2".'
)
@click.option("--method", type=click.Choice(get_args(Method)), help="How to answer --ask.")
@click.option("--json", "as_json", is_flag=True, help="Write only the answer and its chance.")
@verbose_option
def command(
    path: Path | None,
    game: int | None,
    turn: int | None,
    form: str | None,
    query: str | None,
    method: Method | None,
    as_json: bool,
) -> None:
    """Show a logged game's knowledge base, or ask it."""
    if query is None and (method or as_json):
        raise click.UsageError("--method and --json go with --ask SENTENCE.")
    if query is not None and form:
        raise click.UsageError("--format writes the sentences, and --ask an answer. Give one.")
    log = Log(path or GameHost({}).newest_log())
    try:
        knowledge = reasoner_of_log(log, game, turn).knowledge_base()
    except Refused as refusal:
        raise WumpusError(f"{refusal}.") from None
    if query is None:
        writers = {"dimacs": knowledge.as_dimacs, "prolog": knowledge.as_prolog}
        _write(writers.get(form or "", knowledge.as_text)())
    else:
        _answer(knowledge, query, method, as_json=as_json)
    if knowledge.note and (query is not None or form in ("dimacs", "prolog")):
        warn(knowledge.note)
    if log.torn:
        warn(log.torn)


def _answer(knowledge: KnowledgeBase, query: str, method: Method | None, *, as_json: bool) -> None:
    try:
        answer = knowledge.ask(query, method)
    except BadSentence as fault:
        click.echo("\n".join(wording.pointed_at(fault)), err=True)
        raise WumpusError(f"--ask, {wording.ended(str(fault))}") from None
    except Refused as refusal:
        raise WumpusError(f"{refusal}.") from None
    if as_json:
        chance = None if answer.chance is None else wording.rounded(answer.chance)
        click.echo(msgspec.json.encode({"answer": answer.answer, "chance": chance}).decode())
    else:
        _write(str(answer))


def _write(text: str) -> None:
    click.echo("\n".join(map(printable, text.splitlines())))
