"""What a review finds, as plain values."""

import msgspec

from wumpus.core.claims.advice import Grade
from wumpus.core.engine.frame import Place, Status


class Judgement(msgspec.Struct, frozen=True, omit_defaults=True):
    """A move, a shot, or another command that ran a risk or lost the game.

    ``turn`` is that of the frame which its ``command`` made, and ``to`` is where a move led.
    ``risk`` and ``verdict`` are those of its `Assessment`, and a blunder has the command to play
    ``instead``. The ``turning_point`` is the command that decided a lost game. If that was safe
    but could not be undone, it has an ``instead`` too, and ``foreseen`` says whether the player
    could have seen the harm in it.
    """

    game: int
    turn: int
    command: str
    to: Place | None
    risk: float | None
    verdict: Grade
    why: str
    instead: str | None = None
    turning_point: bool = False
    foreseen: bool | None = None


class Review(msgspec.Struct, frozen=True):
    """One game, as a coach would go over it.

    ``turning_point`` is the judgement that decided a lost game, and in any other the worst risk,
    if there was one. ``summary`` says in a line what decided the game. ``account`` is the whole
    review, in paragraphs. A lost game could go otherwise from the turn ``back_to``, and it was
    ``avoidable`` if a win without a guess is known to have stood there.
    """

    game: int
    level: int
    status: Status
    cause: str | None
    judgements: tuple[Judgement, ...]
    turning_point: Judgement | None
    summary: str
    account: tuple[str, ...]
    back_to: int | None = None
    avoidable: bool = False

    @property
    def proved(self) -> bool:
        """True for a win with every command safe."""
        return self.status == "won" and all(each.verdict == "safe" for each in self.judgements)

    def count(self, verdict: Grade) -> int:
        """Return how many commands got a verdict."""
        return sum(judgement.verdict == verdict for judgement in self.judgements)

    @property
    def guessed(self) -> bool:
        """True unless every command was proved safe."""
        return self.count("safe") < len(self.judgements)

    @property
    def lucky(self) -> bool:
        """True if the game was won after a gamble or a blunder."""
        return self.status == "won" and any(judgement.risk for judgement in self.judgements)
