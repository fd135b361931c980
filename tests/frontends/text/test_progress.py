"""What outlasts a game: Continue, the records, the daily's streak, and going back after a death."""

import datetime as dt
import json
import shutil
import subprocess

import pytest
from commands import BOOK_MOVES, BOOK_WORLD, ROOT, WUMPUS, jsonl, wait_for
from solving import daily_game, winning

from wumpus.core import Game, Log, load_pack
from wumpus.play.runs import GameHost, daily
from wumpus.play.runs.records import RecordEntry, tally

BOOK = ("run", "--world", BOOK_WORLD)
FALL = ["forward", "forward"]


def lines(typed):
    return "".join(f"{line}\n" for line in typed)


@pytest.fixture
def records(cli):
    return lambda: json.loads(cli("records", "--json"))


def test_each_pack_keeps_its_continue_whatever_was_played_since(cli):
    cli("run", "--seed", 245642, typed="11\n")
    host = GameHost()
    campaign = host.unfinished()
    cli("run", "yob", "--seed", 1, typed="")
    for _ in range(12):
        cli("run", "textbook", typed="c\n")
    jsonl("hunt", commands=["forfeit"])
    assert campaign and host.unfinished() == host.unfinished("hunt") == campaign
    assert host.unfinished("textbook") is host.unfinished("yob") is None
    cli("run", "textbook", typed="l\n")
    assert host.unfinished() == host.unfinished("textbook") != host.unfinished("hunt")
    assert "You are in room 11" in cli("run", "hunt", "--resume")
    cli("run", "yob", "--resume", status=2)
    assert "no unfinished game of yob" in cli.errors


def test_the_offer_to_continue_takes_help_and_exit(cli, terminal, home):
    cli("run", "--seed", 245642, typed="11\n")
    cli("run", "textbook", typed="c\n")
    game = terminal("run")
    game.expect("Continue Hunt the Wumpus")
    game.type("help\n")
    game.expect("Start a new game")
    game.type("exit\n")
    assert game.status() == 0 and "rror" not in game.output
    assert len(list((home / "logs").iterdir())) == 2


def test_a_death_is_judged_and_one_key_goes_back(cli, home):
    told = cli(*BOOK, typed=lines([*FALL, "review", "b", "left"]))
    end, again = told.split("You are back at turn 1")
    assert "[1,2] was known to be safe" in end and "back (back to turn 1)" in end
    assert "You are at [2,1], facing north" in again
    logs = [list(Log(log).records()) for log in (home / "logs").iterdir()]
    assert {records[-1].frame.status for records in logs} == {"lost", "playing"}


def test_a_death_in_a_cave_shows_the_true_cave(cli):
    told = cli("run", "--seed", 245642, typed=lines(["11", "6", "20", "6", "8", "6", "11", "16"]))
    shown = told.rsplit("move, shoot >", 1)[1]
    assert "W wumpus" in shown and "k key" in shown


def test_games_count_once_through_resumes(cli, records):
    assert records() == {} and "No records yet" in cli("records")
    cli(*BOOK, typed=lines(BOOK_MOVES[:4]))
    assert records() == {}
    cli("run", "--resume", typed=lines(BOOK_MOVES[4:]))
    cli("run", "--resume")
    assert records()["textbook"]["streak"] == 1
    cli(*BOOK, "--no-log", typed=lines(FALL))
    assert records() == {
        "textbook": {
            "played": 2, "won": 1, "best": 988, "highest": 988, "medals": {"1": "solved"},
            "won_without_guess": 0, "streak": 0, "longest_streak": 1,
        }
    }  # fmt: skip
    assert "1 of 2" in cli("records")


def test_a_campaign_records_its_levels_and_wins_without_a_guess(cli, records):
    game = ("run", "descent", "--seed", 3)
    cli(*game, typed=lines(winning(Game(load_pack("descent"), 3))))
    record = records()["descent"]
    assert (record["played"], record["won_without_guess"]) == (1, 1)
    assert (record["level_reached"], record["levels_won"]) == (2, [1])


def test_games_with_help_or_from_programs_do_not_count(cli, records):
    cli(*BOOK, "--debug", typed=lines(FALL))
    cli(*BOOK, "--debug", typed=lines(FALL[:1]))
    cli("run", "--resume", typed=lines(FALL[1:]))
    cli(*BOOK, "--agent", "logic")
    cli("run", "--resume", "--to", 1, typed="forfeit\n")
    cli(*BOOK, "--frontend", "headless", typed=lines(FALL))
    jsonl("textbook", commands=["climb"])
    cli("replay", "--observer", "records")
    cli("run", "world3d", "--frontend", "text", typed="demo\nforfeit\n")
    assert records() == {}


