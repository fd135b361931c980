"""Fair deals for games that the frozen solvers do not understand."""

import pytest
from playing import agent, mod, play_out
from toy import write

from wumpus.core import Game, InputError, Reviewer, load_pack
from wumpus.core.support.progress import hearing_progress

GAMES = {
    "a grid with no danger, and no glitter": """
        topology = { rule = "grid", width = 2, height = 2 }
        rules.sight = {}
        verbs.go = {}
        things = { player.at = [[1, 1]], gold.goal.wins = true }""",
    "turns of 60 degrees": """
        extends = "textbook"
        settings = { width = false, height = false }
        things = { player = { at = [1], facing = 0 }, pit.chance = 0.0 }
        verbs = { left.degrees = -60, right.degrees = 60 }
        [topology]
        rule = "cave"
        tunnels = [[2, 3], [1, 3, 4], [1, 2, 4], [2, 3]]
        plan = [[0, 0], [0, 1], [0.866, 0.5], [0.866, 1.5]]""",
    "a key that must be grabbed": """
        topology = { rule = "cave", tunnels = [[2, 4], [1, 3], [2, 4], [1, 3]] }
        rules = { sight = {}, out = { rule = "ends", has.key = 1 } }
        verbs = { move = {}, grab = { rule = "signal", signal = "grab" } }
        things = { player = {}, key.item.on = "grab" }""",
    "a modder's own names, and compass steps": """
        topology = { rule = "grid", width = 5, height = 5 }
        rules.sight = {}
        verbs.go = {}
        things.player.at = [[1, 1]]
        things.pearl.goal.wins = true
        things.eel = { count = 4, hazard.rule = "harm", percept.id = "tingle" }""",
}


@pytest.mark.parametrize("what", GAMES)
def test_it_is_dealt_and_logic_wins_with_every_command_safe(tmp_path, what):
    pack = load_pack(write(tmp_path, GAMES[what]), [mod(tmp_path, "rules.fair = {}")])
    for number in range(1, 7):
        commands, frames = play_out(agent("logic"), pack, number)
        reviewer = Reviewer(pack.levels[1], frames[0])
        for command, frame in zip(commands, frames[1:], strict=True):
            reviewer.judge(command, frame)
        assert reviewer.review().proved


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("things.wumpus.wander = { chance = 0.5 }", "moves things while the player walks"),
        ("percepts.breeze.misses = 0.3", "the breeze can be missed"),
    ],
)
def test_a_grid_that_cannot_be_fair_is_refused_at_the_users_own_line(tmp_path, line, cause):
    path = write(tmp_path, f'extends = "textbook"\n{line}\n', "mine.toml")
    shares = []
    with hearing_progress(shares.append), pytest.raises(InputError, match=rf"mine.toml:2.*{cause}"):
        Game(load_pack(path, settings={"fair": True}), 1)
    assert shares == sorted(shares)
    assert shares[-1] > 0.9


CORRIDOR = """\
topology = { rule = "grid", rows = ["ROW"] }
things.key = { symbol = "k", item = {} }
things.trap = { symbol = "O", hazard.rule = "harm", percept.id = "click" }
things.door = { symbol = "D", lock.needs = "key" }
things.chest = { symbol = "C", goal.wins = true }
things.player.symbol = "@"
verbs.go = {}
rules = { sight = {}, fair = {} }
"""


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("O@kD.XC", "1: .*no way leads to the chest"),
        ("O@.DkC", "2: .*the chest lies past a lock"),
        ("@kD.OC", "3: .*every way to the chest meets the trap"),
    ],
)
def test_a_goal_that_the_map_cuts_off_is_refused_for_that(tmp_path, row, fault):
    path = write(tmp_path, CORRIDOR.replace("ROW", row), "mine.toml")
    with pytest.raises(InputError, match=f"mine.toml:{fault}"):
        Game(load_pack(path), 1)


def test_a_quarry_that_no_shot_kills_is_refused_for_that(tmp_path):
    pack = CORRIDOR.replace("ROW", "O@kD.").replace("goal.wins = true", "count = 0")
    pack = pack.replace("fair = {}", 'fair = {}, won = { rule = "ends", gone = ["trap"] }')
    with pytest.raises(InputError, match=r"mine.toml:3: .*needs the trap gone, and no shot kills"):
        Game(load_pack(write(tmp_path, pack, "mine.toml")), 1)


def test_a_pack_without_the_setting_takes_it_all_the_same():
    pack = load_pack("textbook-prolog", settings={"fair": "true"})
    assert {play_out(agent("logic"), pack, n)[1][-1].status for n in range(1, 9)} == {"won"}
    usual = load_pack("textbook-prolog")
    assert {play_out(agent("logic"), usual, n)[1][-1].status for n in range(1, 9)} != {"won"}


def test_the_setting_turns_off_a_rule_that_a_pack_has_without_it(tmp_path):
    path = write(tmp_path, CORRIDOR.replace("ROW", "@kD.OC"))
    assert Game(load_pack(path, settings={"fair": "false"}), 1).frame.status == "playing"


def test_a_game_in_real_time_is_refused_for_that():
    with pytest.raises(InputError, match="nothing is proved in real time"):
        Game(load_pack("world3d", settings={"fair": True}), 1)


def test_an_item_that_loses_the_game_unannounced_is_named_as_the_cause(tmp_path):
    pack = CORRIDOR.replace("ROW", "O@kD.C")
    pack = pack.replace(
        "fair = {}", 'fair = {}, curse = { rule = "ends", has.key = 1, status = "lost" }'
    )
    with pytest.raises(InputError, match=r"mine.toml:2: .*nothing warns of the key"):
        Game(load_pack(write(tmp_path, pack, "mine.toml")), 1)


def test_a_script_without_claims_does_not_let_an_unfair_grid_through(tmp_path):
    write(tmp_path, 'function act(args) world.tell("prayed") end', "pray.lua")
    harmless = 'extends = "textbook"\nverbs.pray = { rule = "script", file = "pray.lua" }\n'
    Game(load_pack(write(tmp_path, harmless), settings={"fair": True}), 1)
    path = write(tmp_path, harmless + "things.wumpus.wander = { chance = 0.5 }", "mine.toml")
    with pytest.raises(InputError, match=r"mine.toml:3: .*moves things while the player walks"):
        Game(load_pack(path, settings={"fair": True}), 1)
