"""What a script can ask about the shape of the world, and the files that it includes."""

import json

import pytest
from lua_packs import SQUARES, scripted, write_pack
from toy import write

from wumpus.core import Game, InputError, Log, LogWriter, RuleError, load_pack, verify

WALLED = SQUARES.replace('"grid"', '"grid"\nrows = ["---", "-X-"]\nlinks = [[[1, 1], [3, 2]]]')


def answer(folder, expression, **base):
    script = f"function beat() world.tell('a', {{ is = {expression} }}) end"
    return scripted(folder, script, **base).step("wait").events[0].data.get("is")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("world.size", {"width": 3, "height": 2}),
        ("world.is_wall { 2, 1 }", True),
        ("world.is_wall(world.square(2, 1))", True),
        ("world.is_wall(world.player.at)", False),
        ("world.is_wall { 99, 99 }", False),
        ("world.linked(world.player.at)", (3, 2)),
    ],
)
def test_a_script_asks_about_a_grid(tmp_path, expression, value):
    assert answer(tmp_path, expression, base=WALLED) == value


def test_a_cave_has_no_size_and_no_walls(tmp_path):
    assert answer(tmp_path, "{ world.size == nil, world.is_wall(2) }") == (True, False)


def test_a_log_holds_what_a_script_includes(tmp_path):
    write(tmp_path / "trial", 'return { pay = include "lib/rate.lua" }', "tools.lua")
    write(
        tmp_path / "trial",
        "function finish() world.reshape { [1] = {2} } end return 7",
        "lib/rate.lua",
    )
    script = "local tools = include('tools.lua')\nfunction beat() world.add('coins', tools.pay) end"
    game = scripted(tmp_path, script)
    with LogWriter.start(game, tmp_path / "a.log"):
        assert game.step("wait").stats["coins"] == 7
    (tmp_path / "trial/lib/rate.lua").unlink()
    assert verify(Log(tmp_path / "a.log")).difference == ""
    assert json.loads((tmp_path / "a.log").read_bytes().splitlines()[0])["wumpus_log"] == 2


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("tools.lua", "\nlocal x = = 1", "trial/tools.lua:2: unexpected symbol"),
        ("tools.lua", "\n\ninclude('tools.lua')", "trial/tools.lua:3: tools.lua includes itself"),
        ("tolls.lua", "", "trial/mine.lua:1: the pack has no script 'tolls.lua'"),
        ("../outside.lua", "", "trial/mine.lua:1: the pack has no script '../outside.lua'"),
    ],
)
def test_a_faulty_include_is_refused_with_its_file_and_line(tmp_path, name, text, message):
    write(tmp_path / "trial", text, "tools.lua")
    write(tmp_path, "", "outside.lua")
    with pytest.raises(InputError, match=message):
        load_pack(write_pack(tmp_path, f"include('{name}') function beat() end"))


def test_a_fault_in_play_names_the_included_file(tmp_path):
    write(tmp_path / "trial", "function beat()\n  world.put(world.player, 99)\nend", "tools.lua")
    with pytest.raises(RuleError, match=r"trial/tools\.lua:2: 99 is no place"):
        Game(load_pack(write_pack(tmp_path, "include('tools.lua')"))).step("wait")
