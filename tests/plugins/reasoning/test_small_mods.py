"""Small mods that meet the reasoner from an unusual side, held against what the engine does."""

import pytest
from toy import write

from wumpus.core import Command, Game, load_pack

LAVA = """
extends = "yob"
rules.burn = { rule = "ends", at = "lava", status = "lost", cause = "lava" }
[things]
player.at = [1]
wumpus.at = [20]
pit = false
bats = false
lava = { at = [2], percept.text = "It is hot." }
"""


def follow(folder, text, *commands, seed=1, told=False):
    """Return a game of a pack after some commands, and its reasoner."""
    game = Game(load_pack(write(folder, text, "pack.toml")), seed)
    reasoner = game.level.reasoner()
    reasoner.learn(game.frame)
    for command in map(Command.of, commands):
        reasoner.learn(game.step(command), command if told else None)
    return game, reasoner


def test_a_losing_ending_makes_its_kind_a_danger(tmp_path):
    game, reasoner = follow(tmp_path, LAVA)
    assert game.level.claims.dangers == ["wumpus", "lava"]
    assert reasoner.hint().risks[2]["lava"] == pytest.approx(1 / 3)
    assert reasoner.risk(2) == reasoner.death(2) == pytest.approx(1 / 3)
    assert not reasoner.safe_places()
    assert game.step("move 2").status == "lost"


def test_living_through_a_place_clears_it_of_what_would_have_ended_the_game(tmp_path):
    unseen = LAVA.replace('percept.text = "It is hot."', "visible = false")
    _, reasoner = follow(tmp_path, unseen, "move 5", "move 1")
    assert reasoner.chance("lava", 5) == 0
    assert reasoner.is_clear(5)


@pytest.mark.parametrize(("boots", "status"), [(0, "lost"), (1, "playing")])
def test_an_ending_is_a_risk_only_while_its_conditions_may_hold(tmp_path, boots, status):
    text = LAVA.replace('"lava" }', f'"lava", below.boots = 1 }}\nstats.boots = {boots}')
    game, reasoner = follow(tmp_path, text)
    assert game.step("move 2").status == status
    assert (reasoner.risk(2) == 0) == (status == "playing")
    assert not reasoner.is_clear(2)


def test_an_ending_is_no_risk_if_a_win_would_come_first(tmp_path):
    win = 'rules.bathe = { rule = "ends", at = "lava", has.arrows = 1 }\nrules.burn'
    game, reasoner = follow(tmp_path, LAVA.replace("rules.burn", win))
    assert game.step("move 2").status == "won"
    assert reasoner.risk(2) == 0


YELL = """
extends = "yob"
verbs.yell = { rule = "signal", signal = "miss" }
things = { player.at = [5], wumpus.at = [3], wumpus.woken.chance = 1, pit = false, bats = false }
"""


@pytest.mark.parametrize("told", [False, True])
def test_a_signal_given_in_silence_spreads_what_it_moves(tmp_path, told):
    _, still = follow(tmp_path, YELL, "move 6", told=told)
    assert still.chance("wumpus", 4) == 0
    game, reasoner = follow(tmp_path, YELL, "move 6", "yell", told=told)
    (there,) = (at for at, known in game.reveal().places.items() if "wumpus" in known.things)
    assert reasoner.chance("wumpus", there) > 0
    assert reasoner.chance("wumpus", 4) > 0


def test_knowing_the_command_spares_a_doubt(tmp_path):
    text = YELL + 'verbs.rest = { rule = "signal" }'
    _, guessing = follow(tmp_path, text, "move 6", "rest")
    _, told = follow(tmp_path, text, "move 6", "rest", told=True)
    assert guessing.chance("wumpus", 4) > 0
    assert told.chance("wumpus", 4) == 0


DECOY = """
extends = "textbook"
[things]
wumpus.at = [[3, 1]]
gold.at = [[4, 4]]
pit.at = [[3, 3]]
midden = { at = [[2, 1]], percept.id = "stench" }
"""


def test_hints_go_on_when_one_of_two_kinds_that_share_a_percept_runs_out(tmp_path):
    _, reasoner = follow(tmp_path, DECOY, "forward", "shoot")
    hint = reasoner.hint()
    assert hint.complete
    assert hint.risks[3, 1]["wumpus"] == 0
    assert reasoner.chance("midden", (2, 1)) > 0
