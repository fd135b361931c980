"""Caves are laid out readably, as a whole and as they are explored."""

import itertools
import operator
import runpy

import msgspec
import pytest
from commands import ROOT

from wumpus.core import Event, Frame, Game, Graph, Knowledge, load_pack
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.embedding import Embedding
from wumpus.play.maps.growth import Growth
from wumpus.play.maps.layouts import Layouts
from wumpus.play.maps.space import (
    CLEARANCE,
    GAP,
    ROOM,
    Spots,
    distance_to_line,
)
from wumpus.play.maps.tunnels import known_tunnels
from wumpus.play.maps.whole import lay_out

BUILT_IN, cave, clearance, crossings, paths, walk = operator.itemgetter(
    "CAVES", "cave", "clearance", "crossings", "paths", "walk"
)(runpy.run_path(str(ROOT / "benchmarks" / "tangles.py")))

# Each cave, with the most crossings that it may be drawn with.
CAVES = [
    ("yob", {"cave": "dodecahedron"}, 0),
    ("yob", {"cave": "mobius"}, 1),
    ("yob", {"cave": "beads"}, 0),
    ("yob", {"cave": "hex-torus"}, 4),
    ("yob", {"cave": "dendrite"}, 0),
    ("yob", {"cave": "one-way-lattice"}, 4),
    ("hunt", {"level": 1}, 0),
    ("hunt", {"level": 6}, 2),
    ("hunt", {"level": 7}, 2),
    ("bsd", {}, 4),
    ("bsd", {"rooms": 250}, 10),
]


def assert_apart(spots):
    index = Spots(spots)
    assert all(len(index.near(spot, GAP * 0.99)) == 1 for spot in spots.values())


@pytest.mark.parametrize(("pack", "settings", "most"), CAVES)
def test_a_whole_cave_is_readable(pack, settings, most):
    world = Game(load_pack(pack, settings=settings), 3).reveal()
    plan = Layouts().whole(world)

    assert plan.spots.of.keys() == world.places.keys()
    assert_apart(plan.spots.of)
    assert crossings(plan) <= most
    for tunnel, path in paths(plan).items():
        for room, spot in plan.spots.near(path[0], 12):
            if room not in (tunnel.start, tunnel.end):
                assert min(distance_to_line(spot, *p) for p in itertools.pairwise(path)) > ROOM


@pytest.mark.parametrize(("pack", "settings"), [("hunt", {"level": 7}), ("bsd", {"rooms": 250})])
def test_every_exit_is_a_line_or_a_signpost(pack, settings):
    world = Game(load_pack(pack, settings=settings), 3).reveal()
    plan = Layouts().whole(world)
    lines = paths(plan)

    for room, known in world.places.items():
        shown = [t for t in plan.tunnels(room) if t in lines and (t.start == room or t.two_way)]
        shown += [tunnel for tunnel, _ in plan.signposts(room)]
        assert sorted(t.end if t.start == room else t.start for t in shown) == list(known.exits)


def test_a_dodecahedron_has_fivefold_symmetry():
    graph = cave("yob")
    spots = lay_out(dict(zip(graph.places, graph.links, strict=True))).spots.values()
    centre = sum(spots) / 20
    radii = sorted(abs(spot - centre) for spot in spots)

    assert all(radii[ring + 4] - radii[ring] < 0.02 for ring in range(0, 20, 5))


