"""An observer that notes where games are lost, and a command that draws its notes."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path

import click

from wumpus.core import (
    Bus,
    Observer,
    Place,
    Record,
    WumpusError,
    place_name,
    printable,
    read_text,
    user_folder,
)

_SHADES = ".:+*#"


def _notes() -> Path:
    return user_folder("config") / "graves.jsonl"


class Graves(Observer):
    """Adds a line to its notes for each game that is lost."""

    def attach(self, bus: Bus) -> None:
        self._start = self.run.earlier[0].start if self.run.earlier else None
        bus.on(Record, self._hear)

    def _hear(self, record: Record) -> None:
        self._start = record.start or self._start
        if self._start and record.frame.status == "lost":
            grave = [self.run.pack, self.run.seed, self._start.game, record.frame.at]
            _notes().parent.mkdir(parents=True, exist_ok=True)
            with _notes().open("a", encoding="utf-8") as notes:
                print(json.dumps(grave), file=notes)


@click.command()
@click.argument("pack")
def command(pack: str) -> None:
    """Draw where games of PACK were lost."""
    graves = _graves(pack)
    if not graves:
        raise WumpusError(f"no loss is noted yet. Play: wumpus run {pack} --observer graves")
    click.echo(f"Losses in {printable(pack)}: {graves.total()}")
    squares = {at: count for at, count in graves.items() if isinstance(at, tuple) and len(at) == 2}
    if squares:
        click.echo(_heat_map(squares))
    for at, count in graves.most_common(5):
        click.echo(f"{place_name(at):>8} {'#' * min(count, 50)} {count}")


def _graves(pack: str) -> Counter[Place]:
    if not _notes().exists():
        return Counter()
    # By game, so that a log which is replayed twice counts once.
    places: dict[tuple[int, int], Place] = {}
    for line in read_text(_notes()).splitlines():
        with suppress(ValueError):  # A line that a kill cut short.
            name, seed, game, at = json.loads(line)
            if name == pack:
                places[seed, game] = at if isinstance(at, int) else tuple(at)
    return Counter(places.values())


def _heat_map(squares: dict[tuple[int, ...], int]) -> str:
    most, (width, height) = max(squares.values()), map(max, zip(*squares, strict=True))

    def shade(x: int, y: int) -> str:
        return _SHADES[-(-squares.get((x, y), 0) * (len(_SHADES) - 1) // most)]

    rows = (" ".join(shade(x, y) for x in range(1, width + 1)) for y in range(height, 0, -1))
    return "\n".join(rows)
