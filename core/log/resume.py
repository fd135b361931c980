"""Take up a logged run again: in the same file, or branching into a new one."""

import itertools
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from wumpus.core.engine.game import Game
from wumpus.core.engine.record import Record
from wumpus.core.extend.registry import Registry
from wumpus.core.log.lines import VERSION, Header, header_line
from wumpus.core.log.reader import Log
from wumpus.core.log.rebuild import pack_of
from wumpus.core.log.writer import LogWriter
from wumpus.core.support.errors import Fault, InputError
from wumpus.core.support.files import file_error
from wumpus.core.support.writing import write_whole


def restore(
    log: Log, game: int | None, to: int | None, debug: bool, registry: Registry | None
) -> tuple[Game, list[Record]]:
    """Return a game as it stood at a turn, with its records. By default, the log's very end."""
    records: list[Record] = []
    for record in log.records(game, to):
        if record.start:
            records.clear()
        records.append(record)
    pack = pack_of(log, registry=registry)
    return Game.restored(pack, log.seed, records, debug=debug or log.header.debug), records


def resume(
    log: Log, *, debug: bool = False, registry: Registry | None = None
) -> tuple[Game, list[Record], LogWriter]:
    """Go on in the same file. Returns the game, its records so far, and the open log."""
    writer = LogWriter(log.path, existing=True)
    try:
        game, records = restore(log, None, None, debug, registry)
        writer = _ready_to_append(log, writer, _header(log, looks=debug))
        lines = sum(1 for _ in log.lines()) - 1
    except BaseException:
        writer.close()
        raise
    writer.go_on_from(records[-1], lines)
    writer.follow(game.bus)
    return game, records, writer


def branch(
    log: Log,
    path: str | Path,
    game: int | None = None,
    to: int | None = None,
    *,
    force: bool = False,
    debug: bool = False,
    registry: Registry | None = None,
) -> tuple[Game, list[Record], LogWriter]:
    """Copy a log up to a turn into a new file, and go on there. The old one stays whole."""
    if Path(path).exists() and log.path.samefile(path):
        message = "a branch cannot replace the log that it comes from. Name another."
        raise InputError(Fault(message, str(path)))
    restored, records = restore(log, game, to, debug, registry)
    header = _header(log, looks=debug or _was_played_with_debug(log))
    earlier = itertools.takewhile(lambda record: record.start != restored.start, log.records())
    writer = LogWriter.holding(path, header, itertools.chain(earlier, records), force)
    writer.follow(restored.bus)
    return restored, records, writer


def _header(log: Log, *, looks: bool) -> Header:
    """Return the header with which a log goes on, which is of the newest version."""
    header = msgspec.structs.replace(log.header, wumpus_log=VERSION)
    return msgspec.structs.replace(header, looked=True) if looks and not header.debug else header


def _was_played_with_debug(log: Log) -> bool:
    """What was seen after the turn from which a branch starts is known in the branch too."""
    with suppress(InputError):
        return any(record.frame.get("things") is not None for record in log.records())
    return False


def _ready_to_append(log: Log, writer: LogWriter, header: Header) -> LogWriter:
    """Cut off a torn line, and leave the file as UTF-8 that ends with a whole line."""
    try:
        with log.path.open("rb") as file:
            plain = file.read(2) == b'{"' and log.encoding() == "utf-8"
            file.seek(0)
            length = 0
            last = b""
            for last in file:
                length += len(last)
    except OSError as error:
        raise file_error(log.path, "read the log", error) from error
    if plain and header == log.header and b"\r" not in last.rstrip():
        if log.torn or not last.strip(b"\0\x1a"):
            writer.cut(length - len(last))
        elif not last.endswith(b"\n"):
            writer.append(b"\n")
        return writer
    # Its header changes, or an editor saved it in some other way.
    lines = [f"{line}\n" for n, line, _ in log.lines() if not log.torn or n != log.torn.line]
    if header != log.header:
        lines[0] = header_line(header).decode()
    if sys.platform == "win32":
        writer.close()  # Windows cannot replace a file that is open.
    with writer:
        write_whole(log.path, "".join(lines))
        return LogWriter(log.path, existing=True)
