"""Keep a command's outputs from destroying a user's files.

`receipts` tells an earlier output from a user's file, and `writing` puts the bytes on the disk.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from wumpus.core.support.errors import Fault, InputError
from wumpus.core.support.files import file_error
from wumpus.core.support.receipts import give_receipt, has_receipt
from wumpus.core.support.writing import as_bytes, is_stream, write_whole, written_draft


class OutputGuard:
    """Writes a command's outputs, and replaces only what that command wrote and nobody changed.

    `check` each output before the work begins, and `write` it afterwards. Both take its ``kind``:
    any words that tell it from other outputs, such as ``"eval --summary"``.

    ``inputs`` are the files that the command reads; None, and names that are no paths, are
    ignored. ``force`` is the command's ``--force``, which lets any file be replaced.
    """

    def __init__(self, inputs: Iterable[str | Path | None] = (), *, force: bool = False) -> None:
        self._inputs = [Path(name) for name in inputs if name]
        self._force = force
        self._checked: set[str] = set()

    def check(self, path: str | Path | None, kind: str) -> None:
        """Raise `InputError` unless an output of a ``kind`` can be written to ``path``."""
        if path is None:
            return
        path = Path(path)
        try:
            if path.is_dir():
                raise _refusal(path, "cannot write it: it is a folder. Name a file.")
            if is_stream(path):
                return
            self._reserve(path)
            self._refuse_loss(path, kind)
            if path.exists():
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
            self._reserve(path)
            _try_writing_in(path.resolve())
        except OSError as error:
            raise file_error(path, "write in it", error) from error

    def write(self, path: str | Path, kind: str, content: str | bytes) -> None:
        """Write an output whole, and remove what `write_partial` left. Raises `InputError`.

        If the file was changed after `check` passed it, both are kept: the output goes beside
        it, and the error says where.
        """
        path = Path(path)
        try:
            if is_stream(path):
                write_whole(path, content)
                return
            if _identity(path) not in self._checked:
                self._refuse_loss(path, kind)
            elif self._why_not_replaceable(path, kind):
                beside = self.write_beside(path, kind, content)
                message = "this file was changed while the command ran, so it was left alone."
                raise _refusal(path, f"{message} The new one is {beside}.")
            _put(path, kind, content, like=path)
        except OSError as error:
            raise file_error(path, "write it", error) from error
        self.remove(_labelled(path, "partial"), kind)

    def write_beside(self, path: str | Path, kind: str, content: str | bytes) -> Path:
        """Write an output as ``NAME.new.SUFFIX``, and return that path. Raises `InputError`."""
        return self._write_labelled(Path(path), "new", kind, content)

    def write_partial(self, path: str | Path, kind: str, content: str | bytes) -> Path:
        """Write unfinished work as ``NAME.partial.SUFFIX``, and return that path.

        A finished output at ``path`` stays, even under ``force``. Raises `InputError`.
        """
        return self._write_labelled(Path(path), "partial", kind, content)

    def may_replace(self, path: str | Path, kind: str) -> bool:
        """Say whether `write` would take this path."""
        try:
            return not self._why_not_replaceable(Path(path), kind)
        except OSError:
            return False

    def remove(self, path: str | Path, kind: str) -> None:
        """Delete an earlier output of a ``kind``. Any other file stays, even under ``force``."""
        path = Path(path)
        with suppress(OSError):
            if path.is_file() and not self._why_the_users(path, kind):
                path.unlink()

    def _write_labelled(self, path: Path, label: str, kind: str, content: str | bytes) -> Path:
        try:
            if is_stream(path):
                write_whole(path, content)
                return path
            free = _labelled(path, label)
            number = 1
            while free.exists() and self._why_the_users(free, kind):
                number += 1
                free = _labelled(path, f"{label}-{number}")
            _put(free, kind, content, like=path)
        except OSError as error:
            raise file_error(_labelled(path, label), "write it", error) from error
        return free

    def _reserve(self, path: Path) -> None:
        if _identity(path) in self._checked:
            raise _refusal(path, "two outputs name the same path. Change one.")
        self._checked.add(_identity(path))

    def _refuse_loss(self, path: Path, kind: str) -> None:
        if loss := self._why_not_replaceable(path, kind):
            advice = "Name another file, or add --force to replace it."
            raise _refusal(path, f"{loss}, and it would be lost. {advice}")

    def _why_not_replaceable(self, path: Path, kind: str) -> str:
        """Say why a file may not be replaced, or nothing if it may."""
        if self._force or not path.exists():
            return ""
        if path.is_file() and path.stat().st_size == 0:
            return ""
        return self._why_the_users(path, kind)

    def _why_the_users(self, path: Path, kind: str) -> str:
        """Say why a file is the user's, or nothing if it is an earlier output."""
        if self._is_input(path):
            return "this file is an input of the command"
        if not (path.is_file() and has_receipt(path.resolve(), kind)):
            return "this file is not one that this command wrote, or has been changed since"
        return ""

    def _is_input(self, path: Path) -> bool:
        for given in self._inputs:
            with suppress(OSError, ValueError):
                if path.samefile(given):
                    return True
        return False


def _put(path: Path, kind: str, content: str | bytes, *, like: Path) -> None:
    target = path.resolve()
    with written_draft(target, as_bytes(content), like=like) as draft:
        give_receipt(draft, target, kind)
        draft.replace(target)


def _labelled(path: Path, label: str) -> Path:
    return path.with_name(f"{path.stem}.{label}{path.suffix}")


def _identity(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))


def _refusal(path: Path, message: str) -> InputError:
    return InputError(Fault(message, str(path)))


def _try_writing_in(folder: Path) -> None:
    # Not `tempfile`: on Windows it tries billions of names in a folder that denies writing.
    nearest = next((above for above in (folder, *folder.parents) if above.exists()), folder)
    probe = nearest / f".{os.urandom(6).hex()}.tmp"
    probe.touch(exist_ok=False)
    probe.unlink()
