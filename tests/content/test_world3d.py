"""The real-time rules, and the properties that any walk must keep."""

import functools
import math
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy import games, told, write

from wumpus.core import Game, Knowledge, Refused, load_pack
from wumpus.plugins.paths import route

CORNERS = ("G-X-1-X", "-X-X--5", "X-1-X--", "-X-S-X-", "--X-1-X", "X--X---")
WANDERER = 'things.minion.wander = { chance = 0.05 }\nthings.bats = { hazard.rule = "carry" }'


@functools.cache
def pack_of(rows, mod=""):
    with tempfile.TemporaryDirectory() as name:
        world = write(Path(name), f"{len(rows[0])}, {len(rows)}\n" + "\n".join(rows), "a.map")
        return load_pack("world3d", [write(Path(name), mod)], world)


def on(*rows, mod=""):
    return Game(pack_of(rows, mod), 1, debug=True)


@pytest.mark.parametrize(
    ("rows", "facing"),
    [(("G-", "S-"), 0), (("XG", "S-"), 90), (("-S", "G-"), 180), (("G-S",), 270), (("SXG",), 0)],
)
def test_the_player_faces_the_first_open_side(rows, facing):
    assert on(*rows).frame.facing == facing


def test_fifteen_ticks_cover_a_tile_and_a_diagonal_is_no_faster():
    game = on("S-----G")
    assert (game.step("walk", 1, 0, 15).pos, game.frame.stats["movement"]) == ((2, 1), 20)
    assert game.step("walk", 1, 0, 1).stats["movement"] == 21
    frame = on("---G", "----", "S---").step("walk", 1, 1, 15)
    assert math.dist(frame.pos, (1, 1)) == pytest.approx(1, abs=0.001)
    assert frame.stats["movement"] == 20


def test_the_player_slides_along_a_wall_and_pays_only_for_the_way_walked():
    game = on("S----G")
    assert game.step("walk", 0, -1, 100).pos == (1, 1.25)
    assert game.frame.stats["movement"] == 5
    frame = game.step("walk", 1, -1, 15)
    assert (frame.pos, frame.stats["movement"]) == (pytest.approx((1.707, 1.25)), 19)


def test_two_walls_that_meet_at_a_corner_stop_the_player_and_the_arrow():
    game = on("X5G", "SX-")
    game.step("face", 45)
    assert game.step("walk", 1, 0, 300).pos == (1.25, 1.25)
    game.step("shoot")
    assert told(game.step("wait", 30)) == ["nothing"]


@pytest.mark.parametrize(("tile", "cause"), [("2", "pit"), ("5", "wumpus")])
def test_a_pit_or_the_wumpus_ends_even_a_long_walk_at_once(tile, cause):
    frame = on(f"S{tile}--G").step("walk", 1, 0, 300)
    assert (frame.cause, frame.at, frame.stats["life"]) == (cause, (2, 1), 0)


def test_a_minion_takes_1000_life_and_leaves_bones():
    game = on("S1111G")
    frame = game.step("walk", 1, 0, 15)
    assert (frame.stats["life"], frame.things["bones"]) == (3000, ((2, 1),))
    assert (game.step("walk", 1, 0, 300).cause, game.frame.at) == ("minion", (5, 1))


def test_walking_along_a_minions_edge_costs_one_life_not_four():
    game = on("-1-G", "S---")
    game.step("walk", 1, 0, 7)
    game.step("face", 90)
    for _ in range(12):
        game.step("walk", 1, -1, 2)
        game.step("walk", 1, 1, 2)
    assert game.frame.stats["life"] == 3000


@pytest.mark.parametrize(
    ("tile", "event", "text"),
    [
        ("1", "shriek", "You hear a shriek!"),
        ("5", "roar", "You hear a loud roar!"),
        ("X", "nothing", "You hear nothing..."),
    ],
)
def test_the_arrow_flies_8_tiles_a_second_over_pits_and_gold(tile, event, text):
    game = on(f"S2G-----{tile}1")
    game.step("shoot")
    for command in (("shoot",), ("face", 0)):
        with pytest.raises(Refused):
            game.step(*command)
    frame = game.step("walk", 1, 0, 28)
    assert (frame.pos, frame.events, frame.missile) == ((1, 1), (), (8.46667, 1))
    frame = game.step("wait", 1)
    assert [(e.id, e.text) for e in frame.events] == [(event, text)]
    assert (10, 1) in frame.things["minion"]
    assert frame.things["bones"] == (((9, 1),) if tile != "X" else ())


