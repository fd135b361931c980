"""Fair deals in caves: what the search keeps, what it refuses, and what it says."""

import json
from collections import Counter

import pytest
from commands import GAS
from playing import mod
from solving import solve
from toy import toy_registry, write

from wumpus.core import Game, InputError, Rule, configurable, load_pack, play_safely
from wumpus.plugins.topologies.classic_caves import CLASSIC_CAVES

FAIR = {"fair": True}


def things(game):
    """Return the kinds in each room that has any, the player among them."""
    rooms = {game.frame.at: ["player"]}
    for place, known in game.reveal().places.items():
        if known.things:
            rooms.setdefault(place, []).extend(known.things)
    return rooms


def refusal(*args, **options):
    with pytest.raises(InputError) as caught:
        Game(load_pack(*args, **options), 1)
    return str(caught.value)


@pytest.mark.parametrize(("name", "settings"), [("hunt", {"level": 6}), ("yob", {}), ("bsd", {})])
def test_the_search_keeps_every_count_and_puts_together_only_what_may_share(name, settings):
    plain = load_pack(name, [GAS], settings=settings)
    fair = load_pack(name, [GAS], settings=FAIR | settings)
    for seed in range(3):
        before, after = (things(Game(pack, seed)).values() for pack in (plain, fair))
        assert Counter(k for room in before for k in room) == Counter(
            k for room in after for k in room
        )
        rules = fair.levels[fair.first_level].rules
        for room in after:
            for one, other in ((a, b) for a in room for b in room if a < b):
                assert rules[f"things.{one}"].may_join(other) or rules[f"things.{other}"].may_join(
                    one
                )


def test_most_deals_need_a_real_inference_and_none_opens_on_a_warning():
    pack = load_pack("hunt", settings=FAIR)
    assert [Game(pack, seed).frame.percepts for seed in range(20)] == [()] * 20
    obvious = [solve(Game(pack, seed), ["quiet", "elimination"]).status for seed in range(20)]
    assert obvious.count("won") <= 2


def test_nothing_migrates_in_a_fair_hunt_whatever_else_is_set():
    pack = load_pack("hunt", settings=FAIR | {"migrations": True, "wump3": True})
    moving = {"rules.earthquake", "rules.bats-move", "rules.termites-move", "rules.prowl"}
    assert [moving & level.rules.keys() for level in pack.levels.values()] == [set()] * 7


def test_same_keeps_the_whole_deal_in_yob_and_the_tunnels_in_bsd():
    def twice(name):
        game = Game(load_pack(name, settings=FAIR), 5)
        for verb in ("forfeit", "same"):
            before = game.reveal().places
            game.step(verb)
        after = game.reveal().places
        assert solve(game).status == "won"
        return [
            [getattr(places[room], key) for room in sorted(places)]
            for key in ("exits", "things")
            for places in (before, after)
        ]

    tunnels, new_tunnels, layout, new_layout = twice("yob")
    assert (tunnels, layout) == (new_tunnels, new_layout)
    tunnels, new_tunnels, layout, new_layout = twice("bsd")
    assert tunnels == new_tunnels
    assert layout != new_layout


def test_hard_bsd_keeps_the_start_out_of_smell_and_no_fewer_than_the_hazards_set():
    pack = load_pack("bsd", settings=FAIR | {"hard": True})
    for seed in range(3):
        game = Game(pack, seed)
        counts = Counter(kind for room in things(game).values() for kind in room)
        assert min(counts["pit"], counts["bats"]) >= 3
        assert (game.frame.percepts, solve(game).status) == ((), "won")


def custom_level(folder, **setup):
    cave = CLASSIC_CAVES["dodecahedron"]
    rooms = [{"id": n, "edges": [to - 1 for to in exits]} for n, exits in enumerate(cave)]
    return write(folder, json.dumps({"level": 8, "setup": setup, "rooms": rooms}), "level.json")


def test_a_custom_level_keeps_its_fixed_places(tmp_path):
    world = custom_level(tmp_path, pits_pos=[4], player_start_pos=17, migrations=True)
    pack = load_pack("hunt", world=world, settings=FAIR | {"shuffle": False})
    for seed in range(4):
        game = Game(pack, seed)
        assert (things(game)[5], things(game)[18]) == (["pit"], ["player"])
        assert solve(game).status == "won"


def test_a_world_that_is_all_fixed_and_unfair_is_refused(tmp_path):
    world = custom_level(tmp_path, pits_pos=[1], player_start_pos=0, wumpus_start_pos=9, bat=0)
    settings = FAIR | {"advanced": False, "wump3": False}
    assert "this world is fixed" in refusal("hunt", world=world, settings=settings)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("things.trap.hazard.rule = 'harm'", "nothing warns of the trap. Give it a percept"),
        ("stats.arrows = 0", "Give the player an arrow"),
        ("things.pit.count = 16", r"found in \d+ tries. Use fewer dangers"),
        ("things.pit.drift = { rule = 'wander' }", r"\[things.pit.drift\] moves things"),
        ("rules.broke = { rule = 'ends', status = 'lost', below.score = 0 }", "by score"),
        ("rules.victory = false", "Add such a goal"),
    ],
)
def test_a_failure_says_what_to_change(tmp_path, text, said):
    with pytest.raises(InputError, match=f"{said}.*turn `fair` off"):
        Game(load_pack("yob", [mod(tmp_path, text)], settings=FAIR), 1)


def test_a_rule_without_claims_is_named(tmp_path):
    @configurable
    class Gremlin(Rule):
        def beat(self, world):
            pass

    mods = [mod(tmp_path, "rules.gremlin.rule = 'toy:gremlin'")]
    message = refusal("yob", mods, settings=FAIR, registry=toy_registry(gremlin=Gremlin))
    assert "[rules.gremlin] does not say what it does" in message


def test_a_limit_on_turns_is_met(tmp_path):
    limit = mod(tmp_path, "rules.late = { rule = 'ends', status = 'lost', turns = 9 }")
    pack = load_pack("yob", [limit], settings=FAIR)
    assert {solve(Game(pack, seed)).status for seed in range(10)} == {"won"}


def test_an_idea_that_is_needed_must_be_allowed(tmp_path):
    assert "not among the `ideas`" in refusal("yob", [mod(tmp_path, "rules.fair.needs = ['clue']")])
    assert "for caves" in refusal("textbook", [mod(tmp_path, "rules.fair.needs = ['quiet']")])


def test_a_mod_that_dies_with_the_quarrys_own_event_keeps_its_released_deal(tmp_path):
    mod = tmp_path / "spider.toml"
    mod.write_text(
        '[things.spider]\nhazard = { rule = "harm", tag = "venom" }\ntarget = {}\n'
        'percept = { id = "cobweb" }\n[things.antidote]\nitem = { guards = "venom" }\n'
    )
    game = Game(load_pack("descent", [mod], settings={"level": 11}), 2, debug=True)
    assert (game.frame.at, game.frame.things["wumpus"]) == (13, (4, 5))
    assert play_safely(game).won
