"""Java agents, built with their course's classes and adapter, and our server."""

import os
import re
import shutil
from pathlib import Path

from wumpus.core import read_text
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.courses import CourseInterface
from wumpus.grading.agents.failures import Failure, ToolMissing
from wumpus.grading.agents.folders import files_below, listing
from wumpus.grading.agents.languages.building import (
    MEGABYTES_TO_BUILD,
    SERVERS,
    BuildFolder,
    built_once,
    compile_error,
    install_advice,
)
from wumpus.grading.agents.languages.language import Language, Launch, without_comments

_PACKAGE = re.compile(r"\s*package\s+(\w+(?:\.\w+)*)")
_QUALIFIER = re.compile(r"(?<![\w.])(\w+)\s*\.")
# Editors add such imports unasked, and since Java 9 they no longer compile.
_INTERNAL_IMPORT = re.compile(
    r"\bimport\s+(?:static\s+)?(?:sun|com\.sun|jdk|javafx)\.[\w.]*?(\w+|\*)[ \t]*;"
)
_ERROR = re.compile(r"(?:\.[/\\])?(.+\.java):(\d+): error: (.*)")
# The virtual machine's own memory, beside the agent's heap.
_OVERHEAD = 512
_FRUGAL = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms16m")
_DICE = "wumpus_engine.Dice"
# Java's chance cannot be seeded from outside, so our copy of the source asks `Dice` for it.
_STAND_INS = {
    "Random": (
        r"new[ \t]+((?:java\.util\.)?Random) *\( *\)",
        rf"new \1({_DICE}.current().nextLong())",
    ),
    "Math": (r"(?:java\.lang\.)?Math\.random(?= *\()", f"{_DICE}.random"),
    "Collections": (r"(?:java\.util\.)?Collections\.shuffle(?= *\()", f"{_DICE}.shuffle"),
    "ThreadLocalRandom": (
        r"(?:java\.util\.concurrent\.)?ThreadLocalRandom(?=\.current\(\)\.next(?:Int|Double|Bool))",
        _DICE,
    ),
    # This would be a way round `System.out`, and into the answers.
    "FileDescriptor": (r"((?:java\.io\.)?FileDescriptor)\.out\b", r"\1.err"),
}


class Java(Language):
    name = "java"
    title = "Java"
    suffixes = (".java",)

    def sources(self, main: Path) -> list[Path]:
        """The agent, the other classes in its folder and package, and the packages they name."""
        root = _source_root(main)
        package = _package_of(read_text(main))
        unused = {path.name: path for path in listing(root) if path.is_dir()}
        nearby = listing(main.parent)
        if package and package[0] in unused:
            nearby += files_below(unused.pop(package[0]))
        classes = [path for path in dict.fromkeys(nearby) if path.suffix == ".java"]
        others = [path for path in classes if path != main and path.is_file()]
        found = [main, *(path for path in others if not self.defines_agent(self.code(path)))]
        for path in found:
            for name in _QUALIFIER.findall(self.code(path)):
                if name in unused:
                    below = files_below(unused.pop(name))
                    found += [each for each in below if each.suffix == ".java"]
        return found

    def working_folder(self, main: Path) -> Path:
        """A project with packages is run from above its ``src``."""
        root = _source_root(main)
        for inner in (("src",), ("src", "main", "java")):
            if root != main.parent and root.parts[-len(inner) :] == inner:
                return root.parents[len(inner) - 1]
        return root

    def launch(self, spec: AgentSpec, megabytes: int) -> Launch:
        main, folder = Path(spec.target), Path(spec.build_folder)
        javac, java = _jdk()
        course = self.interface_of(main)

        def build(build_folder: BuildFolder) -> tuple[str, ...]:
            return _Build(self.sources(main), course, javac, build_folder).run()

        notes = built_once(folder, build)
        flags = [*_FRUGAL, f"-Xmx{megabytes}m", "-XX:-OmitStackTraceInFastThrow"]
        flags.append("-Djava.awt.headless=true")
        # Where the system refuses memory, Java would leave a report in the student's folder.
        flags.append(f"-XX:ErrorFile={folder / 'crash.log'}")
        adapter = _class_name(_place_of(course.interface.adapter))
        command = (java, *flags, "-cp", str(folder / "classes"), adapter)
        working = self.working_folder(main)
        if spec.home and not working.is_relative_to(spec.home):
            working = Path(spec.home)
        return Launch(command, str(working), notes, course.name, overhead=_OVERHEAD)


