"""Percepts that carry a value, held against a count of every layout that the engine fits."""

import itertools
import math
import random
from collections import Counter
from pathlib import Path

import pytest
from random_packs import toml
from toy import write

from wumpus.core import Game, InputError, Knowledge, load_pack
from wumpus.play.words.wording import percept_messages

MINEFIELD = Path(__file__).parents[3] / "examples/packs/minefield"
GRID = {"rule": "grid", "width": 4, "height": 4}
CAVE = {"rule": "cave", "classic": "dodecahedron"}


def pack_with(folder, percept, ore, topology=GRID):
    """Return a pack in which harmless, unseen ore gives one percept."""
    start = [1] if topology["rule"] == "cave" else [[1, 1]]
    things = {"player": {"at": start}, "ore": {"visible": False, "percept": percept} | ore}
    verbs = {"move": {}, "right": {"rule": "turn", "degrees": 90}}
    table = {"topology": topology, "things": things, "verbs": verbs}
    text = "\n".join(f"{key} = {toml(value)}" for key, value in table.items())
    return load_pack(write(folder, text, "pack.toml"))


@pytest.mark.parametrize(
    ("percept", "readings"),
    [
        ({"reading": "count"}, {"ore": 1}),
        ({"reading": "count", "diagonals": True}, {"ore": 2}),
        ({"reading": "count", "within": 3}, {"ore": 3}),
        ({"reading": "count", "within": 3, "ahead": True}, {"ore": 1}),
        ({"reading": "distance", "within": 3}, {"ore": 1}),
        ({"reading": "distance", "within": 3, "ahead": True}, {"ore": 3}),
        ({"reading": "distance", "within": 2, "ahead": True}, None),
        ({"reading": "bearing", "within": 3}, {"ore": 90}),
        ({"reading": "bearing", "diagonals": True}, {"ore": 45}),
        ({"diagonals": True}, None),
    ],
)
def test_a_frame_holds_the_value_while_it_is_sensed(tmp_path, percept, readings):
    game = Game(pack_with(tmp_path, percept, {"at": [[2, 1], [2, 2], [1, 4], [1, 4]]}), 1)
    assert game.frame.get("readings") == readings
    assert bool(game.frame.percepts) == bool(readings or "reading" not in percept)


def test_a_value_is_told_and_kept_with_its_place(tmp_path):
    percept = {"reading": "distance", "within": 5, "text": "It hums."}
    game = Game(pack_with(tmp_path, percept, {"at": [[4, 1]]}), 1)
    frames = [game.frame, game.step("move", (2, 1))]
    assert percept_messages(game.level.presentation, game.frame)[0].text == "It hums. (2 away)"
    places = Knowledge(frames).places
    assert [places[x, 1].readings for x in (1, 2)] == [(("ore", 3),), (("ore", 2),)]


@pytest.mark.parametrize(
    ("percept", "topology", "cause"),
    [
        ({"diagonals": True}, CAVE, "`diagonals` needs a grid"),
        ({"ahead": True}, CAVE, "`ahead` needs a grid"),
        ({"reading": "bearing"}, CAVE, "no north"),
        ({"reading": "bearing", "here": True}, GRID, "own place has no bearing"),
        ({"reading": "count", "false_alarms": 0.1}, GRID, "a false alarm has no count"),
        ({"ahead": True, "diagonals": True}, GRID, "has no diagonals"),
    ],
)
def test_options_that_make_no_sense_are_refused(tmp_path, percept, topology, cause):
    with pytest.raises(InputError, match=f"pack.toml:2: .*{cause}"):
        Game(pack_with(tmp_path, percept, {}, topology), 1)


def sensed_along(game, commands):
    frames = [game.frame, *map(game.step, commands)]
    return [(frame.percepts, frame.get("readings")) for frame in frames]


def layout_of(game):
    return frozenset(at for at, known in game.reveal().places.items() if "ore" in known.things)


