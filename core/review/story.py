"""All that a review has found out about one game, before it is put into words."""

from collections.abc import Sequence
from typing import NamedTuple

from wumpus.core.claims.advice import Advice, ExpectedScores
from wumpus.core.engine.frame import Frame
from wumpus.core.packs.level import Level
from wumpus.core.review.moments import Moment
from wumpus.core.review.playout import SafePlay
from wumpus.core.review.turning import TurningPoint


class Story(NamedTuple):
    """A game's ``frames``, the ``moments`` that were judged, and a loss's ``turning`` point.

    One who ``left``, gave up or gambled ``passed_up`` some advice. A gamble that lost may have
    ``scores``. Where no win stood before a blunder, safe play would have gone ``otherwise``.
    With ``same_stake``, the advised step could as well have spent a guard or stirred a danger.
    """

    level: Level
    frames: Sequence[Frame]
    moments: Sequence[Moment]
    turning: TurningPoint | None = None
    passed_up: Advice | None = None
    left: bool = False
    scores: ExpectedScores | None = None
    otherwise: SafePlay | None = None
    same_stake: bool = False

    def risks(self) -> list[Moment]:
        """List the moments that ran a risk, the gravest first."""
        risks = [moment for moment in self.moments if moment.assessment.risk]
        return sorted(risks, key=self._gravity, reverse=True)

    def _gravity(self, moment: Moment) -> tuple[bool, bool, bool, float]:
        assessment = moment.assessment
        return (
            not moment.was_slight(self.level.claims),
            assessment.verdict == "blunder",
            not assessment.is_shot,
            assessment.risk or 0,
        )

    def harmful_blunder_before(self, moment: Moment) -> Moment | None:
        """Return the last blunder before a moment that did harm, or set a danger moving."""
        known = self.level.claims
        for earlier in reversed(self.moments):
            is_blunder = earlier.turn < moment.turn and earlier.assessment.verdict == "blunder"
            if is_blunder and (earlier.did_harm(known) or earlier.stirred(known)):
                return earlier
        return None

    def count(self, verdict: str) -> int:
        """Return how many commands got a verdict."""
        return sum(moment.assessment.verdict == verdict for moment in self.moments)

    @property
    def should_have_left(self) -> bool:
        """True if the gamble that lost scores less, on average, than leaving."""
        return self.scores is not None and self.scores.gamble < self.scores.leave

    @property
    def foreseen(self) -> bool:
        """True if the turning point was safe, and its harm could have been foreseen."""
        if self.same_stake or not (self.turning and self.turning.is_stranding):
            return False
        earlier = [frame for frame in self.frames if frame.turn < self.turning.moment.turn]
        return self.turning.was_foreseeable(self.level.claims, earlier)
