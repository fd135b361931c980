"""A script reaches nothing outside the game, ends, stays small, and plays the same each time."""

import os
import threading

import pytest
from commands import wumpus
from lua_packs import AS_RULE, SQUARES, scripted, write_pack

from wumpus.core import InputError, RuleError, load_pack
from wumpus.plugins.scripting import limits
from wumpus.plugins.scripting.sandbox import Sandbox

ABSENT = """
    io os package require dofile loadfile load python debug coroutine collectgarbage _G next pcall
    xpcall rawget rawset rawequal rawlen getmetatable setmetatable utf8 warn math.random
    math.randomseed math.sin string.rep string.find string.match string.gmatch string.gsub
    string.dump string.pack table.sort table.move ("x").rep ("x").find
""".split()  # noqa: SIM905

GROW = 'local s = "x" for _ = 1, %d do s = s .. s end '
FAULTS = {
    "while true do end": "ran too long",
    "::again:: goto again": "ran too long",
    "local function f() return f() end f()": "ran too long",
    "local function f() return 1 + f() end f()": "memory",
    "while true do world.count('coins') end": "ran too long",
    GROW % 40: "memory",
    "local t = {} for i = 1, 1e9 do t[i] = {i, i, i, i} end": "memory",
    "local t = {} while true do t[#t + 1] = world.verb .. #t .. "
    + repr("x" * 999)
    + " end": "memory",
    GROW % 21 + "while true do local _ = s .. 'y' end": "ran too long",
    GROW % 14 + "local t = {} for i = 1, 9999 do t[i] = s end dice.pick(t)": "at most 20,000",
    "local t = {} for i = 62, 0, -1 do t[1 << i] = 1 end while true do table.insert(t, 1, 1) end": (
        "ran too long"
    ),
    "while true do world.tell('x') end": "2,000 changes",
    "while true do world.add('coins', 1) end": "2,000 changes",
    "while true do world.spawn('rat', 2) end": "64 things",
    "while true do world.reshape{[1] = {2}} end": "2,000 changes",
    GROW % 17 + "world.remember('a', s)": "64 KB",
    GROW.replace('"x"', '"{a}"') % 12 + "world.tell('x', {a = s}, s)": "64 KB",
    "local t = {} t[1] = t world.remember('a', t)": "cannot hold themselves",
    "local t = {1} for _ = 1, 6 do t = {t, t, t, t, t, t, t, t, t} end world.remember('a', t)": (
        "at most 20,000"
    ),
    "world.remember('a', 0/0)": "finite number",
    "world.remember('a', beat)": "not a function",
    "world.remember('a', world.player)": "a thing cannot be kept",
    "world.set(world.player, 'facing', 'up')": "whole number",
    "world.set(world.player, 'pos', 1)": "is taken",
    "world.set_count('coins', 1.5)": "whole number",
    "world.add('coins', math.maxinteger)": "15 digits",
    "world.spawn('player', 2)": "only one player",
    "world.spawn('rats', 2)": "Did you mean 'rat'?",
    "world.remove(world.player)": "cannot be removed",
    "local r = world.things('rat')[1] world.remove(r) world.put(r, 1)": "has been removed",
    "world.put({id = 1}, 2)": "must be a thing",
    "world.put(world.player, 99)": "99 is no place",
    "world.put(world.player, true)": "must be a place",
    "world.set_mode('limbo')": "no verb is offered",
    "world.finish('drawn')": "won, lost or over",
    "world.show('x', 1)": "only in `sense`",
    "world.redeal('no')": "only in `setup`",
    "world.attempt{type = 'move', thing = world.player}": "must be a place",
    "world.attempt{}": "must be an intent",
    "world.tel('x')": "Did you mean 'tell'?",
    "world:tell('x')": "a dot, not a colon",
    "world.count('a', 'b')": "too many arguments",
    "return world.count()": "in world.count(name), name must be",
    "local _ = world.player.asleep": "world.get",
    "local _ = world.__class__": "there is no world.__class__",
    "world.player.at = 2": "world.put",
    "dice.between(2, 1)": "no number from 2 to 1",
    "local _ = tostring({})": "cannot be written",
    "local _ = ('%s'):format(beat)": "cannot be written",
    "local _ = ('%p'):format('x')": "no %p",
    "for _ in pairs({[{}] = 1}) do end": "numbers or text",
    "math.kept = 1": "cannot be changed",
    "string.kept = 1": "cannot be changed",
    "table.insert(table, 1)": "cannot be changed",
    "world.kept = 1": "cannot be changed",
    "world.tell.kept = 1": "cannot be changed",
    "error({})": "raised an error",
    "error('my own words')": "my own words",
    "require('tools')": "with include(",
    "io.open('x')": "global 'io'",
}


