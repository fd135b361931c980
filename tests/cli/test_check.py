"""``wumpus check`` finds what is wrong, says where, and leaves what is right alone."""

import shutil

import pytest
from commands import BOOK_WORLD, GAS, INPUTS, wumpus_here

from wumpus.core import list_packs

# For each awkward input: the kind of message, its line, and words in it.
EXPECTED = {
    "map-windows.map": None,
    "level-plural-counts.json": None,
    "holder-notepad.txt": None,
    "map-short-row.map": ("error", 3, "4 tiles, and 5 are needed"),
    "map-two-starts.map": ("error", 4, "second S at line 4, column 1"),
    "map-walled-gold.map": ("warning", 4, "the gold cannot be reached"),
    "level-slip.json": ("warning", 19, "room 14 has a one-way tunnel"),
    "level-no-such-room.json": ("error", 20, "room 15 has an edge to 16, which is no room"),
    "level-crowded.json": ("error", 4, "5 rooms are too few for all the things: 10 are needed"),
    "level-trailing-comma.json": ("error", 20, "comma"),
    "holder-outside.txt": ("error", 4, "outside the 4x4 grid"),
    "uci-stray-pit.txt": ("warning", 6, "was dropped"),
    "uci-too-few-pits.txt": ("error", 4, "3 pits are announced, and 2 given"),
}


