"""The examples and tables of docs/scripts.md are true."""

import re

import pytest
from commands import wumpus
from guides import page, write_files
from lua_packs import scripted
from toy import told

from wumpus.core import Game, Refused, load_pack
from wumpus.plugins.scripting import limits

LAYOUT = "[things]\nplayer.at = [1]\nwumpus.at = [20]\npit = false\nbats = false\n"


@pytest.fixture
def play(tmp_path):
    write_files("scripts.md", tmp_path)

    def start(mod, layout=""):
        (tmp_path / "layout.toml").write_text(LAYOUT + layout, encoding="utf-8")
        return Game(load_pack("yob", [tmp_path / mod, tmp_path / "layout.toml"]), 1, debug=True)

    return start


def test_the_imp_steals_and_gives_back(play, tmp_path):
    game = play("imp", "imp = { at = [2], script.values.steals = 1 }")
    frame = game.step("move", 2)
    assert frame.events[0].text.endswith("You have 4 left.")
    frame = game.step("move", frame.things["imp"][0])
    assert (told(frame), frame.stats["arrows"]) == (["returned"], 5)
    assert "no faults" in wumpus("check", "imp", cwd=tmp_path).stdout


def test_the_pick_digs_once_and_pays_if_unused(play):
    game = play("pick")
    thrifty = game.fork()
    assert game.step("dig", 19).exits == (2, 5, 8, 19)
    with pytest.raises(Refused, match="your pick is broken"):
        game.step("dig", 18)
    assert game.step("shoot", 19, 20).terms["thrift"] == 0
    assert thrifty.step("shoot", 2, 3, 12, 13, 20).terms["thrift"] == 50


def test_the_lever_opens_the_walls_beside_it(tmp_path):
    write_files("scripts.md", tmp_path)
    (tmp_path / "walls.toml").write_text(
        'topology.rows = ["---", "--X", "--X"]\nthings = { lever.at = [[2, 1]], pit = false }'
    )
    game = Game(load_pack("textbook", [tmp_path / "lever", tmp_path / "walls.toml"]), 1)
    assert game.step("forward").events[0].text == "The wall at [3,1] slides away."
    assert game.step("forward").at == (3, 1)


def test_every_library_name_that_it_lists_is_there(tmp_path):
    rows = re.findall(
        r"^\| (?:the base library|`(math|string|table)`) \| (.*) \|$", page("scripts.md"), re.M
    )
    names = [f"{lib}.{name}".strip(".") for lib, row in rows for name in re.findall(r"\w+", row)]
    checks = "\n".join(f"if {name} then world.add('coins', 1) end" for name in names)
    frame = scripted(tmp_path, f"function beat() {checks} end").step("wait")
    assert frame.stats["coins"] == len(names) > 30


def test_the_limits_that_it_states_are_those_in_force():
    table = page("scripts.md").partition("| limit | value |")[2]
    stated = [int(n.replace(",", "")) for n in re.findall(r"^\|[^|]+\| ([\d,]+)", table, re.M)]
    assert stated == [
        limits.LONGEST_SCRIPT >> 10, limits.MEMORY >> 20, limits.MOST_STEPS,
        limits.MOST_CHANGES, limits.MOST_TEXT >> 10, limits.MOST_ITEMS, limits.MOST_TOGETHER,
        limits.MOST_TICKS, limits.DEEPEST_CALL, limits.DEEPEST_VALUE,
    ]  # fmt: skip
