"""Mark a layout: is it fair, and is it worth playing?"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from wumpus.core import PLAYER
from wumpus.plugins.fair.deduction import Idea
from wumpus.plugins.fair.rehearsal import DealSetup, Layout, Rehearsal

EVERYDAY: tuple[Idea, ...] = (
    "quiet", "elimination", "sorting", "overlap", "counting",
    "distance", "crooked", "one-way", "afresh",
)  # fmt: skip
"""The ideas that the solver has, unless a pack says otherwise."""

OBVIOUS: tuple[Idea, ...] = ("quiet", "elimination", "distance", "one-way")
"""The ideas that do not count as a real inference."""

FEWEST_ROOMS = 5
"""A win that visits fewer is a gift."""
_MOST_ROOMS_FOR_TRAPS = 40  # Looking for traps costs the square of a cave's size.


class Marks(NamedTuple):
    """How good a layout is.

    Of one that the solver has ``won``, in ``par`` commands, we ask in turn: how many of the
    pack's demands are ``unmet``, whether it is a ``gift``, and how bad its ``flaws`` are.
    ``progress`` tells the search which of two failures came nearer.
    """

    won: bool
    unmet: int = 0
    gift: bool = False
    flaws: int = 0
    progress: int = 0
    par: int = 0

    @property
    def rank(self) -> tuple[int, ...]:
        """Higher is better."""
        return (self.won, -self.unmet, -self.gift, -self.flaws, self.progress)

    @property
    def passes(self) -> bool:
        """True if the layout may be dealt."""
        return self.won and not self.unmet


class Standard(NamedTuple):
    """What a pack asks of its deals. These are the options of the rule `fair`."""

    ideas: Collection[Idea]
    needs: Collection[Idea]
    commands: tuple[int, int]
    forgiving: bool

    def mark(self, stage: DealSetup, layout: Layout) -> Marks:
        """Rehearse a layout, as often as it takes to mark it."""
        game = Rehearsal(stage, layout, self.ideas)
        if not game.wins():
            rooms = len(game.solver.known.exits)
            return Marks(False, progress=game.deeds * len(stage.exits) + rooms)
        fewest, most = self.commands
        off_length = max(0, fewest - game.commands, game.commands - most)
        needless = [other for other in self._without_needs(stage, layout) if other.wins()]
        if needless or off_length:
            # An idea that opens some room comes near to being needed: the goal may move there.
            rooms = game.wander() if needless else 0
            useful = sum(other.wander() < rooms for other in needless)
            unmet = 2 * len(needless) - useful
            if off_length:
                unmet += 1
            if self.forgiving:  # It has not been looked at yet.
                unmet += 1
            return Marks(True, unmet, progress=-off_length)
        if self.forgiving and self._has_trap(stage, layout):
            return Marks(True, 1)
        gift = _is_gift(stage, layout, game)
        flaws = self._flaws(stage, layout, game)
        return Marks(True, 0, gift, flaws, par=game.commands)

    def _without_needs(self, stage: DealSetup, layout: Layout) -> Iterator[Rehearsal]:
        for idea in self.needs:
            shut = stage.one_way if idea == "one-way" else frozenset()
            yield Rehearsal(stage, layout, [other for other in self.ideas if other != idea], shut)

    def _flaws(self, stage: DealSetup, layout: Layout, game: Rehearsal) -> int:
        """Weigh what is unwelcome, though some caves allow nothing better."""
        flaws = 0
        looked_for = not self.forgiving and len(stage.exits) <= _MOST_ROOMS_FOR_TRAPS
        if looked_for and self._has_trap(stage, layout):
            # Then the fewer who fall in, the better.
            lost = (not Rehearsal(other, layout, self.ideas).wins() for other in stage.variants)
            flaws += 2 + sum(lost)
        if self.ideas == EVERYDAY and not self.needs:
            # It should need a real inference, and for choice a plainer one than a trick shot.
            if Rehearsal(stage, layout, OBVIOUS).wins():
                flaws += 2
            if game.solver.has_swept:
                flaws += 1
        return flaws

    def _has_trap(self, stage: DealSetup, layout: Layout) -> bool:
        """Say whether a safe step down a one-way tunnel may leave no safe way back."""
        if not stage.one_way:
            return False
        whole = Rehearsal(stage, layout, self.ideas)
        whole.wander()
        known = whole.solver.known
        for top, bottom in sorted(stage.one_way):
            if top in known.exits and not known.doubts(bottom):
                fallen = Rehearsal(stage, layout, self.ideas)
                fallen.enter(top)
                fallen.enter(bottom)
                if not fallen.gets_back(top):
                    return True
        return False


def _is_gift(stage: DealSetup, layout: Layout, game: Rehearsal) -> bool:
    """Say whether the quarry is sensed from the start, or the game is over in a few rooms."""
    if len(game.solver.known.exits) < min(FEWEST_ROOMS, len(stage.exits) // 3):
        return True
    start = next(room for room, kinds in layout.items() if PLAYER in kinds)
    return any(
        kind in layout.get(room, ())
        for _, kind, zone in stage.ranges(start)
        if kind in stage.terms.aim.gone
        for room in zone
    )
