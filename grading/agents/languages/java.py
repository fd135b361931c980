"""Java agents for UCI's simulator, built with our own base class and main program."""

import os
import re
import shutil
import sys
from pathlib import Path

from wumpus.core import read_text
from wumpus.grading.agents.entrants import Entrant
from wumpus.grading.agents.failures import Failure, ToolMissing
from wumpus.grading.agents.folders import files_below, listing
from wumpus.grading.agents.languages.building import (
    KITS,
    MEGABYTES_TO_BUILD,
    Workshop,
    built_once,
    compile_error,
)
from wumpus.grading.agents.languages.language import (
    Draft,
    Language,
    Launch,
    naming_of,
    without_comments,
)

_MAIN = "WumpusMain"
_SIMULATOR = ("Main.java", "World.java", "RandomAI.java", "ManualAI.java")
_HOLDS_AGENT = re.compile(r"\bclass\s+MyAI\b")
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
_INSTALL = {
    "win32": "winget install Microsoft.OpenJDK.21",
    "darwin": "brew install --cask temurin",
}.get(sys.platform, "sudo apt install default-jdk-headless")


class Java(Language):
    title = "Java"
    suffixes = (".java",)

    def draft(self, path: Path) -> Draft | None:
        code, naming = without_comments(read_text(path)), naming_of(path, "MyAI.java")
        return Draft(code, naming) if naming is not None or _HOLDS_AGENT.search(code) else None

    def sources(self, main: Path) -> list[Path]:
        """The agent, the other classes in its folder, and the packages that they import."""
        around = listing(main.parent)
        classes = [path for path in around if path.suffix == ".java" and path.is_file()]
        rivals = [
            path for path in classes if _HOLDS_AGENT.search(without_comments(read_text(path)))
        ]
        found = [main, *(path for path in classes if path not in (main, *rivals))]
        for path in found:
            for name in re.findall(r"\bimport\s+(?:static\s+)?(\w+)\.", read_text(path)):
                if (package := main.with_name(name)) in around and package.is_dir():
                    around.remove(package)
                    found += [each for each in files_below(package) if each.suffix == ".java"]
        return found

    def launch(self, entrant: Entrant, megabytes: int) -> Launch:
        main, folder = Path(entrant.target), Path(entrant.workshop)
        javac, java = _jdk()
        built_once(folder, lambda workshop: self._build(main, javac, workshop))
        flags = [*_FRUGAL, f"-Xmx{megabytes}m", "-XX:-OmitStackTraceInFastThrow"]
        # Where the system refuses memory, Java would leave a report in the student's folder.
        flags.append(f"-XX:ErrorFile={folder / 'crash.log'}")
        command = (java, *flags, "-cp", str(folder / "classes"), _MAIN)
        return Launch(command, str(main.parent), overhead=_OVERHEAD)

    def _build(self, main: Path, javac: str, workshop: Workshop) -> tuple[str, ...]:
        copies = {path.relative_to(main.parent): path for path in self.sources(main)[1:]}
        texts = {
            copy: read_text(path) for copy, path in (copies | {Path("MyAI.java"): main}).items()
        }
        if re.match(r"\s*package\b", without_comments(texts[Path("MyAI.java")])):
            raise compile_error(main.name, "MyAI must be in no package. Remove that line.", [])
        own_classes = set(re.findall(r"\bclass\s+(\w+)", "\n".join(texts.values())))
        for copy, text in texts.items():
            workshop.write("src" / copy, _with_stand_ins(text, own_classes))
        shutil.copytree(KITS / "java", workshop.folder / "src", dirs_exist_ok=True)
        (workshop.folder / "classes").mkdir()
        own = (*_FRUGAL, f"-Xmx{MEGABYTES_TO_BUILD - _OVERHEAD}m", "-XX:TieredStopAtLevel=1")
        command = [
            javac, *(f"-J{flag}" for flag in (*own, "-Duser.language=en")),
            "-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", ".", "-d", "../classes",
            "MyAI.java", f"{_MAIN}.java",
        ]  # fmt: skip
        # The compiler finds a class by its file's name. One that lies elsewhere must be named.
        built, output = workshop.run(command, Path("src"))
        others = [f"./{copy}" for copy in copies if copy.name not in (*_SIMULATOR, "Agent.java")]
        if not built and not (others and workshop.run(command + others, Path("src"))[0]):
            raise _error(output, main)
        return ()


def _jdk() -> tuple[str, str]:
    home = os.environ.get("JAVA_HOME")
    javac = shutil.which("javac") or (home and shutil.which("javac", path=Path(home, "bin")))
    # An older java elsewhere on the PATH could not run what this javac makes.
    if javac and (java := shutil.which("java", path=Path(javac).resolve().parent)):
        return javac, java
    advice = f"Install one, as with: {_INSTALL}"
    raise ToolMissing(f"it is Java, and there is no JDK (javac) on this machine. {advice}")


def _with_stand_ins(source: str, own_classes: set[str]) -> str:
    for name, (pattern, stand_in) in _STAND_INS.items():
        if name not in own_classes:
            source = re.sub(rf"(?<![\w.]){pattern}", stand_in, source)
    return source


def _error(output: list[str], main: Path) -> Failure:
    for line in output:
        if found := _ERROR.match(line):
            if found[1] == f"{_MAIN}.java":
                message = f"it lacks the class that the course calls ({found[3]})"
                return compile_error(main.name, message, [])
            file = main.name if found[1] == "MyAI.java" else found[1].replace("\\", "/")
            symbol = re.search(r"(?m)^ +symbol: +(.*)", "\n".join(output[output.index(line) :][:4]))
            message = f"{found[3]}: {symbol[1]}" if symbol else found[3]
            return compile_error(f"{file}:{found[2]}", message, output)
    return compile_error("", output[0] if output else "the compiler gave no reason.", output)
