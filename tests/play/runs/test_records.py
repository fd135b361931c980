"""A win, a streak or a try is not lost to a slip, a clock, a power cut or a full disk."""

import datetime as dt
import json
from unittest import mock

import pytest
from commands import wumpus_here
from solving import daily_game, winning

from wumpus.core import Command, InputError
from wumpus.play.runs import GameHost, record_keeper
from wumpus.play.runs.daily import puzzle_of, today
from wumpus.play.runs.records import RecordEntry, tally


@pytest.fixture
def said():
    return []


@pytest.fixture
def host(said):
    host = GameHost(frontend_name="text", say=said.append)
    yield host
    host.close()


@pytest.fixture(scope="module")
def moves():
    return winning(daily_game(today()))


def play(run, commands):
    for command in commands:
        run.send(Command.of(command))


def test_a_look_at_an_old_puzzle_does_not_cost_todays_try(host, moves):
    play(host.daily(), moves[:1])
    first_log = host.recent_logs()[0]
    yesterday = today() - dt.timedelta(days=1)
    play(host.daily(yesterday), winning(daily_game(yesterday)))
    assert host.unfinished_daily(today()) == first_log
    run = host.daily()
    assert (run.log_path, run.frames[-1].turn) == (first_log, 1)
    play(run, moves[1:])
    assert host.records()["daily"]["streak"] == 1


@pytest.mark.parametrize("way", ["--no-log", "--log", "--frontend", "by its seed"])
def test_no_other_way_to_the_puzzle_gives_up_the_try(host, moves, tmp_path, way):
    play(host.daily(), moves[:1])
    host.close()
    puzzle = puzzle_of(today())
    weekday = puzzle.settings["weekday"]
    call = {
        "--no-log": ("daily", "--no-log"),
        "--log": ("daily", "--log", tmp_path / "b.log"),
        "--frontend": ("daily", "--frontend", "text"),
        "by its seed": (
            "run",
            "daily",
            "--seed",
            puzzle.seed,
            "--weekday",
            weekday,
        ),
    }[way]
    done = wumpus_here(*call, typed="".join(f"{move}\n" for move in moves[1:]))
    assert "that try goes on" in done.stderr
    assert host.records()["daily"]["streak"] == 1


def test_starting_over_gives_up_the_try(host, moves):
    play(host.daily(), moves[:1])
    play(host.daily(start_over=True), moves)
    record = host.records()["daily"]
    assert (record["streak"], record["today"]) == (0, "over")


def test_a_clock_that_goes_back_costs_no_streak(host, moves):
    noon = dt.datetime.combine(today(), dt.time(12), dt.UTC)
    with mock.patch.object(record_keeper, "_now", return_value=noon) as clock:
        run = host.daily()
        play(run, moves[:1])
        clock.return_value -= dt.timedelta(minutes=5)
        play(run, moves[1:])
        play(host.daily(), ["forfeit"])
    record = host.records()["daily"]
    assert (record["streak"], record["today"]) == (1, "won")


def test_a_stored_win_that_is_dated_before_its_first_move_counts():
    noon = dt.datetime(2030, 1, 1, 12, tzinfo=dt.UTC)
    begun = RecordEntry(noon, "a.log 1", "daily", 1, "playing", daily=noon.date())
    won = RecordEntry(
        noon - dt.timedelta(minutes=5), "a.log 1", "daily", 1, "won", daily=noon.date()
    )
    for entries in ([begun, won], [won, begun]):
        assert tally(entries, noon.date())["daily"]["streak"] == 1


def test_a_level_is_reached_only_by_a_win(host):
    play(host.start("hunt", settings={"level": 7}), ["forfeit"])
    assert host.records()["hunt"]["level_reached"] == 1


@pytest.mark.parametrize("zeros", [1, 4096])
def test_the_wins_before_a_power_cut_count(host, home, said, moves, zeros):
    play(host.daily(), moves)
    (file,) = (home / "records").iterdir()
    file.write_bytes(file.read_bytes() + bytes(zeros))
    for _ in range(2):
        assert host.records()["daily"]["won"] == 1
    assert sum("damaged" in line for line in said) == 1


def test_a_copied_file_of_records_counts_once(host, home):
    play(host.start("textbook"), ["forfeit"])
    (file,) = (home / "records").iterdir()
    file.with_name("a copy.jsonl").write_bytes(file.read_bytes())
    assert json.loads(wumpus_here("records", "--json").stdout)["textbook"]["played"] == 1


def test_games_that_could_not_be_kept_are_kept_once_there_is_room(host, home, said):
    run = host.start("textbook")
    (home / "records").write_text("in the way")
    play(run, ["forfeit", "again", "forfeit", "again"])
    [warning] = [line for line in said if line.startswith("warning")]
    assert "cannot keep your records" in warning and ".py" not in warning
    (home / "records").unlink()
    play(run, ["forfeit"])
    assert host.records()["textbook"]["played"] == 3


def test_a_home_that_cannot_be_written_names_the_way_to_play(host, home):
    home.write_text("in the way")
    with pytest.raises(InputError, match="--no-log"):
        host.start("textbook")


def test_the_question_about_starting_over_says_what_it_costs(host, moves):
    host.daily().send(Command.of(moves[0]))
    host.close()
    with mock.patch("wumpus.cli.continuing.may_ask", return_value=True):
        asked = wumpus_here("daily", typed="exit\n").stdout
    assert "Starting over gives it up." in asked
    play(host.daily(), moves[1:])
    assert host.records()["daily"]["streak"] == 1
