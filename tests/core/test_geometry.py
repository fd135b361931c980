"""Shapes that wrap, link and bend, and that change a place at a time."""

import json
import random
import shutil
import tracemalloc

import pytest
from commands import ROOT
from toy import staged, told, toy_pack, write

from wumpus.core import (
    Altered,
    Dice,
    Game,
    Graph,
    Grid,
    InputError,
    Knowledge,
    Log,
    LogWriter,
    Refused,
    Rule,
    RuleError,
    configurable,
    load_pack,
    resume,
    verify,
)
from wumpus.core.testing import check_conformance

WRAP = "topology.wrap = true"
LADDER = "topology.links = [[[1, 1], [3, 3]]]\nverbs.take-link = {}"
# Rooms 1, 4 and 5 in a row. The way from 1 to 4 bends through 2 and 3.
BENT = Graph(
    (1, 2, 3, 4, 5),
    ((2,), (1, 3), (2, 4), (3, 5), (4,)),
    ways=(((90, 2),), ((270, 1), (0, 3)), ((180, 2), (90, 4)), ((270, 3), (90, 5)), ((270, 4),)),
    passages=(2, 3),
)


def with_beat(folder, beat, traits=(), base="textbook"):
    members = {"beat": lambda self, world: beat(world), "traits": property(lambda self: traits)}
    mine = configurable(type("Mine", (Rule,), members))
    return toy_pack(folder, f'extends = "{base}"\nrules.mine.rule = "toy:mine"', mine=mine)


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("square", [(2, 1), (0, 1), (4, 1)])
def test_asking_for_exits_does_not_make_a_place(square):
    grid = Grid(3, 1, ("-X-",))
    grid.exits(square)
    assert square not in grid


def test_a_grid_wraps_at_each_edge_but_a_side_of_one():
    assert Grid(4, 3, wrap=True).exits((1, 3)) == ((1, 1), (2, 3), (1, 2), (4, 3))
    assert Grid(3, 1, wrap=True).exits((1, 1)) == ((2, 1), (3, 1))
    assert Grid(3, 1, ("--X",), wrap=True).ahead((1, 1), 270) is None


def test_percepts_steps_arrows_and_knowledge_cross_a_wrapping_edge(tmp_path):
    game = Game(staged(tmp_path, "textbook", WRAP, player=[[1, 1]], wumpus=[[1, 4]], pit=[[4, 1]]))
    assert (game.frame.percepts, game.frame.wrap) == (("stench", "breeze"), (4, 4))
    known = Knowledge([game.frame])
    assert known.frontier() == [(1, 2), (1, 4), (2, 1), (4, 1)]
    assert known.ahead((1, 1), 180) == (1, 4)
    game.step("right")
    assert "scream" in told(game.step("shoot"))
    assert game.step("forward").at == (1, 4)


def test_an_arrow_that_goes_right_round_falls_short_of_the_archer(tmp_path):
    extra = WRAP + "\nthings.player.target = {}"
    game = Game(staged(tmp_path, "textbook", extra, player=[[1, 1]]))
    assert told(game.step("shoot")) == ["shot", "miss"]


def test_real_time_crosses_a_wrapping_edge(tmp_path):
    world = write(tmp_path, "5 5\nXXXXX\nS-X5-\nXXXXX\nXXGXX\nXXXXX", "a.map")
    game = Game(load_pack("world3d", [write(tmp_path, WRAP)], world))
    assert {(5, 4), (4, 4)} <= {seen.at for seen in game.frame.seen}
    game.step("face", 270)
    game.step("shoot")
    assert "roar" in told(game.step("wait", 30))
    frame = game.step("walk", 1, 0, 15)
    assert (frame.at, frame.pos, frame.stats["movement"]) == ((5, 4), (5, 4), 20)


def test_an_arrow_in_real_time_lands_where_no_wall_stops_it(tmp_path):
    world = write(tmp_path, "3 3\nS--\n---\n--G", "a.map")
    game = Game(load_pack("world3d", [write(tmp_path, WRAP)], world))
    game.step("shoot")
    assert told(game.step("wait", 30)) == ["nothing"]


def test_a_link_is_sensed_through_followed_and_learnt(tmp_path):
    game = Game(staged(tmp_path, "textbook", LADDER, player=[[1, 1]], wumpus=[[3, 3]]))
    assert (game.frame.link, game.frame.percepts) == ((3, 3), ("stench",))
    known = Knowledge([game.frame])
    assert (3, 3) in known.exits((1, 1))
    assert (1, 1) in known.exits((3, 3))
    assert game.fork().step("take-link").cause == "wumpus"
    assert game.step("forward").get("link") is None
    with pytest.raises(Refused, match="no link"):
        game.step("take-link")


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ("[[[1, 1], [5, 1]]]", r"\[5,1\] is no open square"),
        ("[[[1, 1], [2, 2]], [[2, 2], [3, 3]]]", "only one"),
        ("[[[1, 1], [1, 1]]]", "only one"),
    ],
)
def test_a_wrong_link_is_refused_with_its_line(tmp_path, links, message):
    with pytest.raises(InputError, match=f"toy.toml:2: .*{message}"):
        load_pack("textbook", [write(tmp_path, f"[topology]\nlinks = {links}")])


