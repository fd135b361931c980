"""Follow docs/plugins.md from `wumpus new plugin` to a player's environment."""

import json
import sys

import pytest
from commands import run, wumpus
from environments import Environment, build_wheel
from guides import write_files


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guide")
    wumpus("new", "plugin", "frost", cwd=folder)
    write_files("plugins.md", folder)
    return folder


@pytest.fixture(scope="module")
def player(folder):
    wheel = build_wheel(folder / "frost", folder / "dist")
    run(sys.executable, "-m", "twine", "check", "--strict", wheel)
    environment = Environment(folder / "venv")
    environment.install(wheel)
    return environment


def test_its_tests_and_checks_pass(player, folder):
    player.module("pytest", "frost", cwd=folder)
    assert "no faults" in player.wumpus("check", "wumpus-frost:frost", cwd=folder).stdout


def test_checking_its_folder_says_that_the_installed_copy_is_another(player, folder):
    done = player.wumpus("check", "frost", "--games", 2, cwd=folder)
    assert "wumpus-frost:frost: ok" in done.stdout
    assert "the installed copy of wumpus-frost, not this folder" in done.stderr


def test_its_frontend_verb_and_percept(player):
    typed = "stamp 3\nstamp 1\n"
    first, second = player.wumpus(
        "run", "frost", "--frontend", "terse", typed=typed
    ).stdout.splitlines()
    assert first.startswith("playing at")
    assert "shiver" not in first
    assert second == "you are warm enough"


def test_its_agent_plays_to_the_end_and_its_term_is_scored(player):
    args = ("--agent", "archer", "--frontend", "jsonl", "--seed", 1)
    last = json.loads(player.wumpus("run", "frost", *args).stdout.splitlines()[-1])
    assert last["terms"]["haste"] == (20 - last["turn"] if last["status"] == "won" else 0)


def test_its_format_and_topology(player, tmp_path):
    (tmp_path / "small.txt").write_text("lake 12\n", encoding="utf-8")
    args = ("--world", tmp_path / "small.txt", "--frontend", "jsonl", "--debug")
    first = json.loads(player.wumpus("run", *args).stdout.splitlines()[0])
    assert first["tunnels"]["1"] == [2, 9, 12]


def test_its_observer_and_command(player):
    args = ("run", "textbook", "--frontend", "headless", "--observer", "odometer")
    assert "Moves in textbook: 1" in player.wumpus(*args, typed="forward\n").stderr
    smelly, _, games = player.wumpus("forecast", "--games", 50).stdout.split()
    assert 0 < int(smelly) < int(games) == 50
