"""An agent that is to be played: where its code is, and whose it is."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import attrs

Kind = Literal["registered", "file", "folder", "loose", "program", "missing"]
Site = Literal["", "canvas", "moodle"]


@attrs.frozen
class Label:
    """What a teacher is told of an agent. ``advice`` is not for its student's eyes.

    The gradebook of ``site`` knows the ``student_id``. An alternative is a further agent of a
    student, which is played only to be compared with the one that counts.
    """

    student: str = ""
    student_id: str = ""
    file: str = ""
    notes: tuple[str, ...] = ()
    advice: str = ""
    site: Site = ""
    is_stub: bool = False
    is_alternative: bool = False

    def noting(self, *notes: str) -> "Label":
        """Return the label with more notes."""
        return attrs.evolve(self, notes=(*self.notes, *notes))

    def advising(self, advice: str) -> "Label":
        """Return the label with more advice."""
        return attrs.evolve(self, advice=f"{self.advice} {advice}".strip())

    @property
    def note(self) -> str:
        """The notes and the advice, as one text."""
        return " ".join([*self.notes, self.advice]).strip()


@attrs.frozen
class AgentSpec:
    """An agent under the ``name`` that the user gave it.

    ``target`` is a registered name, the full path of a source file, a program's working
    folder, or why the agent is missing. A ``loose`` file lies among other students' files.
    What is built from the source goes in the folder ``build_folder``. All of its student's files
    lie below ``home``. With ``contents``, which are the paths from there of its files and, with
    a last ``/``, its folders, it runs in a copy of them.
    """

    name: str
    kind: Kind
    target: str
    command: tuple[str, ...] = ()
    language: str = "python"
    build_folder: str = ""
    home: str = ""
    contents: tuple[str, ...] = ()
    percepts: str = "bools"
    label: Label = Label()

    @contextmanager
    def unpacked(self) -> Iterator["AgentSpec"]:
        """Give it where it is to run: in a new copy, so that nothing that it writes lasts."""
        if not self.contents:
            yield self
            return
        with tempfile.TemporaryDirectory(prefix="wumpus-", ignore_cleanup_errors=True) as folder:
            copy = Path(folder).resolve() / (Path(self.home).name or "home")
            for name in self.contents:
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                if name.endswith("/"):
                    (copy / name).mkdir(exist_ok=True)
                else:
                    with suppress(FileNotFoundError, PermissionError):  # It will miss it itself.
                        shutil.copy(Path(self.home, name), copy / name)
                        (copy / name).chmod((copy / name).stat().st_mode | 0o600)
            target = copy / Path(self.target).relative_to(self.home)
            yield attrs.evolve(self, target=str(target), home=str(copy), contents=())
