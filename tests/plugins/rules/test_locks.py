"""A lock bars the way without its key, and the reasoner and the deal know it."""

import pytest
from toy import told, write

from wumpus.core import Game, Knowledge, load_pack

CORRIDOR = """
topology = {{ rule = "grid", rows = ["{row}"] }}
verbs = {{ go = {{}}, forward = {{}} }}
[things]
player = {{ symbol = "@", facing = 90 }}
key = {{ symbol = "k", item = {{}} }}
door = {{ symbol = "D", lock = {{ needs = "{needs}", uses_up = {uses_up} }} }}
chest = {{ symbol = "C", goal.wins = true }}
"""


def corridor(folder, row="k@D.C", needs="key", uses_up=False):
    text = CORRIDOR.format(row=row, needs=needs, uses_up=str(uses_up).lower())
    return Game(load_pack(write(folder, text, "pack.toml")), 1)


def walk(game, *ways):
    """Return a reasoner that has followed some steps from the game's start."""
    reasoner = game.level.reasoner()
    reasoner.learn(game.frame)
    for way in ways:
        reasoner.learn(game.step("go", way))
    return reasoner


def test_a_step_without_the_key_takes_its_turn_and_shows_where_the_lock_is(tmp_path):
    game = corridor(tmp_path)
    reasoner = walk(game, "east")
    assert (game.frame.turn, game.frame.at, told(game.frame)) == (1, (2, 1), ["locked"])
    assert Knowledge([game.frame]).places[3, 1].rumours == ("door",)
    assert reasoner.is_barred((3, 1))
    assert reasoner.safe_places() == [(1, 1)]


def test_a_verb_that_bumps_at_a_wall_bumps_at_a_lock_which_is_still_no_wall(tmp_path):
    game = corridor(tmp_path)
    reasoner = walk(game)
    reasoner.learn(game.step("forward"))
    assert told(game.frame) == ["locked", "bump"]
    reasoner.learn(game.step("go west"))
    reasoner.learn(game.step("go east"))
    assert reasoner.safe_places() == [(3, 1)]


@pytest.mark.parametrize(("uses_up", "keys", "doors"), [(False, 1, 1), (True, 0, 0)])
def test_a_key_opens_it_for_good(tmp_path, uses_up, keys, doors):
    game = corridor(tmp_path, uses_up=uses_up)
    reasoner = walk(game, "west", "east", "east", "east", "west")
    assert (game.frame.at, game.frame.stats["key"]) == ((3, 1), keys)
    assert reasoner.chance("door", (3, 1)) == doors


@pytest.mark.parametrize(
    ("row", "uses_up", "is_shut"),
    [
        ("k@DDC", False, False),
        ("k@DDC", True, True),
        ("k@DkDC", True, False),
        ("Dk@DC", True, False),
        (".@DkC", False, True),
    ],
)
def test_check_warns_of_a_goal_behind_too_few_keys(tmp_path, row, uses_up, is_shut):
    doubts = corridor(tmp_path, row, uses_up=uses_up).review()
    assert any("past the locks" in doubt.message for doubt in doubts) == is_shut


def test_check_warns_of_a_key_that_nothing_gives(tmp_path):
    doubts = corridor(tmp_path, needs="keys").review()
    assert any("never opens. Did you mean 'key'?" in doubt.message for doubt in doubts)
