"""The explored map, with guesses at what lies off its edge. No proof rests on those."""

import math
from collections.abc import Iterable

from wumpus.core import Frame, Place, claims
from wumpus.plugins.reasoning.explored_map import UNCHANGED, USUAL_EXITS, ExploredMap

_ALL_BUT_NONE = 0.01
"""The share of something that cannot be, where a share of 0 would pass for a proof."""


class KnownMap(ExploredMap):
    """Adds the estimates that odds need, where a range or a step runs off the map."""

    def __init__(self, shape: claims.Shaped, first: Frame) -> None:
        super().__init__(shape, first)
        self._hidden: dict[tuple[Place, int], float] = {}
        self._reach: tuple[object, float] = (None, 0.0)

    def _changed(self) -> None:
        super()._changed()
        self._hidden.clear()

    def spread(self, place: Place) -> float:
        """Return how much likelier a thing is at the end of a way than in its first place."""
        if self.is_passage(place) is not None:
            return 1.0
        return 1 + self._odds_of_passage(1)

    def _odds_of_passage(self, ways_in: int) -> float:
        """Return the odds that a place with so many known ways in only leads through."""
        as_room = self._shape.places * math.perm(self._shape.exits or USUAL_EXITS, ways_in)
        return self._shape.passages * math.perm(2, ways_in) / max(1, as_room)

    def room_weight(self, place: Place) -> float:
        """Return how much likelier a place is to be a room than one with one known way in."""
        as_any_other = 1 + self._odds_of_passage(1)
        if self.is_passage(place) is False:
            return as_any_other
        return as_any_other / (1 + self._odds_of_passage(max(1, len(self.exits(place)))))

    def unknown_exits(self, place: Place) -> float:
        """Guess how many of a place's exits lead to none of the places that it is known by."""
        if place in self._mapped:
            return 0.0
        known = self._exits.get(place, {})
        back = len(self._entrances.get(place, set()).difference(known)) * self.two_way
        return max(0.3, (self._shape.exits or USUAL_EXITS) - len(known) - back)

    def hidden_places(self, beyond: Iterable[tuple[Place, int]]) -> float:
        """Guess how many places a zone takes in past the edge of the map."""
        total = 0.0
        for edge in beyond:
            if edge not in self._hidden:
                self._hidden[edge] = self._hidden_past(*edge)
            total += self._hidden[edge]
        return total

    def _hidden_past(self, place: Place, left: int) -> float:
        onward = (self._shape.exits or USUAL_EXITS) - self.two_way
        if left > 0:
            return self.unknown_exits(place) * sum(onward**n for n in range(min(left, 6)))
        further = sum(onward**n for n in range(1, min(-left, 6)))
        ends = self._exits.get(place, ())
        if len(ends) < 2:
            passages = self._odds_of_passage(1)
            return passages + (1 + passages) * further
        # If it is a passage, it only joins the two places from which it is known.
        leads_on = 1.0 if any(map(self.is_passage, ends)) else _ALL_BUT_NONE
        as_passage = self._odds_of_passage(2) * leads_on * (1 + further)
        return self.room_weight(place) * (as_passage + further * (onward - 1) / onward)

    def steps(self, place: Place) -> tuple[dict[Place, float], float]:
        """Return where a random exit leads, by chance, and the chance that it is off the map."""
        if self.public:
            exits = [to for to in self.public.beside(place) if to not in self._walls]
            return {to: exits.count(to) / len(exits) for to in exits}, 0.0
        shares = {self.through(place, to)[-1]: 1.0 for to in self.exits(place)}
        unknown = self.unknown_exits(place)
        if unknown and place in self._stale and len(shares) >= USUAL_EXITS - 1:
            unknown = 1 - UNCHANGED
        elif unknown:
            shares = dict.fromkeys(self._entrances.get(place, ()), self.two_way or 0.05) | shares
        unknown += sum(self.is_passage(to) is None for to in shares)
        whole = sum(shares.values()) + unknown or 1.0
        return {to: share / whole for to, share in shares.items()}, unknown / whole

    def openness(self, place: Place | None) -> float:
        """Say how readily something enters a place by an exit that is not on the map."""
        sealed = self.two_way == 1 and not self._shape.passages
        if place is None:
            return self._shape.exits or USUAL_EXITS
        if sealed:
            return self.unknown_exits(place)
        return max(self.openness(None) * (1 - self.two_way), self.unknown_exits(place), 0.02)

    def within_reach(self) -> float:
        """Guess among how many places, as yet unknown ones, an exit that is not on the map ends."""
        if self._reach[0] != (stamp := (len(self._exits), len(self._mapped), self.reshapes)):
            named = sum(map(self.openness, self._exits)) / self.openness(None)
            self._reach = (stamp, max(1.0, named + self.size - len(self._exits)))
        return self._reach[1]
