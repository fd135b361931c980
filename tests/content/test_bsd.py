"""BSD wump: the cave generator's figures, the rules' odds, and the bugs that are left out."""

import statistics

import pytest
from toy import assert_even, assert_odds, games, staged, told

from wumpus.core import Game, InputError, Refused, load_pack

FIXED_CAVE = 'topology = { rule = "cave", classic = "dodecahedron" }\n'


@pytest.fixture
def cave(tmp_path):
    def cave(count=1, extra="", settings=None, **places):
        places = {"player": [1], "wumpus": [20]} | places
        return list(games(staged(tmp_path, "bsd", FIXED_CAVE + extra, settings, **places), count))

    return cave


def caves(count, **settings):
    for game in games(load_pack("bsd", settings=settings), count):
        yield {int(room): exits for room, exits in game.frame.tunnels.items()}


def diameter(tunnels):
    reach, steps = {room: {room} for room in tunnels}, 0
    while any(len(rooms) < len(tunnels) for rooms in reach.values()):
        reach = {room: reach[room].union(*(reach[to] for to in tunnels[room])) for room in reach}
        steps += 1
    return steps


def test_the_generators_figures():
    dug = list(caves(3000))
    assert {len(set(exits)) for cave in dug for exits in cave.values()} == {3}
    one_way = [sum(room not in cave[to] for room in cave for to in cave[room]) for cave in dug]
    loops = [sum(room in cave[room] for room in cave) for cave in dug]
    assert statistics.mean(one_way) == pytest.approx(11.4, abs=0.25)
    assert statistics.mean(loops) == pytest.approx(0.91, abs=0.07)
    assert_odds((count > 0 for count in loops), 0.60)
    diameters = list(map(diameter, dug))
    for length, share in ((5, 0.50), (6, 0.41), (7, 0.07)):
        assert_odds((found == length for found in diameters), share)


@pytest.mark.parametrize(("rooms", "tunnels"), [(10, 8), (10, 2), (250, 25)])
def test_caves_at_the_limits_are_whole(rooms, tunnels):
    for cave in caves(3, rooms=rooms, tunnels=tunnels):
        assert [len(set(exits)) for exits in cave.values()] == [tunnels] * rooms
        assert diameter(cave) < rooms


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rooms": 9}, "10 or more"),
        ({"rooms": 251}, "250 or less"),
        ({"tunnels": 1}, "2 or more"),
        ({"rooms": 10, "tunnels": 9}, "8 or fewer"),
        ({"bats": 11}, "10 or fewer"),
        ({"pits": 11}, "10 or fewer"),
        ({"bats": 10, "pits": 10}, "21 are needed"),
    ],
)
def test_impossible_settings_are_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        Game(load_pack("bsd", settings=settings))


def test_placement():
    frames = [game.frame for game in games(load_pack("bsd"), 3000)]
    for frame in frames:
        assert len({frame.at, *frame.things["pit"], *frame.things["bats"]}) == 7
        assert frame.at not in frame.things["wumpus"]
    shares = (f.things["wumpus"][0] in f.things["pit"] + f.things["bats"] for f in frames)
    assert_odds(shares, 6 / 20)


@pytest.mark.parametrize("settings", [{"rooms": 10}, {"rooms": 25}, {"rooms": 10, "tunnels": 8}])
def test_hard_modes_extras_vary_within_the_limits(settings):
    pack, half = load_pack("bsd", settings=settings | {"hard": True}), settings["rooms"] // 2
    counts = {(len(g.frame.things["bats"]), len(g.frame.things["pit"])) for g in games(pack, 300)}
    assert {bats for bats, _ in counts} == {pits for _, pits in counts} == set(range(4, half + 1))
    assert max(map(sum, counts)) < settings["rooms"]


def test_hard_mode_starts_out_of_smelling_range():
    pack = load_pack("bsd", settings={"hard": True, "rooms": 100})
    assert not any("stench" in game.frame.percepts for game in games(pack, 200))


