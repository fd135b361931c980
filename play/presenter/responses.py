"""What a frontend is asked to do after an action, beyond showing how the game then stands."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from wumpus.core import Command, Session
from wumpus.play.presenter.medal_boards import MedalBoard


class Notice(NamedTuple):
    """A sentence or two to show in passing."""

    text: str


class Document(NamedTuple):
    """Text to read at leisure. Lines that are ``verbatim`` are laid out already.

    A frontend that can draw its ``board`` does so in place of the text. One that has no prompt
    offers a button to begin the line that may ``follow``.
    """

    title: str
    paragraphs: Sequence[str]
    verbatim: bool = False
    board: MedalBoard | None = None
    follow: str = ""


class Show(NamedTuple):
    """Something that each frontend shows in its own way."""

    what: Literal["help", "map", "look", "hint", "replay", "exit"]


class Share(NamedTuple):
    """A line to put on the clipboard, where there is one."""

    text: str


class StartTyping(NamedTuple):
    """The beginning of a line, for the player to finish."""

    text: str


class Walk(NamedTuple):
    """Commands to give to `PlayController.send`, at the frontend's own pace.

    Send each before asking for the next. `Refused` ends the walk, and says why.
    """

    commands: Iterator[Command]


class SwitchSession(NamedTuple):
    """Another run takes the place of the one in hand."""

    session: Session
    notice: str


Response: TypeAlias = Notice | Document | Show | Share | StartTyping | Walk | SwitchSession | None
