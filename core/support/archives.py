"""Take in a stranger's zip or folder. All is read and checked before anything is written."""

import io
import os
import re
import shutil
import stat
import struct
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath

import attrs

from wumpus.core.support.errors import Fault, InputError

MOST_MEGABYTES = 512
MOST_FILES = 50_000
DEEPEST_FOLDER = 32
DEEPEST_ZIP = 3
_INNER_SHARE = 8
"""A zip within the archive may take an eighth of its limits, so that it starves no other."""

_MOST_MEGABYTES_OF_ALL = 4096
_MOST_FILES_OF_ALL = 500_000
_DAMAGED = "this is no zip archive, or a damaged one. Zip it again."
_MEGABYTE = 1 << 20
_LONGEST_NAME = 255
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_CLUTTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}
_NOT_ON_WINDOWS = re.compile(
    r'(?i)[\x00-\x1f<>:"|?*]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$))'
)
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, struct.error,
    EOFError, NotImplementedError, OSError, OverflowError, ValueError,
)  # fmt: skip


class _Unfit(Exception):
    """An archive is refused. The message gives the cause, and what to do."""


@attrs.define
class _Contents:
    """The files read so far. ``refused`` says why each inner zip among them is still packed."""

    most_bytes: int
    most_files: int
    files: dict[PurePosixPath, bytes] = attrs.Factory(dict)
    refused: dict[PurePosixPath, str] = attrs.Factory(dict)
    size: int = 0

    def check_room(self, size: int, count: int) -> None:
        if self.size + size > self.most_bytes:
            limit = f"{self.most_bytes / _MEGABYTE:g} MB"
            raise _Unfit(f"its files are over the limit of {limit}. Make them smaller.")
        if len(self.files) + count > self.most_files:
            limit = f"{self.most_files:,} files"
            raise _Unfit(f"it is over the limit of {limit}. Leave some out.")

    def add(self, path: PurePosixPath, content: bytes) -> None:
        self.files[path] = content
        self.size += len(content)


def unpack_zip(
    archive: Path, folder: Path, *, nested: bool = False, megabytes: int = MOST_MEGABYTES
) -> dict[Path, Fault]:
    """Unpack a zip into a folder that is new or empty. Raises `InputError`, with nothing written.

    What macOS and Windows add to archives is left out, and a character that Windows forbids
    in a name becomes ``_``. With ``nested``, each zip inside becomes a folder of the same
    name. One that is unfit stays a file, and the result says why.
    """
    contents = _Contents(megabytes * _MEGABYTE, MOST_FILES)
    try:
        contents.check_room(archive.stat().st_size, 0)
        with archive.open("rb") as file:
            data = file.read(contents.most_bytes + 1)
        _read(data, contents)
    except OSError as error:
        message = f"cannot read it: {error.strerror or error}. Check the name."
        raise InputError(Fault(message, str(archive))) from error
    except _Unfit as error:
        raise InputError(Fault(str(error), str(archive))) from error
    if nested:
        _open_inner_zips(contents, depth=2)
    write_folder(folder, contents.files)
    return {folder / path: Fault(why, str(path)) for path, why in contents.refused.items()}


def unpack_entries(archive: Path, folder: Path, megabytes: int) -> dict[PurePosixPath, str]:
    """Unpack a zip of many people's work, in which each entry has the limits to itself.

    An entry is a file or folder at the top, or in the one folder there. One that is unfit is left
    out, and the result says why. Raises `InputError` if the whole is no zip, or is too large.
    """
    whole = _Contents(_MOST_MEGABYTES_OF_ALL * _MEGABYTE, _MOST_FILES_OF_ALL)
    refused = {}
    try:
        with archive.open("rb") as file:
            whole.check_room(archive.stat().st_size, 0)
            chunks = iter(lambda: file.read(_MEGABYTE), b"")
            whole.check_room(0, sum(chunk.count(_DIRECTORY_ENTRY) for chunk in chunks))
            with zipfile.ZipFile(file) as opened:
                for entry, members in _entries(opened).items():
                    contents = _Contents(megabytes * _MEGABYTE, MOST_FILES)
                    try:
                        _read_members(opened, members, contents)
                        _write_beside(folder, contents.files)
                    except _Unfit as error:
                        refused[entry] = str(error)
                    whole.check_room(contents.size, 0)
                    whole.size += contents.size
    except (FileNotFoundError, PermissionError) as error:
        message = f"cannot read it: {error.strerror}. Check the name."
        raise InputError(Fault(message, str(archive))) from error
    except (_Unfit, *_DAMAGE) as error:
        message = str(error) if isinstance(error, _Unfit) else _DAMAGED
        raise InputError(Fault(message, str(archive))) from error
    return refused


def _entries(archive: zipfile.ZipFile) -> dict[PurePosixPath, list[zipfile.ZipInfo]]:
    """Group the members. One that names a path outside goes with the entry that it names."""
    named = []
    for member in archive.infolist():
        name = re.sub("^[A-Za-z]:", "", _name_of(member))
        parts = [portable(part) for part in name.split("/") if part not in ("", ".", "..")]
        if parts and not name.endswith("/") and not _CLUTTER.intersection(parts):
            named.append((parts, member))
    is_wrapped = len({parts[0] for parts, _ in named}) == 1
    entries: dict[PurePosixPath, list[zipfile.ZipInfo]] = {}
    for parts, member in named:
        entries.setdefault(PurePosixPath(*parts[: 1 + is_wrapped]), []).append(member)
    return entries


