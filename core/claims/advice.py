"""What can be asked of one who also knows what a game is for: what to play, and at what risk."""

from fractions import Fraction
from typing import Literal, TypeAlias

import msgspec

from wumpus.core.engine.frame import Command, Place

Grade: TypeAlias = Literal["safe", "gamble", "blunder", "unknown"]
"""A command's verdict."""

Aim: TypeAlias = Literal[
    "finish", "fetch", "heal", "explore", "revisit", "shoot", "probe", "wait",
    "leave", "gamble", "wander",
]  # fmt: skip
"""What an advised command is for. The last three are what is left when nothing safe leads on."""

Flaw: TypeAlias = Literal[
    "deadly", "theft", "pursuer", "own arrow", "rock", "unmapped", "hopeless", "needless"
]
"""What could be known to be wrong with a command, beyond its odds."""


class Advice(msgspec.Struct, frozen=True):
    """The ``command`` to play, with its ``verdict``, its ``risk`` and the reason ``why``.

    It is a step of a plan that has an ``aim``, often in another ``place``. ``hindsight`` gives
    the reason as a review would, in the past tense. If the plan ends in a shot, that flies
    ``through`` some places where its target may be.
    """

    command: Command
    verdict: Grade
    why: str
    risk: float | None = 0.0
    aim: Aim = "explore"
    place: Place | None = None
    hindsight: str = ""
    through: tuple[Place, ...] = ()

    @property
    def leads_on(self) -> bool:
        """True if the command is safe, and so is all that it sets out to do."""
        return self.verdict == "safe" and self.aim not in ("leave", "gamble", "wander")


class Assessment(msgspec.Struct, frozen=True):
    """What could be known of a command before it is played.

    ``risk`` is the chance that it loses the game, carries the player off, meets a harm that
    nothing cancels, or leaves too little of something to win. For a shot that is no probe, it
    is at least the chance that it does not kill. It is None if the verdict is ``unknown``.

    A step leads ``to`` a place, which is ``clear`` if it is proved to hold no danger at all.
    With ``no_return``, it leaves a place that cannot be entered again without a risk. A blunder
    has the advice to play ``instead``. ``warning`` is what to tell a person who may have mistyped,
    before the command is played. The other words are a review's: ``why`` gives the grounds of the
    verdict, ``flaw_text`` tells of the ``flaw`` in a clause, and ``better`` names a lesser risk.
    """

    verdict: Grade
    risk: float | None
    why: str = ""
    to: Place | None = None
    is_shot: bool = False
    clear: bool = True
    no_return: bool = False
    instead: Advice | None = None
    warning: str = ""
    flaw: Flaw | None = None
    flaw_text: str = ""
    better: str = ""


class ExpectedScores(msgspec.Struct, frozen=True):
    """The mean final score if a gamble is taken, and if the player leaves instead."""

    gamble: float
    leave: float


def odds_text(chance: float) -> str:
    """Write a chance as people say it: ``1 in 3``, or ``about 17%``."""
    if chance == 1:
        return "100%"
    if 0 < chance < 0.005:
        return "under 1%"
    near = Fraction(chance).limit_denominator(12)
    if 0 < near < 1 and abs(near - chance) < 0.002:
        return f"{near.numerator} in {near.denominator}"
    return f"about {min(round(chance * 100), 99)}%"
