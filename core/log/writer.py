"""Write a run's log: one line a record, handed to the system before its frame is shown."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from wumpus.core.engine.bus import Bus
from wumpus.core.engine.game import Game
from wumpus.core.engine.record import Record
from wumpus.core.log.lines import (
    LONGEST_LINE,
    Header,
    Snapshot,
    header_line,
    header_of,
    line_of,
    snapshot_after,
)
from wumpus.core.log.locking import lock
from wumpus.core.support.diagnostics import note
from wumpus.core.support.errors import Fault, InputError, RuleError
from wumpus.core.support.files import file_error
from wumpus.core.support.values import encode
from wumpus.core.support.writing import is_stream, written_draft


class LogWriter:
    """An open log, locked against other runs. Use `LogWriter.start` to log a game."""

    path: Path

    def __init__(self, path: str | Path, *, existing: bool = False) -> None:
        """Private. Open and lock a file. Unless ``existing``, one that exists is refused."""
        self.path = Path(path)
        self._last: Snapshot | None = None
        self._failure: InputError | None = None
        self._bus: Bus | None = None
        self._lines = 0
        self._before_last: tuple[Snapshot | None, int] = (None, 0)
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
        if not (lock(self._descriptor) and self._is_still_at_path()):
            self.close()
            message = "another run is writing to this log. Close it first, or name another log."
            raise InputError(Fault(message, str(path)))
        note("log opened", path=str(path))

    def _is_still_at_path(self) -> bool:
        """A run that held the lock may have put a new file in this one's place."""
        with suppress(OSError):
            return os.path.samestat(os.fstat(self._descriptor), self.path.stat())
        return False

    @classmethod
    def start(cls, game: Game, path: str | Path, *, force: bool = False) -> Self:
        """Log a game that has just begun, and the rest of its run. Raises `InputError`."""
        opening = game.opening
        if opening is None:
            raise ValueError("a log must start before the game's first command or change of dice")
        writer = cls.holding(path, header_of(game.pack, game.seed, game.debug), [opening], force)
        writer.follow(game.bus)
        return writer

    @classmethod
    def holding(
        cls, path: str | Path, header: Header, records: Iterable[Record], force: bool
    ) -> Self:
        """Private. Open a log that holds these records. If that fails, leave no part of one."""
        if force and os.path.isfile(path) and not is_stream(Path(path)):  # noqa: PTH113 - it never raises.
            return cls._replacing(Path(path), header, records)
        is_new = not os.path.lexists(path)
        writer = cls(path, existing=force)
        try:
            writer.cut(0)
            writer.append(header_line(header))
            for record in records:
                writer.write(record)
        except BaseException:
            writer.close()
            if is_new:
                with suppress(OSError):
                    writer.path.unlink()
            raise
        return writer

    @classmethod
    def _replacing(cls, path: Path, header: Header, records: Iterable[Record]) -> Self:
        """Fill a draft first, so that the old file stays until the new one is whole."""
        target = path.resolve()
        try:
            with cls(path, existing=True) as old, written_draft(target, b"", like=target) as draft:
                with cls(draft, existing=True) as filled:
                    filled.path = path  # An error names the user's file.
                    filled.append(header_line(header))
                    for record in records:
                        filled.write(record)
                if sys.platform == "win32":
                    old.close()  # Windows cannot replace a file that is open.
                draft.replace(target)
                writer = cls(path, existing=True)
        except OSError as error:
            raise file_error(path, "write the log", error) from error
        writer._last = filled._last
        writer._lines = filled._lines
        return writer

    def follow(self, bus: Bus) -> None:
        """Private. Be the first to hear of each command, until closed."""
        self._bus = bus
        bus.add_log(self)

    def write(self, record: Record) -> None:
        """Private. Append a record."""
        after = snapshot_after(record)
        try:
            line = encode(line_of(record, self._last, after, self._lines + 1)) + b"\n"
        except (TypeError, ValueError) as error:
            raise RuleError(f"{self.path} cannot hold this turn: {error}") from error
        self.append(line)
        self._before_last = (self._last, len(line))
        self._last = after
        self._lines += 1

    def take_back(self) -> None:
        """Private. Remove the record that was last written."""
        self._last, length = self._before_last
        self._lines -= 1
        self.cut(max(0, os.fstat(self._descriptor).st_size - length))

    def go_on_from(self, record: Record, lines: int) -> None:
        """Private. Follow the last of the records in the file, which has so many."""
        self._last = snapshot_after(record)
        self._lines = lines

    def append(self, data: bytes) -> None:
        """Private. Hand bytes to the system. After a failure, no more are, so no gap forms."""
        if self._failure:
            raise self._failure
        if len(data) > LONGEST_LINE:
            limit = f"{LONGEST_LINE >> 20} MB"
            message = f"a line of the log would be over the limit of {limit}. Play with no log."
            raise InputError(Fault(message, str(self.path)))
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
            self._bus.remove_log(self)
        if self._descriptor >= 0:
            os.close(self._descriptor)
            self._descriptor = -1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
