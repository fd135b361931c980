"""What has been said in a game."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from wumpus.core import Command, Frame, Judgement, Presentation
from wumpus.play.presenter.aftermath import said_of
from wumpus.play.words.wording import event_messages


class Entry(NamedTuple):
    """One message. ``colour`` is the pack's, if it gives one."""

    turn: int
    kind: Literal["command", "reason", "event"]
    text: str
    colour: str = ""


def entries(
    shown: Presentation, frame: Frame, command: Command | None, slips: Mapping[int, Judgement]
) -> Iterator[Entry]:
    """Yield what one turn adds to the journal."""
    if frame.turn == 0:
        if shown.intro and not shown.display.teaches:
            yield Entry(0, "event", shown.intro)
    elif command:
        # In real time there are many commands a second, and nobody wants to read them.
        if command.reason or not shown.controls.real_time:
            yield Entry(frame.turn, "command", str(command))
        if command.reason:
            yield Entry(frame.turn, "reason", command.reason)
    if slip := slips.get(frame.turn):
        yield Entry(frame.turn, "reason", said_of(slip))
    for message in event_messages(shown, frame):
        yield Entry(frame.turn, "event", message.text, message.colour)