@pytest.mark.parametrize(
    "exits",
    [
        {1: []},
        {1: [1]},
        {room: [] for room in range(300)},
        {room: [0] for room in range(200)},
        {room: list(range(12)) for room in range(12)},
        {room: [room // 2] for room in range(120)},
        {room: [room + 1] for room in range(40)},
        {room: [(room + 1) % 5000, room * room % 5000] for room in range(5000)},
        {(x, y): [(x + 1, y), (x, y + 1)] for x in range(30) for y in range(30)},
    ],
    ids=["one", "loop", "islands", "star", "complete", "tree", "chain", "tangle", "mesh"],
)
def test_odd_caves_get_a_spot_for_each_room(exits):
    spots = lay_out(exits).spots

    assert spots.keys() == {*exits, *itertools.chain(*exits.values())}
    assert_apart(spots)


@pytest.mark.parametrize("name", [name for name in BUILT_IN if not name.startswith("descent")])
def test_an_explored_cave_fits_and_does_not_tangle(name):
    pack, settings = BUILT_IN[name]
    most = {"hunt 1": 0, "hunt 2": 1, "hunt 3": 0, "hunt 5": 0}.get(name, 8)
    knowledge, layouts = Knowledge(), Layouts()
    for frame in walk(cave(pack, **settings), 30, seed=1):
        knowledge.learn(frame)
        if frame.seen:
            plan = layouts.explored(knowledge)
            assert_apart(plan.spots.of)
            assert crossings(plan) <= most
            assert clearance(plan) > ROOM + 0.08
            assert plan.box.size.real < 16
            assert plan.box.size.imag < 11


@pytest.mark.parametrize(
    ("level", "rooms", "most"),
    [
        (1, "19 13 3 13 3 13 3 18 7 20 6 8 17 10", 0),
        (2, "6 11 20 7 3 19 13 4 15 8 10 17 9 14 12", 1),
    ],
)
def test_walks_that_once_tangled(level, rooms, most):
    game = Game(load_pack("hunt", settings={"level": level}), 245642)
    frames = [game.frame, *(game.step("move", int(room)) for room in rooms.split())]
    plan = Layouts().explored(Knowledge(frames), frames)

    assert crossings(plan) <= most
    assert clearance(plan) >= CLEARANCE - 0.01


@pytest.mark.parametrize(
    ("links", "loose"), [("cube", 0), ("five", 1), ("utilities", 1), ("bow", 0)]
)
def test_only_a_cave_that_cannot_lie_flat_has_loose_tunnels(links, loose):
    links = {
        "cube": [[room ^ bit for bit in (1, 2, 4)] for room in range(8)],
        "five": [[to for to in range(5) if to != room] for room in range(5)],
        "utilities": [[3, 4, 5]] * 3 + [[0, 1, 2]] * 3,
        "bow": [[1, 2, 3, 4, 5], [0, 2], [0, 1], [0, 4], [0, 3], [0]],
    }[links]
    for start in range(len(links)):
        flat = Embedding(links, start)
        tunnels = sum(map(len, links)) // 2 - len(flat.loose)

        assert len(flat.loose) == loose
        assert len(links) - tunnels + len(flat.faces) == 2


@pytest.mark.parametrize(
    ("pack", "settings", "steps"), [("yob", {"cave": "dendrite"}, 12), ("bsd", {"rooms": 250}, 6)]
)
def test_visited_rooms_stay_while_nothing_tangles(pack, settings, steps):
    knowledge, growth, pinned = Knowledge(), Growth(), {}
    for frame in walk(cave(pack, **settings), steps, seed=1):
        knowledge.learn(frame)
        spots = growth.follow(knowledge)
        assert pinned.items() <= spots.items()
        pinned[frame.at] = spots[frame.at]


@pytest.mark.parametrize("settings", [{"rooms": 250}, {"tunnels": 12}])
def test_rooms_stay_apart_in_a_cave_too_big_to_untangle(settings):
    frames = walk(cave("bsd", **settings), 12, seed=1)

    assert_apart(Growth().follow(Knowledge(frames), frames))


@pytest.mark.parametrize(("pack", "settings"), [("hunt", {}), ("bsd", {"rooms": 40})])
def test_a_replay_gets_the_plan_that_the_player_had_however_it_reaches_a_turn(pack, settings):
    frames = walk(cave(pack, **settings), 16, seed=2)
    # Clues and steered arrows tell of rooms long before they are visited.
    told = Event("map", "", {"tunnels": ((frames[9].at, frames[10].at), (frames[6].at, 1))})
    frames[2] = msgspec.structs.replace(frames[2], events=(told,))
    knowledge, growth, live = Knowledge(), Growth(), []
    for frame in frames:
        knowledge.learn(frame)
        live.append(growth.follow(knowledge))

    replay = Growth()
    for turn in (11, 3, 15, 0, 7):
        so_far = frames[: turn + 1]
        assert replay.follow(Knowledge(so_far), so_far) == live[turn]


def test_the_whole_cave_grows_out_of_the_players_map():
    game = Game(load_pack("yob", settings={"cave": "beads"}), 5)
    frames, layouts = walk(cave("yob", cave="beads"), 14, seed=1), Layouts()
    chart = Chart(game.level.presentation, Knowledge(frames))
    before = layouts.of(chart, frames).spots.of
    whole = layouts.of(Chart(chart.presentation, chart.knowledge, game.reveal()), frames)
    moves = sorted(abs(whole.spots.of[room] - spot) for room, spot in before.items())

    assert (len(whole.spots.of), crossings(whole)) == (20, 0)
    assert moves[len(moves) // 2] < 1.5
    assert layouts.of(chart, frames).spots.of == before


@pytest.mark.parametrize(("level", "seed"), [(11, 3), (12, 2)])
def test_a_lattice_is_never_drawn_as_slivers(level, seed):
    knowledge, layouts = Knowledge(), Layouts()
    for frame in walk(cave("descent", seed, level=level), 20, seed):
        knowledge.learn(frame)
        spots = layouts.explored(knowledge).spots.of
        lengths = [abs(spots[a] - spots[b]) for a in spots for b in knowledge.places[a].exits]
        assert max(lengths) < 2.5 * min(lengths)


def test_an_early_death_leaves_the_rooms_walked_about_where_they_were():
    game = Game(load_pack("descent", settings={"level": 3}), 1)
    frames, layouts = walk(cave("descent", 1, level=3), 4, seed=1), Layouts()
    chart = Chart(game.level.presentation, Knowledge(frames))
    before = layouts.of(chart, frames).spots.of
    after = layouts.of(Chart(chart.presentation, chart.knowledge, game.reveal()), frames).spots.of
    first = frames[0].at
    for frame in frames:
        assert abs((after[frame.at] - after[first]) - (before[frame.at] - before[first])) < 1.5


def test_a_tree_is_explored_without_crossings():
    frames = walk(cave("yob", cave="dendrite"), 200, seed=1)

    assert crossings(Layouts().explored(Knowledge(frames))) == 0


def test_a_tunnel_is_one_way_only_once_its_far_end_is_seen():
    frames = walk(Graph((1, 2, 3), ((2,), (3,), (1,))), 2, seed=0)
    tunnels = {(t.start, t.end): t.one_way for t in known_tunnels(Knowledge(frames))}

    assert tunnels == {(1, 2): True, (2, 3): False}


def test_rooms_that_were_only_told_of_are_on_the_plan():
    knowledge = Knowledge(walk(Graph((1, 2), ((2,), (1,)), plan=((0, 0), (7, 0))), 1, seed=0))
    told = (Event("a", "", {"thing": "pit", "at": 9}), Event("b", "", {"tunnels": ((5, 6),)}))
    knowledge.learn(Frame(1, "playing", None, 1, (), {}, told, (), (), (2,)))

    for spots in (Growth().follow(knowledge), Layouts().explored(knowledge).spots.of):
        assert spots.keys() == {1, 2, 5, 6, 9}
        assert_apart(spots)


def test_a_public_plan_keeps_its_shape():
    graph = Graph((1, 2, 3), ((2, 3), (1,), (1,)), plan=((10, 10), (50, 10), (10, 90)))
    spots = Layouts().explored(Knowledge(walk(graph, 1, seed=0))).spots.of

    assert (spots[3] - spots[1]) / (spots[2] - spots[1]) == pytest.approx(2j)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_cave_that_cannot_lie_flat_keeps_its_shape_when_it_is_revealed(seed):
    game = Game(load_pack("hunt", settings={"level": 4}), seed)
    frames, layouts = walk(cave("hunt", seed, level=4), 14, seed), Layouts()
    chart = Chart(game.level.presentation, Knowledge(frames))
    before = layouts.of(chart, frames).spots.of
    whole = layouts.of(Chart(chart.presentation, chart.knowledge, game.reveal()), frames)

    assert max(abs(whole.spots.of[frame.at] - before[frame.at]) for frame in frames) < 1
    assert crossings(whole) <= 4
