"""One suite over every installed pack, alone and with a mod; and proof that it can fail."""

import attrs
import pytest
from commands import GAS
from toy import toy_pack

from wumpus.core import Refused, Rule, Verb, configurable, list_packs, load_pack, testing

PACKS = [entry.name for entry in list_packs() if entry.distribution and not entry.mod]
ALWAYS_FAIR = ("descent", "abyss", "daily")
VARIANTS = [
    *((name, {}) for name in PACKS),
    ("hunt", {"level": 5}),
    ("hunt", {"level": 6, "advanced": False, "arrows": True}),
    ("bsd", {"hard": True, "rooms": 40}),
    ("world3d", {"size": 21}),
]


def test_the_built_in_packs_are_found():
    built_in = {"hunt", "textbook", "world3d", "yob", "bsd", "super"}
    assert built_in | {"textbook-uci", "textbook-holder"} <= set(PACKS)


@pytest.mark.parametrize("check", testing.CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("mods", [[], [GAS]], ids=["alone", "gas"])
@pytest.mark.parametrize(("name", "settings"), VARIANTS, ids=str)
def test_pack_conforms(name, settings, mods, check):
    if mods and name in ALWAYS_FAIR:
        # With a mod, each fair deal is a long search. The next test has some.
        settings = settings | {"fair": False}
    pack = load_pack(name, mods, settings=settings)
    # That check plays several commands in each turn, and random packs give it far more to do.
    seeds = [1] if check is testing.a_safe_command_is_safe else [1, 2]
    commands = 40 if name == "world3d" else 80
    if name == "abyss" and not mods:  # Random play soon dies, and each new deal is a search.
        seeds = [1]
        commands = 12
    for seed in seeds:
        check(pack, seed, commands)


@pytest.mark.parametrize("name", ALWAYS_FAIR)
def test_a_fair_deal_with_a_mod_is_dealt_again_from_its_log(name):
    testing.a_log_gives_the_same_frames(load_pack(name, [GAS]), 1, 4)


@configurable
class Hoarder(Rule):
    calls: list = attrs.field(factory=list, init=False)

    def sense(self, world):
        self.calls.append(None)
        world.show("calls", len(self.calls))


@configurable
class Tattler(Rule):
    def sense(self, world):
        world.show("bats", sorted(thing.at for thing in world.things("bats")))


@configurable
class Sulker(Verb):
    """Refuses, but first changes the game behind the engine's back."""

    def act(self, world, args):
        world.state.counts["shots"] = world.count("shots") + 1
        raise Refused("no")


@pytest.mark.parametrize(
    ("table", "rule", "check", "complaint"),
    [
        ("rules", Hoarder, testing.a_seed_gives_the_same_game, "two different games"),
        ("rules", Tattler, testing.the_unsensed_changes_no_frame, "gives away a far bats"),
        ("verbs", Sulker, testing.a_refused_command_changes_nothing, "changed the game"),
    ],
)
def test_the_suite_catches_a_broken_rule(tmp_path, table, rule, check, complaint):
    pack = toy_pack(tmp_path, f'extends = "yob"\n[{table}.x]\nrule = "toy:x"', x=rule)
    with pytest.raises(AssertionError, match=complaint):
        check(pack, 0, 80)
