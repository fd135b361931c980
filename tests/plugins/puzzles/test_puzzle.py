"""The rule `puzzle` and the topology `flat-cave`, as a modder meets them."""

import itertools
import math
import random

import pytest
from commands import GAS

from wumpus.core import Dice, Game, InputError, distances, load_pack, play_safely
from wumpus.plugins.puzzles.suspicions import Suspicions


def with_mod(tmp_path, text, **settings):
    mod = tmp_path / "mod.toml"
    mod.write_text(text)
    return load_pack("abyss", [mod], settings=settings)


@pytest.mark.parametrize("seed", range(150))
def test_each_way_of_reasoning_agrees_with_a_list_of_all_layouts(seed):
    dice, everywhere = random.Random(seed), 2**9 - 1
    truth = sum(1 << room for room in dice.sample(range(9), 3))
    bounds = [(everywhere, 3, 3)]
    for rooms in (dice.randrange(everywhere) for _ in range(3)):
        count = (rooms & truth).bit_count()
        bounds.append((rooms, 1, 9) if count and dice.random() < 0.3 else (rooms, count, count))
    layouts = [
        layout
        for layout in range(everywhere)
        if all(fewest <= (rooms & layout).bit_count() <= most for rooms, fewest, most in bounds)
    ]
    evidence = Suspicions(0, everywhere, ()).given(bounds=bounds).compared()
    assert evidence.layout(Dice(str(seed))) in layouts
    for room in (1 << n for n in range(9)):
        fitting = [layout for layout in layouts if layout & room]
        if room & evidence.doubtful:
            assert evidence.layout_with(room, Dice("")) in (fitting or [None])
            assert not (fitting and evidence.refutes(room))
        else:
            assert fitting == (layouts if room & evidence.full else [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("stats.arrows = 2", "spare arrow"),
        ('things.player.find = { stat = "arrows" }', "what must be worked out"),
        ('things.rope.item.guards = "pit"', "through a hidden danger"),
        ("things.wumpus.count = 2", "more than one wumpus"),
        ('things.wumpus.prowl.rule = "wander"', "changes the cave in play"),
        ("things.pit.percept = false", "nothing warns of the pit"),
        ("things.pit.percept.misses = 0.1", "not a sure warning"),
        ("things.pit.count = [1, 3]", "plain `count`"),
        ('things.bats.shares = ["wumpus"]', "never shares a room"),
        ("rules.sight.within = 1", "must see the whole cave"),
        ("topology.rooms = 100", "at most 64 rooms"),
        ('topology = { rule = "cave", classic = "one-way-lattice" }', "one-way tunnel"),
        ('rules.dusk = { rule = "ends", turns = 3, status = "lost" }', "stops a safe player"),
        ("rules.puzzle.suppositions = 1", 'hardest = "supposition"'),
        ("rules.puzzle.cases = 1", 'hardest = "cases"'),
        ("things = { gate.count = 1, key.count = 1 }\ntopology.exits = 6", "only way"),
        ("topology.chambers = 3", "too few for 3 chambers"),
    ],
)
def test_what_would_spoil_a_puzzle_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=rf"\.toml:\d+: .*{cause}"):
        Game(with_mod(tmp_path, text), 1)


def test_a_refused_mod_is_played_with_fair_off(tmp_path):
    game = Game(with_mod(tmp_path, "stats.arrows = 2", fair=False, depth=7), 1)
    assert game.frame.stats["arrows"] == 2


@pytest.mark.parametrize(
    "text",
    [
        'topology = { rule = "cave", classic = "dodecahedron" }\nrules.puzzle.deductions = 2',
        "things.wumpus.count = 0\nthings.pit.count = 5\nrules.puzzle.deductions = 2",
        'things.stairs.count = 0\nrules.victory.at = ""',
        "things.gem.item = {}\nrules.victory.has.gem = 1",
    ],
    ids=["a fixed cave", "no shot", "no stairs", "a prize"],
)
def test_other_games_are_dealt_too(tmp_path, text):
    assert play_safely(Game(with_mod(tmp_path, text), 1)).won


def test_a_danger_in_plain_sight_is_walked_round():
    game = Game(load_pack("abyss", [GAS]), 1)
    assert sum("gas" in seen.things for seen in game.frame.seen) == 2
    assert play_safely(game).won


@pytest.mark.parametrize(
    ("rooms", "exits", "chambers"), [(12, 3, 2), (23, 4, 1), (40, 5, 3), (63, 3, 4), (64, 6, 1)]
)
def test_a_flat_cave_is_whole_and_joins_only_neighbours(tmp_path, rooms, exits, chambers):
    text = f"topology = {{ rooms = {rooms}, exits = {exits}, chambers = {chambers} }}"
    pack = with_mod(tmp_path, text, fair=False)
    for seed in range(10):
        seen = Game(pack, seed).reveal().places
        ways = {at: each.exits for at, each in seen.items()}
        assert sorted(distances(1, ways.get)) == list(range(1, rooms + 1))
        for one, other in itertools.permutations(seen.values(), 2):
            gap = math.dist(one.plan, other.plan)
            assert gap > 0.99
            assert other.at not in one.exits or (gap < 1.01 and one.at in other.exits)
