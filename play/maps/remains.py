"""Work out where the slain lie, from what the player was told and nothing else."""

from collections.abc import Collection, Sequence

from wumpus.core import Frame, Knowledge, Place, Presentation
from wumpus.play.words.wording import places_in


def bodies_in(
    shown: Presentation, frames: Sequence[Frame], immobile: Collection[str] = ()
) -> dict[Place, str]:
    """Return the kind of body that lies in each place. One whose place is unsure is left out.

    An ``immobile`` kind cannot have come into a place since the player found that empty.
    """
    slain = {id: cue.slays for id, cue in shown.cues.items() if cue.slays}
    knowledge = Knowledge()
    bodies = {}
    if slain:
        for frame in frames:
            for kind in (slain[event.id] for event in frame.events if event.id in slain):
                flown = _flown(frame, knowledge)
                known = (knowledge.places[at] for at in flown if at in knowledge.places)
                suspects = {place.at for place in known if kind in place.things + place.rumours}
                if not suspects:
                    visited = {at for at, place in knowledge.places.items() if place.visited}
                    suspects = set(flown) - visited if kind in immobile else set(flown)
                if len(suspects) == 1:
                    bodies[suspects.pop()] = kind
            knowledge.learn(frame)
    return bodies


def _flown(frame: Frame, before: Knowledge) -> list[Place]:
    """Return the places that a missile may have struck in a turn, if the player can tell."""
    if not before.places:
        return []
    for event in reversed(frame.events):
        if steered := places_in([event.data.get("to")]):
            return steered
        if path := places_in(event.data.get("path")):
            return path if path[0] in before.exits(before.frame.at) else []
    return []
