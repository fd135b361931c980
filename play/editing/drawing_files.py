"""Keep each drawing in a file of its own, with the steps that undo goes back through."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from wumpus.core import Fault, InputError, read_text, user_folder, write_whole
from wumpus.play.editing.drawing import Drawing
from wumpus.play.editing.ruleset import Ruleset

MOST_STEPS = 100


class Version(msgspec.Struct, frozen=True):
    """A drawing and its rules, as they stood after one step."""

    ruleset: Ruleset
    drawing: Drawing


class _Versions(msgspec.Struct):
    """The last of ``done`` is the present one. The last of ``undone`` is the next to redo."""

    done: Annotated[list[Version], msgspec.Meta(min_length=1)]
    undone: list[Version] = []


class DrawingFile:
    """One drawing. Each change is written at once. All here may raise `InputError`."""

    def __init__(self, name: str) -> None:
        self.name = Path(name).name
        self.path = _path_of(self.name)
        self.reread()

    @classmethod
    def create(cls, first: Version) -> "DrawingFile":
        """Start a drawing, unless one that was started alike is still untouched."""
        versions = _Versions([first])
        content = msgspec.json.encode(versions)
        for path in _paths():
            if path.stat().st_size == len(content) and path.read_bytes() == content:
                break
        else:
            path = _path_of(os.urandom(5).hex())
        write_whole(path, content)
        return cls(path.stem)

    def reread(self) -> None:
        """Take up what is in the file, which another editor may have changed."""
        if not self.path.is_file():
            raise InputError(Fault("that drawing is no longer kept here."))
        try:
            self._versions = msgspec.json.decode(read_text(self.path), type=_Versions)
        except msgspec.DecodeError as error:
            message = f"this drawing is damaged ({error}). Open another."
            raise InputError(Fault(message, self.path.name)) from error

    @property
    def now(self) -> Version:
        return self._versions.done[-1]

    @property
    def before(self) -> Version | None:
        """What undo would bring back."""
        return self._versions.done[-2] if self.can_undo else None

    @property
    def can_undo(self) -> bool:
        return len(self._versions.done) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._versions.undone)

    def add(self, version: Version, *, replacing: bool = False) -> None:
        """Take a step, unless it changes nothing. It may be ``replacing`` the last."""
        if version != self.now:
            done = self._versions.done[:-1] if replacing else self._versions.done
            self._keep(_Versions([*done[-MOST_STEPS:], version]))

    def undo(self) -> None:
        if self.can_undo:
            self._keep(_Versions(self._versions.done[:-1], [*self._versions.undone, self.now]))

    def redo(self) -> None:
        if self.can_redo:
            *undone, version = self._versions.undone
            self._keep(_Versions([*self._versions.done, version], undone))

    def _keep(self, versions: _Versions) -> None:
        write_whole(self.path, msgspec.json.encode(versions))
        self._versions = versions


def kept_drawings() -> Iterator[DrawingFile]:
    """Yield the drawings that can be read, the last changed first."""
    for path in _paths():
        with suppress(InputError):
            yield DrawingFile(path.stem)


def _path_of(name: str) -> Path:
    return user_folder("drawings") / f"{name}.json"


def _paths() -> list[Path]:
    paths = user_folder("drawings").glob("[!.]*.json")
    return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)
