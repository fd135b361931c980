"""Work out which files make up a C++ agent, by their text alone."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from wumpus.core import InputError, read_text
from wumpus.grading.agents.courses import interfaces_in
from wumpus.grading.agents.folders import listing
from wumpus.grading.agents.languages.language import without_comments

SOURCES = (".cpp", ".cc", ".cxx")
_INCLUDED = re.compile(r'(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n\0]{1,200})"')
_DEFINES_MAIN = re.compile(r"\bmain\s*\(")
_MOST_FILES = 500


def _defines_agent(code: str) -> bool:
    return any(each.is_defined_in(code) for each in interfaces_in("cpp"))


class Sources:
    """The files around an agent's ``main`` file.

    A handout, which is a file in a folder on ``CPATH``, counts as lying beside it. Reading any of
    them raises `InputError`.
    """

    def __init__(self, main: Path) -> None:
        self.main = main
        folders = (Path(each) for each in os.environ.get("CPATH", "").split(os.pathsep) if each)
        handed_out = [path for folder in folders if folder.is_dir() for path in listing(folder)]
        self._handouts = {main.with_name(path.name): path for path in reversed(handed_out)}
        self._texts: dict[Path, str] = {}

    def text(self, path: Path) -> str:
        if path not in self._texts:
            self._texts[path] = read_text(self._find(path))
        return self._texts[path]

    def code(self, path: Path) -> str:
        """Return a file's text without comments or strings."""
        return without_comments(self.text(path))

    def _find(self, path: Path) -> Path:
        return path if path.is_file() else self._handouts.get(path, path)

    def reached(self, files: Iterable[Path]) -> list[Path]:
        """Return some files, and then all that they include from nearby."""
        found = list(files)
        for path in found:
            for name in _INCLUDED.findall(self.text(path)):
                included = Path(os.path.normpath(path.parent / name))
                is_new = included not in found and len(found) < _MOST_FILES
                if is_new and not Path(name).is_absolute() and self._find(included).is_file():
                    found.append(included)
        return found

    def neighbours(self) -> list[Path]:
        """Return the source files that could be linked with the agent: no program, and no rival."""
        folders = dict.fromkeys(path.parent for path in self.reached([self.main]))
        own = [path for folder in folders for path in listing(folder)]
        is_whole = _defines_agent(self.code(self.main))
        found = []
        for path in dict.fromkeys([*own, *self._handouts]):
            if path != self.main and path.suffix.lower() in SOURCES:
                with suppress(InputError):
                    code = self.code(path)
                    is_rival = is_whole and _defines_agent(code)
                    if not (is_rival or _DEFINES_MAIN.search(code)):
                        found.append(path)
        return found[:_MOST_FILES]

    def needed(self, sources: list[Path]) -> tuple[Path, ...]:
        """Pick the sources that are named as a header is, which the agent or they include."""
        needed: list[Path] = []
        while True:
            stems = {path.stem for path in self.reached([self.main, *needed])}
            more = [each for each in sources if each.stem in stems and each not in needed]
            if not more:
                return tuple(needed)
            needed += more
