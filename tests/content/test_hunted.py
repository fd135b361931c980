"""``world3d --hunted``: a torch's beam, and a wumpus that stalks by sound."""

import math
import random

import pytest
from toy import told, write

from wumpus.core import Game, InputError, Knowledge, Log, LogWriter, load_pack, verify


def hunted(folder, *rows, mods=()):
    world = write(folder, "\n".join([f"{len(rows[0])}, {len(rows)}", *rows]), "a.map")
    return Game(load_pack("world3d", mods, world, {"hunted": True}), 1, debug=True)


def wumpus_at(game):
    return game.frame.things["wumpus"][0]


def mapped(knowledge):
    return {(at, kind) for at, known in knowledge.places.items() for kind in known.things}


def test_a_minion_behind_a_wall_is_not_on_the_map():
    def first_look(**settings):
        return mapped(Knowledge([Game(load_pack("world3d", settings=settings), 1).frame]))

    assert ((4, 3), "minion") in first_look(level=2)
    assert first_look(level=2, hunted=True) == set()


@pytest.mark.parametrize("level", [2, 3])
def test_only_what_is_faced_and_lit_is_seen(level):
    game, dice = (
        Game(load_pack("world3d", settings={"level": level, "hunted": True}), 1),
        random.Random(1),
    )
    floors = 0
    while game.frame.status == "playing" and game.frame.turn < 300:
        frame = game.step(dice.choice([f"face {dice.randrange(360)}", "walk 1 0 9"]))
        (x, y), left = frame.pos, told(frame) or frame.get("gliding")
        for at in (s.at for s in frame.seen if not s.solid and s.at != frame.at and not left):
            way, floors = complex(at[1] - y, at[0] - x), floors + 1
            turn = math.remainder(math.degrees(math.atan2(way.imag, way.real)) - frame.facing, 360)
            assert abs(way) < 5.8
            assert abs(turn) <= 52 + math.degrees(math.asin(min(1, 0.34 / abs(way))))
    assert floors > 10


def test_it_is_not_seen_behind_one_or_beyond_the_light(tmp_path):
    game = hunted(tmp_path, "G------S--1", "XXXXXXXXXX5")
    knowledge = Knowledge([game.frame, game.step("face 270")])

    assert mapped(knowledge) == {((11, 2), "minion")}
    game = hunted(tmp_path, "G1-S--", "XXXXXX")
    assert mapped(Knowledge([game.frame])) == set()
    assert mapped(Knowledge([game.step("face 270")])) == {((2, 2), "minion"), ((1, 2), "gold")}


def test_it_rests_until_it_hears_a_step_and_then_is_slower_than_the_player(tmp_path):
    game = hunted(tmp_path, "5------S---------G")
    game.step("wait 300")
    assert wumpus_at(game) == (1, 1)

    assert "stirs" in told(game.step("walk 1 0 15"))
    game.step("walk 1 0 90")
    assert game.frame.at == (15, 1)
    assert wumpus_at(game) == (5, 1)


def test_it_goes_only_to_where_it_last_heard_the_player(tmp_path):
    game = hunted(tmp_path, "5------S---------G")
    game.step("walk 1 0 105")
    for _ in range(3):
        game.step("wait 300")

    assert (game.frame.status, wumpus_at(game)) == ("playing", (10, 1))


def test_a_shot_is_heard_further_than_a_step_and_brings_it(tmp_path):
    game = hunted(tmp_path, "5----------S-G")
    for command in ("walk 1 0 15", "wait 60"):
        assert "stirs" not in told(game.step(command))
    for command in ("shoot", "wait 300", "wait 100"):
        game.step(command)

    assert game.frame.cause == "wumpus"


def test_it_is_heard_coming_from_its_side(tmp_path):
    game = hunted(tmp_path, "XXXXXXG", "5------", "XXXXXXS")
    game.step("walk 1 0 15")
    steps = [event for event in game.step("wait 90").events if event.id == "footfall"]
    loudness = [event.data["loudness"] for event in steps]

    assert {(event.data["bearing"], event.data["side"]) for event in steps} == {
        (270, "to your left")
    }
    assert len(steps) > 2
    assert loudness == sorted(set(loudness))
    game.step("face 90")
    assert [e.text for e in game.step("wait 28").events] == ["Heavy steps, behind you."]


@pytest.mark.parametrize("delay", range(1, 30))
def test_an_arrow_never_passes_through_it(delay, tmp_path):
    game = hunted(tmp_path, "GS------5")
    for command in ("walk 1 0 15", f"wait {delay}", "shoot"):
        game.step(command)

    assert "roar" in told(game.step("wait 30"))


def test_the_map_does_not_keep_it_where_it_no_longer_is(tmp_path):
    game = hunted(tmp_path, "G-S----5")
    knowledge = Knowledge([game.frame, game.step("walk 1 0 15")])
    assert [kind for kind, *_ in game.level.presentation.read(game.frame).gliders] == ["wumpus"]
    for command in ("face 270", "wait 50"):
        knowledge.learn(game.step(command))

    assert mapped(knowledge) == {((1, 1), "gold")}
    assert game.level.presentation.read(game.frame).gliders == ()


def test_it_keeps_out_of_pits(tmp_path):
    game = hunted(tmp_path, "G-S-2-5")
    game.step("walk 1 0 15")
    game.step("wait 300")

    assert game.frame.things["wumpus"] == ((7, 1),)


def test_the_first_maze_gets_a_wumpus_and_its_log_verifies(tmp_path):
    game = Game(load_pack("world3d", settings={"hunted": True}), 1)
    assert sum("wumpus" in known.things for known in game.reveal().places.values()) == 1
    with LogWriter.start(game, tmp_path / "a.log"):
        events = [e for c in ("face 90", "walk 1 0 90", "wait 150") for e in told(game.step(c))]
    verdict = verify(Log(tmp_path / "a.log"))

    assert "footfall" in events
    assert (verdict.difference, verdict.genuine) == ("", True)


def test_stalking_needs_a_grid(tmp_path):
    with pytest.raises(InputError, match="stalking needs a grid"):
        Game(load_pack("yob", [write(tmp_path, "things.wumpus.stalk = {}")]), 1)


def test_one_that_pits_shut_in_does_not_growl_and_another_hunts(tmp_path):
    game = hunted(tmp_path, "------------S-2-5", "G" + "X" * 16)
    assert game.frame.things["wumpus"] == ((1, 2), (17, 2))
    game.step("face 90")
    assert "stirs" not in told(game.step("walk 1 0 15"))


def test_what_a_corner_hides_is_not_on_the_first_map():
    first = Game(load_pack("world3d", settings={"hunted": True}), 1).frame
    assert first.seen and mapped(Knowledge([first])) == set()
