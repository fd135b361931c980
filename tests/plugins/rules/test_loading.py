"""What a pack or a level says in vain, what `false` removes, and whose pack a name means."""

import json
import random

import pytest
from commands import EXAMPLES
from toy import write

from wumpus.core import (
    Game,
    Graph,
    Grid,
    InputError,
    list_packs,
    load_pack,
    read_world,
    user_folder,
)
from wumpus.plugins.paths import route
from wumpus.plugins.placement.routes import _Route

RING = (EXAMPLES / "worlds" / "ring.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("own", ['topology.rows = ["S-G"]', 'world = "my.map"'])
def test_a_map_that_inherited_levels_overrule_is_warned_of(tmp_path, own):
    write(tmp_path, "3 1\nS-G", "my.map")
    (fault,) = load_pack(write(tmp_path, f'extends = "world3d"\n{own}')).warnings
    assert (fault.line, "levels = false" in fault.message) == (2, True)
    pack = load_pack(write(tmp_path, f'extends = "world3d"\nlevels = false\n{own}'))
    assert (pack.warnings, Game(pack).frame.size) == ((), (3, 1))


@pytest.mark.parametrize("base", ["world3d", "textbook"])
@pytest.mark.parametrize("key", ["health", "coach", "stepper", "step_limit"])
def test_false_removes_a_top_level_key(tmp_path, base, key):
    assert (
        key not in load_pack(write(tmp_path, f'extends = "{base}"\n{key} = false')).levels[1].table
    )


@pytest.mark.parametrize(("count", "warnings"), [("3", 1), ("1", 0), ("[1, 3]", 0)])
def test_a_count_that_fixed_places_overrule_is_warned_of(tmp_path, count, warnings):
    pack = load_pack(
        write(tmp_path, f'extends = "yob"\nthings.pit = {{ count = {count}, at = [4] }}')
    )
    assert sum("count is ignored" in fault.message for fault in Game(pack, 1).review()) == warnings


@pytest.mark.parametrize(("count", "rooms"), [(99, [13]), (1, [13, 2])])
def test_a_level_whose_count_and_list_disagree_is_warned_of(tmp_path, count, rooms):
    level = json.loads(RING)
    level["setup"] |= {"pit": count, "pits_pos": rooms}
    world = read_world(write(tmp_path, json.dumps(level), "a.json"))
    assert world.overlay["things"]["pit"]["at"] == [14]
    assert [f"the count of pit is {count}" in fault.message for fault in world.warnings] == [True]


def test_a_key_given_twice_is_found_on_its_own_line(tmp_path):
    text = '{"name": "a { b",\n"rooms": [\n{"edges": [1]},\n{"edges": [0],\n"edges": []}]}'
    with pytest.raises(InputError, match=r"a\.json:5: the key 'edges' is given twice"):
        read_world(write(tmp_path, text, "a.json"))


def test_a_users_pack_is_taken_for_a_built_in_of_its_name(tmp_path, monkeypatch):
    monkeypatch.setenv("WUMPUS_HOME", str(tmp_path))
    for name in ("ti99", "yob"):
        write(
            user_folder("packs") / name,
            'extends = "wumpus-engine:bsd"\ntitle = "Mine"',
            "pack.toml",
        )
    write(user_folder("packs"), 'extends = "hcmus"\ntitle = "Mine"', "hcmus.toml")
    names = ("ti99", "hcmus", "yob", "wumpus-engine:ti99")
    is_mine = [load_pack(name).levels[1].presentation.title == "Mine" for name in names]
    assert is_mine == [True, True, True, False]
    titles = {entry.name: entry.title for entry in list_packs()}
    assert (titles["ti99"], titles["wumpus-engine:ti99"]) == ("Mine", "Hunt the Wumpus (1980)")


@pytest.mark.parametrize("seed", range(40))
def test_a_kept_route_spares_just_the_places_that_a_new_search_would(seed):
    rng = random.Random(seed)
    cave = Graph((*range(40),), tuple((*rng.sample(range(40), 2), (n + 1) % 40) for n in range(40)))
    shape = cave if seed % 2 else Grid(9, 7)
    start, goal = rng.sample(shape.places, 2)
    kept = _Route(route(start, goal, shape.exits), shape.exits, set())
    for place in rng.choices(shape.places, k=120):
        spared = place != goal and bool(route(start, goal, shape.exits, kept.barred | {place}))
        assert kept.avoids(place) == spared
        if spared:
            kept.barred.add(place)
