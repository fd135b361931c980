"""Carry a player's games, records and settings between devices, as one zip.

The page and the terminal write and read the same file. Taking one in only ever adds.
"""

import hashlib
import io
import os
import tempfile
import zipfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from wumpus.core import Fault, InputError, LogWriter, user_folder, write_whole
from wumpus.core.support.archives import unpack_zip
from wumpus.core.support.files import file_error
from wumpus.play.words import wording

_INDEX = "wumpus-backup.json"
_VERSION = 1
_LINK_OF_A_DRAWN_WORLD = ".link"
_Folder = Literal["logs", "records", "marks", "config", "agents", "drawings"]
_PATTERNS: dict[_Folder, str] = {
    "logs": "[!.]*.log",
    "records": "[!.]*.jsonl",
    "marks": "[!.]*.json",
    "config": "window.toml",
    "agents": "[!.]*.py",
    "drawings": "[!.]*.*",
}


class _Index(msgspec.Struct):
    """``times`` says when each file was last written, by which logs are put in order."""

    wumpus_backup: int
    times: dict[str, float] = {}


class Imported(NamedTuple):
    """How many files of each folder were new."""

    counts: Counter[str]

    def __str__(self) -> str:
        nouns = {"logs": "log", "records": "record file", "agents": "agent", "drawings": "drawing"}
        added = [wording.counted(n, noun) for key, noun in nouns.items() if (n := self.counts[key])]
        if not added:
            return "All the games and records in that file were here already."
        return f"Added {wording.listing(added)}."


def export_all(agents: Mapping[str, str] = {}) -> bytes:
    """Return a zip of all the player's files, and of more ``agents``. Raises `InputError`."""
    index = _Index(_VERSION)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for folder, pattern in _PATTERNS.items():
            for path in sorted(user_folder(folder).glob(pattern)):
                archive.writestr(f"{folder}/{path.name}", _read(path))
                index.times[f"{folder}/{path.name}"] = path.stat().st_mtime
        for name, code in agents.items():
            archive.writestr(f"agents/{name}.py", code)
        archive.writestr(_INDEX, msgspec.json.encode(index))
    return packed.getvalue()


def import_all(file: Path) -> Imported:
    """Add what an exported zip holds to the player's files. Raises `InputError`."""
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        unpack_zip(file, Path(scratch))
        root, index = _find_index(Path(scratch), file)
        known_records = _record_lines()
        for folder, pattern in _PATTERNS.items():
            for source in sorted((root / folder).glob(pattern)):
                target = user_folder(folder) / source.name
                data = _read(source)
                if folder == "records":
                    data = _unknown_lines(data, known_records)
                if data and (written := _merge(folder, target, data)):
                    if source.suffix != _LINK_OF_A_DRAWN_WORLD:
                        counts[folder] += 1
                    _date(written, index.times.get(f"{folder}/{source.name}"))
    return Imported(counts)


def _find_index(unpacked: Path, file: Path) -> tuple[Path, _Index]:
    """It lies deeper if the zip was unpacked and zipped again, as Safari leads people to do."""
    advice = "Make one with Export on the page, or with `wumpus records --export`."
    try:
        path = min(unpacked.rglob(_INDEX), key=lambda path: len(path.parts))
        index = msgspec.json.decode(_read(path), type=_Index)
    except (ValueError, RecursionError):
        raise InputError(Fault(f"this is no export of games. {advice}", str(file))) from None
    if index.wumpus_backup > _VERSION:
        raise InputError(Fault("a later release of Wumpus made this. Upgrade.", str(file)))
    return path.parent, index


def _record_lines() -> set[bytes]:
    files = user_folder("records").glob(_PATTERNS["records"])
    return {line for path in files for line in _read(path).splitlines()}


def _unknown_lines(data: bytes, known: set[bytes]) -> bytes:
    """A game must count once, whichever files it has come through."""
    lines = [line for line in data.splitlines() if line not in known]
    known.update(lines)
    return b"".join(line + b"\n" for line in lines)


def _merge(folder: _Folder, target: Path, theirs: bytes) -> Path | None:
    """Keep a file without losing the one of its name. Return where, if anything was written."""
    if not target.exists():
        write_whole(target, theirs)
        return target
    ours = _read(target)
    if ours == theirs or folder in ("marks", "config"):
        return None
    if folder == "logs" and ours.startswith(theirs):
        return None
    if folder == "logs" and theirs.startswith(ours):
        with LogWriter(target, existing=True) as log:  # Which refuses a log that is in play.
            ours = _read(target)  # It may have grown before the lock was taken.
            if theirs.startswith(ours):
                log.append(theirs[len(ours) :])
                return target
    # Named by its content, so that a second import finds it there.
    stem = f"{target.stem}-{hashlib.sha256(theirs).hexdigest()[:5]}"
    return _merge(folder, target.with_stem(stem), theirs)


def _date(path: Path, time: float | None) -> None:
    if time is not None and 0 < time < path.stat().st_mtime:
        os.utime(path, (time, time))


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise file_error(path, "read it", error) from error
