"""C++ agents for UCI's and Holder's simulators, built with our own headers and main program."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import attrs

from wumpus.core import read_text
from wumpus.grading.agents.entrants import Entrant
from wumpus.grading.agents.failures import Failure, ToolMissing
from wumpus.grading.agents.languages.building import (
    KITS,
    Workshop,
    built_once,
    compile_error,
)
from wumpus.grading.agents.languages.cpp_sources import DEFINES_AGENT, SOURCES, Sources
from wumpus.grading.agents.languages.language import (
    Draft,
    Language,
    Launch,
    naming_of,
)
from wumpus.grading.agents.languages.symbols import source_lines

_PROGRAM = "agent.exe" if sys.platform == "win32" else "agent"
_ADAPTER = "wumpus-adapter.cpp"
_SIMULATORS = re.compile(r"(?:Main|World)\.cpp|(?:wumpsim|WumpusWorld|PyAgent)\.cc")
_HOLDS_AGENT = re.compile(r"(?s)\bclass\s+MyAI\b.*?\bgetAction\s*\([^)]*\)\s*(?:override\s*)?\{")
_ERROR = re.compile(r"(?:\./)?(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)")
_LINK_ERROR = re.compile(
    r"(?:(?:.*[/\\ ])?([^/\\ ]+?:\d+): )?((?:undefined reference to|multiple definition of) [^;]*)"
    r'|()\s*(".*"), referenced from'
)
_OUR_BUSINESS = re.compile(f"from {_ADAPTER}|-Wfatal-errors")
_NEWER_STANDARD = "gnu++17"
_INSTALL = {
    "win32": "Install MSYS2's g++, and put its folder on the PATH",
    "darwin": "Install it with: xcode-select --install",
}.get(sys.platform, "Install one, as with: sudo apt install g++")


@attrs.frozen
class _Plan:
    """One way to build. The first is the course's, and the others are tried if that fails."""

    standard: str
    others: tuple[Path, ...]
    own_headers: tuple[Path, ...] = ()
    note: str = ""


class Cpp(Language):
    title = "C++"
    suffixes = (*SOURCES, ".hpp", ".h")

    def draft(self, path: Path) -> Draft | None:
        if _SIMULATORS.fullmatch(path.name):
            return None
        around = Sources(path)
        code = around.code(path)
        naming = naming_of(path, "MyAI.cpp", "Agent.cc", "MyAI.cc", "Agent.cpp")
        is_source = path.suffix.lower() in SOURCES
        defines = (is_source and DEFINES_AGENT.search(code)) or _HOLDS_AGENT.search(code)
        if naming is None and not defines:
            return None
        headers = [each for each in around.reached([path])[1:] if each.stem in (path.stem, "MyAI")]
        return Draft("\n".join([code, *map(around.code, headers)]), naming, tuple(headers))

    def sources(self, main: Path) -> list[Path]:
        around = Sources(main)
        return [path for path in around.reached([main, *around.neighbours()]) if path.is_file()]

    def launch(self, entrant: Entrant, megabytes: int) -> Launch:
        main, folder = Path(entrant.target), Path(entrant.workshop)
        compiler = _compiler()
        notes = built_once(folder, lambda workshop: _Build(main, compiler, workshop).run())
        unix = sys.platform != "win32"
        command = (str(folder / _PROGRAM),)
        return Launch(command, str(main.parent), notes, afresh=unix, answers_sigterm=unix)

    def place(self, told: str, entrant: Entrant) -> str:
        program = Path(entrant.workshop, _PROGRAM)
        places = source_lines(program, tuple(map(int, re.findall(r"-?\d+", told))))
        own = (each for each in places if each[0].is_relative_to(program.parent))
        return next((f"{file.name}:{line}" for file, line in own if file.name != _ADAPTER), "")


def _compiler() -> str:
    for name in (os.environ.get("CXX", "g++"), "g++", "clang++"):
        if found := shutil.which(name):
            return found
    raise ToolMissing(f"it is C++, and there is no g++ or clang++ on this machine. {_INSTALL}")