def _jdk() -> tuple[str, str]:
    home = os.environ.get("JAVA_HOME")
    javac = shutil.which("javac") or (home and shutil.which("javac", path=Path(home, "bin")))
    # An older java elsewhere on the PATH could not run what this javac makes.
    if javac and (java := shutil.which("java", path=Path(javac).resolve().parent)):
        return javac, java
    advice = install_advice(
        windows="winget install Microsoft.OpenJDK.21",
        macos="brew install --cask temurin",
        linux="sudo apt install default-jdk-headless",
    )
    raise ToolMissing(f"it is Java, and there is no JDK (javac) on this machine. {advice}")


def _package_of(text: str) -> tuple[str, ...]:
    found = _PACKAGE.match(without_comments(text))
    return tuple(found[1].split(".")) if found else ()


def _place_of(source: Path) -> Path:
    """Return where the compiler looks for a file: in the folders of its package."""
    return Path(*_package_of(read_text(source)), source.name)


def _class_name(place: Path) -> str:
    return ".".join(place.with_suffix("").parts)


def _source_root(main: Path) -> Path:
    """Return the folder above the agent's package. Files that came loose have no such folders."""
    package = _package_of(read_text(main))
    if package and main.parent.parts[-len(package) :] == package:
        return main.parents[len(package)]
    return main.parent


