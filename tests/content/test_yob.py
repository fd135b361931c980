"""Yob's rules, and their odds. In the dodecahedron, room 1 leads to 2, 5 and 8."""

import pytest
from toy import assert_even, assert_odds, games, staged, told

from wumpus.core import Game, Refused, load_pack

DIAMETERS = {
    "dodecahedron": 5, "mobius": 5, "beads": 7, "hex-torus": 4, "dendrite": 7, "one-way-lattice": 4,
}  # fmt: skip


@pytest.fixture
def cave(tmp_path):
    def cave(count=1, settings=None, **places):
        places = {"player": [1], "wumpus": [20]} | places
        return list(games(staged(tmp_path, "yob", settings=settings, **places), count))

    return cave


def diameter(tunnels):
    reach, steps = {room: {int(room)} for room in tunnels}, 0
    while any(len(rooms) < len(tunnels) for rooms in reach.values()):
        reach = {r: seen.union(*(tunnels[str(at)] for at in seen)) for r, seen in reach.items()}
        steps += 1
    return steps


@pytest.mark.parametrize("name", DIAMETERS)
def test_each_cave_has_its_shape(name):
    tunnels = Game(load_pack("yob", settings={"cave": name}), debug=True).frame.tunnels
    assert [len(exits) for exits in tunnels.values()] == [3] * 20
    assert diameter(tunnels) == DIAMETERS[name]
    two_way = {int(room) in tunnels[str(to)] for room in tunnels for to in tunnels[room]}
    assert two_way == {name != "one-way-lattice"}


def test_six_things_get_six_even_rooms():
    frames = [game.frame for game in games(load_pack("yob"), 3000)]
    for frame in frames:
        assert len({frame.at, *(at for places in frame.things.values() for at in places)}) == 6
    assert_even((frame.at for frame in frames), range(1, 21))
    assert_even((frame.things["wumpus"][0] for frame in frames), range(1, 21))


def test_each_warning_comes_once_in_a_fixed_order(cave):
    assert cave(bats=[2], pit=[5], wumpus=[8])[0].frame.percepts == ("stench", "breeze", "flutter")
    assert cave(pit=[2, 5])[0].frame.percepts == ("breeze",)


def test_a_move_needs_a_tunnel_but_staying_is_legal(cave):
    [game] = cave()
    with pytest.raises(Refused, match="no tunnel leads to room 3"):
        game.step("move", 3)
    assert (game.step("move", 1).at, game.frame.turn, game.frame.stats["score"]) == (1, 1, -1)


def test_a_bumped_wumpus_stays_and_kills_or_takes_each_exit_with_a_quarter(cave):
    frames = [game.step("move", 2) for game in cave(2000, wumpus=[2])]
    assert_even((frame.things["wumpus"][0] for frame in frames), [1, 2, 3, 10])
    assert all((f.cause == "wumpus") == (f.things["wumpus"] == (2,)) for f in frames)


def test_a_pit_under_a_wumpus_kills_once_it_has_left(cave):
    assert {game.step("move", 2).cause for game in cave(40, wumpus=[2], pit=[2])} == {
        "pit",
        "wumpus",
    }


def test_a_miss_wakes_the_wumpus_which_may_walk_into_the_player(cave):
    frames = [game.step("shoot", 5) for game in cave(2000, wumpus=[2])]
    assert_even((frame.things["wumpus"][0] for frame in frames), [1, 2, 3, 10])
    assert all((f.cause == "wumpus") == (f.things["wumpus"] == (1,)) for f in frames)


def test_repeated_exits_count_twice_and_a_loop_stays(cave):
    played = cave(2000, {"cave": "dendrite"}, player=[5], wumpus=[1])
    assert_odds((game.step("move", 1).cause == "wumpus" for game in played), 3 / 4)
    assert cave(1, {"cave": "dendrite"})[0].frame.exits == (1, 5)


def test_bats_drop_the_player_anywhere_and_again_if_it_is_their_own_room(cave):
    frames = [game.step("move", 2) for game in cave(4000, bats=[2], pit=[7])]
    assert_even((frame.at for frame in frames), set(range(1, 21)) - {2})
    assert_odds((told(frame).count("carried") > 1 for frame in frames), 1 / 20)
    assert all(frame.cause == "pit" for frame in frames if frame.at == 7)


def test_an_arrow_strikes_in_every_room_and_passes_hazards(cave):
    last = cave(wumpus=[3], pit=[2], bats=[2])[0].step("shoot", 2, 3, 4)
    assert (last.status, last.stats["score"]) == ("won", 989)
    assert cave()[0].step("shoot", 2, 1).cause == "arrow"


def test_a_stray_arrow_takes_any_exit_and_can_get_back_on_course(cave):
    assert_odds((game.step("shoot", 15).status == "won" for game in cave(1500, wumpus=[2])), 1 / 3)
    hits = (game.step("shoot", 15, 3).status == "won" for game in cave(1500, wumpus=[3]))
    assert_odds(hits, 1 / 3)


@pytest.mark.parametrize("path", [(2, 3, 2), (), (2, 3, 4, 5, 6, 7), (21,), (0,)])
def test_a_bad_path_costs_nothing(cave, path):
    [game] = cave()
    with pytest.raises(Refused):
        game.step("shoot", *path)
    assert (game.frame.turn, game.frame.stats["arrows"]) == (0, 5)


def test_the_last_arrow_loses_on_a_miss_and_wins_on_a_hit(tmp_path):
    pack = staged(tmp_path, "yob", "stats.arrows = 1", player=[1], wumpus=[3])
    assert Game(pack, 1).step("shoot", 5).cause == "no-arrows"
    assert Game(pack, 1).step("shoot", 2, 3).status == "won"


def test_same_returns_all_to_their_starting_rooms_with_fresh_dice():
    game = Game(load_pack("yob"), 4, debug=True)
    first, woken = game.frame, set()
    for _ in range(20):
        woken.add(game.step("shoot", first.exits[0]).things["wumpus"])
        assert game.step("same") == first
    assert len(woken) > 1
    assert game.step("again").things != first.things
