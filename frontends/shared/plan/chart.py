"""What a map is drawn from, in any frontend."""

import copy
from collections.abc import Mapping

import attrs

from wumpus.core import Frame, Hint, Knowledge, KnownPlace, Place, Presentation
from wumpus.frontends.shared.notes import Notes


@attrs.frozen
class Chart:
    """What a map shows: the player's knowledge, and perhaps the whole world behind it."""

    presentation: Presentation
    knowledge: Knowledge
    revealed: Knowledge | None = None
    marks: Mapping[Place, str] = attrs.Factory(dict)
    hint: Hint | None = None
    text_scale: float = 1.0
    notes: Notes = attrs.Factory(dict)

    @property
    def frame(self) -> Frame:
        return self.knowledge.frame

    @property
    def world(self) -> Knowledge:
        """The most that may be shown."""
        return self.revealed or self.knowledge

    def place(self, at: Place) -> KnownPlace:
        """Return what to show of a place: the truth if it is revealed, with the player's visits."""
        own = self.knowledge.places.get(at)
        true = self.revealed.places.get(at) if self.revealed else None
        if true is None or own is None or not own.visited:
            return true or own or KnownPlace(at)
        both = copy.copy(true)
        both.visited, both.percepts = True, own.percepts
        return both
