"""``wumpus review``: go over a logged run as a coach would."""

import shutil
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from wumpus.cli.common import verbose_option, warn
from wumpus.core import Log, Presentation, Review, printable, review_log
from wumpus.play.runs import GameHost

_WIDEST = 100


@click.command("review")
@click.argument("path", metavar="[LOG]", type=Path, required=False)
@click.option("--game", type=click.IntRange(1), metavar="N", help="Review only this game.")
@click.option("--json", "as_json", is_flag=True, help="Write a JSON line for each move and shot.")
@verbose_option
def command(path: Path | None, game: int | None, as_json: bool) -> None:
    """Judge a logged run's moves, or the newest's."""
    log = Log(path or GameHost({}).newest_log())
    reviews = review_log(log, game)
    if as_json:
        for judgement in (each for review in reviews for each in review.judgements):
            click.echo(msgspec.json.encode(judgement).decode())
    else:
        # A run often ends on a game that was dealt and never played.
        played = [each for each in reviews if each.judgements or each.status != "playing"]
        pages = (_page(each, log.presentations[each.level]) for each in played or reviews[-1:])
        click.echo("\n\n".join("\n".join(lines) for lines in pages))
    if log.torn:
        warn(log.torn)


def _page(review: Review, shown: Presentation) -> Iterator[str]:
    title = f"{shown.title}, level {review.level}" if shown.level_count > 1 else shown.title
    status = "unfinished" if review.status == "playing" else review.status
    cause = f" ({review.cause})" if review.cause else ""
    yield printable(f"Game {review.game} of {title}: {status}{cause}")
    # Through a pipe a paragraph stays on one line, for grep.
    at_terminal = sys.stdout.isatty()
    width = max(20, min(_WIDEST, shutil.get_terminal_size().columns - 1))
    for paragraph in map(printable, review.account):
        if at_terminal:
            yield textwrap.fill(paragraph, width, initial_indent="  ", subsequent_indent="    ")
        else:
            yield f"  {paragraph}"
