"""What grading asks of a language: to know an agent's source, and to make a program of it."""

import re
from collections.abc import Iterator
from pathlib import Path

import attrs

from wumpus.core import read_text
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.courses import CourseInterface, interfaces_in


@attrs.frozen
class SourceInfo:
    """What is known of a file that is, or is meant to be, an agent.

    ``code`` is its text without comments or strings. ``naming`` is 0 for the name that a course
    asks for, and else higher. The files in ``parts`` are its own, and so no other agents.
    ``stub`` says what shows it to be a course's stub, if anything does.
    """

    code: str
    naming: int | None = None
    parts: tuple[Path, ...] = ()
    stub: str = ""

    @property
    def size(self) -> int:
        """How many words of code it has."""
        return len(re.findall(r"\w+", self.code))


@attrs.frozen
class Launch:
    """How to start an agent's program, which speaks the lines that `players.source` describes.

    It was built for the ``course`` of that name, unless it names one itself. It gets ``overhead``
    megabytes beyond the agent's limit, for its runtime. One that cannot start ``afresh`` by
    itself is started again. One that ``answers_sigterm`` tells where it is.
    """

    command: tuple[str, ...]
    folder: str | None = None
    notes: tuple[str, ...] = ()
    course: str = ""
    overhead: int = 0
    afresh: bool = False
    answers_sigterm: bool = False


class Language:
    """``title`` is for people. ``suffixes``, in lower case, are those of its source files.

    ``comments_and_strings`` matches both, and has a comment in its group ``comment``. Whatever
    reads a file raises `InputError`.
    """

    name: str
    title: str
    suffixes: tuple[str, ...]
    comments_and_strings = re.compile(
        r"""(?s)(?P<comment>//[^\n]*+|/\*.*?(?:\*/|\Z))|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)'"""
    )

    def text(self, path: Path) -> str:
        """Return what a source file holds."""
        return read_text(path)

    def code(self, path: Path) -> str:
        """Return a file's text without comments or strings. Its lines keep their numbers."""
        return self.comments_and_strings.sub(_blanked, self.text(path))

    def bare_text(self, path: Path) -> str:
        """Return a file's text without comments or spacing."""
        kept = self.comments_and_strings.sub(
            lambda found: "" if found["comment"] else found[0], self.text(path)
        )
        return "".join(kept.split())

    def inspect(self, path: Path) -> SourceInfo | None:
        """Size up a source file, if it is an agent's main file."""
        if self.is_simulators(path):
            return None
        code, naming = self.code(path), self.naming(path)
        if naming is None and not self.defines_agent(code):
            return None
        return self.source_info(path, code)

    def source_info(self, path: Path, code: str, parts: tuple[Path, ...] = ()) -> SourceInfo:
        """Describe a file that is an agent."""
        its_own = (e for e in interfaces_in(self.name) if e.is_defined_in(code) or e.asks_for(path))
        stub = next(filter(None, (each.course.stub(code) for each in its_own)), "")
        return SourceInfo(code, self.naming(path), parts, stub)

    def is_simulators(self, path: Path) -> bool:
        """Say whether a file has the name of one of a course's own."""
        return any(path.name in each.interface.simulator for each in interfaces_in(self.name))

    def defines_agent(self, code: str) -> bool:
        """Say whether code holds an agent for any course."""
        return any(each.is_defined_in(code) for each in interfaces_in(self.name))

    def naming(self, path: Path) -> int | None:
        """Rank a file's name among those asked for: each in its own case, and then each in any."""
        names = [name for each in interfaces_in(self.name) for name in each.interface.files]
        spellings = [path.name == name for name in names]
        spellings += [path.name.lower() == name.lower() for name in names]
        return spellings.index(True) if any(spellings) else None

    def likely_interfaces(self, main: Path) -> Iterator[CourseInterface]:
        """Yield what an agent may be written for: by its code, its name, and its other files."""
        offered = interfaces_in(self.name)
        code = self.code(main)
        yield from (each for each in offered if each.is_defined_in(code))
        yield from (each for each in offered if each.asks_for(main))
        for other in map(self.code, self.sources(main)[1:]):
            yield from (each for each in offered if each.is_defined_in(other))

    def interface_of(self, main: Path) -> CourseInterface:
        """Return the likeliest interface. If there is none, building for any will say why."""
        return next(self.likely_interfaces(main), interfaces_in(self.name)[0])

    def sources(self, main: Path) -> list[Path]:
        """Return the agent's main file, and then the others that a build may need."""
        return [main]

    def working_folder(self, main: Path) -> Path:
        """Return the folder from which an agent is run, where its data files lie."""
        return main.parent

    def launch(self, spec: AgentSpec, megabytes: int) -> Launch:
        """Build an agent, unless its build folder holds it already. Raises `Failure`."""
        raise NotImplementedError

    def remarks(self, main: Path) -> list[str]:
        """Return what a teacher should know of an agent's source."""
        likely = next(self.likely_interfaces(main), None)
        if likely is None or not likely.interface.remarks:
            return []
        own = [path for path in self.sources(main) if not self.is_simulators(path)]
        codes = {path: self.code(path) for path in own}
        remarks = []
        for pattern, remark in likely.interface.remarks.items():
            for path, code in codes.items():
                if found := re.search(pattern, code):
                    remarks.append(f"{path.name}:{line_at(code, found.end())} {remark}")
                    break
        return remarks

    def place(self, told: str, spec: AgentSpec) -> str:
        """Turn a place as the program tells it into ``file:line``, or nothing."""
        return told

    def last_place(self, error_output: str, spec: AgentSpec) -> str:
        """Find a place in what a program that died wrote to standard error."""
        return ""


def line_at(text: str, position: int) -> int:
    """Return the number of the line that holds a position."""
    return text.count("\n", 0, position) + 1


def without_comments(text: str) -> str:
    """Take the comments and strings out of code in the style of C."""
    return Language.comments_and_strings.sub(_blanked, text)


def _blanked(found: re.Match[str]) -> str:
    return " " + "\n" * found[0].count("\n")
