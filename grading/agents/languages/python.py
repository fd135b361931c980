"""Python agents. Nothing is built: `inside` loads them, in a process of their own."""

import re
import sys
from pathlib import Path

from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.courses import CourseInterface, interfaces_in
from wumpus.grading.agents.folders import files_below
from wumpus.grading.agents.inside import start
from wumpus.grading.agents.inside.loading import CourseFiles
from wumpus.grading.agents.languages.language import Language, Launch, SourceInfo, line_at
from wumpus.grading.agents.languages.python_source import NOTEBOOK, read_source

_OUR_AGENT = re.compile(r"\bdef\s+act\s*\(")
_IMPORTED = re.compile(r"(?m)^[ \t]*(?:import|from) (.*)")
_BUILT_IN_AGENT = re.compile(
    r"(?m)^[^#\n]*?(?:\bwumpus\.plugins(?:\.| +import .*\b)(?:agents|fair|reason)"
    r"""|\.(?:find|of)\(\s*["']agent["'])"""
)
_MOST_MODULES = 200


class Python(Language):
    name = "python"
    title = "Python"
    suffixes = (".py", NOTEBOOK)
    comments_and_strings = re.compile(
        r'''(?s)(?P<comment>#[^\n]*+|""".*?(?:"""|\Z)|\'''.*?(?:\'''|\Z))'''
        r"""|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
    )

    def text(self, path: Path) -> str:
        try:
            return read_source(str(path))
        except (OSError, ValueError):  # Loading it will say what is wrong.
            return ""

    def inspect(self, path: Path) -> SourceInfo | None:
        code = self.code(path)
        # One course's agent may have the name of a file in another's simulator.
        is_named_so = self.naming(path) is not None and not self._is_named_as_simulators(path)
        if not (is_named_so or self.defines_agent(code) or _OUR_AGENT.search(code)):
            return None
        parts = self.sources(path)[1:]
        for part in parts:
            is_later_name = (self.naming(part) or 0) > (self.naming(path) or 0)
            if is_later_name and self.defines_agent(behind := self.code(part)):
                code = behind  # The main file then only passes the calls on, as PyAgent.py does.
        return self.source_info(path, code, tuple(parts))

    def _is_named_as_simulators(self, path: Path) -> bool:
        names = (name for each in interfaces_in(self.name) for name in each.interface.simulator)
        return path.name.lower() in map(str.lower, names)

    def sources(self, main: Path) -> list[Path]:
        found = [main]
        for path in found:
            names = re.findall(r"\w+", " ".join(_IMPORTED.findall(self.code(path))))
            for name in dict.fromkeys(names):
                module = main.with_name(f"{name[:100]}.py")
                package = main.with_name(name[:100])
                files = files_below(package) if package.is_dir() else [module]
                found += [f for f in files if f.suffix == ".py" and f not in found and f.is_file()]
            del found[_MOST_MODULES:]
        return found

    def remarks(self, main: Path) -> list[str]:
        remarks = super().remarks(main)
        for path in self.sources(main):
            text = self.text(path)
            if found := _BUILT_IN_AGENT.search(text):
                line = line_at(text, found.start())
                remarks.append(f"{path.name}:{line} imports a built-in agent.")
        if main.suffix.lower() == NOTEBOOK:
            remarks.append("The notebook's code cells were run as one file, and lines counted so.")
        return remarks

    def launch(self, spec: AgentSpec, megabytes: int) -> Launch:
        words = [start.__file__, spec.kind, spec.target]
        if spec.kind != "registered":
            words += (w for each in self.course_files(Path(spec.target)) for w in each.words())
        return Launch((sys.executable, "-P", *words), afresh=True)

    def course_files(self, main: Path) -> list[CourseFiles]:
        """Return the courses that an agent may be for. Only importing it will tell for sure."""
        if likely := list(dict.fromkeys(self.likely_interfaces(main))):
            return [
                CourseFiles(
                    each.name,
                    str(each.interface.adapter),
                    str(each.interface.kit or ""),
                    overrules=each is likely[0] and _kit_overrules(each),
                )
                for each in likely
            ]
        return [
            CourseFiles(each.name, "", str(each.interface.kit or ""), overrules=False)
            for each in interfaces_in(self.name)
        ]

    def last_place(self, error_output: str, spec: AgentSpec) -> str:
        # After a fatal signal, faulthandler has written the stack, innermost call first.
        folder = Path(spec.target).parent
        for file, line in re.findall(r'File "(.*)", line (\d+) in', error_output):
            if Path(file).is_relative_to(folder):
                return f"{Path(file).relative_to(folder).as_posix()}:{line}"
        return ""


def _kit_overrules(course: CourseInterface) -> bool:
    return any(path.name in course.interface.simulator for path in course.kit_files)
