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

from wumpus.core import Fault, InputError, read_text, user_folder
from wumpus.play.runs.records import Entry


class Ledger:
    """One run's file, which is made when it is first written to."""

    def __init__(self) -> None:
        self._path = user_folder("records") / f"{_fresh_name()}.jsonl"

    def add(self, entries: Iterable[Entry]) -> None:
        """Append entries. Raises `InputError`."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                file.write(msgspec.json.Encoder().encode_lines(entries))
        except OSError as error:
            advice = "Check the folder's permissions and free space."
            cause = f"cannot keep your records: {error.strerror or error}. {advice}"
            raise InputError(Fault(cause, str(self._path.parent))) from error


def read_entries(warn: Callable[[Fault], object]) -> list[Entry]:
    """Return the entries of every run. A damaged file is set aside, and its sound lines kept."""
    entries = []
    for path in sorted(user_folder("records").glob("[!.]*.jsonl")):
        try:
            sound, damaged = _read(path)
        except InputError as error:  # It may be sound, and only out of reach just now.
            warn(error.faults[0])
            continue
        entries += sound
        if damaged and path.exists():
            warn(_set_aside(path, sound, damaged))
    return entries


def _read(path: Path) -> tuple[list[Entry], int | None]:
    """Return a file's sound entries, and the number of its first damaged line."""
    try:
        lines = read_text(path).split("\n")
    except InputError as error:
        if isinstance(error.__cause__, OSError):
            raise
        return [], 1
    sound, damaged = [], None
    for number, line in enumerate(lines, 1):
        try:
            sound += [msgspec.json.decode(line, type=Entry)] if line.strip() else []
        except (msgspec.DecodeError, RecursionError):
            damaged = damaged or number
    return sound, damaged


def _set_aside(path: Path, sound: list[Entry], line: int) -> Fault:
    aside, outcome = path.with_name(f"{_fresh_name()}.damaged"), "It could not be set aside."
    with suppress(OSError):
        path.rename(aside)
        outcome = f"It is set aside as {aside.name}."
        try:
            if sound:
                Ledger().add(sound)
        except InputError:
            aside.rename(path)
            outcome = "It could not be set aside."
    message = f"this file of your records is damaged. {outcome} All that can be read still counts."
    return Fault(message, str(path), line)


def _fresh_name() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(6).hex()}"
