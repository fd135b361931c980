"""The coach that answers `hint` from the reasoner."""

from collections.abc import Sequence

from wumpus.core import Frame, Hint, Level
from wumpus.plugins.reasoning.reasoner import GameReasoner


class ReasoningCoach:
    """Gives the chance of each danger, and why, in any level whose rules make claims."""

    def __init__(self) -> None:
        self._level: Level | None = None
        self._frames: list[Frame] = []

    def hint(self, level: Level, frames: Sequence[Frame]) -> Hint:
        known = len(self._frames)
        goes_on = 0 < known <= len(frames) and frames[known - 1] is self._frames[-1]
        if not (level is self._level and goes_on):
            self._level, self._frames, self._reasoner = level, [], GameReasoner(level.claims)
        for frame in frames[len(self._frames) :]:
            self._reasoner.learn(frame)
            self._frames.append(frame)
        return self._reasoner.hint()
