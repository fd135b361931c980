"""List folders as a person sees them, and name new files."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from wumpus.core import Fault, InputError
from wumpus.core.support.archives import portable

_CLUTTER = ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")
_LIBRARIES = ("node_modules", "site-packages")


def listing(folder: Path) -> list[Path]:
    """Return what a person sees in a folder, with ``2`` before ``10``. Raises `InputError`."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 (a path for each of thousands is slow)
    except OSError as error:
        message = f"cannot read this folder: {error.strerror or error}. Check the name."
        raise InputError(Fault(message, str(folder))) from error
    shown = (name for name in names if not name.startswith(".") and name not in _CLUTTER)
    return [folder / name for name in sorted(shown, key=natural)]


def natural(name: str) -> tuple[str, str]:
    """A key by which ``2`` comes before ``10``."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name), name


def files_below(folder: Path, deepest: int = 32) -> Iterator[Path]:
    """Yield a folder's files, the nearest first, without libraries. Raises `InputError`."""
    inside = listing(folder)
    seen = {folder.resolve()}
    for _ in range(deepest):
        below: list[Path] = []
        for path in inside:
            with suppress(InputError, OSError):  # One locked folder need not hide the others.
                if path.is_file():
                    yield path
                elif path.is_dir() and not holds_libraries(path) and path.resolve() not in seen:
                    seen.add(path.resolve())
                    below += listing(path)
        inside = below


def holds_libraries(folder: Path) -> bool:
    """Say whether a folder is an environment of installed packages."""
    return folder.name in _LIBRARIES or (folder / "pyvenv.cfg").exists()


def safe_name(name: str, taken: set[str]) -> str:
    """Return a file's name that is safe on every system, and differs from those ``taken``."""
    plain = re.sub(r"[^\w.-]+", "_", name)[-60:].strip("._").lstrip("-") or "agent"
    safe = unique = portable(plain)
    copies = 1
    while unique.casefold() in taken:
        copies += 1
        unique = f"{safe}-{copies}"
    taken.add(unique.casefold())
    return unique
