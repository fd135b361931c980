"""A converted world is a pack that plays just like its file."""

import json
import tomllib

import pytest
from commands import BOOK_WORLD, INPUTS, wumpus_here

from wumpus.core import Game, load_pack, read_world
from wumpus.core.testing import play_randomly

FIXED_LEVEL = {
    "name": 'An "odd" name, [\n1,\n] é',
    "level": 9,
    "setup": {"migrations": False, "player_start_pos": 0, "wumpus_start_pos": 6, "pits_pos": [3]},
    "rooms": [{"id": n, "edges": [(n + 1) % 14, (n - 1) % 14]} for n in range(14)],
}


def assert_plays_alike(one, other):
    for seed in range(3):
        game, twin = Game(one, seed, debug=True), Game(other, seed, debug=True)
        assert twin.frame.to_json() == game.frame.to_json()
        for command in play_randomly(game, 150, seed):
            assert twin.step(command.verb, *command.args).to_json() == game.frame.to_json()
        assert twin.step("again").to_json() == game.step("again").to_json()
        assert twin.level.presentation.level_title == game.level.presentation.level_title


@pytest.mark.parametrize(
    "name",
    ["level-plural-counts.json", "map-windows.map", "holder-notepad.txt", "uci-stray-pit.txt"],
)
def test_each_format_plays_frame_for_frame_like_its_file(tmp_path, name):
    world, output = INPUTS / name, tmp_path / "out.toml"
    wumpus_here("convert", world, "-o", output)
    assert_plays_alike(load_pack(read_world(world).pack, world=world), load_pack(output))
    assert "no faults, no warnings" in wumpus_here("check", output, "--games", 2).stdout


def test_a_level_keeps_its_title_its_places_and_its_settings(tmp_path):
    world, output = tmp_path / "fixed.json", tmp_path / "fixed" / "pack.toml"
    world.write_text(json.dumps(FIXED_LEVEL), encoding="utf-8")
    wumpus_here("convert", world, "-o", output)
    for settings in ({}, {"migrations": True}, {"advanced": False}):
        converted = load_pack(output.parent, settings=settings)
        assert_plays_alike(load_pack("hunt", world=world, settings=settings), converted)
    assert "    [2, 14],\n" in output.read_text(encoding="utf-8")


def test_another_game_can_be_named_and_the_pack_goes_to_standard_output():
    table = tomllib.loads(wumpus_here("convert", BOOK_WORLD, "--pack", "textbook-uci").stdout)
    assert (table["extends"], table["levels"]) == ("textbook-uci", False)


def test_the_files_warnings_are_passed_on():
    assert "was dropped" in wumpus_here("convert", INPUTS / "uci-stray-pit.txt").stderr


@pytest.mark.parametrize("name", ["map-short-row.map", "level-crowded.json", "missing.json"])
def test_an_unusable_file_writes_nothing(tmp_path, name):
    done = wumpus_here("convert", INPUTS / name, "-o", tmp_path / "out.toml", status=2)
    assert name in done.stderr
    assert not (tmp_path / "out.toml").exists()


def test_the_world_file_is_never_replaced(tmp_path):
    world = tmp_path / "book.txt"
    world.write_bytes(BOOK_WORLD.read_bytes())
    wumpus_here("convert", world, "-o", "book.txt", cwd=tmp_path, status=2)
    assert world.read_bytes() == BOOK_WORLD.read_bytes()
