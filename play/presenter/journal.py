"""What has been said in a game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from wumpus.core import Command, Frame, Judgement, Presentation, place_name
from wumpus.core.view.knowledge import readings_of
from wumpus.play.presenter.aftermath import describe_slip
from wumpus.play.words.wording import event_messages, percept_name


class JournalEntry(NamedTuple):
    """One message. ``colour`` is the pack's, if it gives one."""

    turn: int
    kind: Literal["command", "reason", "event", "sensed"]
    text: str
    colour: str = ""


def entries(
    shown: Presentation,
    frames: Sequence[Frame],
    command: Command | None,
    slips: Mapping[int, Judgement],
) -> Iterator[JournalEntry]:
    """Yield what the last of a game's frames adds to the journal."""
    frame = frames[-1]
    if frame.turn == 0:
        if shown.intro and not shown.display.teaches:
            yield JournalEntry(0, "event", shown.intro)
    elif command:
        # In real time there are many commands a second, and nobody wants to read them.
        if command.reason or not shown.controls.real_time:
            yield JournalEntry(frame.turn, "command", str(command))
        if command.reason:
            yield JournalEntry(frame.turn, "reason", command.reason)
    if slip := slips.get(frame.turn):
        yield JournalEntry(frame.turn, "reason", describe_slip(slip))
    for message in event_messages(shown, frame):
        yield JournalEntry(frame.turn, "event", message.text, message.colour)
    if sensed := newly_sensed(shown, frames):
        yield JournalEntry(frame.turn, "sensed", sensed)


def newly_sensed(shown: Presentation, frames: Sequence[Frame]) -> str:
    """Write ``In 5: breeze, stench.`` for the last frame, unless that is no news."""
    frame = frames[-1]
    if frame.status != "playing" or shown.controls.real_time:
        return ""
    sensed = _lasting_percepts(shown, frame)
    if len(frames) > 1 and (frames[-2].at, _lasting_percepts(shown, frames[-2])) == (
        frame.at,
        sensed,
    ):
        return ""
    return f"In {place_name(frame.at)}: {', '.join(sensed) or 'nothing sensed'}."


def _lasting_percepts(shown: Presentation, frame: Frame) -> list[str]:
    told = {event.id for event in frame.events}
    readings = readings_of(frame)
    return [
        f"{id} ({shown.reading_text(id, readings[id])})"
        if id in readings
        else percept_name(shown, id)
        for id in frame.percepts
        if id not in told
    ]
