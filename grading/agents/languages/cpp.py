"""C++ agents, built with their course's headers and adapter, and our main program."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import attrs

from wumpus.core import read_text
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.courses import CourseInterface
from wumpus.grading.agents.failures import Failure, ToolMissing
from wumpus.grading.agents.languages.building import (
    SERVERS,
    BuildFolder,
    built_once,
    compile_error,
    install_advice,
)
from wumpus.grading.agents.languages.cpp_sources import SOURCES, Sources
from wumpus.grading.agents.languages.debug_symbols import source_lines
from wumpus.grading.agents.languages.language import Language, Launch, SourceInfo

_PROGRAM = "agent.exe" if sys.platform == "win32" else "agent"
_ADAPTER = "wumpus-adapter.cpp"
_ERROR = re.compile(r"(?:\./)?(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)")
_LINK_ERROR = re.compile(
    r"(?:(?:.*[/\\ ])?([^/\\ ]+?:\d+): )?((?:undefined reference to|multiple definition of) [^;]*)"
    r'|()\s*(".*"), referenced from'
)
_OUR_BUSINESS = re.compile(f"from {_ADAPTER}|-Wfatal-errors")
_NEWER_STANDARD = "gnu++17"
# The compilers of a course's time brought these in through other headers. The second group has
# names that may clash with a student's, so it is tried later.
_IMPLIED_HEADERS = (
    ("array", "tuple", "string", "utility", "limits", "cstdint", "cstdlib", "stdexcept"),
    ("algorithm", "functional", "memory", "climits", "cmath", "cstdio", "cstring", "ctime"),
)
_UNKNOWN_NAME = re.compile(
    r"not (?:been )?declared|not a member of|does not name a|incomplete type|no matching function"
    r"|undeclared identifier|no (?:member|template|type) named|undefined template"
)
_MAY_BE_UNSET = re.compile(r"[{;}]\s*(?!return\b|delete\b|using\b)[\w:]+[ \t*]+\w+\s*[;,]")
_UNSET_WARNING = re.compile(
    r"(?:\./)?([^/:][^:]*):(\d+):(?:\d+:)? warning: (.*uninitialized.*) \[-W.*\]"
)
_MOST_WARNINGS = 2


@attrs.frozen
class _Plan:
    """One way to build. The first is the course's, and the others are tried if that fails."""

    standard: str
    others: tuple[Path, ...]
    own_headers: tuple[Path, ...] = ()
    implied_headers: tuple[str, ...] = ()


class Cpp(Language):
    name = "cpp"
    title = "C++"
    suffixes = (*SOURCES, ".hpp", ".h")

    def inspect(self, path: Path) -> SourceInfo | None:
        if (found := super().inspect(path)) is None:
            return None
        around = Sources(path)
        stems = {Path(name).stem for name in self.interface_of(path).interface.files} | {path.stem}
        headers = [each for each in around.reached([path])[1:] if each.stem in stems]
        code = "\n".join([found.code, *map(around.code, headers)])
        return self.source_info(path, code, tuple(headers))

    def sources(self, main: Path) -> list[Path]:
        around = Sources(main)
        return [path for path in around.reached([main, *around.neighbours()]) if path.is_file()]

    def launch(self, spec: AgentSpec, megabytes: int) -> Launch:
        main, folder = Path(spec.target), Path(spec.build_folder)
        compiler = _compiler()
        course = self.interface_of(main)
        notes = built_once(
            folder, lambda build_folder: _Build(main, course, compiler, build_folder).run()
        )
        unix = sys.platform != "win32"
        command = (str(folder / _PROGRAM),)
        return Launch(
            command, str(main.parent), notes, course.name, afresh=unix, answers_sigterm=unix
        )

    def place(self, told: str, spec: AgentSpec) -> str:
        program = Path(spec.build_folder, _PROGRAM)
        main = Path(spec.target)
        ours = {_ADAPTER, *(path.name for path in self.interface_of(main).kit_files)}
        for file, line in source_lines(program, tuple(map(int, re.findall(r"-?\d+", told)))):
            if file.is_relative_to(program.parent) and file.name not in ours:
                return f"{file.name}:{line}"
        return ""


def _compiler() -> str:
    for name in (os.environ.get("CXX", "g++"), "g++", "clang++"):
        if found := shutil.which(name):
            return found
    advice = install_advice(
        windows="pacman -S mingw-w64-ucrt-x86_64-gcc in MSYS2, and put its folder on the PATH",
        macos="xcode-select --install",
        linux="sudo apt install g++",
    )
    raise ToolMissing(f"it is C++, and there is no g++ or clang++ on this machine. {advice}")