def test_warnings_come_in_order_and_the_wumpus_smells_two_rooms_off(cave):
    assert cave(wumpus=[3], pit=[5], bats=[8])[0].frame.percepts == ("flutter", "breeze", "stench")
    assert cave(wumpus=[12], pit=[3])[0].frame.percepts == ()


def test_a_wall_costs_a_move_and_may_wake_the_wumpus(cave):
    frames = [game.step("move", 15) for game in cave(3000)]
    assert {(frame.at, frame.stats["score"]) for frame in frames} == {(1, -1)}
    assert_odds((frame.things["wumpus"] != (20,) for frame in frames), 1 / 6)
    with pytest.raises(Refused):
        cave()[0].step("move", 21)


def test_arrival(cave):
    assert {game.step("move", 2).cause for game in cave(30, wumpus=[2], pit=[2])} == {"wumpus"}
    assert_odds((game.step("move", 2).status == "playing" for game in cave(2000, pit=[2])), 2 / 12)


@pytest.mark.parametrize(
    ("room", "path", "chance"),
    [
        (2, (2, 3), 0), (4, (2, 3, 4), 1), (14, (2, 3, 4, 14), 0.8), (15, (2, 3, 4, 14, 15), 0.32),
        (4, (2, 3, 4, 14), 0.2), (15, (2, 3, 4, 14, 15, 16, 17), 0.32), (2, (15, 3), 1 / 3),
    ],
)  # fmt: skip
def test_only_the_room_where_the_arrow_stops_counts(cave, room, path, chance):
    assert_odds((g.step("shoot", *path).status == "won" for g in cave(1200, wumpus=[room])), chance)


def test_an_arrow_may_pass_the_player_or_stop_there(cave):
    assert cave()[0].step("shoot", 2, 1, 5).status == "playing"
    assert cave()[0].step("shoot", 2, 1).cause == "arrow"
    assert "astray" in told(cave()[0].step("shoot", 15))


@pytest.mark.parametrize(("hard", "out_of"), [(False, 12), (True, 9)])
def test_each_miss_makes_a_step_likelier(cave, hard, out_of):
    # The mod takes away hard mode's extras, so that its other difference shows alone.
    calm = cave(3000, "rules.crowd.kinds = []", {"hard": hard})
    for restlessness in (4, 6, 8):
        stepped = [game.step("shoot", 2).things["wumpus"] != (20,) for game in calm]
        assert_odds(stepped, restlessness / out_of)
        calm = [game for game, step in zip(calm, stepped, strict=True) if not step]


def test_after_a_step_the_counter_is_redrawn(cave):
    moved = [game for game in cave(4000) if game.step("shoot", 2).things["wumpus"] != (20,)]
    assert_even((game.frame.things["wumpus"][0] for game in moved), [13, 16, 19])
    assert_odds((g.frame.things != g.step("shoot", 2).things for g in moved), 3 / 12)


def test_a_wumpus_that_steps_onto_the_player_ends_the_game(cave):
    assert_odds((game.step("shoot", 5).cause == "wumpus" for game in cave(2000, wumpus=[2])), 1 / 9)


def test_arrows_do_run_out(cave):
    assert {g.step("shoot", 5).cause for g in cave(60, "", {"arrows": 1}, wumpus=[2])} == {
        "no-arrows"
    }
    assert cave(1, "", {"arrows": 0})[0].step("move", 2).cause == "no-arrows"


def test_same_keeps_the_tunnels_and_counts_and_places_afresh():
    game = Game(load_pack("bsd", settings={"hard": True}), 3, debug=True)
    first, same, fresh = game.frame, game.step("same"), game.step("again")
    assert same.tunnels == first.tunnels != fresh.tunnels
    assert same.things != first.things
    assert list(map(len, same.things.values())) == list(map(len, first.things.values()))
