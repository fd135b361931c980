"""The conformance check of `safe` commands can fail, and excuses only what nothing avoids."""

import pytest
from toy import toy_pack

from wumpus.core import Harm, Move, Rule, claims, configurable
from wumpus.core.testing import a_safe_command_is_safe, the_claims_are_true

CAVE = """
extends = "yob"
health = "life"
stats.life = 1000
things = { pit = false, bats = false, wumpus.at = [20], player.at = [1] }
"""
MOTHS = CAVE.replace("pit = false", 'moth = { count = 6, x.rule = "toy:moth" }, pit = false')


def moth(effect):
    """Return a rule that does something on a meeting, and claims to do nothing."""

    @configurable
    class Moth(Rule):
        def meet(self, world, thing, other):
            effect(world)

        def claim(self, level):
            return ()

    return Moth


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        (lambda world: world.end("lost", "dust"), r"the game is lost \(dust\)"),
        (lambda world: world.attempt(Harm("dust", 1)), r"the player is harmed \(dust\)"),
        (lambda world: world.attempt(Move(world.player, 1, "wind")), r"carried off \(wind\)"),
    ],
)
def test_an_unclaimed_mishap_is_caught_though_every_proof_of_the_layout_is_true(
    tmp_path, effect, complaint
):
    pack = toy_pack(tmp_path, MOTHS, moth=moth(effect))
    the_claims_are_true(pack, 1, 30)
    with pytest.raises(AssertionError, match=f"is called safe, and .*{complaint}"):
        a_safe_command_is_safe(pack, 1, 30)


@pytest.mark.parametrize(
    "text",
    [
        CAVE + 'rules.dark = { rule = "ends", turns = 3, status = "lost" }',
        CAVE.replace(
            "pit = false", 'pit = { count = 6, quake = { rule = "wander", to = "anywhere" } }'
        ),
    ],
    ids=["the end of time", "an earthquake"],
)
def test_what_no_command_could_avoid_is_excused(tmp_path, text):
    a_safe_command_is_safe(toy_pack(tmp_path, text), 1, 30)


def test_a_sure_shot_that_does_not_kill_is_caught(tmp_path):
    @configurable
    class Immortal(Rule):
        def struck(self, world, thing):
            world.tell("hit")
            return True

        def claim(self, level):
            return [claims.Struck("hit")]

    wumpus = 'wumpus = { at = [2], target.rule = "toy:immortal" }'
    text = CAVE.replace("wumpus.at = [20]", wumpus) + "rules.sight.within = 1"
    with pytest.raises(AssertionError, match="is sure to kill, and does not"):
        a_safe_command_is_safe(toy_pack(tmp_path, text, immortal=Immortal), 1, 30)