@pytest.fixture
def check(tmp_path):
    """Check some text as the file ``mine.toml``. Return standard error and output."""

    def checked(text, *flags, status=0, name="mine.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        done = wumpus_here("check", name, *flags, cwd=tmp_path, status=status)
        return done.stderr + done.stdout

    return checked


def test_a_folder_of_awkward_inputs_gives_each_its_result():
    assert {file.name for file in INPUTS.glob("*.*")} == EXPECTED.keys()
    done = wumpus_here("check", ".", cwd=INPUTS, status=1)
    for name, expected in EXPECTED.items():
        said = [line for line in done.stderr.splitlines() if name in line]
        kind, line, words = expected or ("", 0, "")
        assert f"{name}: {'FAILED' if kind == 'error' else 'ok'}" in done.stdout
        if expected:
            assert any(s.startswith(f"{kind}: {name}:{line}: ") and words in s for s in said), said
        else:
            assert not said


def test_warnings_alone_exit_with_0():
    assert "warning" in wumpus_here("check", INPUTS / "map-walled-gold.map").stderr


@pytest.mark.parametrize("name", [pack.name for pack in list_packs()])
def test_every_built_in_pack_is_clean(name):
    done = wumpus_here("check", name, "--games", 8)
    assert done.stderr == ""
    assert done.stdout.startswith(f"{name}: ok: no faults, no warnings")


def test_a_missing_path_exits_with_2_and_the_rest_is_still_checked(tmp_path):
    done = wumpus_here("check", "yobb", tmp_path, BOOK_WORLD, status=2)
    assert "Did you mean 'yob'?" in done.stderr
    assert "holds no pack.toml" in done.stderr
    assert "book.txt: ok" in done.stdout


def test_a_folder_with_nothing_to_check_does_not_hide_the_pack_of_its_name(tmp_path):
    (tmp_path / "yob").mkdir()
    (tmp_path / "yob" / "notes.md").write_text("Ideas.")
    done = wumpus_here("check", "yob", "--games", 2, cwd=tmp_path)
    assert (done.stderr, done.stdout[:8]) == ("", "yob: ok:")


def test_no_path_is_a_wrong_call():
    assert "PATH" in wumpus_here("check", status=2).stderr


def test_a_folder_may_hold_packs_worlds_and_other_files(tmp_path):
    (tmp_path / "den").mkdir()
    (tmp_path / "den" / "pack.toml").write_text('extends = "yob"')
    (tmp_path / "README.md").write_text("Worlds for week 3.")
    shutil.copy(BOOK_WORLD, tmp_path)
    done = wumpus_here("check", tmp_path)
    assert "README.md: skipped" in done.stderr
    assert done.stdout.count(": ok: ") == 2


def test_content_and_not_the_suffix_tells_packs_from_worlds(check):
    assert "; pack" in check('# Mine.\nextends = "yob"\n', name="mine.txt")
    assert "; world file for textbook" in check(BOOK_WORLD.read_text(), name="mine.toml")
    assert "mine.toml:1: this is not valid TOML" in check("oops\n", status=1)
    assert "mine.txt:1: the file is empty" in check("", name="mine.txt", status=1)


def test_every_fault_is_given_in_the_order_of_the_file(check):
    said = check(
        'extends = "yob"\n[score.win]\npoints = "many"\n[things.pit]\ncuont = 1\n'
        '[things.rat]\nbite = { rule = "harn" }\n',
        status=1,
    )
    places = [line.split()[1] for line in said.splitlines() if line.startswith("error")]
    assert places == ["mine.toml:3:", "mine.toml:5:", "mine.toml:7:"]
    assert "Did you mean 'harm'?" in said


def test_a_fault_in_a_late_level_is_found_by_dealing_it(check):
    said = check('extends = "yob"\n[levels.1]\n[levels.2]\nthings.pit.at = [99]\n', status=1)
    assert "mine.toml:4: pit is put at 99" in said
    assert "(level 2)" in said


def test_a_fault_behind_a_setting_is_found(check):
    said = check(
        'extends = "yob"\n[settings.hard]\ndefault = false\nwhen.true.things.pit.cuont = 5\n',
        status=1,
    )
    assert "mine.toml:4: unknown key 'cuont'" in said
    assert "(--set hard=true)" in said


def test_a_script_that_fails_only_in_play_is_found(tmp_path, check):
    (tmp_path / "late.lua").write_text("function beat()\n  return nothing.here\nend\n")
    said = check('extends = "yob"\n[rules.late]\nrule = "script"\nfile = "late.lua"\n', status=1)
    assert "late.lua:2" in said
    assert "seed 1" in said


def test_an_unknown_coach_is_a_fault(check):
    assert "mine.toml:2: there is no coach" in check('extends = "yob"\ncoach = "cav"\n', status=1)


def test_bad_luck_is_no_warning_but_certainty_is(check):
    grid = 'extends = "textbook"\nsettings.fair = false\n[things.pit]\nchance = '
    assert "no warnings" in check(grid + "0.4\n")
    assert "the gold cannot be reached" in check(grid + "1\n")


def test_a_room_that_cannot_be_left_is_warned_of(check):
    ring = "".join(f"[{n % 9 + 1}, 10], " for n in range(1, 10))
    said = check(f'extends = "yob"\ntopology.tunnels = [{ring}[]]\n')
    assert "mine.toml:2: room 10 cannot be left" in said


def test_a_control_that_names_no_verb_is_warned_of(check):
    said = check('extends = "yob"\n[controls.keys]\nx = "shot 3"\nn = "again"\n')
    assert "mine.toml:3: controls.keys.x names 'shot'" in said
    assert "1 warning" in said


def test_a_control_for_a_verb_that_a_setting_adds_is_fine(check):
    assert "no warnings" in check(
        'extends = "yob"\ncontrols.keys.z = "nap"\n'
        '[settings.naps]\ndefault = false\nwhen.true.verbs.nap.rule = "signal"\n'
    )


def test_a_misspelt_shape_or_sound_is_warned_of(check):
    said = check('extends = "yob"\nthings.pit.look.shape = "clod"\ncues.hit.sound = "raor"\n')
    assert "mine.toml:2: there is no shape 'clod'. Did you mean 'cloud'?" in said
    assert "mine.toml:3: there is no sound 'raor'. Did you mean 'roar'?" in said


def test_a_game_that_nothing_can_win_is_warned_of(check):
    assert "mine.toml:2: nothing can win" in check('extends = "yob"\nrules.victory = false\n')


def test_a_game_that_is_won_at_once_is_warned_of(check):
    assert "over after one command" in check('extends = "yob"\nthings.wumpus = false\n')


def test_an_empty_pack_is_a_fault(check):
    assert "mine.toml:1: this pack is no game, and changes nothing" in check("", status=1)
    said = check('title = "Mine"\n', status=1)
    assert "mine.toml:1: this pack is no game, and changes nothing" in said


def test_a_mod_of_any_pack_is_tried_on_all():
    done = wumpus_here("check", GAS, "--games", 2)
    assert done.stderr == ""
    assert all(f" {pack.name}" in done.stdout for pack in list_packs())


def test_a_mod_of_one_game_passes_unless_another_is_asked_for(check):
    mod = "[things.wumpus.flees]\nchance = 0.5\n"
    assert "mod on hunt (it does not fit textbook" in check(mod, "--games", 2)
    assert "(on yob)" in check(mod, "--pack", "yob", status=1)


def test_a_mod_that_fits_nothing_is_judged_on_the_game_that_it_was_meant_for(check):
    said = check("[percepts.stench]\nwihin = 2\n", status=1)
    assert "mine.toml:2: unknown key 'wihin'" in said
    assert "Did you mean 'within'? (on textbook)" in said


CORRIDOR = """
topology = { rule = "grid", rows = ["@.T.G"] }
verbs.go = {}
things.player.symbol = "@"
things.gem = { symbol = "G", goal.wins = true }
things.trap = { symbol = "T", hazard.rule = "harm" }
"""
WALLED = CORRIDOR.replace("@.T.G", "@.X.G")


def test_what_bars_the_way_to_a_goal_is_named(check):
    assert "the gem cannot be reached without meeting the trap" in check(CORRIDOR)
    luck = 'things.pit = { chance = 0.5, hazard.rule = "harm" }'
    assert "without meeting the trap" in check(CORRIDOR + luck)
    assert "the gem cannot be reached from the start" in check(WALLED)


@pytest.mark.parametrize("way_past", ["hazard.visit = 2", "pursue = {}", "wander = {}"])
def test_a_danger_that_can_be_passed_bars_no_goal(check, way_past):
    assert "no warnings" in check(CORRIDOR.replace('"harm"', f'"harm", {way_past}'))


def test_a_wall_that_a_script_may_open_bars_no_goal(tmp_path, check):
    (tmp_path / "a.lua").write_text('function hear() world.reshape { ["[3,1]"] = true } end')
    scripted = f'{WALLED}rules.script.file = "a.lua"\n'
    assert "no warnings" in check(scripted)
    shuts = 'rules.script.claims = [{ claim = "reshapes", opens = false }]'
    assert "cannot be reached" in check(scripted + shuts)


def test_walls_in_the_wrong_character_are_warned_of(check):
    hashed = CORRIDOR.replace('"@.T.G"', '"@...G", "##T##"')
    assert "mine.toml:2: '#' is floor on this map" in check(hashed)
    assert "no warnings" in check(hashed.replace("rows =", 'wall = "#", rows ='))
    assert "no warnings" in check(hashed.replace('symbol = "T"', 'symbol = "#"'))


def test_a_stat_that_a_script_misspells_is_warned_of(tmp_path, check):
    pack, script = 'extends = "yob"\nrules.script.file = "a.lua"', tmp_path / "a.lua"
    script.write_text('function beat() world.count("arrow") end')
    assert "mine.toml:2: there is no stat 'arrow' in [stats]. Did you mean 'arrows'?" in check(pack)
    script.write_text('function beat() world.add("arrow", -1) end')
    assert "mine.toml:2: there is no stat 'arrow'" in check(pack)
    script.write_text('function beat() world.add("arrow", world.count("arrow")) end')
    assert "no warnings" in check(pack)


# Without its settings, since each choice of each would be tried too.
ONE_CAVE = """
extends = "yob"
settings = { cave = false, fair = false }
topology.classic = "dodecahedron"
"""


def test_a_false_claim_is_warned_of(tmp_path, check):
    (tmp_path / "a.lua").write_text("function meet(moth) world.remove(moth) end")
    pack = f'{ONE_CAVE}[things.moth]\ncount = 9\npercept = {{}}\nscript.file = "a.lua"\n'
    assert "claims say all that they do? Look at things.moth" in check(f"{pack}script.claims = []")
    assert "no warnings" in check(f'{pack}script.claims = [{{ claim = "found" }}]')


def test_a_harm_that_no_claim_tells_of_is_warned_of(tmp_path, check):
    (tmp_path / "a.lua").write_text(
        'function meet() world.attempt({ type = "harm", tag = "a" }) end'
    )
    pack = f'{ONE_CAVE}[things.moth]\ncount = 5\npercept = {{}}\nscript.file = "a.lua"\n'
    assert "is called safe, and the game is lost (a)" in check(f"{pack}script.claims = []")
    assert "no warnings" in check(f'{pack}script.claims = [{{ claim = "harms", tag = "a" }}]')


def test_a_fixed_world_need_not_suit_its_parents_fair(check):
    things = "player.at = [1], wumpus.at = [20], pit.at = [2], bats = false"
    assert "no faults" in check(f'extends = "yob"\nthings = {{ {things} }}')


def test_a_script_is_not_taken_for_a_world_file(check):
    assert "a script is checked with its pack" in check("-- a", name="a.lua", status=2)
