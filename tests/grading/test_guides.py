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
    agent = (EXAMPLES / "agents" / "uci" / "MyAI.py").read_bytes()
    write(tmp_path / "submissions" / "doejane_101_9001_MyAI.py", agent)
    shutil.make_archive(tmp_path / "submissions", "zip", tmp_path / "submissions")
    write(tmp_path / "worlds" / "world_0.txt", EASY)
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    write(tmp_path / "points.toml", "".join(re.findall(r"(?s)```toml\n(.*?)```", text)))
    commands = re.findall(r"(?m)^wumpus (.*)", text)

    assert commands
    for command in commands:
        done = wumpus(*shlex.split(command), cwd=tmp_path)
        assert done.stdout
        assert "warning" not in done.stderr
