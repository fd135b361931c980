"""A script can do what a Python rule can, in any table, and its state is all in the log."""

import shutil

import pytest
from commands import jsonl, wumpus
from lua_packs import AS_RULE, SQUARES, scripted, write_pack
from toy import told

from wumpus.core import InputError, Refused, RuleError, load_pack
from wumpus.plugins.scripting.calls import reference

ON_RAT = '[things.rat.script]\nfile = "mine.lua"\n'
AS_VERB = '[verbs.dig]\nrule = "script"\nfile = "mine.lua"\n'


def answer(tmp_path, expression, **options):
    script = f"function beat() world.tell('answer', {{ is = {expression} }}) end"
    return scripted(tmp_path, script, **options).step("wait").events[0].data.get("is")


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("{world.turn, world.tick, world.verb, world.mode}", (1, 1, "wait", "")),
        ("{world.playing, world.outcome, self.key}", (True, "playing", "rules.mine")),
        ("{world.player.at, world.player.origin, world.player.kind}", (1, 1, "player")),
        ("world.things_at(1)[1] == world.player", True),
        ("{world.holds(3, 'rat'), world.holds(2, 'rat'), #world.things('rat')}", (True, False, 1)),
        (
            "{world.places(), world.exits(1), world.around(1, 2)}",
            ((1, 2, 3, 4), (2, 4), (2, 4, 1, 3)),
        ),
        ("{world.leads(1, 2), world.leads(1, 3)}", (True, False)),
        ("{world.find(4), world.find(5) == nil, world.find('x') == nil}", (4, True, True)),
        ("{world.has_trait('rat', 'fixed'), world.has_trait('rat', 'deadly')}", (True, False)),
        ("{world.recall('unset', 7), world.total_score(), world.count('hidden')}", (7, 0, 0)),
        ("{dice.chance('1/1'), dice.chance(0), dice.between(4, 4)}", (True, False, 4)),
        ("dice.pick({}) == nil and dice.pick(world.things('rat')).at", 3),
        ("('Ab é'):upper() .. ('Ab'):lower() .. ('%03d%%p'):format(7)", "AB éab007%p"),
        ("{table.remove({5, 6, 7}, 1), table.unpack({1, 2})}", (5, 1, 2)),
    ],
)
def test_what_a_script_sees_in_a_cave(tmp_path, expression, expected):
    assert answer(tmp_path, expression) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("world.player.at", (1, 1)),
        ("'at ' .. world.player.at", "at [1,1]"),
        ("world.player.at == world.find({1, 1})", True),
        ("world.ahead(world.player.at, world.get(world.player, 'facing'))", (2, 1)),
        ("world.ahead(world.player.at, 180)", None),
        ("world.coordinates(world.things('rat')[1].at)[1]", 3),
    ],
)
def test_what_a_script_sees_on_a_grid(tmp_path, expression, expected):
    assert answer(tmp_path, expression, base=SQUARES) == expected


def test_a_things_script_meets_what_it_declares(tmp_path):
    script = """
        meets, stats = { "cheese" }, { "eaten" }
        function setup() world.spawn("cheese", 4) end
        function beat() world.put(world.things(self.kind)[1], 4) end
        function meet(rat, cheese)
          world.remove(cheese)
          world.add("eaten", world.arrived(rat) and not world.exists(cheese) and 1 or 99)
        end
        function arrive(rat) world.tell("rests", { at = rat.at }, "It rests in {at}.") end"""
    frame = scripted(tmp_path, script, ON_RAT + "[things.cheese]\ncount = 0").step("wait")
    assert frame.stats["eaten"] == 1
    assert frame.events[0].text == "It rests in 4."


def test_the_packs_text_comes_before_the_scripts(tmp_path):
    script = "function beat() world.tell('a', 'script') world.tell('b', 'script') end"
    frame = scripted(tmp_path, script, AS_RULE + '[text]\na = "pack"').step("wait")
    assert [event.text for event in frame.events] == ["pack", "script"]


def test_an_intent_is_kept_altered_or_cancelled(tmp_path):
    script = """
        function intent(move)
          if world.turn == 2 then return false end
          if world.turn == 3 then move.to = 4 return move end
        end"""
    game = scripted(tmp_path, script)
    assert [game.step("move", to).at for to in (2, 1, 1)] == [2, 2, 4]


def test_a_built_in_item_guards_against_a_scripts_harm(tmp_path):
    script = "function meet() world.attempt { type = 'harm', tag = 'bite' } end"
    game = scripted(tmp_path, script, ON_RAT + '[things.boot]\nat = [2]\nitem.guards = "bite"')
    frames = [game.step("move", to) for to in (2, 3, 4, 3)]
    assert told(frames[1]) == ["guarded"]
    assert (frames[3].status, frames[3].cause) == ("lost", "bite")


def test_a_script_is_a_percept(tmp_path):
    script = """
        function sense()
          if world.leads(world.player.at, 3) then world.perceive("squeak") world.see(3) end
          world.show("sensed", #world.percepts)
        end"""
    table = '[percepts.squeak]\nrule = "script"\nfile = "mine.lua"\ntext = "Eek."'
    game = scripted(tmp_path, script, table)
    frame = game.step("move", 2)
    assert (frame.percepts, frame.sensed, frame.seen[0].things) == (("squeak",), 1, ("rat",))
    assert game.level.presentation.percept("squeak").text == "Eek."


