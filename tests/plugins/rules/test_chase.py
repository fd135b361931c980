"""Things that pursue and flee, by turns and in real time."""

import pytest
from toy import staged, told, write

from wumpus.core import Game, Log, LogWriter, Set, load_pack, verify
from wumpus.core.testing import check_conformance

WIDE = {"width": 8, "height": 3}


def chased(folder, rule, extra="", **places):
    extra = f"things.wumpus.{rule}\n{extra}"
    return Game(staged(folder, "textbook", extra, WIDE, player=[[1, 1]], **places), 1, debug=True)


def trail(game, turns):
    return [game.step("left").things["wumpus"][0] for _ in range(turns)]


def in_real_time(folder, rows, rule="pursue = {}", extra=""):
    world = write(folder, f"{len(rows[0])} {len(rows)}\n" + "\n".join(rows), "a.map")
    return load_pack("world3d", [write(folder, f"things.wumpus.{rule}\n{extra}")], world)


def test_a_pursuer_comes_at_its_speed_and_kills(tmp_path):
    game = chased(tmp_path, "pursue = {}", wumpus=[[4, 1]])
    assert trail(game, 6) == [(4, 1), (3, 1), (3, 1), (2, 1), (2, 1), (1, 1)]
    assert game.frame.cause == "wumpus"


def test_it_rests_while_the_player_is_far(tmp_path):
    assert trail(chased(tmp_path, "pursue.within = 6", wumpus=[[8, 1]]), 4) == [(8, 1)] * 4


def test_it_goes_round_what_it_avoids(tmp_path):
    rule = 'pursue = { speed = 1, avoid = ["pit"] }'
    game = chased(tmp_path, rule, wumpus=[[3, 1]], pit=[[2, 1]])
    assert trail(game, 4) == [(3, 2), (2, 2), (1, 2), (1, 1)]


def test_it_follows_wrapping_edges_and_links(tmp_path):
    shape = "topology = { wrap = true, links = [[[8, 1], [5, 2]]] }"
    assert trail(chased(tmp_path, "pursue.speed = 1", shape, wumpus=[[5, 2]]), 2) == [
        (8, 1),
        (1, 1),
    ]


def test_it_takes_one_way_tunnels_the_right_way(tmp_path):
    extra = "topology.tunnels = [[2], [3], [4], [1]]\nthings.wumpus.pursue.speed = 1"
    game = Game(staged(tmp_path, "yob", extra, player=[1], wumpus=[2]), 1, debug=True)
    assert [game.step("move", 1).things["wumpus"] for _ in range(3)] == [(3,), (4,), (1,)]


def test_the_player_cannot_slip_past_it(tmp_path):
    assert chased(tmp_path, "pursue.speed = 1", wumpus=[[2, 1]]).step("forward").cause == "wumpus"


def test_one_that_flees_stops_out_of_range_or_in_a_corner(tmp_path):
    *_, before, last = trail(
        chased(tmp_path, "flee = { speed = 1, within = 3 }", wumpus=[[2, 1]]), 6
    )
    assert before == last
    assert sum(last) - 2 == 4
    assert trail(chased(tmp_path, "flee = { speed = 1, within = 50 }", wumpus=[[2, 1]]), 12)[
        -1
    ] == (8, 3)


@pytest.mark.parametrize(("rows", "extra"), [(["GS--5"], ""), (["-SGX5-"], "topology.wrap = true")])
def test_in_real_time_it_glides(tmp_path, rows, extra):
    game, positions = Game(in_real_time(tmp_path, rows, extra=extra), 1), []
    game.bus.on(Set, lambda fact: fact.name == "pos" and positions.append(fact.value))
    assert game.step("wait", 70).status == "playing"
    assert len(set(positions)) == 70
    assert game.step("wait", 10).cause == "wumpus"


def test_a_gliding_thing_can_be_shot_and_its_log_verifies(tmp_path):
    game = Game(in_real_time(tmp_path, ["GXXXXXX", "XS----5"]), 1)
    with LogWriter.start(game, tmp_path / "a.log"):
        game.step("wait", 40)
        game.step("shoot")
        assert "roar" in told(game.step("wait", 30))
    assert verify(Log(tmp_path / "a.log")).difference == ""


def test_a_crowd_of_chasers_conforms(tmp_path):
    mod = write(tmp_path, "things.rat = { count = 20, flee = {} }\nthings.wumpus.pursue = {}")
    check_conformance(load_pack("textbook", [mod], settings={"width": 12, "height": 9}), [1], 30)
