"""What differs between Linux, Windows and macOS, tried through the real command on each."""

import os
import subprocess
import zipfile
from pathlib import Path

import pytest
from commands import BOOK_MOVES, BOOK_WORLD, WUMPUS, wumpus
from submissions import read_sheet, uci, write

from wumpus.core import Log, verify


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    folder = tmp_path / "Zo\xeb's \u6d1e"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


def test_a_game_is_typed_logged_resumed_reviewed_and_recorded():
    typed = ["\r\n".join(part) for part in (BOOK_MOVES[:5], BOOK_MOVES[5:])]
    wumpus("run", "--world", BOOK_WORLD, "--log", "a.log", typed=typed[0])
    assert "988" in wumpus("run", "--resume", typed=typed[1]).stdout
    assert b"\r" not in Path("a.log").read_bytes()
    assert verify(Log("a.log")).turns == len(BOOK_MOVES)
    assert '"verdict":"safe"' in wumpus("review", "--json").stdout.replace(" ", "")
    assert '"won":1' in wumpus("records", "--json").stdout.replace(" ", "")


def test_a_log_in_use_can_be_read_but_not_taken():
    command = [*WUMPUS, "run", "yob", "--log", "a.log", "--frontend", "jsonl"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as playing:
        assert playing.stdout.readline().endswith(b"}\n")
        assert "another run" in wumpus("run", "--resume", "a.log", status=2).stderr
        assert Log("a.log").starts()
        playing.communicate()


def test_a_tilde_is_the_home_folder_though_no_shell_says_so(desk):
    with zipfile.ZipFile("lair.zip", "w") as packed:
        packed.writestr("pack.toml", 'extends = "yob"')
    elsewhere = {"cwd": desk.parent}
    wumpus("install", "~/lair.zip", **elsewhere)
    wumpus("map", "lair", "--output=~/a.svg", **elsewhere)
    wumpus("uninstall", "lair")
    assert (desk / "a.svg").exists()


AGENTS = {
    "good": uci("return Agent.Action.CLIMB"),
    "crash[1]": uci("return 1 / 0"),
    "hog": uci("held = b'x' * 2**29\ntime.sleep(200)", "import time"),
}


def test_eval_keeps_each_agent_within_its_limits():
    for name, source in AGENTS.items():
        write(Path("subs", f"{name}.py"), source)
    # Only on Windows is the star left to us.
    agents = ["subs/*.py"] if os.name == "nt" else sorted(Path("subs").iterdir())
    limits = ("--games", 1, "--timeout", 120, "--memory", 200)
    wumpus("eval", *agents, *limits, "--summary", "a.csv", "--report", "a.html", "--logs", "logs")
    rows = {Path(row["agent"]).stem: row for row in read_sheet("a.csv")}
    assert float(rows["good"]["mean"]) == -1
    assert "ZeroDivisionError" in rows["crash[1]"]["first_error"]
    assert "memory" in rows["hog"]["first_error"].lower()


def test_eval_ends_an_agent_that_hangs():
    write(Path("hang.py"), uci("while True: time.sleep(1)", "import time"))
    wumpus("eval", "hang.py", "--games", 1, "--timeout", 0.5, "--summary", "a.csv")
    assert read_sheet("a.csv")[0]["timeouts"] == "1"
