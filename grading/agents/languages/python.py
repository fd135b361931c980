"""Python agents. Nothing is built: `inside` loads them, in a process of their own."""

import re
import sys
from pathlib import Path

from wumpus.grading.agents.entrants import Entrant
from wumpus.grading.agents.folders import files_below
from wumpus.grading.agents.inside import start
from wumpus.grading.agents.inside.source import NOTEBOOK, read_source
from wumpus.grading.agents.languages.language import Draft, Language, Launch, naming_of

_AGENT = re.compile(r"\bclass\s+MyAI\b|\bdef\s+(?:PyAgent_Process|Process|act)\s*\(")
_NOT_CODE = re.compile(
    r'''(?s)#[^\n]*+|""".*?(?:"""|\Z)|\'''.*?(?:\'''|\Z)'''
    r"""|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
)
_IMPORTED = re.compile(r"(?m)^[ \t]*(?:import|from) (.*)")
_BUILT_IN_AGENT = re.compile(
    r"(?m)^[^#\n]*?(?:\bwumpus\.plugins(?:\.| +import .*\b)(?:agents|fair|reason)"
    r"""|\.(?:find|of)\(\s*["']agent["'])"""
)
_MOST_MODULES = 200


class Python(Language):
    title = "Python"
    suffixes = (".py", NOTEBOOK)

    def draft(self, path: Path) -> Draft | None:
        code = _code(path)
        naming = naming_of(path, "MyAI.py", "PyAgent.py", "Agent.py")
        # UCI's shell has an Agent.py of its own, which is nobody's agent.
        named_so = naming is not None and path.stem.lower() != "agent"
        if not (named_so or _AGENT.search(code)):
            return None
        parts = self.sources(path)[1:]
        for part in parts:
            if part.name == "Agent.py" and "def Process" in (behind := _code(part)):
                code = behind  # PyAgent.py is then only the course's adapter.
        return Draft(code, naming, tuple(parts))

    def sources(self, main: Path) -> list[Path]:
        found = [main]
        for path in found:
            names = re.findall(r"\w+", " ".join(_IMPORTED.findall(_code(path))))
            for name in dict.fromkeys(names):
                module, package = main.with_name(f"{name[:100]}.py"), main.with_name(name[:100])
                files = files_below(package) if package.is_dir() else [module]
                found += [f for f in files if f.suffix == ".py" and f not in found and f.is_file()]
            del found[_MOST_MODULES:]
        return found

    def remarks(self, main: Path) -> list[str]:
        remarks = []
        for path in self.sources(main):
            text = _text(path)
            if found := _BUILT_IN_AGENT.search(text):
                line = text.count("\n", 0, found.start()) + 1
                remarks.append(f"{path.name}:{line} imports a built-in agent.")
        if main.suffix.lower() == NOTEBOOK:
            remarks.append("The notebook's code cells were run as one file, and lines counted so.")
        return remarks

    def launch(self, entrant: Entrant, megabytes: int) -> Launch:
        words = (start.__file__, entrant.kind, entrant.target, entrant.percepts)
        return Launch((sys.executable, "-P", *words), afresh=True)

    def last_place(self, last_words: str, entrant: Entrant) -> str:
        # After a fatal signal, faulthandler has written the stack, innermost call first.
        folder = Path(entrant.target).parent
        for file, line in re.findall(r'File "(.*)", line (\d+) in', last_words):
            if Path(file).is_relative_to(folder):
                return f"{Path(file).relative_to(folder).as_posix()}:{line}"
        return ""


def _text(path: Path) -> str:
    try:
        return read_source(str(path))
    except (OSError, ValueError):  # Loading it will say what is wrong.
        return ""


def _code(path: Path) -> str:
    return _NOT_CODE.sub(" ", _text(path))
