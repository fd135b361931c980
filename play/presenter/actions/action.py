"""What an action is: a word to type, its help, and perhaps a button."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from wumpus.core import Presentation
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.responses import (
    Response,
    Show,
)

Group: TypeAlias = Literal["tools", "logic", "ways on", "looking back"]
"""Where a button goes: beside the moves during a game, among the ways on, or with the result.

Those of ``logic`` go with the tools, unless the frontend has a panel for the knowledge base.
"""


class ActionButton(NamedTuple):
    """``label`` returns nothing while the button is not on offer. ``key`` is for the window.

    ``press`` is what the button does, if that is not the same as typing the word alone.
    """

    group: Group
    key: str
    label: Callable[[PlayController], str]
    press: Callable[[PlayController], Response] | None = None
    primary: bool = False


class Action(NamedTuple):
    """``run`` is given the rest of the typed line. It may raise `Refused`.

    The help lists it as its word and its ``argument``, in the levels to which it ``applies``.
    """

    word: str
    help: str
    run: Callable[[PlayController, str], Response]
    button: ActionButton | None = None
    argument: str = ""
    synonyms: tuple[str, ...] = ()
    applies: Callable[[Presentation], bool] = lambda _shown: True


class ButtonState(NamedTuple):
    """A button as it stands now. Its ``word`` goes to `press`."""

    word: str
    label: str
    key: str = ""
    help: str = ""
    primary: bool = False


def show(what: Literal["help", "map", "look", "exit"], _play: PlayController, _: str) -> Show:
    """Leave the action to the frontend."""
    return Show(what)


def is_coached(shown: Presentation) -> bool:
    return shown.coached
