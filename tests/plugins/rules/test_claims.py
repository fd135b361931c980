"""Hints stay true under each rule that changes what can be concluded."""

import pytest
from commands import EXAMPLES
from toy import toy_pack, write

from wumpus.core import Game, Rule, load_pack
from wumpus.core.testing import the_claims_are_true

COMPASS = 'verbs.go = {}\nverbs.shoot.rule = "shoot-toward"\n'
LINK = "topology.links = [[[1, 2], [4, 3]], [[2, 1], [1, 4]]]\nverbs.take-link = {}\n"
CASES = {
    "wrap": ("textbook", COMPASS + "topology.wrap = true"),
    "links": ("textbook", LINK + "percepts.stench.within = 2"),
    "pursue": ("textbook", COMPASS + "things.wumpus.pursue = {}"),
    "pursue in a cave": ("yob", "things.wumpus.pursue = { within = 3, speed = 1 }"),
    "flee": ("yob", "things.bats.flee = { speed = 1 }"),
    "visit": ("textbook", COMPASS + "things.pit.hazard.visit = 2"),
    "carry and move": ("yob", "things.bats = { count = 6, hazard = { visit = 2, moves = true } }"),
    "range": ("textbook", COMPASS + "verbs.shoot.range = 1\nstats.arrows = 9"),
    "slip": ("textbook", "verbs.go.slips = 0.3\nverbs.forward.slips = 0.3"),
    "slip in a cave": ("yob", "verbs.move.slips = 0.3"),
    "errs": ("textbook", "percepts.breeze = { misses = 0.3, false_alarms = 0.3 }"),
    "use": ("yob", 'verbs.use.signal = "miss"\nverbs.use.choices = { a = {}, b.gives.arrows = 1 }'),
    "forget": ("yob", "rules.forget = {}"),
    "warren": ("ti99", "verbs.shoot = false\ntopology.caverns = 16"),
    "express": ("ti99", "verbs.shoot = false\nverbs.go.express = true\nthings.bats.count = 6"),
    "many arrows": ("ti99", "stats.arrows = 50\nverbs.shoot.range = 2"),
    "hcmus": ("hcmus", "verbs.climb = false\ntopology = { width = 5, height = 5 }"),
}


@pytest.mark.parametrize("case", CASES)
def test_hints_are_true_and_leave_nothing_in_doubt(tmp_path, case):
    base, mod = CASES[case]
    pack = load_pack(base, [write(tmp_path, mod)])
    game = Game(pack, 1)
    reasoner = game.level.reasoner()
    reasoner.learn(game.frame)
    assert reasoner.hint().complete
    for seed in range(2):
        the_claims_are_true(pack, seed, 80)


def test_hints_are_true_on_an_hcmus_map():
    the_claims_are_true(load_pack("hcmus", world=EXAMPLES / "worlds" / "hcmus.txt"), 1, 80)


@pytest.mark.parametrize("tunnels", [3, "many", ((1, 2, 3),), (("a", "b"),)])
def test_a_strangers_event_may_use_the_word_tunnels_for_anything(tmp_path, tunnels):
    class Surveyor(Rule):
        def beat(self, world):
            world.tell("survey", tunnels=tunnels)

    text = 'extends = "yob"\nrules.x.rule = "toy:surveyor"'
    game = Game(toy_pack(tmp_path, text, surveyor=Surveyor), 3)
    reasoner, frames = game.level.reasoner(), [game.frame, game.step("move", game.frame.at)]
    for frame in frames:
        reasoner.learn(frame)
    assert "[rules.x]" in reasoner.hint().note
