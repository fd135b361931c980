"""Say which sounds a turn calls for, and from what side."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from wumpus.core import Event, Frame, Presentation

_WARNING_LOUDNESS = 0.55


class Heard(NamedTuple):
    """A sound's name, its ``loudness`` up to 1, and its ``side`` from -1 on the left to 1."""

    name: str
    loudness: float = 1.0
    side: float = 0.0


def source_of(event: Event) -> tuple[int, float] | None:
    """Return the bearing and the loudness, up to 1, of an event that is heard from some side."""
    match event.data:
        case {"bearing": int(bearing), "loudness": int(loudness)}:
            return bearing % 360, min(max(loudness, 0), 100) / 100
    return None


def of_event(shown: Presentation, event: Event, heading: float) -> Iterator[Heard]:
    """Yield an event's sound, if it has one, for a player who looks some way."""
    if (cue := shown.cues.get(event.id)) and cue.sound:
        bearing, loudness = source_of(event) or (heading, 1)
        yield Heard(cue.sound, loudness**1.5, math.sin(math.radians(bearing - heading)))


def of_percepts(shown: Presentation, frame: Frame, before: Frame) -> Iterator[Heard]:
    """Yield the sounds of what is newly sensed. By turns, that is all that a new place holds."""
    moved = frame.at != before.at and not shown.controls.real_time
    if frame.status == "playing":
        for id in frame.percepts:
            cue = shown.cues.get(id)
            if cue and cue.air and cue.sound and (moved or id not in before.percepts):
                yield Heard(cue.sound, _WARNING_LOUDNESS)
