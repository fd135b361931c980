"""The terminal, the window and the page offer the same things, in the same words."""

import re
from types import SimpleNamespace

import pytest
from commands import wumpus_here
from solving import daily_game, winning
from visiting import Visitor

from wumpus.core import Command, Game, load_pack
from wumpus.play.presenter import actions
from wumpus.play.presenter.actions import Action, ActionButton
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.responses import Notice
from wumpus.play.runs import GameHost
from wumpus.play.runs.daily import today

WINDOWS_OWN = {"3D view", "Map", "Menu", "Help"}
PAGES_OWN = {"Help", "Journal", "Logic"}


def at_the_terminal(pack, seed, lines):
    start = ["daily"] if pack == "daily" else ["run", pack, "--seed", seed]
    return " ".join(wumpus_here(*start, typed="".join(f"{x}\n" for x in lines)).stdout.split())


def on_the_page(folder, pack, seed, lines):
    visitor = Visitor(folder)
    visitor.ask("open", f"?daily={today()}" if pack == "daily" else f"?pack={pack}&seed={seed}")
    for line in lines:
        visitor.ask("typed", line)
    return visitor


def in_the_window(pack, seed, lines):
    """Return a screen of a window that is never opened."""
    turns = pytest.importorskip("wumpus.frontends.arcade.screens.turns")
    host = GameHost(seed=seed, say=print)
    play = PlayController(
        host, host.daily() if pack == "daily" else host.start(pack), Preferences()
    )
    play.send(map(Command.of, lines))
    host.close()
    window = SimpleNamespace(
        host=host,
        preferences=play.preferences,
        rect=None,
        show_menu=None,
        is_showing=lambda _screen: True,
    )
    return turns.TurnScreen(window, play, None)


ENDINGS = {
    "a loss": ("yob", 1, lambda: ["move 11"], {"Back to turn 0", "New game", "This world again"}),
    "a level won": ("descent", 3, lambda: winning(Game(load_pack("descent"), 3)), {"Next level"}),
    "the daily": ("daily", 0, lambda: winning(daily_game(today())), {"Share result"}),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_after_a_game_all_three_offer_the_same(ending, tmp_path):
    pack, seed, script, expected = ENDINGS[ending]
    lines = script()
    visitor = on_the_page(tmp_path, pack, seed, lines)
    page = [*visitor.buttons("bar"), *visitor.buttons("tools")]
    page = [label for label in page if label not in PAGES_OWN]
    buttons = in_the_window(pack, seed, lines).buttons()
    offer = re.findall(r"Type ([^.]*) or exit\.", at_the_terminal(pack, seed, lines))[-1]
    terminal = [label or word for word, label in re.findall(r"(\w+)(?: \((.*?)\))?", offer)]
    assert expected | {"Review", "Watch replay"} <= set(page)
    assert [button.label for button in buttons if button.label not in WINDOWS_OWN] == page
    assert terminal == [label.lower() for label in page]


def test_an_action_added_to_the_table_is_in_all_three(tmp_path, monkeypatch):
    whistle = Action(
        "whistle",
        "Listen for an echo.",
        lambda play, _text: Notice(f"Room {play.frame.at} echoes."),
        ActionButton("tools", "w", lambda _play: "Whistle"),
    )
    monkeypatch.setattr(actions, "ACTIONS", [*actions.ACTIONS, whistle])
    echo = f"Room {Game(load_pack('yob'), 1).frame.at} echoes."

    told = at_the_terminal("yob", 1, ["help", "whistl", "whistle"])
    assert "whistle Listen for an echo." in told and "Did you mean 'whistle'?" in told
    assert echo in told

    visitor = on_the_page(tmp_path, "yob", 1, [])
    visitor.press("Whistle")
    assert echo in visitor.said

    screen = in_the_window("yob", 1, [])
    assert "Whistle" in [button.label for button in screen.buttons()]
    assert (["w"], "Listen for an echo.") in screen.controls()
    screen.key("w")
    assert [notice.text for notice in screen.stage.notices] == [echo]

    fatal = ["move 11"]
    assert "Whistle" not in on_the_page(tmp_path / "lost", "yob", 1, fatal).buttons("tools")
    assert "Whistle" not in [button.label for button in in_the_window("yob", 1, fatal).buttons()]


def test_the_knowledge_base_and_a_query_of_it_have_buttons_in_the_window():
    screen, dialogs = in_the_window("textbook", 1, []), []
    screen.window.open_dialog = dialogs.append
    screen.window.close_dialog = dialogs.pop
    assert "Logic" in [button.label for button in screen.buttons()]
    screen.key("k")
    assert any("breeze_1_1 <=>" in line for line in dialogs[-1]._document.paragraphs)
    dialogs[-1].key("enter")
    dialogs[-1].typed("~P1,1")
    dialogs[-1].key("enter")
    [answer] = dialogs
    assert "~pit_1_1 is entailed." in answer._document.paragraphs
