"""Read files as people really save them. `writing` is the other direction."""

import functools
import io
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from wumpus.core.support.errors import Fault, InputError

LARGEST_FILE = 32 * 1024 * 1024
LONGEST_COMMAND = 64 * 1024
"""The most bytes in a line of input."""
DEEPEST_NESTING = 32
LONGEST_SIDE = 1000
"""The most squares along a side of a grid."""
MOST_PLACES = 100_000
"""The most places in a graph."""

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_NOT_PLAIN = {
    b"{\\rtf": "rich text. Save it as plain text (in TextEdit: Format, Make Plain Text).",
    b"PK\x03\x04": "a zip or an office document, not a text file. Unpack it, or save it as text.",
}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STRING_OR_BRACKET = re.compile(
    r'''"""(?:[^\\]|\\.)*?(?:"""|\Z)|"(?:[^"\\\n]++|\\.)*+"?|'{3}.*?(?:'{3}|\Z)|'[^'\n]*+'?'''
    r"|#[^\n]*+|[\[\]{}]"
    # A dotted key nests too, and takes tomllib time in the square of its length.
    rf"""|\.(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){{{DEEPEST_NESTING}}}""",
    re.DOTALL,
)
_files_read: ContextVar[list[Path] | None] = ContextVar("files_read", default=None)


def printable(text: object) -> str:
    """Return a stranger's text with nothing in it that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", str(text))


def encoding_of(data: bytes) -> str:
    """Return the codec in which some text was saved."""
    from chardet import detect  # Slow to import.

    found = detect(data, max_bytes=LARGEST_FILE, include_encodings=_ENCODINGS)["encoding"]
    return "utf-8" if found in (None, "ascii") else found


def decoded(data: bytes) -> str:
    """Return the text of a file's bytes, with LF line ends."""
    text = data.decode(encoding_of(data), errors="replace")
    return re.sub(r"\r\r?\n?", _line_ends, text).removesuffix("\x1a")


def file_error(path: object, doing: str, error: OSError) -> InputError:
    """Say that a file could not be read or written, and what to do about it."""
    advice = "Check the name." if isinstance(error, FileNotFoundError) else ""
    if isinstance(error, IsADirectoryError):
        advice = "Name a file."
    if isinstance(error, PermissionError):
        advice = "Close it in any program that has it open, or check its folder's permissions."
    advice = advice or "Check the folder's permissions and free space, or name another file."
    return InputError(Fault(f"cannot {doing}: {error.strerror or error}. {advice}", str(path)))


def read_text(path: Path) -> str:
    """Return a file's text with LF line ends, whatever its encoding. Raises `InputError`."""
    data = read_bytes(path)
    for start, kind in _NOT_PLAIN.items():
        if data.startswith(start):
            raise InputError(Fault(f"this is {kind}", str(path)))
    text = decoded(data)
    if "\0" in text:
        raise InputError(Fault("this is not a text file. Save it as plain text.", str(path)))
    return text


def read_bytes(path: Path) -> bytes:
    """Return all of a file or a pipe. Raises `InputError`."""
    if (noted := _files_read.get()) is not None:
        noted.append(path)
    try:
        with open_bytes(path) as file:
            return _within_limit(file, path)
    except OSError as error:
        raise file_error(path, "read it", error) from error


@contextmanager
def noting_reads() -> Iterator[list[Path]]:
    """Yield a list that gathers the path of each file that is read."""
    paths: list[Path] = []
    token = _files_read.set(paths)
    try:
        yield paths
    finally:
        _files_read.reset(token)


def open_bytes(path: Path) -> BinaryIO:
    """Open a file at its start. That works for a pipe too, however often it is asked for."""
    found = path.stat()
    if stat.S_ISFIFO(found.st_mode):
        return io.BytesIO(_drained(path, found.st_ino))
    return path.open("rb")


@functools.lru_cache(maxsize=8)
def _drained(pipe: Path, _inode: int) -> bytes:
    with pipe.open("rb") as file:
        return _within_limit(file, pipe)


def _within_limit(file: BinaryIO, path: Path) -> bytes:
    # Asking for the whole limit at once would reserve that much for every file.
    data = bytearray()
    while len(data) <= LARGEST_FILE and (piece := file.read(1 << 16)):
        data += piece
    if len(data) > LARGEST_FILE:
        raise InputError(Fault("the file is over the limit of 32 MB. Make it smaller.", str(path)))
    return bytes(data)


def _line_ends(found: re.Match[str]) -> str:
    # CR CR LF is one line end that was converted twice; CR CR is two old Macintosh ones.
    return "\n\n" if found[0] == "\r\r" else "\n"


def check_nesting(text: str, name: str) -> None:
    """Refuse JSON or TOML that nests too deep, before a parser recurses into them."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        bracket = text[token.start()]
        if bracket in "[{":
            depth += 1
        elif bracket in "]}":
            depth -= 1
        if depth > DEEPEST_NESTING or bracket == ".":
            message = f"nesting is over the limit of {DEEPEST_NESTING} deep. Flatten it."
            raise InputError(Fault(message, name, text.count("\n", 0, token.start()) + 1))
