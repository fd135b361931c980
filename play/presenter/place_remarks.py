"""Put what the notebook says of a place into a few words, and a hint's rows into order."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from wumpus.core import Hint, Knowledge, KnownPlace, Place, Presentation, place_name
from wumpus.play.maps.notes import Note, Notes
from wumpus.play.words import wording

Tone: TypeAlias = Literal["plain", "notice", "good", "bad"]


class Remark(NamedTuple):
    """A word or two, and how they should strike the reader."""

    text: str
    tone: Tone = "notice"


def remarks(shown: Presentation, knowledge: Knowledge, place: Place, note: Note) -> list[Remark]:
    """Return what is worth saying of a place beside its name."""
    if place == knowledge.frame.at:
        return [Remark("you")]
    known = knowledge.places.get(place) or KnownPlace(place)
    said = [Remark(f"{shown.look(kind).name}!", "bad") for kind in note.dangers]
    for kind in dict.fromkeys((*known.things, *known.rumours)):
        name = shown.look(kind).name
        if kind in note.old:
            said.append(Remark(f"{name} once", "plain"))
        elif kind not in (*note.gone, *note.dangers):
            said.append(Remark(name if kind in known.things else f"{name}?"))
    if note.body:
        said.append(Remark(f"dead {shown.look(note.body).name}", "plain"))
    if known.visited and not said:
        said.append(Remark("old") if note.stale else Remark("visited", "plain"))
    if note.safe and not known.visited:
        said.append(Remark("safe", "good"))
    if note.odds:
        said.append(Remark(chances(shown, note.odds)))
    return said + ([Remark(f"“{note.mark}”", "plain")] if note.mark else [])


def out_of_date(places: Iterable[Place], notes: Notes) -> str:
    """Say which of some places may have become dangerous since they were visited, and why."""
    stale = {place: note for place in places if (note := notes.get(place)) and note.stale}
    if not stale:
        return ""
    causes = dict.fromkeys(why for note in stale.values() for why in note.why.split("; "))
    named = wording.listing(map(place_name, stale))
    return f"What you knew of {named} is old: {'; '.join(causes)}."


def chances(shown: Presentation, risks: Mapping[str, float]) -> str:
    """Write ``pit 33%, bats 50%``."""
    return ", ".join(
        f"{shown.look(kind).name} {wording.percentage(chance).replace('.0%', '%')}"
        for kind, chance in risks.items()
        if chance
    )


def caveat(shown: Presentation, hint: Hint) -> str:
    """Return what qualifies a hint. A beginner is spared a note on odds where there are none."""
    if not hint.risks:
        nothing_near = f"No unvisited {shown.display.place} lies next to those that you know."
        return hint.note or nothing_near
    has_odds = any(0 < chance < 1 for row in hint.risks.values() for chance in row.values())
    if shown.display.teaches and hint.complete and not has_odds:
        return ""
    return hint.note or ("" if hint.exact else "These are estimates.")


def by_interest(hint: Hint, knowledge: Knowledge) -> list[Place]:
    """Order a hint's places: the ways out of here, then the rest, the safest first in each."""
    beside = set(knowledge.exits(knowledge.frame.at))
    return sorted(hint.risks, key=lambda at: (at not in beside, sum(hint.risks[at].values())))
