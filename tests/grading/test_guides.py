"""The commands in the teacher's guide and in its reference work as they are written."""

import re
import shlex
import shutil

import pytest
from commands import EXAMPLES, ROOT, wumpus
from submissions import EASY, write


@pytest.mark.parametrize("page", ["teaching.md", "evaluation.md"])
def test_the_commands_run(tmp_path, page):
    shutil.copytree(EXAMPLES / "agents", tmp_path / "examples" / "agents")
    shutil.copytree(EXAMPLES / "agents" / "uci", tmp_path / "submissions" / "s001")
    shutil.make_archive(tmp_path / "submissions", "zip", tmp_path / "submissions")
    write(tmp_path / "worlds" / "world_0.txt", EASY)
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    commands = re.findall(r"```sh\nwumpus (.*)\n", text)

    assert commands
    for command in commands:
        done = wumpus(*shlex.split(command), cwd=tmp_path)
        assert done.stdout
        assert "warning" not in done.stderr
