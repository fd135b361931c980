"""Install the plugin first: pip install ."""

import pytest

from wumpus.core import Game, load_pack
from wumpus.core.testing import check_conformance

# A mod that fixes the layout. North of cell 1 lie 2, 8 and 20.
LAYOUT = """
[things]
honey.at = [2]
wumpus.at = [20]
bees.at = [5]
"""


@pytest.fixture
def game(tmp_path):
    layout = tmp_path / "layout.toml"
    layout.write_text(LAYOUT, encoding="utf-8")
    return Game(load_pack("honeycomb", mods=[layout]), seed=1)


def test_each_side_leads_to_its_own_cell(game):
    cells = []
    for _ in range(6):
        cells.append(game.fork().step("forward").at)
        game.step("right")
    assert cells == [2, 3, 4, 5, 6, 7]
    assert len(game.reveal().places) == 37


def test_honey_wastes_a_step(game):
    assert [game.step("forward").at for _ in range(3)] == [2, 2, 8]


def test_bees_are_heard_only_by_one_who_faces_them(game):
    heard = ["buzzing" in game.step("right").percepts for _ in range(4)]
    assert heard == [False, False, True, False]


def test_an_arrow_flies_straight_and_new_cells_score(game):
    assert "munching" in game.step("forward").percepts
    frame = game.step("shoot")
    assert (frame.status, frame.terms["cells"]) == ("won", 5)


def test_the_rules_claims_give_hints(game):
    reasoner = game.level.reasoner()
    for frame in (game.frame, *(game.step("right") for _ in range(3))):
        reasoner.learn(frame)
    hint = reasoner.hint()
    assert (hint.risks[3]["bees"], hint.risks[5]["bees"]) == (0, 1)
    assert "The buzzing in 1 can only come from here." in hint.reasons[5]


def test_the_pack_keeps_the_promises_of_the_engine():
    check_conformance(load_pack("honeycomb"))
