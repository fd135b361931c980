"""What the warnings so far say of one kind of danger, and the ways to reason from that."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from wumpus.core import Dice
from wumpus.plugins.puzzles.room_sets import RoomSet, each_room, union

Bound: TypeAlias = tuple[RoomSet, int, int]
"""Some rooms, and the fewest and the most of them that hold the danger."""


class Suspicions(NamedTuple):
    """The rooms known to hold the danger, those still in doubt, and the ``bounds`` on the latter.

    The number in the whole cave is a bound like any other. Each bound has been taken by itself
    as far as it goes.
    """

    full: RoomSet
    doubtful: RoomSet
    bounds: tuple[Bound, ...]

    @property
    def suspects(self) -> RoomSet:
        """The rooms that have not been ruled out."""
        return self.full | self.doubtful

    def given(
        self, *, full: RoomSet = 0, empty: RoomSet = 0, bounds: Iterable[Bound] = ()
    ) -> "Suspicions | None":
        """Add facts, and all that follows from one bound at a time. None is a contradiction."""
        full |= self.full
        doubtful = self.doubtful & ~(full | empty)
        pending = [*self.bounds, *bounds]
        changed = True
        while changed:
            changed = False
            unsettled = []
            for rooms, fewest, most in pending:
                found = (rooms & full).bit_count()
                rest = rooms & doubtful
                size = rest.bit_count()
                if most < found or fewest > found + size:
                    return None
                if fewest <= found and most >= found + size:
                    continue
                if most == found:
                    doubtful ^= rest
                    changed = True
                elif fewest == found + size:
                    doubtful ^= rest
                    full |= rest
                    changed = True
                else:
                    unsettled.append((rest, fewest - found, most - found))
            pending = unsettled
        return Suspicions(full, doubtful, tuple(dict.fromkeys(pending)))

    def compared(self) -> "Suspicions | None":
        """Add all that follows from two bounds at a time. None is a contradiction."""
        evidence: Suspicions | None = self
        while evidence:
            full = empty = 0
            for (rooms, fewest, _), (others, _, most) in itertools.permutations(evidence.bounds, 2):
                if not rooms & others:
                    continue
                # What the first needs, and has no room for elsewhere, counts against the second.
                outside = rooms & ~others
                shared = fewest - outside.bit_count()
                if shared > most:
                    return None
                if shared == most:
                    full |= outside
                    empty |= others & ~rooms
            if full & empty:
                return None
            if not (full or empty):
                break
            evidence = evidence.given(full=full, empty=empty)
        return evidence

    def refutes(self, room: RoomSet) -> bool:
        """Say whether to suppose the danger in a room leads to a contradiction, with no cases."""
        supposed = self.given(full=room)
        return supposed is None or supposed.compared() is None

    def layout_with(self, room: RoomSet, dice: Dice) -> RoomSet | None:
        """Return a layout that fits, with the danger in a doubtful room, if there is one."""
        supposed = self.given(full=room)
        compared = supposed and supposed.compared()
        return compared.layout(dice) if compared else None

    def layout(self, dice: Dice) -> RoomSet | None:
        """Return the rooms of some layout that fits, by trying every case. None if none does."""
        if not self.bounds:
            return self.full
        rooms, fewest, _ = min(self.bounds, key=lambda bound: bound[0].bit_count())
        if len(self.bounds) == 1:  # Only the number in the whole cave is left to meet.
            return self.full | union(dice.shuffled(each_room(rooms))[:fewest])
        room = dice.pick([*each_room(rooms)])
        for evidence in self._cases(room):
            if evidence and (layout := evidence.layout(dice)) is not None:
                return layout
        return None

    def _cases(self, room: RoomSet) -> "Iterable[Suspicions | None]":
        yield self.given(full=room)
        yield self.given(empty=room)
