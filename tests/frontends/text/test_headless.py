"""Transcripts: of commands on standard input, of an agent, and of a log."""

import json
import re

import pytest
from commands import BOOK_MOVES, BOOK_WORLD, as_json

HEADLESS = ("run", "--world", BOOK_WORLD, "--frontend", "headless")


@pytest.fixture
def log(cli, tmp_path):
    """Two games: the book's win, and one left after two turns."""
    path = tmp_path / "book.log"
    cli(*HEADLESS, "--log", path, typed="\n".join([*BOOK_MOVES, "again", "f", "s"]))
    return path


def test_typed_and_json_commands_give_one_transcript(cli):
    out = cli(*HEADLESS, typed="\n".join(move[0].upper() for move in BOOK_MOVES))
    assert out == cli(*HEADLESS, typed="".join(map(as_json, BOOK_MOVES)))
    assert re.findall(r"^\d+> (\w+)", out, re.MULTILINE) == BOOK_MOVES
    assert "1> forward\nYou are at [2,1], facing east.\n  B You feel a breeze.\n" in out
    assert re.search(r"Score +988\n", out)


def test_a_bad_line_is_a_warning_and_costs_nothing(cli):
    out = cli(*HEADLESS, typed="\nfly\n{oops\n" + "x" * 70_000 + "\nleft\nexit\nleft\n")
    assert re.findall(r"standard input:(\d)", cli.errors) == ["2", "3", "4"]
    assert re.findall(r"^\d+> .*", out, re.MULTILINE) == ["1> left"]


def test_an_agents_run_and_its_replay_tell_the_same(cli):
    out = cli(*HEADLESS, "--agent", "logic")
    assert "Why: " in out
    assert cli("replay").splitlines()[1:] == out.splitlines()[1:]


def test_a_replay_gives_each_games_result(cli, log):
    results = re.findall(
        r"── (You won|The game was left unfinished).*?Score +(-?\d+)", cli("replay", log), re.DOTALL
    )
    assert results == [("You won", "988"), ("The game was left unfinished", "-12")]


def test_game_to_and_debug(cli, log):
    out = cli("replay", log, "--game", 1, "--to", 2)
    assert re.findall(r"^\d+> .*", out, re.MULTILINE) == ["1> forward", "2> left"]
    assert "[1,3]" not in out
    assert "wumpus [1,3]" in cli("replay", log, "--game", 2, "--debug")


def test_off_a_terminal_the_text_replay_runs_through_with_its_grids(cli, log):
    out = cli("replay", log, "--frontend", "text")
    assert out.count("┌") == 13 + 3


@pytest.mark.parametrize(
    "odd", [None, 7, "\x1b[2J", [[[]]], {"a": {"b": 1.5}}, {"pit": [[1], "x"]}]
)
@pytest.mark.parametrize("frontend", ["headless", "text"])
def test_odd_values_in_a_strangers_log_are_only_data(cli, log, frontend, odd):
    header, *lines = map(json.loads, log.read_text(encoding="utf-8").splitlines())
    keys = ("terms", "things", "tunnels", "aided", "arrow_exits", "arrow_power", "mode", "pos")
    lines[0]["frame"] |= dict.fromkeys(keys, odd)
    lines[1]["frame"] |= {"arrow_at": odd}
    lines[1]["reason"] = "\x1b]0;title\x07\nYou won"
    log.write_text("".join(json.dumps(line) + "\n" for line in (header, *lines)))
    out = cli("replay", log, "--frontend", frontend)
    assert "title\ufffd You won" in out
    assert "\x1b" not in out


def test_the_actions_of_a_prompt_work_here_too(cli):
    typed = 'explore\nask ~pit_2_2\n{"verb": "hint", "args": [[3, 1]]}\nhint\nreview\n'
    told = cli("run", "--world", BOOK_WORLD, "--frontend", "headless", typed=typed)
    for answer in ("6> forward", "~pit_2_2 is entailed", "[3,1]: pit 100%", "Square"):
        assert answer in told
    assert "standard input:5: a game is reviewed when it is over" in cli.errors
