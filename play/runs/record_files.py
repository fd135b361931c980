"""Store the entries of the player's records.

Each run appends to a file of its own, so that runs at once need no lock, and a kill
loses nothing that was written.
"""

import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from wumpus.core import Fault, InputError, user_folder, write_whole
from wumpus.core.support.files import decoded, file_error
from wumpus.play.runs.records import RecordEntry

_encode_lines = msgspec.json.Encoder().encode_lines


class RecordFile:
    """One run's file, which is made when it is first written to."""

    def __init__(self) -> None:
        self._path = _new_path(".jsonl")
        self._length = 0

    def add(self, entries: Iterable[RecordEntry]) -> None:
        """Append entries. Raises `InputError`, after which they may be added again."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                if file.tell() > self._length:  # A write that failed left part of a line.
                    file.truncate(self._length)
                file.write(_encode_lines(entries))
                file.flush()
                os.fsync(file.fileno())
            self._length = self._path.stat().st_size
        except OSError as error:
            message = (
                f"cannot keep your records: {error.strerror or error}. Check the folder's "
                "permissions and free space, or set WUMPUS_HOME to another folder."
            )
            raise InputError(Fault(message, str(self._path.parent))) from error


def read_entries(warn: Callable[[Fault], object]) -> list[RecordEntry]:
    """Return the entries of every run. A damaged file is set aside, and its sound lines kept."""
    entries = []
    for path in sorted(user_folder("records").glob("[!.]*.jsonl")):
        try:
            sound, damaged_line = _read(path)
        except OSError as error:  # It may be sound, and only out of reach just now.
            warn(file_error(path, "read it", error).faults[0])
            continue
        entries += sound
        if damaged_line and path.exists():
            warn(_set_aside(path, sound, damaged_line))
    # A file may have been copied: by the user, or while it was being set aside.
    return list(dict.fromkeys(entries))


def _read(path: Path) -> tuple[list[RecordEntry], int | None]:
    """Return a file's sound entries, and the number of its first damaged line."""
    sound = []
    damaged_line = None
    for number, line in enumerate(decoded(path.read_bytes()).split("\n"), 1):
        # A power cut leaves zero bytes for what was not yet written.
        if "\0" in line:
            damaged_line = damaged_line or number
        for piece in filter(str.strip, line.split("\0")):
            try:
                sound.append(msgspec.json.decode(piece, type=RecordEntry))
            except (msgspec.DecodeError, RecursionError):
                damaged_line = damaged_line or number
    return sound, damaged_line


def _set_aside(path: Path, sound: list[RecordEntry], line: int) -> Fault:
    copy = _new_path(".jsonl")
    aside = _new_path(".damaged")
    try:
        if sound:  # First, so that a kill in between loses nothing.
            write_whole(copy, _encode_lines(sound))
        path.rename(aside)
        outcome = f"It is set aside as {aside.name}."
    except (OSError, InputError):
        with suppress(OSError):
            copy.unlink()
        outcome = "It could not be set aside."
    message = f"this file of your records is damaged. {outcome} All that can be read still counts."
    return Fault(message, str(path), line)


def _new_path(suffix: str) -> Path:
    name = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(6).hex()}"
    return user_folder("records") / f"{name}{suffix}"
