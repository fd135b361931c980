"""`hcmus`, and its maps."""

import pytest
from commands import EXAMPLES
from toy import told, write

from wumpus.core import Game, InputError, load_pack, read_world

EXAMPLE = EXAMPLES / "worlds" / "hcmus.txt"


def start(folder, text, **settings):
    world = write(folder, text, "map.txt")
    return Game(load_pack(read_world(world).pack, world=world, settings=settings), debug=True)


def play(game, commands):
    return [game.step(command) for command in commands.split()][-1]


def test_the_example_is_won_by_clearing_it():
    assert read_world(EXAMPLE).warnings == ()
    game = Game(load_pack("hcmus", world=EXAMPLE))
    assert (game.frame.at, game.frame.facing, game.frame.size) == ((2, 1), 90, (4, 4))
    frame = play(game, "forward forward forward left forward grab forward")
    assert (frame.percepts, frame.stats["score"]) == (("stench",), 60)
    assert play(game, "shoot").percepts == ("scream",)
    frame = play(game, "forward grab")
    assert (frame.status, frame.stats["score"]) == ("won", 50)


def test_only_the_start_is_a_way_out_and_death_is_dear():
    game = Game(load_pack("hcmus", world=EXAMPLE))
    assert play(game.fork(), "climb").stats["score"] == 10
    assert play(game, "left left forward climb").status == "playing"
    frame = play(game, "right forward")
    assert (frame.cause, frame.stats["score"]) == ("pit", -10020)


def test_an_arrow_kills_one_wumpus_within_its_range(tmp_path):
    text = "3\n-.-.G\n-.-.-\nA.-.W,W"
    assert "miss" in told(start(tmp_path, text).step("shoot"))
    assert "scream" in told(start(tmp_path, text, range=2).step("shoot"))
    game = start(tmp_path, text)
    assert "stench" in play(game, "forward shoot").percepts
    assert "stench" not in game.step("shoot").percepts


def test_gas_hurts_on_each_entry_and_a_potion_heals(tmp_path):
    game = start(tmp_path, "3\n-.-.W\nH_P.-.G\nA.P_G.-")
    assert set(game.frame.percepts) == {"whiff", "glow"}
    assert play(game, "forward left left").stats["health"] == 75
    frame = play(game, "forward right forward grab heal")
    assert (frame.stats["health"], frame.stats["potion"]) == (100, 0)
    play(game, "right forward right forward")
    frame = play(game, "left left forward left left forward " * 3)
    assert (frame.cause, frame.stats["health"]) == ("gas", 0)


@pytest.mark.parametrize(
    "text",
    [
        "2\r\nGW.S\r\nSA._\r\n\r\n\r\n",
        "2\nWWGG.SS\n.",
        " 2 \n\nw, c . s .\ns/a . - .",
    ],
)
def test_a_map_reads_as_people_write_it(tmp_path, text):
    frame = start(tmp_path, text).frame
    assert {kind: at for kind, at in frame.things.items() if at} == {
        "wumpus": ((1, 2),),
        "gold": ((1, 2),),
    }
    assert frame.at == (1, 1)


def test_wrong_percepts_are_ignored_with_a_warning(tmp_path):
    game = start(tmp_path, "2\nW.S\nB.-")
    assert game.frame.percepts == ("stench",)
    assert [(fault.line, fault.message.partition(". ")[0]) for fault in game.pack.warnings] == [
        (3, "S is not marked beside a wumpus, at [1,1]"),
        (3, "B is marked with no pit beside it, at [1,1]"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2\nW.-\n-.-.G", ":3: this row has 3 cells, and 2"),
        ("2\nW.A\nA.-", r":3: there is a second A, at \[1,1\]"),
        ("2\nW.-\nQ.-", r":3: 'Q' in the cell \[1,1\]"),
        ("2\nW.-\n?.-", r":3: '\?' in the cell"),
        ("3\nW.-.-\n-.-.-", ":3: the map ends after 2 rows"),
        ("2\nW.-\n-.-\n-.-", ":4: this is row 3"),
        ("5000\nW.-", ":1: .*limit of 1000"),
        ("W.-.-.-\n-.-.-.-", ":2: the map ends after 2 rows, and 4 are needed"),
    ],
)
def test_a_faulty_map_is_refused_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        start(tmp_path, text)
