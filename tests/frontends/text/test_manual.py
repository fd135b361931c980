"""The commands in the players' manual work, in the order given."""

import re
import shlex

from commands import ROOT


def test_every_command_runs(cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    manual = (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    commands = re.findall(r"^wumpus (.*)", manual, re.MULTILINE)
    assert len(commands) > 10
    for command in commands:
        assert re.search("Score|verified", cli(*shlex.split(command, comments=True))), command
