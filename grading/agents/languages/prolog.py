"""Prolog agents, run by SWI-Prolog with their course's adapter and our server."""

import re
import shutil
import sys
from pathlib import Path

from wumpus.core import read_text
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.courses import CourseInterface
from wumpus.grading.agents.failures import ToolMissing
from wumpus.grading.agents.folders import files_below
from wumpus.grading.agents.languages.building import (
    SERVERS,
    BuildFolder,
    built_once,
    install_advice,
)
from wumpus.grading.agents.languages.language import Language, Launch

# The system's own memory, beside the agent's stacks.
_OVERHEAD = 128
_DEEPEST_SOURCE = 3
_LOADS = re.compile(
    r"(?:\b(?:consult|include|ensure_loaded|load_files|use_module|reexport)\s*\(|[:?]-\s*\[)(.*)",
    re.DOTALL,
)
_END_OF_CLAUSE = re.compile(r"\.(?:\s|\Z)")
_USUAL_FOLDERS = {
    "win32": r"C:\Program Files\swipl\bin",
    "darwin": "/Applications/SWI-Prolog.app/Contents/MacOS",
}


class Prolog(Language):
    name = "prolog"
    title = "Prolog"
    suffixes = (".pl", ".pro", ".prolog")
    comments_and_strings = re.compile(
        r"(?s)(?P<comment>%[^\n]*+|/\*.*?(?:\*/|\Z))"
        r"""|\b0'(?:\\?.)|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
    )

    def sources(self, main: Path) -> list[Path]:
        """The agent, and the files near it that it loads. The simulator's are not among them."""
        nearby = files_below(main.parent, _DEEPEST_SOURCE)
        unused = [path for path in nearby if path.suffix.lower() in self.suffixes and path != main]
        found = [main]
        for path in found:
            loads = filter(None, map(_LOADS.search, _END_OF_CLAUSE.split(self.text(path))))
            names = {name for load in loads for name in re.findall(r"[\w-]+", load[1])}
            loaded = [each for each in unused if each.stem in names]
            unused = [each for each in unused if each not in loaded]
            found += [each for each in loaded if not self.is_simulators(each)]
        return found

    def launch(self, spec: AgentSpec, megabytes: int) -> Launch:
        main, folder = Path(spec.target), Path(spec.build_folder)
        swipl = _swipl()
        course = self.interface_of(main)
        built_once(folder, lambda build_folder: self._copy_sources(main, course, build_folder))
        command = (
            swipl, "-q", "-f", "none", "--no-packs", f"--stack-limit={megabytes}m",
            "-g", "wumpus_server:serve", "-t", "halt(1)", str(SERVERS / "serve.pl"),
            "--", str(course.interface.adapter), str(folder / "src" / main.name),
        )  # fmt: skip
        unix = sys.platform != "win32"
        return Launch(
            command, str(main.parent), course=course.name, overhead=_OVERHEAD,
            afresh=unix, answers_sigterm=unix,
        )  # fmt: skip

    def _copy_sources(
        self, main: Path, course: CourseInterface, build_folder: BuildFolder
    ) -> tuple[str, ...]:
        """Copy them in UTF-8. An agent may load its simulator, and finds an empty file."""
        for name in course.interface.simulator:
            build_folder.write(Path("src", name), "")
        for place, path in course.kit_files.items():
            build_folder.write("src" / place, read_text(path))
        for path in self.sources(main):
            # Without a last line end, an error in the last line is placed one too early.
            build_folder.write("src" / path.relative_to(main.parent), read_text(path) + "\n")
        return ()


def _swipl() -> str:
    found = shutil.which("swipl") or shutil.which("swipl", path=_USUAL_FOLDERS.get(sys.platform))
    if found is None:
        advice = install_advice(
            windows="winget install SWI-Prolog.SWI-Prolog",
            macos="brew install swi-prolog",
            linux="sudo apt install swi-prolog-nox",
        )
        raise ToolMissing(f"it is Prolog, and there is no swipl on this machine. {advice}")
    return found
