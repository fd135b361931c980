"""The textbook's rules, line by line."""

import pytest
from commands import BOOK_MOVES, BOOK_WORLD, jsonl, wumpus
from toy import assert_even, assert_odds, games, staged

from wumpus.core import Game, load_pack
from wumpus.plugins.paths import reachable

SQUARES = {(x, y) for x in range(1, 5) for y in range(1, 5)}


@pytest.fixture
def play(tmp_path):
    def play(moves, **places):
        game = Game(staged(tmp_path, "textbook", player=[(1, 1)], **places), debug=True)
        return [game.frame, *(game.step(move) for move in moves.split())]

    return play


def test_the_books_example_scores_988_and_its_log_replays_and_verifies(tmp_path):
    log = tmp_path / "book.log"
    frames = jsonl("--world", BOOK_WORLD, "--log", log, commands=BOOK_MOVES)

    assert (frames[-1]["status"], frames[-1]["stats"]["score"]) == ("won", 988)
    assert frames[1]["at"] == [2, 1]
    assert frames[4]["percepts"] == ["stench", "breeze", "glitter"]
    assert "988" in wumpus("replay", log).stdout
    assert "verified" in wumpus("replay", log, "--verify").stdout


def test_the_first_frame(play):
    first = play("")[0]
    assert (first.at, first.facing, first.size) == ((1, 1), 90, (4, 4))
    assert first.stats == {"score": 0, "arrows": 1, "gold": 0}
    assert first.verbs == ("forward", "left", "right", "grab", "shoot", "climb")
    assert first.things.keys() == {"pit", "wumpus", "gold"}


def test_a_bump_lasts_one_turn(play):
    *_, bumped, after = play("right forward left")
    assert (bumped.at, bumped.percepts, after.percepts) == ((1, 1), ("bump",), ())


def test_the_arrow_flies_over_pits_and_the_dead_wumpus_smells_but_is_harmless(play):
    frames = play("shoot shoot forward forward", wumpus=[(3, 1)])
    assert [frame.percepts for frame in frames[1:]] == [("scream",), (), ("stench",), ("stench",)]
    assert [frame.stats["score"] for frame in frames] == [0, -11, -12, -13, -14]
    assert (frames[-1].status, frames[-1].things["wumpus"]) == ("playing", ())
    assert "scream" in play("shoot", wumpus=[(4, 1)], pit=[(2, 1)])[-1].percepts
    assert "scream" not in play("shoot", wumpus=[(4, 2)])[-1].percepts


@pytest.mark.parametrize(
    ("places", "cause"),
    [({"pit": [(2, 1)]}, "pit"), ({"pit": [(2, 1)], "wumpus": [(2, 1)]}, "wumpus")],
)
def test_the_fatal_step_is_still_charged(play, places, cause):
    last = play("forward", **places)[-1]
    assert (last.status, last.cause, last.stats["score"]) == ("lost", cause, -1001)


def test_climbing_works_only_at_the_start_and_wins_only_with_the_gold(play):
    frames = play("forward climb left left forward climb", gold=[(2, 1)])
    assert (frames[2].status, frames[2].percepts) == ("playing", ("glitter",))
    assert (frames[-1].status, frames[-1].stats["score"]) == ("over", -6)


def test_grabbing_takes_only_gold_that_is_here(play):
    frames = play("grab forward grab grab", gold=[(2, 1)])
    assert [frame.stats["gold"] for frame in frames] == [0, 0, 0, 1, 1]
    assert frames[3].percepts == ()


def test_the_odds_of_a_layout():
    layouts = [game.frame.things for game in games(load_pack("textbook"), 10_000)]
    others = SQUARES - {(1, 1)}

    assert_even((things["wumpus"][0] for things in layouts), others)
    assert_even((things["gold"][0] for things in layouts), others)
    assert_odds((things["gold"] == things["wumpus"] for things in layouts), 1 / 15)
    assert_odds((things["gold"][0] in things["pit"] for things in layouts), 0.2)
    assert not any((1, 1) in things["pit"] for things in layouts)
    for square in others:
        assert_odds((square in things["pit"] for things in layouts), 0.2)

    def beside(at):
        return [to for to in SQUARES if abs(to[0] - at[0]) + abs(to[1] - at[1]) == 1]

    cut_off = (t["gold"][0] not in reachable([(1, 1)], beside, t["pit"]) for t in layouts)
    assert_odds(cut_off, 0.2633)


def test_the_settings_change_the_grid():
    pack = load_pack("textbook", settings={"width": 7, "height": 2, "pit_chance": 0})
    assert {(game.frame.size, game.frame.things["pit"]) for game in games(pack, 20)} == {
        ((7, 2), ())
    }