@pytest.mark.parametrize("key", ["at", "terms"])
def test_a_script_cannot_forge_the_engines_keys(tmp_path, key):
    with pytest.raises(RuleError, match="is taken"):
        scripted(tmp_path, f"function sense() world.show('{key}', 1) end")


def test_a_script_is_a_score_term_and_ends_the_game(tmp_path):
    script = """
        function score() return world.turn * values.each end
        function judge() if world.turn == 2 then world.finish("won", "patience") end end"""
    table = '[score.time]\nrule = "script"\nfile = "mine.lua"\nvalues.each = 7'
    game = scripted(tmp_path, script, table)
    game.step("wait")
    frame = game.step("wait")
    assert (frame.status, frame.cause, frame.terms) == ("won", "patience", {"time": 14})


def test_a_wrong_result_is_blamed_on_its_function(tmp_path):
    with pytest.raises(RuleError, match=r"mine\.lua:2: the result must be a whole number"):
        scripted(tmp_path, "\nfunction score() return 'many' end")


def test_a_script_redeals_and_warns(tmp_path):
    script = """
        order = 1
        function setup()
          if not world.holds(4, "flea") then world.redeal("the flea is astray") end
        end
        function review() world.warn("fleas!") end"""
    for seed in range(5):
        game = scripted(tmp_path, script, AS_RULE + "[things.flea]", seed=seed)
        assert game.reveal().places[4].things == ("flea",)
    assert [fault.message for fault in game.review()] == ["fleas!"]


def test_a_scripted_verb_takes_arguments_ticks_and_refuses(tmp_path):
    script = """
        function act(args)
          world.reshape { [1] = { 2, args[1] } }
          if args[2] == 3 then world.refuse("too-deep", { n = 3 }, "{n} is too deep") end
          return args[2]
        end
        function tick(args) world.add("coins", args[1]) end"""
    params = 'params = [{ name = "room", kind = "place" }, { name = "depth", low = 1, high = 3 }]'
    game = scripted(tmp_path, script, AS_VERB + params)
    with pytest.raises(Refused, match="3 is too deep") as refusal:
        game.step("dig", 3, 3)
    assert refusal.value.code == "too-deep"
    with pytest.raises(Refused, match="from 1 to 3"):
        game.step("dig", 3, 4)
    assert game.step("wait").exits == (2, 4)
    frame = game.step("dig", 3, 2)
    assert (frame.exits, frame.stats["coins"]) == ((2, 3), 6)


@pytest.mark.parametrize(
    ("script", "params", "message"),
    [
        ("function beat() end", "", "needs `function act"),
        ("function act() end", 'params = [{ name = "n", low = 1 }]', "high is below low"),
        ("function act() end", 'params = [{ name = "n", hihg = 1 }]', "Did you mean 'high'"),
        (
            "function act() end",
            'params = [{ name = "a", most = 2 }, { name = "b" }]',
            "only the last",
        ),
    ],
)
def test_a_faulty_verb_is_refused(tmp_path, script, params, message):
    with pytest.raises(InputError, match=message):
        load_pack(write_pack(tmp_path, script, AS_VERB + params))


def test_a_verb_cannot_ask_for_endless_ticks(tmp_path):
    with pytest.raises(RuleError, match="0 to 300 ticks"):
        scripted(tmp_path, "function act() return 1e9 end", AS_VERB).step("dig")


def test_a_script_walls_up_and_opens_a_square(tmp_path):
    script = "function beat() world.reshape { ['[2,1]'] = world.turn ~= 1 } end"
    game = scripted(tmp_path, script, base=SQUARES)
    game.step("wait")
    assert told(game.step("forward")) == ["bump"]
    assert game.step("forward").at == (2, 1)
    game = scripted(tmp_path, script, base=SQUARES)
    with pytest.raises(RuleError, match="while a thing is in it"):
        game.step("forward")


def test_a_log_holds_the_script_and_all_that_it_remembers(tmp_path):
    script = """
        function beat()
          local kept = world.recall("kept", { seen = {}, ["#1"] = 0.5, list = {} })
          kept.seen[world.player.at * 10] = true
          table.insert(kept.list, dice.below(1000))
          world.remember("kept", kept)
          local keys = {}
          for key in pairs(kept.seen) do table.insert(keys, key + kept["#1"]) end
          world.tell("kept", { keys = keys, list = kept.list })
        end"""
    pack, log = write_pack(tmp_path, script), tmp_path / "run.jsonl"
    moves = ["move 2", "move 3", "move 4"]
    unbroken = jsonl(pack, "--seed", 5, commands=moves)
    jsonl(pack, "--seed", 5, "--log", log, commands=moves[:2])
    shutil.rmtree(pack)
    assert jsonl("--resume", log, commands=moves[2:])[-1] == unbroken[-1]
    assert unbroken[-1]["events"][0]["data"]["keys"] == [20.5, 30.5, 40.5]
    assert "the same only under" in wumpus("replay", log, "--verify", status=1).stdout


def test_print_describes_values_on_standard_error(tmp_path, capsys):
    scripted(tmp_path, "function beat() print(nil, world.player, {1, 'a'}, true) end").step("wait")
    assert capsys.readouterr() == ("", '[rules.mine] nil <player 0 at 1> [1, "a"] true\n')


def test_every_call_is_documented():
    calls = dict(reference())
    assert "world.tell(id, [data], [text])" in calls
    assert all(calls.values())
