"""Our agents never crash, and never choose certain death over safe ground."""

import json

import pytest
from commands import wumpus_here
from playing import agent, play_out
from toy import write

from wumpus.core import load_pack

DEAD_END = """
topology = { rule = "cave", tunnels = [[2], [], [1]] }
rules.sight = {}
verbs.move = {}
things = { player.at = [1], egg = { at = [3], goal.wins = true } }
"""
DUNGEON = """
topology = { rule = "grid", rows = ROWS }
rules.sight = { within = 1 }
verbs.go = {}
score.steps.points = -1
score.win = { rule = "outcome", status = "won", points = 1000 }
score.loss = { rule = "outcome", status = "lost", points = -1000 }
[things]
player.symbol = "@"
key = { symbol = "k", item = {}, goal = {} }
chest = { symbol = "G", goal.wins = true }
pit = { symbol = "O", hazard.rule = "harm", percept.id = "breeze" }
door.symbol = "D"
door.script = { file = "door.lua", claims = [{ claim = "reshapes", told = "opened" }] }
"""
DOOR = """
function meet(door, player)
  if world.count("key") > 0 and world.is_wall({4, 2}) then
    world.reshape { [world.square(4, 2)] = true }
    world.see(world.square(4, 2))
    world.tell("opened", "The key turns.")
  end
end
"""


def dungeon(folder, rows):
    write(folder, DOOR, "door.lua")
    return write(folder, DUNGEON.replace("ROWS", json.dumps(rows)), "pack.toml")


def endings(pack, *agents):
    """Grade some agents on one game, and return how each one's ended."""
    table = wumpus_here("eval", *agents, "--pack", pack, "--games", 1, "--seed", 1).stdout
    rows = [line.split() for line in table.splitlines()]
    return [row[-5:] for row in rows if len(row) == 9 and row[0] in agents]


def test_a_dead_end_is_no_agents_crash(tmp_path):
    ended = endings(write(tmp_path, DEAD_END), "logic", "expert", "random")
    assert ended == [["0"] * 5] * 3


def test_an_agent_may_not_give_up_while_anything_can_be_played(tmp_path):
    quitter = write(tmp_path, "class Q:\n    def act(self, frame): return 'forfeit stuck'", "q.py")
    said = wumpus_here("eval", quitter, "--games", 1).stdout
    assert "an agent may not use 'forfeit'" in said


def test_a_verb_without_claims_is_tried_when_nothing_else_is_left(tmp_path):
    write(tmp_path, 'function act() world.finish("won") end', "wish.lua")
    pack = write(tmp_path, DEAD_END + 'verbs.wish = { rule = "script", file = "wish.lua" }')
    assert [row[0] for row in endings(pack, "logic", "expert")] == ["1", "1"]


@pytest.mark.parametrize("name", ["logic", "expert"])
def test_a_pit_behind_the_only_door_is_not_walked_into(tmp_path, name):
    pack = dungeon(tmp_path, ["k..X...", "...X...", "..DXO.G", "@..X..."])
    [[wins, deaths, crashes, timeouts, _]] = endings(pack, name)
    assert (wins, deaths, crashes, timeouts) == ("0", "0", "0", "0")


@pytest.mark.parametrize("name", ["logic", "expert"])
def test_a_pit_in_sight_is_walked_round(tmp_path, name):
    pack = load_pack(dungeon(tmp_path, ["k..X...", "O..X...", "..DX..G", "@..X..."]))
    assert play_out(agent(name), pack)[1][-1].status == "won"


def test_expert_fetches_a_prize_that_scores_nothing(tmp_path):
    tomb = """
    topology = { rule = "cave", tunnels = [[2], [1, 3], [2]] }
    rules.sight = {}
    verbs = { move = {}, escape = { rule = "leave", prize = "idol" } }
    things = { player.at = [1], idol = { at = [3], item = {} } }
    """
    _, frames = play_out(agent("expert"), load_pack(write(tmp_path, tomb)), 1)
    assert frames[-1].status == "won"
