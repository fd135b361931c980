"""What the arena asks of a language: to know an agent's source, and to make a program of it."""

import re
from pathlib import Path

import attrs

from wumpus.grading.agents.entrants import Entrant

_RETURNED = re.compile(r"\breturn\b([^;\n]*)")
_STUB_ACTION = re.compile(r"[\s(]*(?:\w+(?:\.|::))*(CLIMB|GOFORWARD)[\s)]*")
_KEYBOARD = re.compile(r"\bcin\s*>>|\b(?:raw_)?input\s*\(")
_PERCEPT = re.compile(r"(?i)\.\s*(?:stench|breeze|glitter)\b")


@attrs.frozen
class Draft:
    """A file that is, or is meant to be, an agent.

    ``code`` is its text without comments or strings. ``naming`` is 0 for the name that a course
    asks for, and else higher. The files in ``parts`` are its own, and so no other agents.
    """

    code: str
    naming: int | None = None
    parts: tuple[Path, ...] = ()

    @property
    def work(self) -> int:
        """How many words of code it has."""
        return len(re.findall(r"\w+", self.code))

    @property
    def stub(self) -> str:
        """What shows it to be a course's stub, if anything does."""
        answers = [_STUB_ACTION.fullmatch(each) for each in _RETURNED.findall(self.code)]
        if len(answers) == 1 and answers[0]:
            return f"only returns {answers[0][1]}"
        is_holders = re.search(r"\bProcess\s*\(", self.code)
        if is_holders and _KEYBOARD.search(self.code) and not _PERCEPT.search(self.code):
            return "asks the keyboard for each action"
        return ""


@attrs.frozen
class Launch:
    """How to start an agent's program, which speaks the lines that `players.source` describes.

    It gets ``overhead`` megabytes beyond the agent's limit, for its runtime. One that cannot
    start ``afresh`` by itself is started again. One that ``answers_sigterm`` tells where it is.
    """

    command: tuple[str, ...]
    folder: str | None = None
    notes: tuple[str, ...] = ()
    overhead: int = 0
    afresh: bool = False
    answers_sigterm: bool = False


class Language:
    """``title`` is for people. ``suffixes``, in lower case, are those of its source files."""

    title: str
    suffixes: tuple[str, ...]

    def draft(self, path: Path) -> Draft | None:
        """Size up a source file, if it is an agent's main file. Raises `InputError`."""
        raise NotImplementedError

    def launch(self, entrant: Entrant, megabytes: int) -> Launch:
        """Build an agent, unless its workshop holds it already. Raises `Failure`."""
        raise NotImplementedError

    def sources(self, main: Path) -> list[Path]:
        """Return the files that a build may need. Raises `InputError`."""
        return [main]

    def remarks(self, main: Path) -> list[str]:
        """Return what a teacher should know of an agent's source."""
        return []

    def place(self, told: str, entrant: Entrant) -> str:
        """Turn a place as the program tells it into ``file:line``, or nothing."""
        return told

    def last_place(self, last_words: str, entrant: Entrant) -> str:
        """Find a place in what a program that died wrote to standard error."""
        return ""


def naming_of(path: Path, *names: str) -> int | None:
    """Rank a file's name among those agreed: each in its own case, and then each in any."""
    spellings = [path.name == name for name in names]
    spellings += [path.name.lower() == name.lower() for name in names]
    return spellings.index(True) if any(spellings) else None


def without_comments(text: str) -> str:
    """Take the comments and strings out of code in the style of C."""
    return re.sub(
        r"""(?s)//[^\n]*+|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)'""", " ", text
    )
