"""The example mod, on every kind of world."""

import pytest
from commands import GAS
from toy import games, write

from wumpus.core import Game, load_pack


@pytest.mark.parametrize("name", ["textbook", "yob", "hunt", "bsd", "world3d"])
def test_the_mod_takes_free_places_and_disturbs_no_other_roll(name):
    plain, modded = games(load_pack(name), 40), games(load_pack(name, [GAS]), 40)
    for without, game in zip(plain, modded, strict=True):
        things = dict(game.frame.things)
        added = things.pop("gas") + things.pop("mask")
        assert (game.frame.at, things) == (without.frame.at, without.frame.things)
        assert (len(set(added)) == 3) == (not game.warnings)
        assert not {game.frame.at, *(at for places in things.values() for at in places)} & {*added}


@pytest.mark.parametrize(
    ("name", "places", "step"),
    [
        ("textbook", [[2, 1], [3, 1], [4, 1]], lambda _: ("forward",)),
        ("yob", [2, 3, 4], lambda turn: ("move", turn + 2)),
    ],
)
def test_a_mask_answers_one_cloud(tmp_path, name, places, step):
    start, far = ([1, 1], [4, 4]) if name == "textbook" else (1, 20)
    layout = f"""
        things.player.at = [{start}]
        things.wumpus.at = [{far}]
        things.mask.at = {places[:1]}
        things.gas.at = {places[1:]}
    """
    game = Game(load_pack(name, [GAS, write(tmp_path, layout)]), 1)
    masked, spared, dead = (game.step(*step(turn)) for turn in range(3))
    assert ("hiss" in masked.percepts, masked.stats["mask"]) == (True, 1)
    assert [event.text for event in spared.events] == ["The mask holds, then crumbles."]
    assert (dead.status, dead.cause) == ("lost", "poison")
    assert dead.events[0].text == "The air burns your lungs."


def test_on_a_fixed_map_gas_never_blocks_the_only_route(tmp_path):
    world = write(tmp_path, "7 3\n-XX---X\nS-5-X-G\n-XX---X", "forks.map")
    for game in games(load_pack("world3d", [GAS], world), 200):
        gas = set(game.frame.things["gas"])
        assert not gas & {(2, 2), (4, 2), (6, 2)}
        assert not (gas & {(4, 3), (5, 3), (6, 3)} and gas & {(4, 1), (5, 1), (6, 1)})


def test_what_does_not_fit_is_a_warning(tmp_path):
    game = Game(load_pack("world3d", [GAS], write(tmp_path, "4 1\nS--G", "hall.map")), debug=True)
    assert game.frame.things["gas"] == ()
    assert "pack.toml:6: only 0 of 2 gas fit" in str(game.warnings[0])
