"""Find the command that decided a game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wumpus.core.claims.advice import Advice
from wumpus.core.claims.gathered import Claims
from wumpus.core.engine.frame import Command, Frame
from wumpus.core.review.moments import Moment
from wumpus.core.review.playout import Forkable, SafePlay, play_safely

_MOST_TURNS = 12_000
"""How many turns one search may follow and play, on all its forks together."""


class TurningPoint(NamedTuple):
    """The ``moment`` that decided a game, and the ``win`` without a guess that it threw away."""

    moment: Moment
    win: SafePlay | None = None

    @property
    def instead(self) -> Advice | None:
        """What should have been played."""
        return self.win.steps[0] if self.win else self.moment.assessment.instead

    def was_foreseeable(self, known: Claims, earlier: Sequence[Frame]) -> bool:
        """Say whether a safe command was known to gain nothing, or to spend what it need not."""
        moment = self.moment
        if moment.assessment.to is None and not moment.assessment.is_shot:
            return True
        if any(frame.at == moment.assessment.to for frame in earlier):
            return True
        if self.win and (moment.spent_guards(known) or moment.assessment.is_shot):
            advised = Moment(moment.command, moment.assessment, *self.win.frames[:2])
            return not set(moment.spent()) <= set(advised.spent())
        return False


class SafeWins:
    """Says from which turns of one game the advisor wins without a guess.

    ``history`` has each frame after its command, and may grow. ``game_at`` returns the true game
    as it stood after a turn.
    """

    def __init__(
        self, history: Sequence[tuple[Command | None, Frame]], game_at: Callable[[int], Forkable]
    ) -> None:
        self._history = history
        self._game_at = game_at
        self._plays: dict[int, SafePlay] = {}

    def play_from(self, frame: Frame) -> SafePlay:
        """Return how far safe play goes from a frame."""
        if frame.turn not in self._plays:
            so_far = [pair for pair in self._history if pair[1].turn <= frame.turn]
            self._plays[frame.turn] = play_safely(self._game_at(frame.turn), so_far)
        return self._plays[frame.turn]

    def stands_at(self, frame: Frame) -> bool:
        """Say whether a win without a guess stood in a frame."""
        return frame.status == "playing" and self.play_from(frame).won

    def last_thrown_away(self, moments: Sequence[Moment], known: Claims) -> TurningPoint | None:
        """Return the last command before which a win without a guess stood, and not after it.

        Only a command that was not safe, or could not be undone, can throw one away.
        """
        effort = 0
        for moment in reversed(moments):
            if moment.assessment.verdict == "safe" and not moment.why_irreversible(known):
                continue
            play = self.play_from(moment.before)
            if play.won:
                return None if self.stands_at(moment.after) else TurningPoint(moment, play)
            effort += moment.turn + len(play.steps)
            if effort > _MOST_TURNS:
                break
        return None


def by_verdicts(moments: Sequence[Moment], known: Claims) -> TurningPoint:
    """Return the last blunder that did harm, or else the command that lost."""
    for moment in reversed(moments):
        if moment.assessment.verdict == "blunder":
            did_harm = moment.after.status == "lost" or moment.was_carried(known) or moment.spent()
            if did_harm and not moment.killed(known):
                return TurningPoint(moment)
    return TurningPoint(moments[-1])
