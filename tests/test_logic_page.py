"""The manual's walk through the textbook's examples prints what the manual says that it does."""

import contextlib
import re
import shlex
import shutil
import subprocess

import pytest
from commands import EXAMPLES, ROOT, wumpus_here

PAGE = (ROOT / "docs" / "logic.md").read_text(encoding="utf-8")


def blocks(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))


def unwrapped(text):
    return " ".join(text.split())


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(EXAMPLES / "worlds", tmp_path / "examples" / "worlds")
    return tmp_path


def run_session(session, folder):
    """Run a command with what is typed into it, and find each passage in order in its output."""
    command, *lines = session.splitlines()
    typed = "".join(f"{line[2:]}\n" for line in lines if line.startswith("> "))
    printed = unwrapped(wumpus_here(*shlex.split(command)[1:], typed=typed, cwd=folder).stdout)
    for passage in re.split(r"(?m)^(?:> .*|\.\.\.)$", "\n".join(lines)):
        assert unwrapped(passage) in printed, command
        printed = printed[printed.index(unwrapped(passage)) + len(unwrapped(passage)) :]


def sessions():
    return re.split(r"(?m)^\$ ", blocks("console"))[1:]


def test_each_command_prints_what_is_shown(folder):
    assert sessions()
    for session in sessions():
        run_session(session, folder)


@pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog is not installed")
def test_swi_prolog_proves_the_pit(folder):
    run_session(sessions()[0], folder)
    (_, *flags, _, file), swipl = map(shlex.split, blocks("sh").splitlines())
    (folder / file).write_text(wumpus_here(*flags, cwd=folder).stdout, encoding="utf-8")
    assert subprocess.check_output(swipl, cwd=folder, text=True) == "entailed\n"


def test_the_python_example_runs(folder):
    names = {}
    with contextlib.chdir(folder):
        exec(blocks("python"), names)
    assert names["proof"]
