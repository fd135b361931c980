"""Rules that claim nothing, claim falsely, or claim in TOML."""

import re
import types

import pytest
from commands import ROOT
from playing import agent, mod, play_out
from toy import write

from wumpus import plugins
from wumpus.core import (
    ENGINE,
    Claims,
    Game,
    InputError,
    Registry,
    Rule,
    RuleError,
    claims,
    configurable,
    hookimpl,
    list_packs,
    load_pack,
)
from wumpus.core.testing import check_conformance, the_claims_are_true
from wumpus.plugins.hazards.contact import Hurts

MANUAL = (ROOT / "docs" / "reasoning.md").read_text(encoding="utf-8")
RULE_EXAMPLE, ASKING_EXAMPLE = re.findall(r"^```python\n(.*?)^```", MANUAL, re.M | re.S)
ROAM = """
function beat()
  for _, pit in ipairs(world.things("pit")) do world.put(pit, dice.pick(world.exits(pit.at))) end
end
"""


def scripted(folder, lua, table="[rules.odd]\nrule = 'script'", more=""):
    write(folder, lua, "odd.lua")
    write(folder, f"name = 'odd'\n{table}\nfile = 'odd.lua'\n{more}", "pack.toml")
    return load_pack("yob", mods=[folder])


def with_rule(folder, rule, text, pack="yob"):
    registry = Registry()
    registry.add(ENGINE, plugins)
    registry.add("mine", types.SimpleNamespace(wumpus_rules=hookimpl(lambda: {"mine": rule})))
    return load_pack(pack, mods=[mod(folder, text)], registry=registry)


def first_look(pack, seed=3):
    game = Game(pack, seed, debug=True)
    reasoner = game.level.reasoner()
    reasoner.learn(game.frame)
    return game, reasoner


def test_every_built_in_turn_based_rule_makes_claims():
    for entry in list_packs():
        if entry.distribution != ENGINE:
            continue
        for level in load_pack(entry.name).levels.values():
            assert level.claims.real_time or not level.claims.of(claims.Silent), entry.name
            assert Claims.from_json(level.claims.to_json()).all == level.claims.all


def test_a_silent_rule_that_runs_every_turn_withholds_everything(tmp_path):
    game, reasoner = first_look(scripted(tmp_path, ROAM))
    hint = reasoner.hint()
    assert hint.risks == {room: {} for room in game.frame.exits}
    assert ("[rules.odd]" in hint.note, hint.complete) == (True, False)
    assert (reasoner.risk(game.frame.exits[0]), reasoner.safe_places()) == (None, [])


def test_a_silent_score_withholds_nothing(tmp_path):
    pack = scripted(tmp_path, "function score() return 1 end")
    assert first_look(pack)[1].hint() == first_look(load_pack("yob"))[1].hint()


def test_a_silent_sense_might_give_any_warning(tmp_path):
    pack = scripted(tmp_path, "function sense() world.perceive('stench') end")
    check_conformance(pack, seeds=[1], commands=40)
    game, reasoner = first_look(pack)
    assert reasoner.chance("pit", game.frame.exits[0]) == 0
    assert 0 < reasoner.any_in("wumpus", game.frame.exits) < 1


def test_a_silent_thing_puts_all_in_doubt_once_it_may_have_been_met(tmp_path):
    table = "[things.imp]\npercept = { id = 'giggle' }\n[things.imp.script]"
    pack = scripted(tmp_path, ROAM.replace("beat", "meet"), table)
    looks = (first_look(pack, seed) for seed in range(200))
    game, reasoner = next(look for look in looks if look[0].frame.percepts == ("giggle",))
    room = next(room for room in game.frame.exits if room not in game.frame.things["imp"])
    assert reasoner.hint().risks[room] == {"pit": 0, "bats": 0, "wumpus": 0}
    assert "[things.imp.script]" in reasoner.hint().note
    assert reasoner.risk(room) is None
    reasoner.learn(game.step("move", room))
    assert not any(reasoner.hint().risks.values())


def test_a_script_claims_in_its_table(tmp_path):
    pack = scripted(tmp_path, ROAM, more="claims = [{ claim = 'moves', kind = 'pit' }]")
    assert first_look(pack)[1].hint().complete
    the_claims_are_true(pack, 1, 60)


def test_a_false_claim_fails_conformance(tmp_path):
    with pytest.raises(AssertionError, match="Do the rules' claims say all that they do"):
        check_conformance(scripted(tmp_path, ROAM, more="claims = []"), commands=40)


@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        ("{ claim = 'move' }", "there is no claim 'move'. Did you mean 'moves'?"),
        ("{ claim = 'moves', chanse = 1 }", "has no key 'chanse'. Did you mean 'chance'?"),
        ("{ claim = 'moves', chance = 2 }", "chance must be a chance from 0 to 1"),
        ("{ claim = 'sensed' }", "percept"),
        ("{ on = 'beat' }", "a claim needs the key `claim`"),
    ],
)
def test_a_faulty_claim_is_refused_at_its_line(tmp_path, claim, fault):
    with pytest.raises(InputError, match=rf"pack\.toml:5: .*{re.escape(fault)}"):
        scripted(tmp_path, ROAM, more=f"claims = [{claim}]")


def test_a_subclass_that_overrides_a_phase_does_not_inherit_claims(tmp_path):
    @configurable
    class Odd(Hurts):
        def meet(self, world, thing, other):
            pass

    pack = with_rule(tmp_path, Odd, "things.pit.hazard.rule = 'mine:mine'")
    assert [claim.rule for claim in pack.levels[1].claims.of(claims.Silent)] == [
        "things.pit.hazard"
    ]


def test_a_claim_method_that_fails_names_its_rule(tmp_path):
    class Wrong(Rule):
        def claim(self, level):
            return ["moves"]

    with pytest.raises(RuleError, match=r"\[rules\.mine\].*'moves'"):
        with_rule(tmp_path, Wrong, "rules.mine.rule = 'mine:mine'").levels[1].claims  # noqa: B018


@pytest.mark.parametrize("name", ["logic", "expert"])
def test_agents_play_on_when_a_silent_rule_breaks_their_proofs(tmp_path, name):
    pack = scripted(tmp_path, ROAM)
    assert all(play_out(agent(name), pack, n)[1][-1].status != "playing" for n in range(1, 9))


def test_the_manuals_examples_work(tmp_path, capsys):
    names = {}
    exec(RULE_EXAMPLE, names)
    text = "things.wumpus.skittish.rule = 'mine:mine'"
    pack = with_rule(tmp_path, names["Skittish"], text, "textbook")
    assert first_look(pack)[1].hint().complete
    the_claims_are_true(pack, 1, 200)
    exec(ASKING_EXAMPLE, {})
    assert "36% The flutter in 16 comes from" in capsys.readouterr().out