class _Build:
    """Builds one agent from a copy of its sources, so that nothing is written among them."""

    def __init__(
        self, main: Path, course: CourseInterface, compiler: str, build_folder: BuildFolder
    ) -> None:
        self._main = main
        self._interface = course.interface
        self._compiler = compiler
        self._build_folder = build_folder
        self._sources = sources = Sources(main)
        self._neighbours = sources.neighbours()
        self._files = sources.reached([main, *self._neighbours])
        self._root = Path(os.path.commonpath([path.parent for path in self._files]))
        self._home = self._copy_of(main.parent)
        self._headers = {main.parent / name: path for name, path in course.kit_files.items()}
        self._version = "\n".join(build_folder.run([compiler, "--version"])[1])
        self._errors: dict[_Plan, Failure] = {}

    def run(self) -> tuple[str, ...]:
        """Build the program, and return the notes. Raises `Failure`."""
        for plan in self._plans():
            if plan not in self._errors:
                built, output = self._attempt(plan)
                if built:
                    return (*self._deviations(plan), *self._unset_variables(plan))
                self._errors[plan] = self._error(output)
        raise self._error_student_saw()

    def _flags(self, plan: _Plan) -> list[str]:
        """As in the courses, a function may end without its return."""
        major = re.search(r"\) (\d+)\.\d", self._version)
        flags = [f"-std={plan.standard}", "-fdiagnostics-color=never", "-iquote", "."]
        flags += (word for header in plan.implied_headers for word in ("-include", header))
        if "clang" in self._version:
            flags += ["-fno-strict-return", "-Wno-error=c++11-narrowing"]
        elif major and int(major[1]) >= 13:
            flags.append("-fno-unreachable-traps")
        return flags

    def _plans(self) -> Iterator[_Plan]:
        """Yield the course's way to build, and then, while they fail, ever more lenient ones."""
        standard, simulator = self._interface.standard, self._interface.simulator
        kit = {header.stem for header in self._headers} - {self._main.stem}
        included = {part for path in self._files for part in self._sources.reached([path])[1:]}
        usable = [path for path in self._neighbours if path not in included]
        students = [path for path in usable if path.stem not in kit and path.name not in simulator]
        as_the_course = _Plan(standard, self._sources.needed(students))
        yield as_the_course
        yield _Plan(standard, tuple(students))
        own_headers = tuple(header for header in self._headers if header.is_file())
        with_own_files = _Plan(standard, self._sources.needed(usable), own_headers)
        yield with_own_files
        newer = attrs.evolve(with_own_files, standard=_NEWER_STANDARD)
        for plan in dict.fromkeys([as_the_course, with_own_files, newer]):
            yield plan
            for headers in _IMPLIED_HEADERS:
                if _UNKNOWN_NAME.search(str(self._errors[plan])):
                    plan = attrs.evolve(plan, implied_headers=plan.implied_headers + headers)
                    yield plan

    def _deviations(self, plan: _Plan) -> list[str]:
        ways = []
        if plan.own_headers:
            ways.append("with its own copies of the course's files")
        if plan.standard != self._interface.standard:
            ways.append("as C++17")
        if plan.implied_headers:
            ways.append("with standard headers that it omits, and that older compilers brought in")
        if not ways:
            return []
        return [f"It does not build as the course builds it, but does {', '.join(ways)}."]

    def _error_student_saw(self) -> Failure:
        """Prefer the error that the student saw, which is the one with their own headers."""
        for plan, error in self._errors.items():
            in_headers = tuple(f"{header.name}:" for header in plan.own_headers)
            if in_headers and not str(error).startswith(in_headers):
                return error
        return next(iter(self._errors.values()))

    def _unset_variables(self, plan: _Plan) -> list[str]:
        """Pass on the compiler's warnings. It finds them only as it optimises, so it runs again."""
        files = (self._main, *plan.others)
        suspects = [path for path in files if _MAY_BE_UNSET.search(self._sources.code(path))]
        if not suspects:
            return []
        maybe = "-Wsometimes-uninitialized" if "clang" in self._version else "-Wmaybe-uninitialized"
        command = [self._compiler, *self._flags(plan), "-Og", "-Wuninitialized", maybe, "-S"]
        try:
            output = self._build_folder.run(
                [*command, *map(self._from_home, suspects)], self._home
            )[1]
        except Failure:  # The program is built, and a note is not worth a grade.
            return []
        found = filter(None, map(_UNSET_WARNING.match, output))
        notes = [f"{each[1]}:{each[2]}: {each[3]}, so its score may vary." for each in found]
        return list(dict.fromkeys(notes))[:_MOST_WARNINGS]

    def _copy_of(self, path: Path) -> Path:
        return "src" / path.relative_to(self._root)

    def _from_home(self, path: Path) -> str:
        return f"./{os.path.relpath(path, self._main.parent)}"

    def _attempt(self, plan: _Plan) -> tuple[bool, list[str]]:
        build_folder = self._build_folder
        for path in self._files:
            build_folder.write(self._copy_of(path), self._sources.text(path))
        for header, ours in self._headers.items():
            text = read_text(header if header in plan.own_headers else ours)
            build_folder.write(self._copy_of(header), text)
        adapter = read_text(self._interface.adapter)
        build_folder.write(self._home / _ADAPTER, adapter.replace("THE_AGENT", self._main.name))
        # The server comes first, since on macOS that is the order in which globals are made.
        sources = [str(SERVERS / "serve.cpp"), _ADAPTER, *map(self._from_home, plan.others)]
        # MinGW's libraries would otherwise have to be found on the PATH.
        linking = "-static" if sys.platform == "win32" else "-pthread"
        flags = [*self._flags(plan), "-O0", "-g1", "-w", "-Wfatal-errors", linking]
        program = build_folder.path / _PROGRAM
        return build_folder.run([self._compiler, *flags, *sources, "-o", program], self._home)

    def _error(self, output: list[str]) -> Failure:
        output = [line for line in output if not _OUR_BUSINESS.search(line)]
        output = [line.replace(f"{self._build_folder.path}{os.sep}", "") for line in output]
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
