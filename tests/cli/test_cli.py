"""The command line and the jsonl protocol."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
from commands import BOOK_WORLD, GAS, INPUTS, ROOT, WUMPUS, jsonl, run, wumpus, wumpus_here

from wumpus.core import Log


def test_version_and_list(home):
    assert wumpus("--version").stdout.startswith("wumpus 2.")
    listed = wumpus("list").stdout
    for word in ("hunt", "harm", "expert", "jsonl", "wumpus-engine", str(home / "levels")):
        assert word in listed


def test_help_lists_the_packs_settings():
    assert "--advanced true|false" in wumpus("run", "--help").stdout
    assert "--pit_chance N" in wumpus("run", "textbook", "--help").stdout


def test_diagnostics_go_to_standard_error_only_when_asked():
    quiet = wumpus("run", "yob", "--frontend", "jsonl", "--seed", 1, "--no-log")
    loud = wumpus("-v", "run", "yob", "--frontend", "jsonl", "--seed", 1, "--no-log")
    assert (quiet.stdout, quiet.stderr) == (loud.stdout, "")
    assert "pack loaded" in loud.stderr


def test_every_run_is_logged_and_the_newest_is_replayed_and_resumed(home):
    assert "no log here yet" in wumpus("replay", status=2).stderr
    jsonl("yob")
    done = wumpus("run", "textbook", "--frontend", "jsonl", typed='{"verb":"left"}')
    newest = max((home / "logs").iterdir(), key=lambda path: path.stat().st_mtime_ns)
    assert str(newest) in done.stderr
    assert wumpus("replay", "--frontend", "jsonl").stdout == done.stdout
    assert jsonl("--resume", commands=["left"])[-1]["facing"] == 270
    assert len(list(Log(newest).records())) == 3


@pytest.mark.parametrize(
    "args",
    [
        ["--hard", "bsd", "--rooms", "30"],
        ["bsd", "--hard", "--rooms=30"],
        ["--rooms", "30", "bsd", "--hard", "true"],
    ],
)
def test_a_setting_is_a_flag_of_its_own(args):
    expected = jsonl("bsd", "--set", "hard=true", "--set", "rooms=30", "--seed", 1, "--debug")
    assert jsonl(*args, "--seed", 1, "--debug") == expected


@pytest.mark.parametrize(
    ("world", "verb"),
    [
        (BOOK_WORLD, "climb"),
        (INPUTS / "level-slip.json", "fire"),
        (INPUTS / "map-windows.map", "walk"),
    ],
)
def test_a_world_file_picks_its_pack(world, verb):
    assert verb in jsonl("--world", world)[0]["verbs"]


@pytest.mark.parametrize(
    ("args", "typed"),
    [
        (["hunt", "--level", 4, "--no-wump3", "--mod", GAS], "again\nagain\n"),
        (["bsd", "--hard"], "again\nsame\n"),
        (["yob"], "again\nsame\n"),
    ],
)
def test_the_seed_line_deals_the_layout_again(tmp_path, args, typed):
    said = wumpus("run", *args, "--log", tmp_path / "a.log", typed=typed + "seed\n").stdout
    line = next(line for line in said.splitlines() if "wumpus run" in line)
    [again] = jsonl(*shlex.split(line[line.index("wumpus run") :])[2:], "--debug")
    *_, last = Log(tmp_path / "a.log").records(debug=True)
    assert again == json.loads(last.frame.to_json())


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["run", "textbok"], "Did you mean 'textbook'?"),
        (["run", "no/such/folder"], "no such pack"),
        (["run", "--frontend", "arcde"], "Did you mean 'arcade'?"),
        (["run", "--frontend", "arcade"], "display"),
        (["run", "--world", "nothing.txt"], "nothing.txt: cannot read it"),
        (["run", "--world", INPUTS], "Name a file"),
        (["run", "--set", "level"], "NAME=VALUE"),
        (["run", "--sede", "1"], "no setting 'sede'"),
        (["run", "--seed", "x"], "--seed"),
        (["run", "--to", "3"], "--resume"),
        (["run", "--log", "a", "--no-log"], "contradict"),
        (["run", "yob", "--resume", "a.log"], "from the log"),
        (["run", "bsd", "--rooms", "10", "--bats", "5", "--pits", "5"], "11 are needed"),
        (["run", GAS], "--mod"),
        (["run", BOOK_WORLD], "Play it with --world"),
        (["replay", "nothing.log"], "nothing.log: cannot read the log"),
        (["rnu"], "No such command"),
    ],
)
def test_a_wrong_call_is_explained_and_leaves_no_log(home, args, message):
    done = wumpus(*args, status=2)
    assert message in done.stderr
    assert (done.stdout, list(home.glob("logs/*"))) == ("", [])


def test_the_newest_log_may_be_one_that_the_user_named(tmp_path):
    jsonl("yob")
    frames = jsonl("textbook", "--log", tmp_path / "mine.txt", commands=["left"])
    assert "mine.txt" in wumpus("replay").stderr
    assert jsonl("--resume") == frames[-1:]
    (tmp_path / "mine.txt").unlink()
    assert "exits" in jsonl("--resume")[0]


def test_a_resumed_run_shows_hidden_things_by_its_own_flag():
    jsonl("textbook", commands=["left"])
    assert ["things" in f for f in jsonl("--resume", "--debug", commands=["left"])] == [True, True]
    assert ["things" in f for f in jsonl("--resume", commands=["left"])] == [False, False]
    assert "--debug" in wumpus("replay", "--verify").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_terminal_a_plain_run_offers_to_continue_the_campaign():
    import pty

    jsonl("--level", 3, commands=["fire 2"])
    ours, theirs = pty.openpty()
    os.write(ours, b"y\n")
    with subprocess.Popen([*WUMPUS, "run"], stdin=theirs, stdout=theirs, stderr=theirs) as run:
        os.close(theirs)
        said = b""
        while b"Steer it where" not in said and b"move, shoot" not in said:
            said += os.read(ours, 4096)
        run.kill()
    os.close(ours)
    assert b"which you left at level 3?" in said
    assert b"Steer it where" in said


@pytest.mark.skipif(sys.platform == "win32", reason="closes a Unix descriptor")
def test_a_closed_standard_output_is_no_crash():
    assert "The log is" in wumpus("run", preexec_fn=lambda: os.close(1)).stderr


def test_a_setting_that_replaces_the_world_is_warned_of():
    args = ("run", "--world", INPUTS / "map-windows.map", "--frontend", "jsonl", "--no-log")
    assert wumpus(*args).stderr == ""
    assert "replaced this world's shape" in wumpus(*args, "--size", 9).stderr


def test_each_bad_line_gets_one_error_and_costs_no_turn():
    bad = [
        "", "forward", "{", "[]", "null", '"left"', "{}", '{"verb":3}', '{"verb":["left"]}',
        '{"verb":"move","args":[8]}', '{"verb":"left","args":7}', '{"verb":"left","args":[1]}',
        '{"verb":"again","args":[{}]}', '{"verb":"forfeit","args":["\\u001b[2J"]}',
        '{"verb":"\\ud800"}', '{"verb":"left","args":[' + "9" * 5000 + "]}", "[" * 5000,
        '{"verb":"left","pad":"' + "x" * 70_000 + '"}', "\x00\x1b\r",
    ]  # fmt: skip
    typed = "\n".join([*bad, '\ufeff{"verb":"left"}\r'])
    done = wumpus("run", "textbook", "--frontend", "jsonl", typed=typed)
    _, *errors, last = map(json.loads, done.stdout.splitlines())
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert errors[9]["error"] == (
        "there is no verb 'move' here; try forward, left, right, grab, shoot or climb"
    )
    assert (last["turn"], last["stats"]["score"]) == (1, -1)


def test_a_frame_has_the_keys_of_its_kind_of_world():
    common = {"turn", "status", "cause", "at", "percepts", "seen", "stats", "events", "verbs"}
    assert jsonl("yob")[0].keys() == common | {"exits"}
    assert jsonl("yob", "--debug")[0].keys() == common | {"exits", "things", "tunnels"}
    assert jsonl("textbook")[0].keys() == common | {"facing", "size"}
    assert jsonl("world3d")[0].keys() == common | {"facing", "size", "pos"}


def test_a_pack_without_a_coach_gets_a_plain_answer():
    _, hint, frame = jsonl("world3d", commands=["hint", "wait 1"])
    assert (hint["risks"], "no coach" in hint["note"], frame["turn"]) == ([], True, 1)


def test_a_pack_in_place_of_a_command_is_run():
    assert "Settings of textbook" in wumpus_here("textbook", "--help").stdout
    assert "today's puzzle" in wumpus_here("daily", "--help").stdout
    assert "No such command" in wumpus_here("revew", status=2).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "passed"), [([], "run"), (["daily"], "daily"), (["yob", "-h"], "yob -h")]
)
def test_the_checkouts_script_stands_for_the_command(tmp_path, typed, passed):
    shutil.copy(ROOT / "scripts" / "play", tmp_path)
    (tmp_path / "venv.sh").write_text(f'prepare() {{ bin="{tmp_path}"; }}\n')
    (tmp_path / "python").symlink_to(shutil.which("echo"))
    assert run("bash", tmp_path / "play", *typed).stdout.endswith(f"wumpus {passed}\n")
