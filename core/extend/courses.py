"""A course: how the agents that its students write are recognised, built and driven."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import attrs

from wumpus.core.engine.frame import Frame

if TYPE_CHECKING:
    from wumpus.core.packs.level import Level


def _check_pattern(_interface: object, _field: object, pattern: str) -> None:
    re.compile(pattern)


@attrs.frozen(kw_only=True)
class Interface:
    """How a course's agents are written in one ``language``.

    A file is such an agent if its code, without comments or strings, matches the pattern
    ``defines``, or if it has one of the names in ``files``. The ``adapter`` is a source file in the
    same language, which calls the agent.

    ``kit`` is a folder of the files that the course hands out, and ``starter`` one that
    ``wumpus new agent`` copies. ``simulator`` names the course's files that are not a student's
    to change. ``remarks`` holds a note for each pattern that a teacher should hear of.
    ``standard`` is for C++.
    """

    language: Literal["python", "cpp", "java", "prolog"] = attrs.field(
        validator=attrs.validators.in_(("python", "cpp", "java", "prolog"))
    )
    defines: str = attrs.field(validator=_check_pattern)
    adapter: Path = attrs.field(converter=Path)
    files: Sequence[str] = ()
    kit: Path | None = None
    starter: Path | None = None
    simulator: Sequence[str] = ()
    remarks: Mapping[str, str] = attrs.Factory(dict)
    standard: str = "gnu++14"


class Course:
    """A course's simulator, as far as its agents can tell. It is made with no arguments.

    ``pack`` has its rules and scores. An agent's globals last for one ``lifetime``. If agents
    ``save_files`` as they play, ``eval`` always runs them in a copy of their folder.
    """

    pack: str = "textbook"
    interfaces: Sequence[Interface] = ()
    lifetime: Literal["batch", "world file", "world"] = "batch"
    save_files: bool = False

    def observe(self, frame: Frame) -> str:
        """Return the line that the adapter gets in a turn. By default, the percepts' ids."""
        return " ".join(frame.percepts)

    def conclude(self, frame: Frame) -> str | None:
        """Return the line that the adapter gets after a game, or None if it is not told."""
        return None

    def objection(self, level: "Level") -> str:
        """Return why the course's agents cannot play a level, or ``""``."""
        return ""

    def stub(self, code: str) -> str:
        """Return what shows an agent's code to be the course's untouched start, or ``""``."""
        return ""
