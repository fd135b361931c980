"""Read files as people really save them, and write them whole or not at all."""

import codecs
import os
import re
from pathlib import Path

from wumpus.core.support.errors import Fault, InputError

LARGEST_FILE = 32 * 1024 * 1024
LONGEST_COMMAND = 64 * 1024
"""The most bytes in a line of input."""
DEEPEST_NESTING = 32
LONGEST_SIDE = 1000
"""The most squares along a side of a grid."""
MOST_PLACES = 100_000
"""The most places in a graph."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"),
)  # fmt: skip
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STRING_OR_BRACKET = re.compile(
    r'''"""(?:[^\\]|\\.)*?(?:"""|\Z)|"(?:[^"\\\n]++|\\.)*+"?|'{3}.*?(?:'{3}|\Z)|'[^'\n]*+'?'''
    r"|#[^\n]*+|[\[\]{}]"
    # A dotted key nests too, and takes tomllib time in the square of its length.
    rf"""|\.(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){{{DEEPEST_NESTING}}}""",
    re.DOTALL,
)


def printable(text: object) -> str:
    """Return a stranger's text with nothing in it that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", str(text))


def wide_encoding(start: bytes) -> str | None:
    """Return the UTF-16 or UTF-32 codec that a file's first bytes call for, if any."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) > 1 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return None


def decode_narrow(data: bytes) -> str:
    """Decode UTF-8, or else Windows-1252."""
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def file_error(path: object, doing: str, error: OSError) -> InputError:
    """Say that a file could not be read or written, and what to do about it."""
    mend = "Check the name." if isinstance(error, FileNotFoundError) else ""
    if isinstance(error, IsADirectoryError):
        mend = "Name a file."
    if isinstance(error, PermissionError):
        mend = "Close it in any program that has it open, or check its folder's permissions."
    mend = mend or "Check the folder's permissions and free space, or name another file."
    return InputError(Fault(f"cannot {doing}: {error.strerror or error}. {mend}", str(path)))


def read_text(path: Path) -> str:
    """Return a file's text with LF line ends, whatever its encoding. Raises `InputError`."""
    try:
        with path.open("rb") as file:
            # Asking for the whole limit at once would reserve that much for every file.
            data = bytearray()
            while len(data) <= LARGEST_FILE and (piece := file.read(1 << 16)):
                data += piece
    except OSError as error:
        raise file_error(path, "read it", error) from error
    if len(data) > LARGEST_FILE:
        raise InputError(Fault("the file is over the limit of 32 MB. Make it smaller.", str(path)))
    encoding = wide_encoding(bytes(data[:4]))
    text = data.decode(encoding, errors="replace") if encoding else decode_narrow(bytes(data))
    if "\0" in text:
        raise InputError(Fault("this is not a text file. Save it as plain text.", str(path)))
    return re.sub(r"\r\r?\n?", _line_ends, text).removeprefix("\ufeff").removesuffix("\x1a")


def _line_ends(found: re.Match[str]) -> str:
    # CR CR LF is one line end that was converted twice; CR CR is two old Macintosh ones.
    return "\n\n" if found[0] == "\r\r" else "\n"


def check_nesting(text: str, name: str) -> None:
    """Refuse JSON or TOML that nests too deep, before a parser recurses into them."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        bracket = text[token.start()]
        depth += (bracket in "[{") - (bracket in "]}")
        if depth > DEEPEST_NESTING or bracket == ".":
            message = f"nesting is over the limit of {DEEPEST_NESTING} deep. Flatten it."
            raise InputError(Fault(message, name, text.count("\n", 0, token.start()) + 1))


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one. Raises `InputError`."""
    data = content.encode("utf-8", errors="replace") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise file_error(path, "write it", error) from error
