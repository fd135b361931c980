"""``wumpus kb``, and the proofs of the protocol's ``hint``."""

import json

import pytest
from commands import EXAMPLES
from commands import wumpus_here as wumpus
from positions import BOOKS_WALK, SatSolver

BOOK = EXAMPLES / "worlds" / "book.txt"


def play(folder, *commands):
    """Play the book's world through the protocol, and return the last answer."""
    lines = (each if isinstance(each, dict) else {"verb": each} for each in commands)
    flags = ["--world", BOOK, "--log", "book.log", "--frontend", "jsonl"]
    done = wumpus("run", "textbook", *flags, typed="\n".join(map(json.dumps, lines)), cwd=folder)
    return json.loads(done.stdout.splitlines()[-1])


def ask(folder, sentence, *flags):
    return json.loads(
        wumpus("kb", "book.log", "--ask", sentence, "--json", *flags, cwd=folder).stdout
    )


def test_a_hint_for_a_place_adds_its_proof_and_its_layouts(tmp_path):
    hint = play(tmp_path, *BOOKS_WALK, {"verb": "hint", "args": [[3, 1]]})
    reasons = {tuple(reason["at"]): reason for reason in hint["reasons"]}
    first, second, *_ = reasons[3, 1]["proof"]
    assert first == {
        "fact": "~pit_2_2",
        "says": "There was no breeze in [1,2], so there is no pit in [2,2].",
        "places": [[1, 2]],
        "from": [],
    }
    assert (second["fact"], second["places"], second["from"]) == ("pit_3_1", [[2, 1]], [0])
    assert reasons[2, 2].keys() == {"at", "text"}


def test_a_chance_comes_with_the_layouts_that_fit(tmp_path):
    hint = play(tmp_path, "forward", {"verb": "hint", "args": [[3, 1]]})
    assert next(each["models"] for each in hint["reasons"] if "models" in each) == [
        {"holds": ["pit_2_2"], "weight": 0.16},
        {"holds": ["pit_3_1"], "weight": 0.16},
        {"holds": ["pit_2_2", "pit_3_1"], "weight": 0.04},
    ]


@pytest.mark.parametrize(
    ("args", "error"),
    [(["north"], "hint takes places"), ([[9, 9]], "no square [9,9]"), ([7], "no square 7")],
)
def test_a_hint_for_what_is_no_place_is_refused(tmp_path, args, error):
    assert error in play(tmp_path, {"verb": "hint", "args": args})["error"]


def test_it_takes_the_last_turn_alive_of_the_last_game_played(tmp_path):
    play(tmp_path, *BOOKS_WALK, "forward", "again")
    assert ask(tmp_path, "W1,3") == {"answer": "entailed", "chance": 1.0}
    assert ask(tmp_path, "P3,1", "--to", "1") == {"answer": "unknown", "chance": 0.5556}
    assert ask(tmp_path, "P3,1", "--game", "2") == {"answer": "unknown", "chance": 0.2}
    solver = SatSolver(wumpus("kb", "book.log", "--format", "dimacs", cwd=tmp_path).stdout)
    assert [solver.answer(name) for name in ("pit_3_1", "pit_2_2", "pit_4_4")] == [
        "entailed",
        "refuted",
        "unknown",
    ]


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        (["--ask", "P3,1 &"], "       ^\nerror: --ask, column 7: expected a symbol"),
        (["--ask", ""], "column 1"),
        (["--to", "9"], "game 1 has no turn 9"),
        (["--game", "4"], "there is no game 4"),
        (["--json"], "go with --ask"),
        (["--ask", "P1,1", "--format", "text"], "Give one"),
    ],
)
def test_a_slip_gets_its_cause(tmp_path, flags, error):
    play(tmp_path, "forward")
    done = wumpus("kb", "book.log", *flags, status=2, cwd=tmp_path)
    assert done.stdout == ""
    assert error in done.stderr


def test_a_game_in_real_time_is_refused(tmp_path):
    wumpus("run", "world3d", "--log", "maze.log", "--frontend", "jsonl", cwd=tmp_path)
    assert "real time" in wumpus("kb", "maze.log", status=2, cwd=tmp_path).stderr
