"""Take in a stranger's zip or folder. All is read and checked before anything is written."""

import errno
import os
import re
import shutil
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

import attrs

from wumpus.core.support.errors import Fault, InputError, WumpusError
from wumpus.core.support.files import file_error, open_bytes

MOST_MEGABYTES = 512
MOST_FILES = 50_000
DEEPEST_FOLDER = 32
DEEPEST_ZIP = 3

_MOST_MEGABYTES_OF_ALL = 4096
_MOST_FILES_OF_ALL = 500_000
_DAMAGED = "this is no zip archive, or a damaged one. Zip it again."
_MEGABYTE = 1 << 20
_LONGEST_NAME = 255
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED = 0x1
_NAMED_IN_UTF8 = 0x800
_CLUTTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}
_NOT_ON_WINDOWS = re.compile(
    r'(?i)[\x00-\x1f<>:"|?*]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$))'
)
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, struct.error,
    EOFError, NotImplementedError, OSError, OverflowError, ValueError,
)  # fmt: skip


class _Refusal(Exception):
    """An archive is refused. The message gives the cause, and what to do."""


@attrs.define
class _Quota:
    """How much may be taken in, and how much has been."""

    most_bytes: int
    most_files: int
    bytes_taken: int = 0
    files_taken: int = 0

    def check(self, size: int, count: int) -> None:
        if self.bytes_taken + size > self.most_bytes:
            limit = f"{self.most_bytes / _MEGABYTE:g} MB"
            raise _Refusal(f"its files are over the limit of {limit}. Make them smaller.")
        if self.files_taken + count > self.most_files:
            limit = f"{self.most_files:,} files"
            raise _Refusal(f"it is over the limit of {limit}. Leave some out.")

    def take(self, size: int, count: int) -> None:
        self.check(size, count)
        self.bytes_taken += size
        self.files_taken += count


def unpack_zip(archive: Path, folder: Path, *, megabytes: int = MOST_MEGABYTES) -> None:
    """Unpack a zip into a folder that is new or empty. Raises `InputError`, with nothing written.

    What macOS and Windows add to archives is left out, and a character that Windows forbids
    in a name becomes ``_``.
    """
    quota = _Quota(megabytes * _MEGABYTE, MOST_FILES)
    with _opened(archive, quota) as opened:
        files = _read_members(opened, opened.infolist(), quota)
    write_folder(folder, files)


def unpack_entries(archive: Path, folder: Path, megabytes: int) -> dict[PurePosixPath, str]:
    """Unpack a zip of many people's work, in which each entry has the limits to itself.

    An entry is a file or folder at the top, or in the one folder there. One that is unfit is left
    out, and the result says why. Raises `InputError` if the whole is no zip, or is too large.
    """
    whole = _Quota(_MOST_MEGABYTES_OF_ALL * _MEGABYTE, _MOST_FILES_OF_ALL)
    refused = {}
    with _opened(archive, whole) as opened:
        for entry, members in _entries(opened).items():
            own = _Quota(megabytes * _MEGABYTE, MOST_FILES)
            try:
                _add_files(folder, _read_members(opened, members, own))
            except _Refusal as error:
                refused[entry] = str(error)
            whole.take(own.bytes_taken, 0)
    return refused


@contextmanager
def _opened(archive: Path, quota: _Quota) -> Iterator[zipfile.ZipFile]:
    """Open a zip that is within a quota. Any refusal or damage becomes an `InputError`."""
    try:
        file = open_bytes(archive)
    except OSError as error:
        raise file_error(archive, "read it", error) from error
    try:
        with file:
            # Counted first, as `zipfile` takes many seconds to list millions of entries.
            size = count = 0
            quota.check(archive.stat().st_size, 0)
            while piece := file.read(_MEGABYTE):
                size += len(piece)
                count += piece.count(_DIRECTORY_ENTRY)
                quota.check(size, count)
            with zipfile.ZipFile(file) as opened:
                yield opened
    except _Refusal as error:
        raise InputError(Fault(str(error), str(archive))) from error
    except _DAMAGE as error:
        raise InputError(Fault(_DAMAGED, str(archive))) from error


def _entries(archive: zipfile.ZipFile) -> dict[PurePosixPath, list[zipfile.ZipInfo]]:
    """Group the members. One that names a path outside goes with the entry that it names."""
    named = []
    for member in archive.infolist():
        name = re.sub("^[A-Za-z]:", "", _name_of(member))
        parts = [portable(part) for part in name.split("/") if part not in ("", ".", "..")]
        if parts and not name.endswith("/") and not _CLUTTER.intersection(parts):
            named.append((parts, member))
    is_wrapped = len({parts[0] for parts, _ in named}) == 1
    depth = 2 if is_wrapped else 1
    entries: dict[PurePosixPath, list[zipfile.ZipInfo]] = {}
    for parts, member in named:
        entries.setdefault(PurePosixPath(*parts[:depth]), []).append(member)
    return entries


