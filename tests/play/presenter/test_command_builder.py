"""Gathering a command's arguments, with no window."""

import pytest

from wumpus.core import Command, Game, Knowledge, Refused, load_pack
from wumpus.frontends.arcade.model import cursor
from wumpus.play.presenter.command_builder import CommandBuilder
from wumpus.play.presenter.keymap import bindings


def start(pack):
    game, sent = Game(load_pack(pack), 1), []
    knowledge = Knowledge([game.frame])

    def send(command):
        knowledge.learn(game.step(command.verb, *command.args))
        sent.append(str(command))

    return game, CommandBuilder(game.level.presentation, knowledge, send), sent


def type_in(command_builder, text):
    for character in text:
        command_builder.type(character)


def test_a_number_alone_moves():
    game, command_builder, sent = start("yob")
    room = game.frame.exits[1]
    type_in(command_builder, f"x{room}")
    assert command_builder.cursor == room and not sent
    command_builder.confirm()
    assert sent == [f"move {room}"]


def test_a_slip_of_the_mouse_costs_no_turn():
    game, command_builder, sent = start("bsd")
    far = next(room for room in range(1, 21) if room not in (game.frame.at, *game.frame.exits))
    command_builder.click(game.frame.at)
    with pytest.raises(Refused, match="out of reach"):
        command_builder.click(far)
    assert not sent


def test_a_full_path_is_sent_at_once():
    _, command_builder, sent = start("yob")
    command_builder.begin(Command("shoot"))
    type_in(command_builder, "1 2 3 4 ")
    assert command_builder.aim == (1, 2, 3, 4) and not sent
    type_in(command_builder, "5 ")
    assert sent == ["shoot 1 2 3 4 5"]


def test_a_second_click_ends_a_path():
    game, command_builder, sent = start("yob")
    command_builder.begin(Command("shoot"))
    command_builder.click(game.frame.exits[0])
    command_builder.click(game.frame.exits[0])
    assert sent == [f"shoot {game.frame.exits[0]}"]


def test_a_refused_path_keeps_its_good_part():
    _, command_builder, sent = start("yob")
    command_builder.begin(Command("shoot"))
    type_in(command_builder, "1 2 1 ")
    with pytest.raises(Refused):
        command_builder.confirm()
    assert (command_builder.begun, command_builder.args, sent) == ("shoot", [1, 2], [])


def test_a_verb_that_is_not_on_offer_is_refused_before_any_question():
    _, command_builder, _ = start("hunt")
    command_builder.begin(Command("fire", (2,)))
    assert command_builder.verb == "steer"
    with pytest.raises(Refused, match="just now"):
        command_builder.begin(Command("shoot"))


def test_a_verb_without_a_key_is_given_one():
    shown = load_pack("textbook-holder").levels[1].presentation
    assert {command.verb for command in bindings(shown).values()} == set(shown.verbs)
    assert bindings(shown)["w"] == Command("wait")


def test_the_cursor_goes_by_direction_on_a_plane_and_round_the_list_elsewhere():
    plane = {0: (0, 0), 1: (-5, 1), 2: (5, 4), 3: (5, -1)}.get
    assert cursor.moved([1, 2, 3], None, "right", 0, plane) == 3
    assert cursor.moved([1, 2, 3], 3, "right", 0, plane) == 2
    assert cursor.moved([1, 2, 3], 3, "left", 0, plane) == 1
    assert cursor.moved([1, 2, 3], 3, "right", 0, {}.get) == 1
    assert cursor.moved([], None, "up", 0, plane) is None


def test_a_path_through_the_rock_gets_a_warning_before_it_is_sent():
    game, command_builder, sent = start("yob")
    here, near = game.frame.at, game.frame.exits[0]
    far = next(room for room in range(1, 21) if room not in (here, *game.frame.exits))
    command_builder.begin(Command("shoot"))
    command_builder.give(far)
    assert command_builder.warning == f"There is no way from {here} to {far}."
    command_builder.undo()
    command_builder.give(near)
    command_builder.give(far)  # Nothing is known of the tunnels of a room not yet visited.
    assert (command_builder.warning, sent) == ("", [])
