"""The example mod: a chest that follows the player and remembers."""

import pytest
from commands import EXAMPLES, GAS, jsonl
from lua_packs import RING, SQUARES
from toy import told

from wumpus.core import Game, list_packs, load_pack
from wumpus.core.testing import a_safe_command_is_safe, check_conformance, the_claims_are_true

MIMIC = EXAMPLES / "packs" / "mimic"
TURN = '[verbs.back]\nrule = "turn"\ndegrees = 180\n'


def chest_at(tmp_path, base, place):
    """Return the arguments of `load_pack` for a bare world with the chest in a place."""
    (tmp_path / "world.toml").write_text(base, encoding="utf-8")
    (tmp_path / "fixed.toml").write_text(f"things.mimic.at = [{place}]", encoding="utf-8")
    return tmp_path / "world.toml", [MIMIC, tmp_path / "fixed.toml"]


def test_in_a_cave_it_waits_then_follows_and_the_third_meeting_is_fatal(tmp_path):
    game = Game(load_pack(*chest_at(tmp_path, RING, 3)), 1, debug=True)
    frames = [game.step("move", room) for room in (2, 3, 4, 1, 4, 1, 2, 1)]
    assert [frame.things["mimic"][0] for frame in frames] == [3, 3, 3, 4, 4, 4, 1, 1]
    assert "creak" in frames[0].percepts
    assert [id for frame in frames for id in told(frame)] == [
        "mimic-wakes", "mimic-follows", "mimic-snaps", "mimic-follows", "mimic",
    ]  # fmt: skip
    assert frames[-1].cause == "mimic"


def test_on_a_grid_it_follows_a_square_behind(tmp_path):
    game = Game(load_pack(*chest_at(tmp_path, SQUARES + TURN, [2, 1])), 1, debug=True)
    frames = [game.step(verb) for verb in ("forward", "forward", "forward", "back", "forward")]
    assert [frame.things["mimic"][0][0] for frame in frames] == [2, 2, 3, 3, 3]
    assert "2 meetings" in frames[-1].events[0].text


def test_it_still_remembers_after_a_resume(tmp_path):
    pack, (mimic, fixed) = chest_at(tmp_path, RING, 2)
    log = tmp_path / "run.jsonl"
    jsonl(pack, "--mod", mimic, "--mod", fixed, "--log", log, commands=["move 2", "move 3"])
    assert jsonl("--resume", log, commands=["move 2"])[-1]["events"][0]["id"] == "mimic-snaps"


@pytest.mark.parametrize("pack", [entry.name for entry in list_packs() if entry.distribution])
def test_it_conforms_as_a_mod_of_every_pack(pack):
    # A script that makes no claims cannot be dealt fair.
    settings = {"fair": False} if "fair" in load_pack(pack).settings else {}
    check_conformance(load_pack(pack, [MIMIC, GAS], settings=settings), seeds=[2], commands=40)


def test_it_keeps_out_of_tunnels_where_hints_would_not_expect_it():
    the_claims_are_true(load_pack("ti99", [MIMIC]), 2, 50)
    # It moves, and still counts its meetings, so a third is no safer in a new place.
    a_safe_command_is_safe(load_pack("yob", [MIMIC]), 2, 50)
