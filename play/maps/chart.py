"""What a map is drawn from, in any frontend."""

import attrs
from msgspec.structs import replace

from wumpus.core import LONGEST_SIDE, Frame, Glider, Knowledge, KnownPlace, Place, Presentation
from wumpus.play.maps.notes import Note, Notes

_BLANK = Note()


@attrs.frozen
class Chart:
    """What a map shows: the player's knowledge and notes, and perhaps the whole world."""

    presentation: Presentation
    knowledge: Knowledge
    revealed: Knowledge | None = None
    notes: Notes = attrs.Factory(dict)
    text_scale: float = 1.0

    @property
    def frame(self) -> Frame:
        return self.knowledge.frame

    @property
    def world(self) -> Knowledge:
        """The most that may be shown."""
        return self.revealed or self.knowledge

    @property
    def is_board(self) -> bool:
        return is_board(self.knowledge)

    @property
    def gliders(self) -> tuple[Glider, ...]:
        """The things that are drawn where exactly they are, and so not by `still`."""
        return self.presentation.read(self.frame).gliders if self.frame.size else ()

    def note(self, at: Place) -> Note:
        """Return the notes on a place. Beside the truth, only a mark and a body are left."""
        note = self.notes.get(at, _BLANK)
        return Note(mark=note.mark, body=note.body) if self.revealed else note

    def signs(self) -> dict[str, str]:
        """Return words for the signs in use, of ``safe``, ``danger``, ``lit`` and ``stale``."""
        found = {}
        if not self.revealed:
            for at in self.notes:
                note = self.notes[at]
                if note.safe and not self.place(at).visited:
                    found["safe"] = "proved safe"
                if note.dangers:
                    found["danger"] = "proved there"
                if note.lit:
                    found["lit"] = "look here"
                if note.stale or note.old:
                    found.setdefault("stale", note.why or "may have changed")
        return dict(sorted(found.items()))

    def place(self, at: Place) -> KnownPlace:
        """Return what to show of a place: the truth if it is revealed, with the player's visits."""
        own = self.knowledge.places.get(at)
        true = self.revealed.places.get(at) if self.revealed else None
        if true and own and own.visited:
            return replace(true, visited=True, percepts=own.percepts, readings=own.readings)
        known = true or own or KnownPlace(at)
        note = self.note(at)
        if not (note.gone or note.dangers):
            return known
        things = tuple(kind for kind in known.things if kind not in note.gone)
        things += tuple(kind for kind in note.dangers if kind not in things)
        rumours = tuple(k for k in known.rumours if k not in note.gone and k not in things)
        return replace(known, things=things, rumours=rumours)

    def still(self, at: Place) -> KnownPlace:
        """Return `place`, less the things that are gliding through it."""
        known = self.place(at)
        if known.things and (gliders := self.gliders):
            return replace(known, things=without_gliders(known.things, at, gliders))
        return known


def is_board(knowledge: Knowledge) -> bool:
    """Say whether places are cells that one leaves by the points of the compass, but no grid."""
    here = knowledge.places.get(knowledge.frame.at)
    return not knowledge.frame.size and bool(here and here.ways and cell_of(here))


def cell_of(known: KnownPlace) -> tuple[int, int] | None:
    """Return the column and row of a place on a board, if it is known to have them."""
    if known.plan and all(1 <= part <= LONGEST_SIDE for part in known.plan):
        return round(known.plan[0]), round(known.plan[1])
    return None


def without_gliders(
    kinds: tuple[str, ...], at: Place, gliders: tuple[Glider, ...]
) -> tuple[str, ...]:
    """Return the kinds of the things on a tile, less one for each glider there."""
    left = list(kinds)
    for kind, x, y in gliders:
        if kind in left and at == (int(x + 0.5), int(y + 0.5)):
            left.remove(kind)
    return tuple(left)
