"""Write a file whole or not at all. Whether it may be replaced is for `outputs` to say."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wumpus.core.support.files import file_error


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one. Raises `InputError`.

    The file keeps its permissions. Write a command's outputs with `OutputGuard`, not with this.
    """
    data = as_bytes(content)
    try:
        if descriptor := _standard_stream(path):
            with os.fdopen(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
        elif is_stream(path):
            path.write_bytes(data)
        else:
            target = path.resolve()
            with written_draft(target, data, like=target) as draft:
                draft.replace(target)
    except OSError as error:
        raise file_error(path, "write it", error) from error


def as_bytes(content: str | bytes) -> bytes:
    """Return what a file of this content holds."""
    return content.encode("utf-8", errors="replace") if isinstance(content, str) else content


def is_stream(path: Path) -> bool:
    """Say whether a path is a device, a pipe or our own output, which must not be replaced."""
    return path.exists() and (not path.is_file() or _standard_stream(path) is not None)


def _standard_stream(path: Path) -> int | None:
    """Return the descriptor that a path such as ``/dev/stdout`` means."""
    for descriptor in (1, 2):
        with suppress(OSError):
            found = path.stat()
            if found.st_ino and os.path.samestat(found, os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def written_draft(target: Path, data: bytes, *, like: Path) -> Iterator[Path]:
    """Yield a hidden file beside ``target`` that holds ``data``, and is on the disk.

    It has the permissions of the file ``like``, if there is one. Unless the caller renames it,
    it is removed.
    """
    if target.exists() and not os.access(target, os.W_OK):  # A rename would not ask.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".wumpus-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            _copy_permissions(like, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(model: Path, draft: Path) -> None:
    """Copy all that the system lets us: the mode and any access list, the group and the owner."""
    with suppress(OSError):
        shutil.copymode(model, draft)
        shutil.copystat(model, draft)
    if sys.platform != "win32":
        with suppress(OSError):
            found = model.stat()
            os.chown(draft, -1, found.st_gid)
            os.chown(draft, found.st_uid, -1)