def _write_beside(folder: Path, files: dict[PurePosixPath, bytes]) -> None:
    for path, content in files.items():
        try:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            with (folder / path).open("xb") as file:
                file.write(content)
        except OSError as error:
            raise _Unfit(f"{str(path)!r} cannot be unpacked: {error.strerror}.") from error


def portable(name: str) -> str:
    """Return a file's name with ``_`` for whatever Windows forbids in it."""
    return _NOT_ON_WINDOWS.sub("_", name)


def read_folder(folder: Path, megabytes: int = MOST_MEGABYTES) -> dict[PurePosixPath, bytes]:
    """Return a folder's files but for hidden ones, within a zip's limits. Raises `InputError`."""
    contents, root = _Contents(megabytes * _MEGABYTE, MOST_FILES), folder.resolve()
    waiting = [folder]
    try:
        while waiting:
            path = waiting.pop()
            name = path.relative_to(folder).as_posix()
            if not path.resolve().is_relative_to(root):
                raise _Unfit(f"{name!r} is a link to somewhere else. Copy the file in.")
            if path.is_dir():
                _inside(name)
                shown = (each for each in path.iterdir() if not each.name.startswith("."))
                waiting += [each for each in shown if each.name not in _CLUTTER]
            elif path.is_file():
                contents.check_room(path.stat().st_size, 1)
                contents.add(PurePosixPath(name), path.read_bytes())
    except OSError as error:
        message = f"cannot read it: {error.strerror or error}. Check its permissions."
        raise InputError(Fault(message, str(error.filename or folder))) from error
    except (_Unfit, RuntimeError) as error:  # The second is a circle of links.
        raise InputError(Fault(str(error), str(folder))) from error
    return contents.files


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


def _read(data: bytes, contents: _Contents) -> None:
    # Counted first, as `zipfile` takes many seconds to list millions of entries.
    contents.check_room(len(data), data.count(_DIRECTORY_ENTRY))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _read_members(archive, archive.infolist(), contents)
    except _DAMAGE as error:
        raise _Unfit(_DAMAGED) from error


def _read_members(
    archive: zipfile.ZipFile, listed: list[zipfile.ZipInfo], contents: _Contents
) -> None:
    members = _members(listed)
    contents.check_room(sum(member.file_size for member in members.values()), len(members))
    try:
        for path, member in members.items():
            with archive.open(member) as file:
                # With a size, no more is inflated than the archive declared.
                contents.add(path, file.read(member.file_size + 1))
    except _DAMAGE as error:
        raise _Unfit(_DAMAGED) from error


def _members(listed: list[zipfile.ZipInfo]) -> dict[PurePosixPath, zipfile.ZipInfo]:
    members = {}
    taken: set[str] = set()
    for member in listed:
        name = _name_of(member)
        path = _inside(name)
        if stat.S_ISLNK(member.external_attr >> 16):
            raise _Unfit(f"{name!r} is a link. Zip the file itself.")
        if name.endswith("/") or not path.parts or _CLUTTER.intersection(path.parts):
            continue
        if member.flag_bits & _ENCRYPTED:
            raise _Unfit("the archive has a password. Zip it again without one.")
        # Python sets no bound on what the other methods inflate at one go.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _Unfit(f"{name!r} is compressed by an unusual method. Zip it with Deflate.")
        # Windows and macOS take names that differ only in case for one.
        folded = str(path).casefold()
        folders = [str(above).casefold() for above in path.parents]
        if folded in taken or f"{folded}/" in taken or taken.intersection(folders):
            raise _Unfit(f"the archive holds {name!r} twice. Rename one.")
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
        raise _Unfit(f"the archive names {name!r}, a path outside itself. Zip only the folder.")
    if len(parts) > DEEPEST_FOLDER:
        raise _Unfit(f"its folders nest over the limit of {DEEPEST_FOLDER} deep. Flatten them.")
    path = PurePosixPath(*map(portable, parts))
    if any(len(os.fsencode(part)) > _LONGEST_NAME for part in path.parts) or len(name) > 1000:
        raise _Unfit(f"the name {name[:40]!r}... is too long. Shorten it.")
    return path


def _open_inner_zips(contents: _Contents, depth: int) -> None:
    share = _INNER_SHARE if depth == 2 else 1
    for path in [path for path in contents.files if path.suffix.lower() == ".zip"]:
        packed = contents.files[path]
        inner = _Contents(
            min(contents.most_bytes // share, contents.most_bytes - contents.size + len(packed)),
            min(contents.most_files // share, contents.most_files - len(contents.files) + 1),
        )
        try:
            if depth > DEEPEST_ZIP:
                raise _Unfit(f"zips nest over the limit of {DEEPEST_ZIP} deep. Unpack some.")
            _read(packed, inner)
            if not inner.files:
                raise _Unfit("the archive is empty. Zip it again.")
        except _Unfit as error:
            contents.refused[path] = str(error)
            continue
        _open_inner_zips(inner, depth + 1)
        contents.size -= len(contents.files.pop(path))
        for name, content in inner.files.items():
            contents.add(path / name, content)
        contents.refused |= {path / name: why for name, why in inner.refused.items()}
