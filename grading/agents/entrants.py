"""An agent that is to be played: where its code is, and whose it is."""

import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Literal

import attrs

Kind = Literal["registered", "file", "folder", "loose", "program", "missing"]


@attrs.frozen
class Label:
    """What a teacher is told of an agent. ``advice`` is not for its student's eyes."""

    student: str = ""
    student_id: str = ""
    file: str = ""
    notes: tuple[str, ...] = ()
    advice: str = ""

    def noting(self, *notes: str) -> "Label":
        """Return the label with more notes."""
        return attrs.evolve(self, notes=(*self.notes, *notes))

    @property
    def note(self) -> str:
        """The notes and the advice, as one text."""
        return " ".join([*self.notes, self.advice]).strip()


@attrs.frozen
class Entrant:
    """An agent under the ``name`` that the user gave it.

    ``target`` is a registered name, the full path of a source file, a program's working
    folder, or why the agent is missing. A ``loose`` file lies among other students' files.
    What is built from the source goes in the folder ``workshop``. All of its student's files
    lie below ``home``.
    """

    name: str
    kind: Kind
    target: str
    command: tuple[str, ...] = ()
    language: str = "python"
    workshop: str = ""
    home: str = ""
    percepts: str = "bools"
    label: Label = Label()

    def unpacked(self) -> AbstractContextManager["Entrant"]:
        """On this machine, its files are where they are."""
        return nullcontext(self)


class Scratch:
    """Hands out places for what is unpacked or built, within one temporary folder."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._count = folder.resolve(), 0

    def place(self) -> Path:
        """Return a path at which there is nothing yet. It is short, for the sake of Windows."""
        self._count += 1
        return self._folder / str(self._count)


@contextmanager
def scratch_folder() -> Iterator[Scratch]:
    """Give a `Scratch`, and delete all that is in it afterwards."""
    with tempfile.TemporaryDirectory(prefix="wumpus-", ignore_cleanup_errors=True) as folder:
        yield Scratch(Path(folder))