class _Build:
    """Builds one agent from a copy of its ``sources``, of which the first is its main file."""

    def __init__(
        self, sources: list[Path], course: CourseInterface, javac: str, build_folder: BuildFolder
    ) -> None:
        self._main = sources[0]
        self._course = course
        self._javac = javac
        self._build_folder = build_folder
        # A public class must lie in a file of its name, whatever the student called that.
        asked_for = course.interface.files
        self._agent = _place_of(self._main).with_name(
            asked_for[0] if asked_for else self._main.name
        )
        self._adapter = _place_of(course.interface.adapter)
        # A file that lies nearer the agent wins over a copy of it elsewhere.
        places = {_place_of(path): path for path in reversed(sources[1:])}
        places[self._agent] = self._main
        self._texts = {place: read_text(path) for place, path in places.items()}

    def run(self) -> tuple[str, ...]:
        """Build the classes, and return the notes. Raises `Failure`."""
        kit = self._course.kit_files
        simulator = self._course.interface.simulator
        if len(self._agent.parts) > 1 and any(len(place.parts) == 1 for place in kit):
            cause = f"{self._agent.stem} must be in no package. Remove that line."
            raise compile_error(self._main.name, cause, [])
        self._write_sources()
        overruled = [place for place in kit if place in self._texts and place.name in simulator]
        for place in kit:
            if place in overruled or place not in self._texts:
                self._build_folder.write("src" / place, read_text(kit[place]))
        built, output = self._compile(self._agent, self._adapter)
        if built:
            return ()
        if not overruled or self._files_at_fault(output) == {self._adapter}:
            raise self._error(output)
        return (self._build_with_own(overruled, self._error(output)),)

    def _build_with_own(self, overruled: list[Path], first_error: Failure) -> str:
        """Try the student's copies of the course's files, and return a note. Raises `Failure`."""
        for place in overruled:
            self._build_folder.write("src" / place, self._texts[place])
        names = " and ".join(place.name for place in overruled)
        # Without the adapter, since its errors would hide the agent's own.
        built, output = self._compile(self._agent)
        if not built:
            are_copies_at_fault = self._files_at_fault(output).intersection(overruled)
            raise first_error if are_copies_at_fault else self._error(output)
        if self._compile(self._agent, self._adapter)[0]:
            return f"It does not build as the course builds it, but does with its {names}."
        cause = f"it needs its own changed {names}, which cannot be used in grading"
        raise Failure(
            "crash", f"{cause}. With the course's: {first_error}", trace=first_error.trace
        )

    def _write_sources(self) -> None:
        own_classes = set(re.findall(r"\bclass\s+(\w+)", "\n".join(self._texts.values())))
        for place, text in self._texts.items():
            changed = _with_stand_ins(_without_stray_imports(text), own_classes)
            self._build_folder.write("src" / place, changed)
        adapter = read_text(self._course.interface.adapter)
        named = adapter.replace("THE_AGENT", _class_name(self._agent))
        self._build_folder.write("src" / self._adapter, named)
        for package in ("wumpus_engine", "javafx"):
            copy = self._build_folder.path / "src" / package
            shutil.copytree(SERVERS / package, copy, dirs_exist_ok=True)
        (self._build_folder.path / "classes").mkdir()

    def _compile(self, *places: Path) -> tuple[bool, list[str]]:
        own = (*_FRUGAL, f"-Xmx{MEGABYTES_TO_BUILD - _OVERHEAD}m", "-XX:TieredStopAtLevel=1")
        command = [
            self._javac, *(f"-J{flag}" for flag in (*own, "-Duser.language=en")),
            "-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", ".", "-d", "../classes",
            *(f"./{place}" for place in places),
        ]  # fmt: skip
        built, output = self._build_folder.run(command, Path("src"))
        # The compiler finds a class by its file's name. One that lies elsewhere must be named.
        missing = set(re.findall(r"(?m)^ +symbol: +(?:class|variable) (\w+)", "\n".join(output)))
        if built or not any(missing & _classes_in(text) for text in self._texts.values()):
            return built, output
        simulator = self._course.interface.simulator
        others = [p for p in self._texts if p != self._agent and p.name not in simulator]
        return self._build_folder.run([*command, *(f"./{place}" for place in others)], Path("src"))

    def _files_at_fault(self, output: list[str]) -> set[Path]:
        return {Path(found[1]) for found in map(_ERROR.match, output) if found}

    def _error(self, output: list[str]) -> Failure:
        errors = [(at, found) for at, line in enumerate(output) if (found := _ERROR.match(line))]
        if not errors:
            return compile_error(
                "", output[0] if output else "the compiler gave no reason.", output
            )
        at, found = min(errors, key=lambda error: Path(error[1][1]) == self._adapter)
        place = Path(found[1])
        if place == self._adapter:
            message = f"it lacks the class that the course calls ({found[3]})"
            return compile_error(self._main.name, message, [])
        file = self._main.name if place == self._agent else place.name
        symbol = re.search(r"(?m)^ +symbol: +(.*)", "\n".join(output[at : at + 4]))
        message = f"{found[3]}: {symbol[1]}" if symbol else found[3]
        return compile_error(f"{file}:{found[2]}", message, output)


def _classes_in(text: str) -> set[str]:
    return set(re.findall(r"\b(?:class|enum|interface|record)\s+(\w+)", text))


def _without_stray_imports(source: str) -> str:
    """Drop the imports from the JDK's insides whose names are never used."""
    code = _INTERNAL_IMPORT.sub("", without_comments(source))

    def kept(found: re.Match[str]) -> str:
        return found[0] if found[1] != "*" and re.search(rf"\b{found[1]}\b", code) else ""

    return _INTERNAL_IMPORT.sub(kept, source)


def _with_stand_ins(source: str, own_classes: set[str]) -> str:
    for name, (pattern, stand_in) in _STAND_INS.items():
        if name not in own_classes:
            source = re.sub(rf"(?<![\w.]){pattern}", stand_in, source)
    return source
