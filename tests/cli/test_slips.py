"""A beginner's slips that load, or nearly do, and what is said of each."""

import re
import tomllib

import pytest
from commands import GAS, jsonl, wumpus_here
from toy import write

SLIPS = {
    'extends = "yob"\nthings.pits.count = 5': ":2: pits is a new kind of thing, with no rules",
    'extends = "textbook"\nthings.pit.count = 1': ":2: count is ignored, since chance is set",
    'extends = "yob"\nthings.net.item.guards = "bat"': ":2: nothing has the tag 'bat'",
    'extends = "yob"\ntext.miss = "{arows} left"': ":2: nothing fills {arows}",
    'extends = "yob"\nthings.pit.hazard.text = "{fathoms} down"': ":2: nothing fills {fathoms}",
    'extends = "yob"\nthings.pit.percept.text = "{count} near"': ":2: nothing fills {count}",
    'extends = "yob"\nthings.pit.percept.text = "{reading} near"': ":2: nothing fills {reading}",
    'extends = "yob"\ntext.shots = "Twang."': ":2: the event 'shot' has no text",
    'extends = "yob"\nscore.arrows.stat = "shot"': ":2: there is no stat 'shot'",
    'extends = "yob"\nrules.victory.gone = ["pit"]': ":2: nothing seems to remove the pit",
}
FAULTS = {
    'extends = "yob"\nthings.pit = { count = 1,\n  at = [] }': ":2: .*Join the lines",
    'extends = "yob"\n[things.pit]\ntitle = "Mine"': ":3: .*Move it to the top",
    'extends = "yob"\nrules.x.rule = "quagmire"': ":2: .*offered by a hook",
    'extends = "yob"\nthings.gate.locks.needs = "key"': ":2: .*Did you mean 'lock'",
    'extends = "yob"\nthings.gate.looks.glyph = "+"': ":2: .*Did you mean 'look'",
    'extends = "yob"\nthings.key.item = true': ":2: .*Write item = {}",
    'extends = "yob"\nthings.imp.script = "a.lua"': ':2: .*Write script = { file = "a.lua" }',
    'extends = "yob"\nscore.steps = -1': ":2: .*as in steps = { points = -1 }",
    'extends = "textbook"\ntopology.links = [[1, 4], [4, 1]]': r"links\[0\]\[0\] must.*ladder",
}


@pytest.mark.parametrize("text", SLIPS)
def test_a_slip_is_a_warning(tmp_path, text):
    assert f"toy.toml{SLIPS[text]}" in wumpus_here("check", write(tmp_path, text)).stderr


@pytest.mark.parametrize("text", FAULTS)
def test_a_fault_has_its_advice(tmp_path, text):
    assert re.search(FAULTS[text], wumpus_here("check", write(tmp_path, text), status=1).stderr)


def test_a_kind_is_not_taken_for_a_misspelling_of_a_later_one(tmp_path):
    things = "things.bones = {}\nthings.boots.item = {}"
    done = wumpus_here("check", write(tmp_path, f'extends = "yob"\n{things}'), "--games", 2)
    assert done.stderr == ""


def test_a_count_that_never_fits_is_warned_of_although_deals_differ_in_how_many_do(tmp_path):
    mod = write(tmp_path, 'things.snake = { count = 40, hazard.rule = "harm" }')
    warned = wumpus_here("check", mod, "--pack", "yob", "--games", 6).stderr
    assert re.search(r"toy.toml:1: only \d+ of 40 snake fit", warned)


def test_a_misspelt_script_is_answered_with_the_nearest_file(tmp_path):
    write(tmp_path, "function beat() end", "imp.lua")
    pack = write(tmp_path, 'extends = "yob"\nrules.script.file = "Imps.lua"')
    assert "Did you mean 'imp.lua'?" in wumpus_here("check", pack, status=1).stderr


def test_the_advice_for_an_overruled_count_works(tmp_path):
    pack = write(tmp_path, 'extends = "textbook"\nthings.pit = { count = 9, chance = false }')
    assert len(jsonl(pack, "--debug")[0]["things"]["pit"]) == 9


def test_a_setting_of_one_letter_is_a_flag(tmp_path):
    pack = write(tmp_path, 'extends = "yob"\nsettings.n = { default = 1, sets = ["stats.arrows"] }')
    assert jsonl(pack, "--n", 6)[0]["stats"]["arrows"] == 6


def test_show_prints_the_merged_level():
    shown = tomllib.loads(wumpus_here("show", "hunt", "--level", 5, "--mod", GAS).stdout)
    assert [shown["things"][kind]["count"] for kind in ("pit", "bats", "gas")] == [1, 2, 2]


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        ("function beat() math.random(6) end", "dice.between"),
        ("function on_meet() end\nfunction beat() end", "Did you mean meet?"),
    ],
)
def test_a_slip_in_a_script_has_its_advice(tmp_path, script, advice):
    write(tmp_path, script, "a.lua")
    pack = write(tmp_path, 'extends = "yob"\nrules.script.file = "a.lua"')
    assert advice in wumpus_here("check", pack, status=1).stderr
