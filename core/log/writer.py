"""Write a run's log: one line a record, handed to the system before its frame is shown."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from wumpus.core.engine.bus import Bus
from wumpus.core.engine.game import Game
from wumpus.core.engine.record import Record
from wumpus.core.log.lines import Header, Standing, header_line, header_of, line_of, standing_after
from wumpus.core.log.locking import lock
from wumpus.core.log.versions import Form
from wumpus.core.support.diagnostics import note
from wumpus.core.support.errors import Fault, InputError, RuleError
from wumpus.core.support.files import file_error
from wumpus.core.support.values import encode


class LogWriter:
    """An open log, locked against other runs. Use `LogWriter.start` to log a game."""

    path: Path
    _form: Form

    def __init__(self, path: str | Path, *, existing: bool = False) -> None:
        """Private. Open and lock a file. Unless ``existing``, one that exists is refused."""
        self.path = Path(path)
        self._last: Standing | None = None
        self._failure: InputError | None = None
        self._bus: Bus | None = None
        self._next: int | None = 1
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
        try:
            if not self.path.parent.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
            self._descriptor = os.open(self.path, flags | (0 if existing else os.O_EXCL), 0o666)
        except FileExistsError:
            message = "this file exists. Name another log, or overwrite it with --force."
            raise InputError(Fault(message, str(path))) from None
        except OSError as error:
            raise file_error(path, "write the log", error) from error
        if not lock(self._descriptor):
            self.close()
            message = "another run is writing to this log. Close it first, or name another log."
            raise InputError(Fault(message, str(path)))
        note("log opened", path=str(path))

    @classmethod
    def start(cls, game: Game, path: str | Path, *, force: bool = False) -> Self:
        """Log a game that has just begun, and the rest of its run. Raises `InputError`."""
        opening = game.opening
        if opening is None:
            raise ValueError("a log must start before the game's first command or change of dice")
        writer = cls(path, existing=force)
        try:
            writer.write_all(header_of(game.pack, game.seed, game.debug, opening), [opening])
        except BaseException:
            writer.close()
            raise
        writer.follow(game.bus)
        return writer

    def follow(self, bus: Bus) -> None:
        """Private. Be the first to hear of each command, until closed."""
        self._bus = bus
        bus.add_log(self.write)

    def write_all(self, header: Header, records: Iterable[Record]) -> None:
        """Private. Replace whatever the file holds."""
        self.cut(0)
        self._form = Form(header.wumpus_log)
        self.append(header_line(header))
        for record in records:
            self.write(record)

    def keep_form(self, header: Header, records: Iterable[Record]) -> None:
        """Private. Go on in the version of a file that has this header, and this last game."""
        self._form = Form(header.wumpus_log)
        for record in records:
            self._form.of(record)

    def write(self, record: Record) -> None:
        """Private. Append a record."""
        n, after = self._next, standing_after(record)
        try:
            line = encode(line_of(self._form.of(record), self._last, after, n))
        except (TypeError, ValueError) as error:
            raise RuleError(f"{self.path} cannot hold this turn: {error}") from error
        self.append(line + b"\n")
        self._last, self._next = after, None if n is None else n + 1

    def go_on_from(self, record: Record, n: int | None) -> None:
        """Private. Follow a record, whose line has the number ``n`` if the log numbers them."""
        self._last, self._next = standing_after(record), None if n is None else n + 1

    def append(self, data: bytes) -> None:
        """Private. Hand bytes to the system. After a failure, no more are, so no gap forms."""
        if self._failure:
            raise self._failure
        try:
            while data:
                data = data[os.write(self._descriptor, data) :]
        except OSError as error:
            self._failure = file_error(self.path, "write the log", error)
            raise self._failure from error

    def cut(self, length: int) -> None:
        """Private. Drop all but the first bytes of the file."""
        try:
            if os.fstat(self._descriptor).st_size > length:
                os.ftruncate(self._descriptor, length)
        except OSError as error:
            raise file_error(self.path, "write the log", error) from error

    def close(self) -> None:
        """Close the log, and free it for other runs. The game can go on unlogged."""
        if self._bus:
            self._bus.remove_log(self.write)
        if self._descriptor >= 0:
            os.close(self._descriptor)
            self._descriptor = -1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
