"""What a review finds, as plain values."""

from typing import Literal, TypeAlias

import msgspec

from wumpus.core.engine.frame import Place, Status

Grade: TypeAlias = Literal["safe", "gamble", "blunder", "unknown"]


class Judgement(msgspec.Struct, frozen=True):
    """One move or shot. ``turn`` is that of the frame which its ``command`` made.

    For a move, ``risk`` is the chance that ``to`` held something that could kill the player or
    carry them off. For a shot, ``to`` is None, and ``risk`` is the chance that it would not kill.
    The ``verdict`` is ``safe`` with no risk. It is ``blunder`` for a risk taken while a new place
    could be reached with none, or for certain death, and ``gamble`` for any other risk. It is
    ``unknown``, and ``risk`` is None, if a rule without claims leaves it open.
    """

    game: int
    turn: int
    command: str
    to: Place | None
    risk: float | None
    verdict: Grade
    why: str


class Review(msgspec.Struct, frozen=True):
    """One game, as a coach would go over it.

    ``turning_point`` is the judgement that mattered most, if any did. ``summary`` says in a
    line what decided the game. ``account`` is the whole review, in paragraphs.
    """

    game: int
    level: int
    status: Status
    cause: str | None
    judgements: tuple[Judgement, ...]
    turning_point: Judgement | None
    summary: str
    account: tuple[str, ...]

    def count(self, verdict: Grade) -> int:
        """Return how many moves and shots got a verdict."""
        return sum(judgement.verdict == verdict for judgement in self.judgements)

    @property
    def guessed(self) -> bool:
        """True unless every move and shot was proved safe."""
        return self.count("safe") < len(self.judgements)
