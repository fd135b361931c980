"""The coach that answers `hint` from the advisor."""

from collections.abc import Sequence

from wumpus.core import Advisor, Frame, Hint, Level


class AdvisingCoach:
    """Gives the chance of each danger, why, and what to play, in any level with claims."""

    _advisor: Advisor

    def __init__(self) -> None:
        self._level: Level | None = None
        self._frames: list[Frame] = []

    def hint(self, level: Level, frames: Sequence[Frame]) -> Hint:
        known = len(self._frames)
        goes_on = 0 < known <= len(frames) and frames[known - 1] is self._frames[-1]
        if not (level is self._level and goes_on):
            self._level = level
            self._frames = []
            self._advisor = level.advisor()
        for frame in frames[len(self._frames) :]:
            self._advisor.learn(frame)
            self._frames.append(frame)
        return self._advisor.hint()
