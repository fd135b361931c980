"""Work out which files an agent needs, if it is to run in a copy or on another machine."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from wumpus.core import InputError
from wumpus.core.support.files import decoded
from wumpus.grading.agents.folders import files_below, holds_libraries, listing

# A course's 10,000 worlds often lie in a student's repository.
_MOST_FILES_UNASKED = 200
_MOST_BYTES_UNASKED = 16 << 20
_DEEPEST = 16
_LARGEST_READ = 4 << 20


def contents_of_folder(home: Path, sources: Sequence[Path]) -> Iterator[Path]:
    """Yield the files and folders below ``home``, but for large folders that no source names."""
    text = "\n".join(map(_text_of, sources))
    waiting = [(home, 0)]
    seen = set()
    while waiting:
        folder, depth = waiting.pop()
        with suppress(OSError):  # One locked folder need not hide the others.
            if depth > _DEEPEST or folder.resolve() in seen:
                continue
            seen.add(folder.resolve())
            inside = sorted(folder.iterdir())
            files = [path for path in inside if path.is_file()]
            is_asked_for = any(source.is_relative_to(folder) for source in sources)
            if is_asked_for or not _is_large(files) or folder.name in text:
                yield from (folder, *files)
                waiting += [(path, depth + 1) for path in inside if _is_students_folder(path)]


def _is_large(files: list[Path]) -> bool:
    if len(files) > _MOST_FILES_UNASKED:
        return True
    return sum(file.stat().st_size for file in files) > _MOST_BYTES_UNASKED


def _is_students_folder(path: Path) -> bool:
    is_clutter = path.name.startswith(".") or path.name in ("__pycache__", "__MACOSX")
    return path.is_dir() and not is_clutter and not holds_libraries(path)


def with_named_neighbours(files: Iterable[Path], neighbours: Iterable[Path]) -> Iterator[Path]:
    """Yield some files, and the ``neighbours`` that they or those name as code would."""
    waiting = list(files)
    unnamed = {path.name: path for path in neighbours if path not in waiting}
    while waiting:
        path = waiting.pop()
        yield path
        text = _text_of(path)
        imports = re.findall(r"(?m)(?:^[ \t]*(?:import|from|use) |\brequire\b)(.*)", text)
        modules = set(re.findall(r"\w+", " ".join(imports)))
        for name in [name for name in unnamed if name.partition(".")[0] in text]:
            if wanted := _if_named(unnamed[name], text, modules):
                del unnamed[name]
                waiting += wanted


def _if_named(path: Path, text: str, modules: set[str]) -> list[Path]:
    if path.is_dir():
        is_quoted = re.search(rf"""["']{re.escape(path.name)}["'/\\]""", text)
        return list(files_below(path)) if is_quoted or path.name in modules else []
    is_named = path.name in text or path.stem in modules
    return [path] if is_named and path.is_file() else []


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decoded(file.read(_LARGEST_READ))
    except OSError:
        return ""


def neighbours_in(folder: Path) -> list[Path]:
    """List a folder, or nothing if it cannot be read."""
    try:
        return listing(folder)
    except InputError:
        return []
