"""The table of all that a player can ask for, other than a pack's own verbs.

An action that is added to `ACTIONS` can be typed at every prompt, is listed in the help, and has
its button in the window and on the page. It answers with one of the `responses`.
"""

from functools import partial

from wumpus.core import Refused
from wumpus.play.presenter.actions.action import Action, ActionButton, ButtonState, Group, show
from wumpus.play.presenter.actions.after_a_game import AFTER_A_GAME
from wumpus.play.presenter.actions.during_a_game import DURING_A_GAME
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.responses import Response

__all__ = [
    "ACTIONS",
    "Action",
    "ActionButton",
    "ButtonState",
    "Group",
    "find",
    "offers",
    "press",
    "run",
]

ACTIONS: list[Action] = [
    *DURING_A_GAME,
    *AFTER_A_GAME,
    Action("help", "", partial(show, "help")),
    Action("exit", "Leave. The game is kept, and you can continue it.", partial(show, "exit")),
]


def offers(play: PlayController, *groups: Group) -> list[ButtonState]:
    """Return the buttons of some groups that are on offer now."""
    found = []
    for group in groups:
        if group in ("tools", "logic") and not play.playing:
            continue
        for action in ACTIONS:
            button = action.button
            if button is None or button.group != group or not action.applies(play.shown):
                continue
            if label := button.label(play):
                found.append(
                    ButtonState(action.word, label, button.key, action.help, button.primary)
                )
    return found


def find(word: str) -> Action | None:
    """Return the action that a word names."""
    return next((action for action in ACTIONS if word in (action.word, *action.synonyms)), None)


def run(play: PlayController, word: str) -> Response:
    """Do what typing an action's word does. Raises `Refused`."""
    return _named(word).run(play, "")


def _named(word: str) -> Action:
    if action := find(word):
        return action
    raise Refused(f"I do not know {word!r}")


def press(play: PlayController, word: str) -> Response:
    """Do what an action's button does. Raises `Refused`."""
    action = _named(word)
    if action.button and action.button.press:
        return action.button.press(play)
    return action.run(play, "")
