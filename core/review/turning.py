"""Find the command that decided a game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wumpus.core.claims.advice import Advice
from wumpus.core.claims.gathered import Claims
from wumpus.core.engine.frame import Command, Frame
from wumpus.core.review.moments import Moment, exhausted_by
from wumpus.core.review.playout import Forkable, SafePlay, play_safely

_MOST_TURNS = 12_000
"""How many turns one search may follow and play, on all its forks together."""


class TurningPoint(NamedTuple):
    """The ``moment`` that decided a game.

    If it threw away a ``win`` without a guess, the ``rest`` is how far safe play went after it.
    """

    moment: Moment
    win: SafePlay | None = None
    rest: SafePlay | None = None

    @property
    def instead(self) -> Advice | None:
        """What should have been played."""
        return self.win.steps[0] if self.win else self.moment.assessment.instead

    @property
    def is_stranding(self) -> bool:
        """True if the command was safe in itself, and yet threw a win away."""
        return self.win is not None and self.moment.assessment.verdict == "safe"

    @property
    def passed_up_a_sure_thing(self) -> bool:
        """True if a sure shot, or the last steps of a win, were there to be played."""
        if self.win is None or self.moment.assessment.is_shot:
            return False
        return self.win.steps[0].aim in ("shoot", "finish")

    def was_foreseeable(self, known: Claims, earlier: Sequence[Frame]) -> bool:
        """Say whether a stranding was known to lead nowhere, or to waste something."""
        assert self.win and self.rest
        moment = self.moment
        visited = {frame.at for frame in earlier}
        if self.passed_up_a_sure_thing or moment.only_stirred(known):
            return True
        if moment.spent_guards(known) or moment.assessment.is_shot:
            advised = Moment(moment.command, moment.assessment, *self.win.frames[:2])
            return not set(moment.spent()) <= set(advised.spent())
        if moment.after.at in visited and exhausted_by(known, self.rest.frames[-1]):
            return True  # The supply was seen to dwindle, and the turn went on old ground.
        # With no new place to be reached, all that followed was known before.
        return visited.issuperset(frame.at for frame in self.rest.frames)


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
        if frame.status != "playing":
            return SafePlay((), (frame,))
        if frame.turn not in self._plays:
            so_far = [pair for pair in self._history if pair[1].turn <= frame.turn]
            game = self._game_at(frame.turn)
            self._plays[frame.turn] = play_safely(game, so_far, explain=False)
        return self._plays[frame.turn]

    def last_thrown_away(self, moments: Sequence[Moment], known: Claims) -> TurningPoint | None:
        """Return the last command before which a win without a guess stood, and not after it."""
        effort = 0
        for moment in reversed(moments):
            if not _could_decide(moment, known):
                continue
            play = self.play_from(moment.before)
            if play.won:
                turning = TurningPoint(moment, play, self.play_from(moment.after))
                return turning if _is_to_blame(turning, known) else None
            effort += moment.turn + len(play.steps)
            if effort > _MOST_TURNS:
                break
        return None


def _could_decide(moment: Moment, known: Claims) -> bool:
    """Say whether a command left a mark. A risk that did no harm has only brought news."""
    if moment.assessment.verdict == "unknown" or moment.why_irreversible(known):
        return True
    return moment.assessment.verdict != "safe" and moment.did_harm(known)


def _is_to_blame(turning: TurningPoint, known: Claims) -> bool:
    """Say whether it was the command that ended a win, and no blow that nothing avoids."""
    assert turning.rest
    moment = turning.moment
    end = turning.rest.frames[-1]
    if end.status != "lost":
        return end.status != "won"
    if moment.assessment.verdict != "safe" and moment.did_harm(known):
        return True
    return exhausted_by(known, end) is not None


def by_verdicts(moments: Sequence[Moment], known: Claims) -> TurningPoint:
    """Return the last blunder that did harm, or else the command that lost."""
    for moment in reversed(moments):
        if moment.assessment.verdict == "blunder" and moment.did_harm(known):
            return TurningPoint(moment)
    return TurningPoint(moments[-1])
