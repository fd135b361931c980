"""The world files of BTH, of the Prolog courses and of `.lay`, and the slips in others'."""

import pytest
from commands import ROOT

from wumpus.core import Game, InputError, load_pack, read_world

INPUTS = ROOT / "tests" / "inputs" / "courses"


def places(path):
    things = read_world(path).overlay["things"]
    return {kind: sorted(map(tuple, things[kind]["at"])) for kind in ("wumpus", "gold", "pit")}


def saved(tmp_path, text):
    (tmp_path / "world").write_text(text, encoding="utf-8")
    return tmp_path / "world"


@pytest.mark.parametrize(
    ("name", "pack", "wumpus", "gold", "pits"),
    [
        ("maps.txt", "bth", [(3, 3)], [(2, 4)], [(1, 4), (4, 2)]),
        ("maps.txt#2", "bth", [(1, 4)], [(3, 1)], [(3, 1)]),
        ("worlds.pl", "textbook-prolog", [(3, 4)], [(2, 2), (4, 1)], [(1, 4)]),
        ("tiny.lay", "textbook", [(1, 2)], [(3, 3)], [(4, 2)]),
    ],
)
def test_things_lie_where_the_file_says(name, pack, wumpus, gold, pits):
    assert read_world(INPUTS / name).pack == pack
    assert places(INPUTS / name) == {"wumpus": wumpus, "gold": gold, "pit": pits}
    for player in (pack, "textbook-prolog", "bth"):
        assert not Game(load_pack(player, world=INPUTS / name), 1).warnings


def test_a_lay_world_starts_facing_north_unless_another_course_plays_it():
    def facing(pack):
        return Game(load_pack(pack, world=INPUTS / "tiny.lay"), 1).frame.facing

    assert (facing("textbook"), facing("textbook-prolog")) == (0, 90)


def test_a_map_beyond_the_last_is_refused():
    with pytest.raises(InputError, match="from 1 to 2"):
        read_world(INPUTS / "maps.txt#3")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("NEW 4\nW 1 3\nG 2\nEND", ":3: this line cannot be read"),
        ("NEW 4\nW 1 3\nEND", ":1: this map has no gold"),
        ("NEW 4\nW 1 3\nG 5 1\nEND", ":3: this puts a gold at .5,1., outside"),
        ("NEW 4\nW 1 3\nG 2 2", ":1: this map has no END"),
        ("% a\nww_initial_state([\nwumpus_world_extent(4),\npitt(2,2)]).", ":4: unknown fact"),
        ("ww_initial_state([gold(2,2)]).", ":1: this world has 0 sizes"),
        ("W,.,.\nA,.", ":2: this row has 2 cells"),
        ("....\n.P..\n..G.\nW...", ":1: this is no world file that I know"),
    ],
)
def test_a_slip_is_named_with_its_line(tmp_path, text, fault):
    with pytest.raises(InputError, match=fault):
        read_world(saved(tmp_path, text))


def test_an_hcmus_map_needs_neither_its_size_nor_its_percepts(tmp_path):
    path = saved(tmp_path, "-.-.W\n-.P.-\nA.G.-\n")
    assert places(path) == {"wumpus": [(3, 3)], "gold": [(2, 1)], "pit": [(2, 2)]}
    assert not read_world(path).warnings


def test_pits_beyond_a_uci_files_count_draw_a_warning(tmp_path):
    path = saved(tmp_path, "4 4\n1 3\n2 2\n1\n2 0\n3 3\n0 2\n")
    assert places(path)["pit"] == [(3, 1)]
    [warning] = read_world(path).warnings
    assert (warning.line, "3 are listed" in warning.message) == (6, True)


def test_prolog_gold_outside_the_grid_costs_no_world_of_the_file(tmp_path):
    term = "ww_initial_state([wumpus_world_extent(4), wumpus_location(2,2), gold({},4)]).\n"
    (tmp_path / "worlds.pl").write_text(term.format(5) + term.format(4))

    first = read_world(tmp_path / "worlds.pl")

    assert "[5,4] is outside the grid" in str(first.warnings[0])
    assert not first.others[0].warnings
    game = Game(load_pack("textbook-prolog", world=f"{tmp_path / 'worlds.pl'}#1"))
    assert game.step("climb").stats["score"] == -1
