"""Take up a logged run again: in the same file, or branching into a new one."""

import itertools
from pathlib import Path

from wumpus.core.engine.game import Game
from wumpus.core.engine.record import Record
from wumpus.core.log.reader import Log
from wumpus.core.log.rebuild import pack_of
from wumpus.core.log.writer import LogWriter
from wumpus.core.support.errors import Fault, InputError
from wumpus.core.support.files import file_error, write_whole


def restore(
    log: Log, game: int | None = None, to: int | None = None, *, debug: bool = False
) -> tuple[Game, list[Record]]:
    """Return a game as it stood at a turn, with its records. By default, the log's very end."""
    records: list[Record] = []
    for record in log.records(game, to):
        if record.start:
            records.clear()
        records.append(record)
    return Game.restored(pack_of(log), log.seed, records, debug=debug or log.header.debug), records


def resume(log: Log, *, debug: bool = False) -> tuple[Game, list[Record], LogWriter]:
    """Go on in the same file. Returns the game, its records so far, and the open log."""
    writer = LogWriter(log.path, existing=True)
    try:
        game, records = restore(log, debug=debug)
        writer = _ready_to_append(log, writer)
        writer.keep_form(log.header, records)
    except BaseException:
        writer.close()
        raise
    return _attached(game, records, writer)


def branch(
    log: Log,
    path: str | Path,
    game: int | None = None,
    to: int | None = None,
    *,
    force: bool = False,
    debug: bool = False,
) -> tuple[Game, list[Record], LogWriter]:
    """Copy a log up to a turn into a new file, and go on there. The old one stays whole."""
    if Path(path).exists() and log.path.samefile(path):
        message = "a branch cannot replace the log that it comes from. Name another."
        raise InputError(Fault(message, str(path)))
    restored, records = restore(log, game, to, debug=debug)
    earlier = itertools.takewhile(lambda record: record.start != restored.start, log.records())
    writer = LogWriter(path, existing=force)
    try:
        writer.write_all(log.header, itertools.chain(earlier, records))
    except BaseException:
        writer.close()
        raise
    return _attached(restored, records, writer)


def _attached(
    game: Game, records: list[Record], writer: LogWriter
) -> tuple[Game, list[Record], LogWriter]:
    writer.go_on_from(records[-1])
    writer.follow(game.bus)
    return game, records, writer


def _ready_to_append(log: Log, writer: LogWriter) -> LogWriter:
    """Cut off a torn line, and leave the file as UTF-8 that ends with a whole line."""
    try:
        with log.path.open("rb") as file:
            plain = file.read(2) == b'{"' and log.encoding() == "utf_8"
            file.seek(0)
            length, last = 0, b""
            for last in file:
                length += len(last)
    except OSError as error:
        raise file_error(log.path, "read the log", error) from error
    if plain and b"\r" not in last.rstrip():
        if log.torn or not last.strip(b"\0\x1a"):
            writer.cut(length - len(last))
        elif not last.endswith(b"\n"):
            writer.append(b"\n")
        return writer
    # An editor saved it in some other way. Windows cannot replace a file that is open.
    text = "".join(f"{line}\n" for n, line, _ in log.lines() if not log.torn or n != log.torn.line)
    writer.close()
    write_whole(log.path, text)
    return LogWriter(log.path, existing=True)
