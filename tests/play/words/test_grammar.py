"""What typed lines mean."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wumpus.core import Command, Game, Refused, load_pack
from wumpus.play.words.grammar import Grammar


def grammar_of(pack, *commands):
    game = Game(load_pack(pack), seed=1)
    for command in commands:
        game.step(command)
    return Grammar(game.level.presentation, game.frame)


@pytest.fixture(scope="module")
def hunt():
    return grammar_of("hunt")


@pytest.fixture(scope="module")
def maze():
    return grammar_of("world3d")


@pytest.mark.parametrize("line", ["m 8", "m8", "8", "move 8", "  MOVE\t8 ", "Move8", "8.", "m-8"])
def test_every_way_to_move(hunt, line):
    assert hunt.read(line) == (Command("move", (8,)),)


@pytest.mark.parametrize(
    "line", ["s 3 4 5", "s3,4,5", "S 3-4-5", "shoot 3, 4, 5", "s 3 - 4 -5", "s 3 -> 4 -> 5"]
)
def test_every_way_to_write_a_path(hunt, line):
    assert hunt.read(line) == (Command("shoot", (3, 4, 5)),)


def test_shoot_alone_steers(hunt):
    assert hunt.read("s") == (Command("fire"),)


def test_a_minus_is_a_sign_for_numbers(maze):
    assert maze.read("walk -1 0 15") == (Command("walk", (-1, 0, 15)),)


def test_the_longest_shortcut_wins(maze):
    assert maze.read("Shoot   N") == (Command("face", (0,)), Command("shoot"))
    assert maze.read("shoot") == (Command("shoot"),)


def test_a_macro_takes_nothing_more(maze):
    with pytest.raises(Refused, match="alone"):
        maze.read("n 3")


def test_a_near_miss_of_a_macro_names_it(maze):
    with pytest.raises(Refused, match="try shoot n, shoot e"):
        maze.read("shoot northward")
    with pytest.raises(Refused, match="Did you mean 'n'"):
        maze.read("northward")


def test_n_is_north_in_play_and_no_afterwards(maze):
    assert maze.read("n")[0] == Command("face", (0,))
    assert grammar_of("world3d", "forfeit").read("n") == (Command("exit"),)


@pytest.mark.parametrize(("line", "meant"), [("mvoe 3", "move"), ("sho", "shoot"), ("mpa", "map")])
def test_a_slip_gets_the_nearest_word(hunt, line, meant):
    with pytest.raises(Refused, match=f"Did you mean '{meant}'"):
        hunt.read(line)


def test_the_prompt_offers_macros_in_place_of_their_verbs(hunt, maze):
    assert hunt.menu() == ["move", "shoot"]
    assert {"n", "shoot", "demo"} <= set(maze.menu())
    assert not {"walk", "face", "wait"} & set(maze.menu())


@settings(derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["", "m", "s ", "3"]), st.text() | st.text("0123456789-,[] ²"))
def test_any_line_is_read_or_refused(hunt, start, rest):
    with suppress(Refused):
        assert all(isinstance(command, Command) for command in hunt.read(start + rest))
