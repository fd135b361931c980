"""Work out what each AGENT on a command line names. Loading it is left to its own process."""

import os
import re
import shlex
import sys
from pathlib import Path

from wumpus.core import InputError, installed
from wumpus.grading.agents.agent_spec import AgentSpec, Label
from wumpus.grading.submissions.choice import Chooser
from wumpus.grading.submissions.work import StudentFiles

# A quote in the middle of a word, as in O'Brien, is only a letter. A lone " is caught as a word.
_WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|[^\s"])+|")""")


def agent_named(name: str, chooser: Chooser) -> AgentSpec:
    """Read an AGENT: a registered name, a file, a folder, a zip, or ``cmd:PROGRAM ARGS``."""
    if name.startswith("cmd:"):
        return _program(name)
    try:
        installed().find("agent", name)
    except InputError as error:
        if name and os.path.lexists(name):
            return _at_path(name, Path(name), chooser)
        if re.search(r"[/\\.]", name):
            return AgentSpec(name, "missing", "there is no such file or folder. Check the path.")
        return AgentSpec(name, "missing", str(error))
    return AgentSpec(name, "registered", name)


def _at_path(name: str, path: Path, chooser: Chooser) -> AgentSpec:
    if os.path.isfile(path) and path.suffix.lower() != ".zip":  # noqa: PTH113
        return chooser.of_file(name, path, "file", Label())
    work = StudentFiles(chooser.scratch)
    work.add(path)
    return chooser.of_work(name, work, Label())[0]


def command_words(line: str, *, windows: bool = sys.platform == "win32") -> list[str]:
    """Split a command as a shell would. On Windows a backslash is part of a path.

    Raises `ValueError` if a quote is not closed.
    """
    if not windows:
        return shlex.split(line)
    words = _WINDOWS_WORD.findall(line)
    if any(word == '"' for _, word in words):
        raise ValueError("a quote is not closed")
    return [quoted or word.replace('"', "") for quoted, word in words]


def _program(name: str) -> AgentSpec:
    try:
        words = command_words(name.removeprefix("cmd:"))
    except ValueError:
        return AgentSpec(name, "missing", "a quote in the command is not closed. Close it.")
    if not words:
        return AgentSpec(name, "missing", "it names no program. Write cmd:PROGRAM ARGS.")
    return AgentSpec(name, "program", str(Path.cwd()), tuple(words))