class _Build:
    """Builds one agent from a copy of its sources, so that nothing is written among them."""

    def __init__(self, main: Path, compiler: str, workshop: Workshop) -> None:
        self._main, self._compiler, self._workshop = main, compiler, workshop
        self._sources = sources = Sources(main)
        self._neighbours = sources.neighbours()
        self._files = sources.reached([main, *self._neighbours])
        self._root = Path(os.path.commonpath([path.parent for path in self._files]))
        texts = [main.name, *map(sources.code, sources.reached([main]))]
        self._course = "uci" if any("MyAI" in text for text in texts) else "holder"
        self._headers = {
            main.with_name(path.name): path for path in (KITS / "cpp" / self._course).iterdir()
        }

    def run(self) -> tuple[str, ...]:
        flags = self._flags()
        errors: list[Failure] = []
        for plan in dict.fromkeys(self._plans()):
            built, output = self._attempt(plan, flags)
            if built:
                return (plan.note,) if plan.note else ()
            errors.append(self._error(output))
        raise errors[0]

    def _flags(self) -> list[str]:
        """As in the courses: no optimisation, and a function may end without its return."""
        version = "\n".join(self._workshop.run([self._compiler, "--version"])[1])
        major = re.search(r"\) (\d+)\.\d", version)
        flags = ["-O0", "-g1", "-w", "-Wfatal-errors", "-fdiagnostics-color=never"]
        if "clang" in version:
            flags += ["-fno-strict-return", "-Wno-error=c++11-narrowing"]
        elif major and int(major[1]) >= 13:
            flags.append("-fno-unreachable-traps")
        # MinGW's libraries would otherwise have to be found on the PATH.
        return [*flags, "-static" if sys.platform == "win32" else "-pthread"]

    def _plans(self) -> Iterator[_Plan]:
        standard = "c++0x" if self._course == "uci" else "gnu++14"
        kit = {header.stem for header in self._headers} - {self._main.stem}
        included = {part for path in self._files for part in self._sources.reached([path])[1:]}
        usable = [path for path in self._neighbours if path not in included]
        students = [p for p in usable if p.stem not in kit and not _SIMULATORS.fullmatch(p.name)]
        yield _Plan(standard, self._sources.needed(students))
        yield _Plan(standard, tuple(students))
        own = tuple(header for header in self._headers if header.is_file())
        how = "with its own copies of the course's files, as C++17" if own else "as C++17"
        note = f"It does not build as the course builds it, but does {how}."
        yield _Plan(_NEWER_STANDARD, self._sources.needed(usable), own, note)

    def _copy_of(self, path: Path) -> Path:
        return "src" / path.relative_to(self._root)

    def _attempt(self, plan: _Plan, flags: list[str]) -> tuple[bool, list[str]]:
        workshop, home = self._workshop, self._copy_of(self._main.parent)
        for path in self._files:
            workshop.write(self._copy_of(path), self._sources.text(path))
        for header, ours in self._headers.items():
            text = read_text(header if header in plan.own_headers else ours)
            workshop.write(self._copy_of(header), text)
        adapter = read_text(KITS / "cpp" / f"{self._course}.cpp")
        workshop.write(home / _ADAPTER, adapter.replace("THE_AGENT", self._main.name))
        others = [f"./{os.path.relpath(path, self._main.parent)}" for path in plan.others]
        # The server comes first, since on macOS that is the order in which globals are made.
        sources = [str(KITS / "cpp" / "serve.cpp"), _ADAPTER, *others]
        program = workshop.folder / _PROGRAM
        command = [self._compiler, f"-std={plan.standard}", *flags, "-iquote", ".", *sources]
        return workshop.run([*command, "-o", program], home)

    def _error(self, output: list[str]) -> Failure:
        output = [line for line in output if not _OUR_BUSINESS.search(line)]
        output = [line.replace(f"{self._workshop.folder}{os.sep}", "") for line in output]
        for line in output:
            if found := _ERROR.match(line):
                if found[1] == _ADAPTER:
                    message = f"it lacks the class that the course calls ({found[3]})"
                    return compile_error(self._main.name, message, [])
                if not os.path.isabs(found[1]):  # noqa: PTH117
                    return compile_error(f"{found[1]}:{found[2]}", found[3], output)
                return compile_error(self._last_own_place(output, line), found[3], output)
            if found := _LINK_ERROR.search(line):
                place = found[1] if found[1] and _ADAPTER not in found[1] else self._main.name
                return compile_error(place, found[2] or f"undefined reference to {found[4]}", [])
        return compile_error("", output[-1] if output else "the compiler gave no reason.", output)

    def _last_own_place(self, output: list[str], error: str) -> str:
        """An error in a library's template is the fault of the line that used it."""
        before = "\n".join(output[: output.index(error)])
        places = re.findall(r"(?m)^(?:\./)?([^\s/:][^\n:]*:\d+):\d+: +required from", before)
        return places[0] if places else self._main.name