def in_beat(line):
    return f"function beat()\n  world.add('coins', 5)\n  {line}\nend\n"


def test_nothing_that_reaches_outside_or_hides_work_is_there(tmp_path):
    checks = "\n".join(f"if {name} ~= nil then world.tell([[{name}]]) end" for name in ABSENT)
    game = scripted(tmp_path, f"function beat() {checks} world.tell('end') end")
    assert [event.id for event in game.step("wait").events] == ["end"]


@pytest.mark.parametrize("line", FAULTS, ids=lambda line: line[-45:])
def test_a_fault_names_its_file_and_line_and_undoes_the_turn(tmp_path, line):
    game = scripted(tmp_path, in_beat(f"if world.verb == 'move' then {line} end"))
    with pytest.raises(RuleError) as failure:
        game.step("move", 2)
    assert str(failure.value).startswith("trial/mine.lua:3: ")
    assert FAULTS[line] in str(failure.value)
    frame = game.step("wait")
    assert (frame.turn, frame.at, frame.stats["coins"], frame.events) == (1, 1, 5, ())


def test_scripts_that_set_each_other_off_are_stopped(tmp_path):
    script = "function beat() world.signal('a') end\nfunction hear() world.signal('a') end"
    with pytest.raises(RuleError, match=r"mine\.lua:2: scripts set each other off 16 deep"):
        scripted(tmp_path, script).step("wait")


def test_many_short_calls_share_one_allowance_which_each_tick_renews(tmp_path):
    script = "function beat() for _ = 1, 1000000 do end end"
    nap = '[verbs.nap]\nrule = "signal"\nticks = 8\n'
    assert scripted(tmp_path, script, AS_RULE + nap).step("nap").turn == 1
    six = "".join(AS_RULE.replace("rules.mine", f"rules.mine{n}") for n in range(6))
    with pytest.raises(RuleError, match="ran too long"):
        scripted(tmp_path, script, six).step("wait")


def test_work_on_a_long_text_is_stopped_by_the_count_and_always_at_one_point(tmp_path, capsys):
    loop = "for n = 1, 1e9 do local _ = s .. n if n % 50 == 0 then print(n) end end"
    game, printed = scripted(tmp_path, in_beat(GROW % 20 + loop)), []
    for _ in range(2):
        with pytest.raises(RuleError, match="ran too long"):
            game.step("wait")
        printed.append(capsys.readouterr().err)
    assert printed[0] == printed[1] != ""