@pytest.mark.parametrize("extra", [WRAP, LADDER])
def test_such_a_world_conforms_and_its_log_is_version_2(tmp_path, extra):
    pack = load_pack("textbook", [write(tmp_path, extra)])
    check_conformance(pack, seeds=[1], commands=40)
    LogWriter.start(Game(pack), tmp_path / "a.log").close()
    assert lines(tmp_path / "a.log")[0]["wumpus_log"] == 2


def test_passages_add_no_distance():
    assert BENT.through(1, 2) == [2, 3, 4]
    assert (BENT.around(1, 1), set(BENT.around(1, 2)), BENT.around(2, 2)) == ((4,), {1, 4, 5}, ())
    assert BENT.stops == (1, 4, 5)
    assert (BENT.ahead(2, 0), BENT.ahead(2, 90)) == (3, None)


def test_a_caved_in_passage_leads_nowhere():
    cut = BENT.altered([(3, (2,))])
    assert (cut.through(1, 2), cut.beside(1), cut.ahead(3, 90)) == ([2, 3], (), None)
    assert BENT.exits(3) == (2, 4)
    assert cut.whole().links == ((2,), (1, 3), (2,), (3, 5), (4,))


def test_an_altered_grid_is_the_one_that_its_map_would_give():
    rng, grid = random.Random(1), Grid(5, 4, wrap=True)
    for turn in range(200):
        grid = grid.altered([((rng.randint(2, 5), rng.randint(1, 4)), rng.random() < 0.5)])
        fresh = Grid(5, 4, grid.rows, wrap=True)
        assert grid.draw(Dice(str(turn))) == Dice(str(turn)).pick(fresh.places)
        assert all(grid.exits(at) == fresh.exits(at) for at in fresh.places)


@pytest.mark.parametrize(
    "beat", [lambda w: w.reshape(Grid(2, 2)), lambda w: w.alter({w.things("gold")[0].at: False})]
)
def test_no_thing_is_left_outside_the_world(tmp_path, beat):
    game = Game(with_beat(tmp_path, beat), 1)
    with pytest.raises(RuleError, match=r"while a thing is in it: the (wumpus|gold|pit)"):
        game.step("left")


def test_a_change_is_one_small_fact(tmp_path):
    pack = with_beat(tmp_path, lambda w: w.alter({1: [2]}), ("alters",), "yob")
    game, records = Game(pack, 1), []
    game.watch(records.append)
    twin = game.fork()
    with LogWriter.start(game, tmp_path / "a.log"):
        game.step("move", game.frame.at)
    assert Altered(((1, (2,)),)) in records[-1].facts
    assert (game.reveal().places[1].exits, twin.reveal().places[1].exits) == ((2,), (2, 5, 8))
    header, _, turn = lines(tmp_path / "a.log")
    assert (header["wumpus_log"], turn["facts"][0]) == (2, ["altered", [[1, [2]]]])
    assert len(list(Log(tmp_path / "a.log").records())) == 2


def test_a_log_of_whole_maps_verifies_and_goes_on_in_small_changes(tmp_path):
    path = shutil.copy(ROOT / "tests/frozen/whole-maps.log", tmp_path / "a.log")
    assert verify(Log(path)).difference == ""
    game, _, writer = resume(Log(path))
    with writer:
        game.step("left")
    assert lines(path)[0]["wumpus_log"] == 2
    assert (lines(path)[-3]["facts"][1][0], lines(path)[-1]["facts"][1][0]) == ("laid", "altered")
    assert verify(Log(path)).difference == ""


def test_memory_stays_level_while_a_script_digs(tmp_path):
    script = """function beat() for _ = 1, 50 do
        local square = dice.place()
        if #world.things_at(square) == 0 then world.reshape { [square] = false } end
    end end"""
    write(tmp_path, script, "dig.lua")
    mod = write(tmp_path, 'rules.dig = { rule = "script", file = "dig.lua" }')
    game = Game(load_pack("textbook", [mod], settings={"width": 100, "height": 100}), 1)
    game.step("left")
    tracemalloc.start()
    for _ in range(4):
        game.step("left")
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 200 * 1000  # One list of the squares alone takes 600 KB.
