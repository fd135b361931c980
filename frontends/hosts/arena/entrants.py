"""Work out what each AGENT on a command line names. Loading it is left to its own process."""

import itertools
import os
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Literal

import attrs

from wumpus.core import Fault, InputError, installed

_MAIN_FILES = ("MyAI.py", "PyAgent.py", "Agent.py")
_CLUTTER = ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")
_DEEPEST_SEARCH = 4

Kind = Literal["registered", "file", "folder", "loose", "program", "missing"]


@attrs.frozen
class Entrant:
    """An agent to be played, under the ``name`` that the user gave it.

    ``target`` is a registered name, the full path of a Python file, a program's working
    folder, or why the agent is missing. A ``loose`` file lies among other students' files.
    """

    name: str
    kind: Kind
    target: str
    command: tuple[str, ...] = ()

    def unpacked(self) -> AbstractContextManager["Entrant"]:
        """On this machine, its files are where they are."""
        return nullcontext(self)


def entrant(name: str) -> Entrant:
    """Read an AGENT: a registered name, a file, a folder, or ``cmd:PROGRAM ARGS``."""
    if name.startswith("cmd:"):
        return _program(name)
    try:
        installed().find("agent", name)
    except InputError as error:
        if name and os.path.lexists(name):
            return _at_path(name, Path(name), "file")
        if re.search(r"[/\\.]", name):
            return Entrant(name, "missing", "there is no such file or folder. Check the path.")
        return Entrant(name, "missing", str(error))
    return Entrant(name, "registered", name)


def class_of(folder: Path) -> list[Entrant]:
    """Take each file and folder in a folder as an agent. Raises `InputError`."""
    found = [_at_path(path.name, path, "loose") for path in listing(folder)]
    if not found:
        message = "this folder is empty. Put a file or a folder in it for each student."
        raise InputError(Fault(message, str(folder)))
    return found


def listing(folder: Path) -> list[Path]:
    """Return what a person sees in a folder, with ``2`` before ``10``. Raises `InputError`."""
    try:
        names = [path.name for path in folder.iterdir()]
    except OSError as error:
        message = f"cannot read this folder: {error.strerror or error}. Check the name."
        raise InputError(Fault(message, str(folder))) from error
    shown = (name for name in names if not name.startswith(".") and name not in _CLUTTER)
    return [folder / name for name in sorted(shown, key=_natural)]


def _natural(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name), name


def _at_path(name: str, path: Path, kind: Kind) -> Entrant:
    try:
        if path.is_dir():
            return Entrant(name, "folder", str(_main_file(path).absolute()))
        if path.is_file():
            return Entrant(name, kind, str(path.absolute()))
        return Entrant(name, "missing", "it is neither a file nor a folder.")
    except InputError as error:
        return Entrant(name, "missing", error.faults[0].message)
    except OSError as error:
        return Entrant(name, "missing", f"cannot read it: {error.strerror or error}.")


def _main_file(folder: Path) -> Path:
    """Find a folder's agent. An unpacked archive often has it a few folders down."""
    levels = _python_files(folder)
    files = next(levels)
    if not files:
        below = [level for level in levels if level]
        files = next((level for level in below if _well_named(level)), below[0] if below else [])
    if not files:
        raise InputError(Fault("there is no Python file in this folder."))
    files = _well_named(files) or files
    if len(files) > 1:
        names = _some(path.relative_to(folder).as_posix() for path in files)
        mend = "Have one that is named MyAI.py, PyAgent.py or Agent.py."
        raise InputError(Fault(f"it is not clear which file is the agent: {names}. {mend}"))
    return files[0]


def _python_files(folder: Path) -> Iterator[list[Path]]:
    """Yield the Python files of a folder, then those of its folders, and so on down."""
    folders = [folder]
    for _ in range(_DEEPEST_SEARCH):
        inside = [path for each in folders for path in listing(each)]
        yield [path for path in inside if path.suffix.lower() == ".py" and path.is_file()]
        folders = [path for path in inside if path.is_dir()]


def _well_named(files: list[Path]) -> list[Path]:
    """Return the files that have the best of the agreed names, in its own case or else in any."""
    exact = ([path for path in files if path.name == name] for name in _MAIN_FILES)
    loose = ([path for path in files if path.name.lower() == name.lower()] for name in _MAIN_FILES)
    return next(filter(None, itertools.chain(exact, loose)), [])


def looks_like_a_class(name: str) -> bool:
    """Say whether an AGENT is a folder of several students' folders."""
    try:
        own, below = itertools.islice(_python_files(Path(name)), 2)
    except (InputError, OSError):
        return False
    return bool(name) and not _well_named(own) and len(_well_named(below)) > 1


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    return ", ".join(listed[:4] + ["..."] * (len(listed) > 4))


def _program(name: str) -> Entrant:
    line = name.removeprefix("cmd:")
    try:
        if os.name == "nt":  # A backslash is part of a path there.
            words = [word.strip('"') for word in shlex.split(line, posix=False)]
        else:
            words = shlex.split(line)
    except ValueError:
        return Entrant(name, "missing", "a quote in the command is not closed. Close it.")
    if not words:
        return Entrant(name, "missing", "it names no program. Write cmd:PROGRAM ARGS.")
    return Entrant(name, "program", str(Path.cwd()), tuple(words))