def test_a_script_that_hides_its_work_is_stopped_too(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_STALL", 0.05)
    monkeypatch.setattr(Sandbox, "_of_thread", threading.local())
    hidden = "local t = {'x'} for _ = 1, 21 do t[1] = t[1] .. t[1] end "
    with pytest.raises(RuleError, match="stalled"):
        scripted(tmp_path, in_beat(hidden + "while true do t[2] = t[1] .. 'y' end")).step("wait")


def test_endless_redeals_share_one_allowance(tmp_path):
    script = "function setup() for _ = 1, 1000000 do end world.redeal('no') end"
    with pytest.raises(RuleError, match="ran too long"):
        scripted(tmp_path, script)


def test_changes_that_a_redeal_undid_are_not_counted(tmp_path):
    script = """
        function setup()
          for _ = 1, 500 do world.add("coins", 1) end
          if not dice.chance(0.05) then world.redeal("no") end
        end"""
    games = [scripted(tmp_path, script, seed=seed) for seed in range(3)]
    assert [game.frame.stats["coins"] for game in games] == [500] * 3


def test_listing_a_huge_world_is_refused(tmp_path):
    base = SQUARES.replace('"grid"', '"grid"\nwidth = 200\nheight = 200')
    with pytest.raises(RuleError, match="at most 20,000"):
        scripted(tmp_path, in_beat("world.places()"), base=base).step("wait")


def test_garbage_does_not_count_against_the_memory_cap(tmp_path):
    litter = GROW % 20 + "for i = 1, 40 do local _ = s .. i world.count('coins') end"
    game = scripted(tmp_path, in_beat(litter))
    assert [game.step("wait").stats["coins"] for _ in range(3)] == [5, 10, 15]


def test_globals_locals_and_values_do_not_outlive_a_call(tmp_path):
    script = """
        local calls = 0
        function beat()
          calls, total, values.n = calls + 1, (total or 0) + 1, values.n + 1
          world.set_count("coins", calls + total + values.n)
        end"""
    game = scripted(tmp_path, script, AS_RULE + "values = { n = 10 }")
    assert [game.step("wait").stats["coins"] for _ in range(3)] == [13, 13, 13]


def test_pairs_and_dice_give_the_same_bytes_in_every_process(tmp_path):
    script = """
        function beat()
          local keys = {}
          for key in pairs { z = 1, b = 1, [10] = 1, a = 1, [2] = 1, m = 1 } do
            keys[#keys + 1] = key
          end
          world.tell("keys", { z = 1, a = dice.below(1000000), k = 3 }, table.concat(keys, " "))
        end"""
    args = ("run", write_pack(tmp_path, script), "--seed", 3, "--frontend", "jsonl")
    first, second = (
        wumpus(*args, typed='{"verb":"wait"}\n', env=os.environ | {"PYTHONHASHSEED": n}).stdout
        for n in "12"
    )
    assert first == second
    assert "2 10 a b m z" in first


def test_a_pack_plays_in_another_thread(tmp_path):
    game, frames = scripted(tmp_path, in_beat("")), []
    thread = threading.Thread(target=lambda: frames.append(game.step("wait")))
    thread.start()
    thread.join()
    assert frames[0].stats["coins"] == 5


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("function beat()\n\n  x = = 1\nend", "mine.lua:3: unexpected symbol"),
        ("\x1bLua", "mine.lua:1: unexpected symbol"),
        ("x = " + "(" * 5000, "mine.lua:1: "),
        ("\nwhile true do end", "mine.lua:2: the script ran too long"),
        ("\nlocal p = world.player", "mine.lua:2: world.player cannot be used outside a function"),
        ("\nfunction meeet() end", "mine.lua:2: meeet is never called .* Did you mean meet?"),
        ("local function beat() end", "mine.lua:1: the script does nothing"),
        ("meets = 'rat' function beat() end", "meets must be a table, not text"),
        ("--" + "x" * 300_000, "at most 256 KB"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_faulty_script_is_refused_as_its_pack_loads(tmp_path, script, message):
    with pytest.raises(InputError, match=message) as failure:
        load_pack(write_pack(tmp_path, script))
    assert failure.value.faults[0].file.endswith("pack.toml")


@pytest.mark.parametrize("line", ["x = = 1", "local _ = nil + 1", GROW % 40])
def test_the_command_exits_with_2_and_the_line(tmp_path, line):
    pack = write_pack(tmp_path, in_beat(line))
    done = wumpus("run", pack, "--frontend", "jsonl", typed='{"verb":"wait"}\n', status=2)
    assert "trial/mine.lua:3: " in done.stderr


def test_a_scripts_words_cannot_steer_the_terminal(tmp_path):
    pack = write_pack(tmp_path, in_beat(r'print("\27[2Jhello", 7) error("\27[2J\255")'))
    done = wumpus("run", pack, "--frontend", "jsonl", typed='{"verb":"wait"}\n', status=2)
    assert "hello 7" in done.stderr
    assert "\x1b" not in done.stderr