def stop_if_full(error: BaseException) -> None:
    """Raise `WumpusError` if an error came of a full disk, which is no fault of the files."""
    cause = error if isinstance(error, OSError) else error.__cause__
    if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        advice = "Make room there, or set TMPDIR to another."
        raise WumpusError(f"the temporary folder is full ({cause.strerror}). {advice}") from error


def _add_files(folder: Path, files: dict[PurePosixPath, bytes]) -> None:
    for path, content in files.items():
        try:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            with (folder / path).open("xb") as file:
                file.write(content)
        except OSError as error:
            stop_if_full(error)
            raise _Refusal(f"{str(path)!r} cannot be unpacked: {error.strerror}.") from error


def portable(name: str) -> str:
    """Return a file's name with ``_`` for whatever Windows forbids in it."""
    return _NOT_ON_WINDOWS.sub("_", name)


def read_folder(folder: Path, megabytes: int = MOST_MEGABYTES) -> dict[PurePosixPath, bytes]:
    """Return a folder's files but for hidden ones, within a zip's limits. Raises `InputError`."""
    quota = _Quota(megabytes * _MEGABYTE, MOST_FILES)
    root = folder.resolve()
    files = {}
    waiting = [folder]
    try:
        while waiting:
            path = waiting.pop()
            name = path.relative_to(folder).as_posix()
            if not path.resolve().is_relative_to(root):
                raise _Refusal(f"{name!r} is a link to somewhere else. Copy the file in.")
            if path.is_dir():
                _inside(name)
                shown = (each for each in path.iterdir() if not each.name.startswith("."))
                waiting += [each for each in shown if each.name not in _CLUTTER]
            elif path.is_file():
                quota.take(path.stat().st_size, 1)
                files[PurePosixPath(name)] = path.read_bytes()
    except OSError as error:
        message = f"cannot read it: {error.strerror or error}. Check its permissions."
        raise InputError(Fault(message, str(error.filename or folder))) from error
    except (_Refusal, RuntimeError) as error:  # The second is a circle of links.
        raise InputError(Fault(str(error), str(folder))) from error
    return files


def is_draft(path: Path) -> bool:
    """Say whether a path is named as what `write_folder` leaves if it is killed."""
    return bool(re.fullmatch(r"\.[0-9a-f]{8}\.tmp", path.name))


def write_folder(folder: Path, files: dict[PurePosixPath, bytes]) -> None:
    """Fill a folder that is new or empty, wholly or not at all. Raises `InputError`."""
    draft = folder.parent / f".{os.urandom(4).hex()}.tmp"
    try:
        draft.mkdir(parents=True)
        for path, content in files.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_bytes(content)
        with suppress(FileNotFoundError):
            folder.rmdir()
        draft.rename(folder)
    except OSError as error:
        message = f"cannot write it: {error.strerror or error}. Check permissions and free space."
        raise InputError(Fault(message, str(folder))) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _read_members(
    archive: zipfile.ZipFile, listed: list[zipfile.ZipInfo], quota: _Quota
) -> dict[PurePosixPath, bytes]:
    members = _members(listed)
    quota.take(sum(member.file_size for member in members.values()), len(members))
    files = {}
    try:
        for path, member in members.items():
            with archive.open(member) as file:
                # With a size, no more is inflated than the archive declared.
                files[path] = file.read(member.file_size + 1)
    except _DAMAGE as error:
        raise _Refusal(_DAMAGED) from error
    return files


def _members(listed: list[zipfile.ZipInfo]) -> dict[PurePosixPath, zipfile.ZipInfo]:
    members = {}
    taken: set[str] = set()
    for member in listed:
        name = _name_of(member)
        path = _inside(name)
        if stat.S_ISLNK(member.external_attr >> 16):
            raise _Refusal(f"{name!r} is a link. Zip the file itself.")
        if name.endswith("/") or not path.parts or _CLUTTER.intersection(path.parts):
            continue
        if member.flag_bits & _ENCRYPTED:
            raise _Refusal("the archive has a password. Zip it again without one.")
        # Python sets no bound on what the other methods inflate at one go.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _Refusal(f"{name!r} is compressed by an unusual method. Zip it with Deflate.")
        # Windows and macOS take names that differ only in case for one.
        folded = str(path).casefold()
        folders = [str(above).casefold() for above in path.parents]
        if folded in taken or f"{folded}/" in taken or taken.intersection(folders):
            raise _Refusal(f"the archive holds {name!r} twice. Rename one.")
        taken.update([folded, *(f"{above}/" for above in folders)])
        members[path] = member
    return members


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _inside(name: str) -> PurePosixPath:
    parts = PurePosixPath(name).parts
    if ".." in parts or re.match(r"/|[A-Za-z]:", name):
        raise _Refusal(f"the archive names {name!r}, a path outside itself. Zip only the folder.")
    if len(parts) > DEEPEST_FOLDER:
        raise _Refusal(f"its folders nest over the limit of {DEEPEST_FOLDER} deep. Flatten them.")
    path = PurePosixPath(*map(portable, parts))
    if any(len(os.fsencode(part)) > _LONGEST_NAME for part in path.parts) or len(name) > 1000:
        raise _Refusal(f"the name {name[:40]!r}... is too long. Shorten it.")
    return path
