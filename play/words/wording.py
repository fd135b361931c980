"""Put frames into words, for any frontend that shows text.

A frame may come from a stranger's log, so keys that rules add are checked before use.
Making the words safe to show, with `printable`, is left to the frontend.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeGuard

from wumpus.core import (
    BadSentence,
    Frame,
    Knowledge,
    KnownPlace,
    Place,
    Presentation,
    place_name,
    printable,
)
from wumpus.core.view.knowledge import readings_of

_POINTS = (
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west",
)  # fmt: skip
_LONGEST_LIST = 30
_QUOTED = 70


class Message(NamedTuple):
    """Something told or sensed. The colour may be empty; only a percept has a glyph."""

    text: str
    colour: str = ""
    glyph: str = ""


def octant(degrees: float) -> int:
    """Return the nearest of the eight compass points, from 0 for north, clockwise."""
    return int((degrees % 360 + 22.5) // 45) % 8


def typed_place(place: Place) -> str:
    """Write a place as a player would type it: ``14``, or ``3,1``."""
    return place_name(place).strip("[]")


def place_noun(shown: Presentation, known: KnownPlace | None) -> str:
    """Return the word for a place: the pack's, unless it only leads through."""
    return "tunnel" if known and known.passage else shown.display.place


def compass(degrees: float, *, short: bool = False) -> str:
    """Name the nearest compass point: ``north-east``, or ``NE``."""
    point = _POINTS[octant(degrees)]
    return "".join(word[0] for word in point.split("-")).upper() if short else point


def listing(words: Iterable[str]) -> str:
    """Join words as ``a, b and c``, and cut a very long list short."""
    items = list(words)
    if len(items) > _LONGEST_LIST:
        items[_LONGEST_LIST:] = [f"{len(items) - _LONGEST_LIST} more"]
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    """Write ``1 turn`` or ``2 turns``."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def plural(noun: str) -> str:
    """Write ``pits`` or ``wumpuses``, and leave ``bats`` as it is."""
    if noun.endswith(("us", "ss", "x", "ch", "sh")):
        return f"{noun}es"
    return noun if noun.endswith("s") else f"{noun}s"


def sentence(text: str) -> str:
    """Give a refusal's message a capital and a full stop."""
    return ended(text[:1].upper() + text[1:])


def ended(text: str) -> str:
    """Give a message a full stop, unless it has an end."""
    return text if text.endswith((".", "?", "!")) else f"{text}."


def duration(seconds: float) -> str:
    """Write a time as ``3:07`` or ``1:03:07``."""
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def percentage(chance: float) -> str:
    """Write a chance so that only certainty reads as 0% or 100%."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.001), 0.999):.1%}"


def rounded(chance: float) -> float:
    """Round to four places, but never to the 0 or 1 that would pass for a proof."""
    return chance if chance in (0, 1) else min(max(round(chance, 4), 0.0001), 0.9999)


def pointed_at(fault: BadSentence) -> list[str]:
    """Quote the part of a sentence that cannot be read, with a mark under the column."""
    start = max(0, fault.column - 1 - _QUOTED // 2)
    quoted = printable(fault.text[start : start + _QUOTED].expandtabs(1))
    return [f"  {quoted}", f"  {' ' * (fault.column - 1 - start)}^"]


def is_place(value: object) -> TypeGuard[Place]:
    """Say whether a value from a frame has the form of a place."""
    if isinstance(value, tuple):
        return all(isinstance(part, int) for part in value)
    return isinstance(value, int)


def places_in(value: object) -> list[Place]:
    """Return the places in a frame's list, such as ``exits``."""
    return list(filter(is_place, value)) if isinstance(value, list | tuple) else []


def level_noun(shown: Presentation) -> str:
    """Return the word for a level, which on a ladder is the name of its setting."""
    return shown.ladder or "level"


def level_name(shown: Presentation) -> str:
    """Write ``Level 2 of 7: The Möbius Strip``, or as much of that as applies."""
    if shown.level_count == 1 and not shown.ladder:
        return shown.level_title
    number = f"{level_noun(shown).capitalize()} {shown.level}"
    if shown.level <= shown.level_count and not shown.ladder:
        number += f" of {shown.level_count}"
    return f"{number}: {shown.level_title}" if shown.level_title else number


def event_messages(shown: Presentation, frame: Frame) -> list[Message]:
    """Return what was told this turn, in order."""
    return [
        Message(event.text, shown.cues[event.id].colour if event.id in shown.cues else "")
        for event in frame.events
        if event.text
    ]


def percept_name(shown: Presentation, id: str) -> str:
    """Name a percept for a legend, apart from any thing of the same name."""
    if sort := shown.readings.get(id):
        return f"{id} {sort}"
    return f"{id} near" if id in shown.looks else id


def percept_messages(shown: Presentation, frame: Frame) -> list[Message]:
    """Return what is sensed now, less what was just told as an event."""
    told = {event.id for event in frame.events if event.text}
    readings = readings_of(frame)
    return [
        Message(shown.percept_text(id, frame.turn, readings.get(id)), look.colour, look.glyph)
        for id in frame.percepts
        if id not in told and (look := shown.percept(id))
    ]


def result_line(frame: Frame, shown: Presentation | None = None) -> str:
    """Say how a game stands: ``You won!`` or ``You lost (pit).``, or in the pack's own words."""
    cause = f" ({frame.cause.replace('-', ' ')})" if frame.cause else ""
    if shown and frame.cause in shown.display.causes:
        cause = f": {shown.display.causes[frame.cause]}"
    return {
        "playing": "The game was left unfinished.",
        "won": f"You won{cause}!",
        "lost": f"You lost{cause}.",
        "over": f"The game is over{cause}.",
    }[frame.status]


def score_terms(shown: Presentation, frame: Frame) -> list[tuple[str, int]]:
    """Return the label and the points of each term of a final score that counts."""
    terms = frame.get("terms")
    if not isinstance(terms, dict):
        return []
    return [
        (shown.label(name), points)
        for name, points in terms.items()
        if isinstance(points, int) and points
    ]


def aided_notice(shown: Presentation, frame: Frame) -> str:
    """Say that an aid was used in this game, or nothing."""
    aid = shown.read(frame).aid
    return f"This game was played with an aid: {aid} mode was used." if aid else ""


def disclosures(shown: Presentation, world: Knowledge) -> list[str]:
    """Say where the things were that the pack discloses after a loss."""
    lines = []
    for kind in shown.display.disclose:
        places = sorted(at for at, known in world.places.items() if kind in known.things)
        if places:
            name = shown.look(kind).name
            noun = shown.display.place
            if len(places) > 1:
                name, noun = plural(name), plural(noun)
            verb = "were" if name == plural(name) else "was"
            lines.append(f"The {name} {verb} in {noun} {listing(map(place_name, places))}.")
    return lines


def hidden_things(frame: Frame) -> dict[str, list[Place]]:
    """Return the places of each kind of thing, which a frame holds only with ``--debug``."""
    things = frame.get("things")
    kinds = things.items() if isinstance(things, dict) else ()
    return {kind: places for kind, value in kinds if (places := places_in(value))}
