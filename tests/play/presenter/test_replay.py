"""The replay viewer knows what the live game knew."""

import copy
import random
from contextlib import suppress

import pytest

from wumpus.core import Game, InputError, Knowledge, Log, LogWriter, Refused, list_packs, load_pack
from wumpus.core.testing import random_command
from wumpus.frontends.arcade.model.realtime_input import replay_pose
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.replay import ReplayCursor
from wumpus.play.runs import GameHost


def cursor_in(games, number):
    cursor = ReplayCursor(GameHost(), games, number, Preferences())
    cursor.press("spoilers")
    return cursor


def record_run(pack, path, commands=60):
    """Play at random. Return, for each game and turn, what was known and what was so."""
    game, dice, games = Game(load_pack(pack), 5), random.Random(5), []
    knowledge = Knowledge()

    def keep(frame):
        nonlocal knowledge
        if frame.turn == 0:
            knowledge = Knowledge()
            games.append([])
        knowledge.learn(frame)
        games[-1].append(copy.deepcopy((knowledge.places, frame.to_json(), game.reveal().places)))

    keep(game.frame)
    game.subscribe(keep)
    with LogWriter.start(game, path):
        for _ in range(commands):
            command = random_command(game.frame, game.level.presentation.verbs, dice)
            with suppress(Refused):
                game.step(command)
    return games


def standing(cursor):
    return (
        cursor.knowledge.places,
        cursor.knowledge.frame.to_json(),
        cursor.world().places,
    )


@pytest.mark.parametrize("pack", [entry.name for entry in list_packs() if not entry.mod])
def test_every_turn_is_known_as_it_was_live_however_it_is_reached(pack, tmp_path):
    games = record_run(pack, tmp_path / "run.log")
    logged_games = LoggedGames(Log(tmp_path / "run.log"))
    assert len(logged_games.numbers) == len(games) and max(map(len, games)) > 3
    for number, live in zip(logged_games.numbers, games, strict=True):
        cursor, turns = cursor_in(logged_games, number), list(range(len(live)))
        for turn in [*turns, *reversed(turns), *random.Random(1).sample(turns, len(turns))]:
            cursor.seek(turn)
            assert standing(cursor) == live[turn]
        cursor.seek(0)
        assert [copy.deepcopy(standing(cursor)) for _ in cursor.advance(1e6)] == live[1:]
        assert cursor.finished


def test_real_time_replays_at_the_speed_it_was_played(tmp_path):
    (tmp_path / "hall.map").write_text("1, 4\nG\n-\n-\nS\n")
    game = Game(load_pack("world3d", world=str(tmp_path / "hall.map")), 1)
    with LogWriter.start(game, tmp_path / "run.log"):
        game.step("walk", 1, 0, 30)
    cursor = cursor_in(LoggedGames(Log(tmp_path / "run.log")), 1)
    list(cursor.advance(cursor.duration(0) + 0.5))
    assert replay_pose(cursor).position == pytest.approx((1, 2))


def test_a_damaged_log_plays_only_as_far_as_the_error_says(tmp_path):
    path, game = tmp_path / "run.log", Game(load_pack("textbook"), 1)
    with LogWriter.start(game, path) as writer:
        game.step("left")
        writer.append(b"nonsense\n")
    with pytest.raises(InputError, match="--game 1 --to 1"):
        LoggedGames(Log(path))
    assert cursor_in(LoggedGames(Log(path), 1, 1), 1).last_turn == 1
