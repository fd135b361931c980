"""Decide, before a command does its work, whether it may write where it was told to.

The writing itself is `write_whole`'s.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from wumpus.core.support.errors import Fault, InputError
from wumpus.core.support.files import file_error

_START = 1024
_XML_PROLOGUE = r"(?:<\?xml[^>]*>\s*|<!--.*?-->\s*|<!DOCTYPE svg[^>]*>\s*)*"
# What each kind is called, and how its bytes begin, read as Latin-1.
_KINDS = {
    ".log": ("a Wumpus log", r'\{\s*"wumpus_log"'),
    ".level": ("a level", r'\{.*"rooms"\s*:'),
    ".png": ("a PNG picture", r"\x89PNG"),
    ".gif": ("a GIF picture", r"GIF8[79]a"),
    ".svg": ("an SVG picture", rf"{_XML_PROLOGUE}<svg\b"),
    ".html": ("a web page", r"(?i)<!doctype html|<html\b"),
    ".zip": ("a zip archive", r"PK\x03\x04"),
}
_PADDING = "\xef\xbb\xbf\xff\xfe \t\r\n"


class OutputGuard:
    """Keeps a command's outputs from destroying files. Check each one before the work begins.

    ``inputs`` are the files and folders that the command reads; None, and names that are no
    paths, are ignored. ``force`` is the command's ``--force``, which lets any file be replaced.
    """

    def __init__(self, inputs: Iterable[str | Path | None] = (), *, force: bool = False) -> None:
        self._inputs = [Path(name) for name in inputs if name]
        self._force = force
        self._outputs: set[str] = set()

    def check(self, path: str | Path | None, kind: str, *, begins: str = "") -> None:
        """Raise `InputError` unless a file of a ``kind``, such as ``".csv"``, may go to ``path``.

        It may replace an empty file, or one of its own kind that is no input. A file's kind is
        told by its first bytes, and failing that by its suffix. ``begins`` is a regular
        expression for the start of what the command writes, by which an earlier output is
        known under any name, even within a folder of inputs.
        """
        if path is None:
            return
        path = Path(path)
        try:
            if path.is_dir():
                raise _refusal(path, "cannot write it: it is a folder. Name a file.")
            if path.exists() and not path.is_file():  # A device or a pipe loses nothing.
                return
            self._take(path)
            if path.exists():
                if not self._force and (loss := self._loss(path, kind, begins)):
                    advice = "Name another file, or add --force to replace it."
                    raise _refusal(path, f"{loss}, and would be lost. {advice}")
                path.open("ab").close()  # On Windows, this fails while a spreadsheet has it open.
            _try_writing_in(path.resolve().parent)
        except OSError as error:
            raise file_error(path, "write it", error) from error

    def check_folder(self, path: str | Path | None) -> None:
        """Raise `InputError` unless files can be put in a folder, which need not exist yet."""
        if path is None:
            return
        path = Path(path)
        try:
            if path.exists() and not path.is_dir():
                raise _refusal(path, "cannot write in it: it is a file. Name a folder.")
            self._take(path)
            _try_writing_in(path.resolve())
        except OSError as error:
            raise file_error(path, "write in it", error) from error

    def _take(self, path: Path) -> None:
        place = os.path.normcase(os.path.realpath(path))
        if place in self._outputs:
            raise _refusal(path, "two outputs name the same path. Change one.")
        self._outputs.add(place)

    def _loss(self, path: Path, kind: str, begins: str) -> str:
        """Say what a file is, if it should not be replaced."""
        if self._is_input(path):
            return "this file is an input of the command"
        with path.open("rb") as file:
            data = file.read(_START)
        start = data.replace(b"\0", b"").decode("latin-1").lstrip(_PADDING)
        if not data or (begins and re.match(begins, start)):
            return ""
        for other, (name, signature) in _KINDS.items():
            if re.match(signature, start, re.DOTALL):
                return "" if other == kind else f"this file is {name}"
        if path.suffix.lower() != kind:
            return f"this is not {_KINDS[kind][0] if kind in _KINDS else f'a {kind} file'}"
        if any(map(self._is_input, path.resolve().parents)):
            return "this file is in a folder that the command reads"
        return ""

    def _is_input(self, path: Path) -> bool:
        for given in self._inputs:
            with suppress(OSError, ValueError):
                if path.samefile(given):
                    return True
        return False


def _refusal(path: Path, message: str) -> InputError:
    return InputError(Fault(message, str(path)))


def _try_writing_in(folder: Path) -> None:
    # Not `tempfile`: on Windows it tries billions of names in a folder that denies writing.
    nearest = next((above for above in (folder, *folder.parents) if above.exists()), folder)
    probe = nearest / f".{os.urandom(6).hex()}.tmp"
    probe.touch(exist_ok=False)
    probe.unlink()