def test_records_survive_a_kill_and_runs_at_once(records, home):
    command = [*WUMPUS, "run", "textbook"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    runs = [subprocess.Popen(command, stdin=subprocess.PIPE, **quiet) for _ in range(2)]
    try:
        for run in runs:
            run.stdin.write(b"c\nagain\n" * 10)
            run.stdin.flush()
        wait_for(lambda: records().get("textbook", {}).get("played") == 20, "twenty games")
    finally:
        for run in runs:
            with run:
                run.kill()
    assert records()["textbook"]["played"] == 20
    assert not list(home.rglob("*.damaged"))


@pytest.mark.parametrize(("damage", "left"), [(b'{"time": "20', 1), (b"\0\xff\0" * 9, 0)])
def test_a_damaged_file_is_set_aside_with_a_word(cli, records, home, damage, left):
    cli("run", "textbook", typed="c\n")
    (file,) = (home / "records").iterdir()
    file.write_bytes(damaged := file.read_bytes() * left + damage)
    cli("run", "textbook", typed="c\n")
    assert "damaged" in cli.errors and file.name in cli.errors
    assert records()["textbook"]["played"] == 1 + left and not cli.errors
    assert [aside.read_bytes() for aside in home.rglob("*.damaged")] == [damaged]


def test_a_file_that_cannot_be_opened_is_left_where_it_is(cli, records, home):
    (locked := home / "records" / "locked.jsonl").mkdir(parents=True)
    assert records() == {} and "locked.jsonl" in cli.errors and locked.exists()


def test_stored_records_still_open(records, home):
    (home / "records").mkdir(parents=True)
    shutil.copy(ROOT / "tests" / "frozen" / "records.jsonl", home / "records")
    found = records()
    assert (found["descent"]["levels_won"], found["descent"]["won_without_guess"]) == ([1, 2], 2)
    assert (found["daily"]["best"], found["daily"]["longest_streak"]) == (964, 1)


def test_only_the_first_try_at_todays_puzzle_counts(cli, records):
    today = daily.today()
    moves = winning(daily_game(today))
    first = cli("daily", typed=lines(moves))
    shared = next(line for line in first.splitlines() if line.startswith("Wumpus daily"))
    assert f"{today}" in shared and f"won in {len(moves)}, par {len(moves)}, no guesses" in shared
    assert (
        "practice" not in shared
        and shared.endswith("🟩" * min(8, len(moves)))
        and "Streak: 1 day " in first
    )
    second = cli("daily", "--clean", typed="forfeit\n")
    assert "practice): lost" in second and "Streak: 1 day " in second and second.isascii()
    past = ("daily", "--date", today - dt.timedelta(days=1))
    assert "practice): won" in cli(*past, typed=lines(winning(daily_game(past[-1]))))
    assert (records()["daily"]["won"], records()["daily"]["streak"]) == (2, 1)
    cli("daily", "--date", "25/12/2026", status=2)


def test_a_win_in_a_cave_that_a_death_has_shown_is_not_one_without_a_guess():
    time = dt.datetime(2030, 1, 1, tzinfo=dt.UTC)
    entries = [RecordEntry(time, "run", "yob", 1, "lost", deal="a")]
    entries += [
        RecordEntry(time, "run", "yob", 1, "won", guessed=False, deal=deal) for deal in "ab"
    ]
    record = tally(entries, time.date())["yob"]
    assert (record["won"], record["won_without_guess"]) == (2, 1)


def test_a_streak_is_of_days_in_a_row():
    def day(number):
        return dt.date(2030, 1, number)

    def tried(number, *statuses, on=None, run="first"):
        time = dt.datetime(2030, 1, on or number, tzinfo=dt.UTC)
        return [
            RecordEntry(time, run, "daily", 1, status, daily=day(number)) for status in statuses
        ]

    def streaks(entries, today):
        record = tally(entries, day(today))["daily"]
        return record["streak"], record["longest_streak"]

    wins = [entry for number in (1, 2, 3, 5, 6) for entry in tried(number, "playing", "won")]
    assert [streaks(wins, today) for today in (6, 7, 8)] == [(2, 3), (2, 3), (0, 3)]
    assert streaks(wins + tried(7, "playing"), 7) == (2, 3)
    assert streaks(wins + tried(7, "playing") + tried(7, "won", on=8), 8) == (3, 3)
    for spoilt in (
        tried(7, "playing", "lost", "playing", "won"),
        tried(7, "playing", "playing", "won"),
        tried(7, "playing") + tried(7, "won", run="branch"),
        tried(7, "playing", "won", on=6) + tried(7, "playing", "won"),
    ):
        assert streaks(wins + spoilt, 8) == (0, 3)