def test_percepts_tell_of_the_four_sides_and_of_the_living():
    game = on("-1-", "2S5", "-G-")
    assert game.frame.percepts == ("minion", "breeze", "stench", "shimmer")
    game.step("shoot")
    assert game.step("wait", 9).percepts == ("breeze", "stench", "shimmer")
    assert on("1-2", "-S-", "5-G").frame.percepts == ("safe",)


def test_sight_stops_at_walls_and_at_its_radius_until_demo_mode():
    game = on("-G1------------", "XXXXXXXXXXXXXX-", "S--2---------5-")
    known = Knowledge([game.frame])
    assert known.places[4, 1].things == ("pit",)
    assert known.places[1, 2].solid
    assert not any(y == 3 or x > 10 for x, y in known.places)
    known.learn(game.step("demo"))
    assert (len(known.places), game.frame.lit) == (45, True)
    frame = game.step("demo")
    assert (frame.get("lit"), frame.aided) == (None, "demo")


def test_a_teleport_during_the_beat_still_scores():
    game = on("S-----G", mod='things.bats = { at = [[2, 1]], hazard.rule = "carry" }')
    frame = game.step("walk", 1, 0, 8)
    assert "carried" in told(frame)
    assert (frame.pos, frame.stats["distance"]) == (frame.at, 7 - frame.at[0])
    assert frame.stats["score"] == 9000 - 10 - 100 * frame.stats["distance"]


def walk_to_the_gold(game):
    world = game.reveal()
    barred = {at for at, known in world.places.items() if "pit" in known.things}
    for x, y in route(game.frame.at, game.frame.things["gold"][0], world.exits, barred)[1:]:
        here = game.frame.at
        game.step("face", round(math.degrees(math.atan2(x - here[0], y - here[1]))))
        if (x, y) in game.frame.things["wumpus"] + game.frame.things["minion"]:
            game.step("shoot")
            game.step("wait", 5)
        game.step("walk", 1, 0, 15)
    return game.frame.status


def test_every_level_can_be_won():
    game = Game(load_pack("world3d"), 1, debug=True)
    assert len(game.pack.levels) >= 5
    for level in game.pack.levels:
        assert (game.start.level, walk_to_the_gold(game)) == (level, "won")
        game.step("again")


@pytest.mark.parametrize("size", [3, 4, 10, 25])
def test_generated_mazes_can_be_won(size):
    for game in games(load_pack("world3d", settings={"size": size}), 8):
        assert (game.frame.size, walk_to_the_gold(game)) == ((size, size), "won")


axis = st.integers(-1, 1)
commands = st.lists(
    st.tuples(st.just("walk"), axis, axis, st.integers(1, 40))
    | st.tuples(st.just("face"), st.sampled_from(range(0, 360, 45)) | st.integers(0, 359))
    | st.tuples(st.just("wait"), st.integers(1, 9))
    | st.just(("shoot",)),
    max_size=25,
)


def tick_by_tick(game, command):
    verb, *args = command
    singles = [(verb, *args[:-1], 1)] * args[-1] if verb in ("walk", "wait") else [command]
    for single in singles:
        with suppress(Refused):
            yield game.step(*single)


@given(commands)
def test_no_commands_put_the_player_in_a_wall_or_through_a_corner(commands):
    rows = ("G-X---X", "-X-X---", "X---X--", "-X---X-", "--XS--X", "X--X---")
    game = on(*rows)

    def is_floor(x, y):
        return 0 < x <= 7 and 0 < y <= 6 and rows[-y][x - 1] != "X"

    was = game.frame.at
    for frame in (frame for command in commands for frame in tick_by_tick(game, command)):
        (x, y), reach = frame.pos, (-0.24999, 0.24999)
        assert all(is_floor(round(x + dx), round(y + dy)) for dx in reach for dy in reach)
        assert is_floor(was[0], frame.at[1]) or is_floor(frame.at[0], was[1])
        was = frame.at


@given(commands, st.sampled_from(["", WANDERER]))
def test_n_ticks_end_where_n_single_ticks_do_and_the_score_fits_the_formula(commands, mod):
    whole, split = on(*CORNERS, mod=mod), on(*CORNERS, mod=mod)
    for command in commands:
        with suppress(Refused):
            whole.step(*command)
        list(tick_by_tick(split, command))
        for key in ("status", "pos", "facing", "percepts", "stats", "things", "missile"):
            assert whole.frame.get(key) == split.frame.get(key)
        stats, (x, y) = whole.frame.stats, whole.frame.at
        assert stats["distance"] == abs(x - 1) + abs(y - 6)
        assert stats["score"] == (
            5000
            - stats["movement"]
            - 100 * stats["shots"]
            - 100 * stats["distance"]
            + stats["life"]
        )