@pytest.mark.parametrize(
    ("percept", "topology"),
    [
        ({"reading": "count", "diagonals": True}, GRID),
        ({"reading": "count", "within": 2, "here": True}, GRID | {"wrap": True}),
        ({"reading": "count", "within": 3, "ahead": True}, GRID),
        ({"reading": "count", "within": 2}, CAVE),
        ({"reading": "distance", "within": 4}, GRID),
        ({"reading": "distance", "within": 2, "diagonals": True, "here": True}, GRID),
        ({"reading": "distance", "within": 3}, CAVE),
        ({"reading": "bearing", "within": 6}, GRID),
        ({"reading": "bearing", "within": 2, "diagonals": True}, GRID | {"width": 5, "height": 3}),
    ],
)
def test_the_chances_are_the_share_of_the_layouts_that_sense_the_same(tmp_path, percept, topology):
    pack = pack_with(tmp_path, percept, {"count": 2}, topology)
    places = list(Game(pack, 0).reveal().places)
    games, dealt = (Game(pack, seed) for seed in range(5000)), {}
    while len(dealt) < math.comb(len(places) - 1, 2):
        game = next(games)
        dealt[layout_of(game)] = game
    for seed in range(8):
        game, dice, commands = Game(pack, seed), random.Random(seed), []
        reasoner = game.level.reasoner()
        reasoner.learn(game.frame)
        for _ in range(seed % 4):
            step = ("move", dice.choice(reasoner.exits(game.frame.at)))
            commands.append(dice.choice([step, step, ("right",)]))
            reasoner.learn(game.step(commands[-1]))
        sensed = sensed_along(Game(pack, seed), commands)
        fits = [
            ore for ore, other in dealt.items() if sensed_along(other.fork(), commands) == sensed
        ]
        for place in places:
            share = sum(place in ore for ore in fits) / len(fits)
            chance = reasoner.chance("ore", place)
            assert chance == pytest.approx(share), (seed, place)
            assert (chance in (0, 1)) == (share in (0, 1))


def around(square):
    steps = itertools.product((-1, 0, 1), repeat=2)
    near = ((square[0] + dx, square[1] + dy) for dx, dy in steps if dx or dy)
    return {(x, y) for x, y in near if 1 <= x <= 8 and 1 <= y <= 8}


def minesweeper(counts, mines):
    """Return each square beside the counts that is surely a mine (1) or surely not (0)."""
    edge = sorted(set().union(*map(around, counts)) - counts.keys())
    unseen = 64 - len(counts) - len(edge)
    layouts = [frozenset()]
    for done, square in enumerate(edge, 1):
        rest = set(edge[done:])
        layouts = [
            layout
            for before in layouts
            for layout in (before, before | {square})
            if all(
                0 <= counts[at] - len(layout & around(at)) <= len(rest & around(at))
                for at in around(square) & counts.keys()
            )
        ]
    layouts = [layout for layout in layouts if 0 <= mines - len(layout) <= unseen]
    times = Counter(square for layout in layouts for square in layout)
    return {at: bool(times[at]) for at in edge if times[at] in (0, len(layouts))}


@pytest.mark.parametrize("seed", range(6))
def test_the_minefields_hints_prove_just_what_counting_does(seed):
    game, dice = Game(load_pack(MINEFIELD), seed), random.Random(seed)
    mines = {at for at, known in game.reveal().places.items() if "mine" in known.things}
    reasoner, counts, found = game.level.reasoner(), {}, set()
    ways = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
    for _ in range(40):
        x, y = at = game.frame.at
        reasoner.learn(game.frame)
        counts[at] = len(around(at) & mines)
        risks = reasoner.hint().risks
        proved = {square: row["mine"] for square, row in risks.items() if row["mine"] in (0, 1)}
        assert proved == minesweeper(counts, len(mines))
        found.update(proved.values())
        ends = {word: (x + dx, y + dy) for word, (dx, dy) in ways.items()}
        safe = [word for word, to in ends.items() if to in around(at) - mines - {(8, 8)}]
        game.step("go", dice.choice([word for word in safe if ends[word] not in counts] or safe))
    assert found == {0, 1}
