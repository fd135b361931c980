"""Commands that look safe by what lies ahead, and that the engine shows are not."""

import pytest
from toy import write

from wumpus.core import Command, Game, load_pack

ROW = """
topology = {{ rule = "grid", rows = ["{row}"] }}
verbs.go = {{}}
rules.sight.within = 6
things.player.symbol = "@"
"""
OGRE = 'things.ogre = { symbol = "O", harm = {}'
CASES = {
    "a pursuer comes to a player whom a lock may stop": (
        "O@D.",
        OGRE + ", pursue.speed = 1 }\n"
        'things.door = { symbol = "D", visible = false, lock.needs = "key" }',
        ["go east"],
    ),
    "a pursuer comes to a player whom a trap holds": (
        "O..@T..",
        OGRE + ', pursue.speed = 1 }\nthings.tar = { symbol = "T", trap = {} }',
        ["go east", "go east", "go east", "go east"],
    ),
    "a pursuer comes to a player whose step a guard cancels": (
        "O.@S..",
        OGRE + ", pursue.speed = 1 }\n"
        'things.glue = { symbol = "S", item = { guards = "step", amount = 5 } }',
        ["go east", "go east", "go east"],
    ),
    "a thing takes one step at a signal, and another in the tick": (
        "O.@",
        OGRE + ', wander.on = "clap", pursue.speed = 1 }\n'
        'verbs.clap = { rule = "signal", signal = "clap" }',
        ["clap"],
    ),
    "a guard stops the blow, and not the remains": (
        "@SO",
        'things.ogre = { symbol = "O", harm = { dies = true, leaves = "fumes" } }\n'
        'things.shield = { symbol = "S", item.guards = "ogre" }\n'
        "things.fumes = { count = 0, harm = {} }",
        ["go east", "go east"],
    ),
    "one guard meets two blows": (
        "O.@S",
        OGRE + ', again.rule = "harm", pursue.speed = 1 }\n'
        'things.shield = { symbol = "S", item.guards = "ogre" }\nverbs.rest.rule = "signal"',
        ["go east", "rest", "rest"],
    ),
    "each step uses up air": (
        "@..",
        'stats.air = 2\nrules.breathe = { rule = "find", chance = 1, stat = "air", amount = -1 }\n'
        'rules.choke = { rule = "ends", status = "lost", below.air = 1 }',
        ["go east", "go east"],
    ),
    "two thieves take together what neither would alone": (
        "@T",
        "stats.oil = 2\n"
        'things.rat = { symbol = "T", eat.stat = "oil" }\n'
        'things.leak = { symbol = "T", item = { stat = "oil", amount = -1 } }\n'
        'rules.dark = { rule = "ends", status = "lost", below.oil = 1 }',
        ["go east"],
    ),
    "a verb spends what kept the player alive on lava": (
        "@L",
        'stats.boots = 1\nthings.lava.symbol = "L"\n'
        'verbs.sell = { rule = "use", spends.boots = 1 }\n'
        'rules.burn = { rule = "ends", status = "lost", at = "lava", below.boots = 1 }',
        ["go east", "sell"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_command_that_loses_was_not_called_safe(tmp_path, case):
    row, text, commands = CASES[case]
    game = Game(load_pack(write(tmp_path, ROW.format(row=row) + text, "pack.toml")), 1)
    advisor = game.level.advisor()
    advisor.learn(game.frame)
    for command in map(Command.of, commands):
        assert game.frame.status == "playing"
        assessment = advisor.assess(command)
        advisor.learn(game.step(command), command)
    assert game.frame.status == "lost"
    assert assessment.risk > 0
    assert assessment.verdict in ("gamble", "blunder")


def test_a_step_whose_way_is_not_known_is_no_safer_than_the_worst_exit(tmp_path):
    text = (
        'topology = { rule = "warren", width = 4, height = 4, caverns = 16 }\nverbs.go = {}\n'
        "things = { player = {}, pit = { count = 12, harm = {} } }"
    )
    game = Game(load_pack(write(tmp_path, text, "pack.toml")), 1)
    advisor = game.level.advisor()
    advisor.learn(game.frame)
    steps = [Command("go", (way,)) for way in ("north", "east", "south", "west")]
    assert any(game.fork().step(step).status == "lost" for step in steps)
    assert all(advisor.assess(step).risk == pytest.approx(0.7, abs=0.1) for step in steps)
    assert advisor.advise().command in steps
