"""Claims about what a player perceives."""

from typing import Literal

from wumpus.core.engine.claim import Claim


class Sensed(Claim, frozen=True):
    """The ``percept`` means a thing ``of`` these kinds 1 to ``within`` exits away.

    Its absence means none. With ``here``, or within 0, the player's own place counts. With
    ``ahead``, only the line that the player faces does. A percept that errs ``misses`` what is
    there, or gives ``false_alarms``, by these chances, rolled anew in each turn. One that
    is sensed ``otherwise`` comes just when no other does.

    With ``diagonals``, a step across a corner of a grid counts as an exit. A ``reading`` is the
    value in the frame's ``readings``: the ``count`` of the places in range that hold a thing, or
    the ``distance`` or the ``bearing`` of the nearest. With either option, the player's own place
    is never in range by a way out and back.
    """

    percept: str
    of: tuple[str, ...] = ()
    within: int = 1
    here: bool = False
    ahead: bool = False
    misses: float = 0.0
    false_alarms: float = 0.0
    otherwise: bool = False
    diagonals: bool = False
    reading: Literal["", "count", "distance", "bearing"] = ""


class Seen(Claim, frozen=True):
    """The player sees the visible things in their own place, and up to ``within`` away."""

    within: int = 0


class Tells(Claim, frozen=True):
    """The event is true: its ``thing``, one ``of`` these kinds, is ``at`` that place.

    So are its ``tunnels``, which with ``all_exits`` are all that leave their place.
    """

    told: str
    of: tuple[str, ...] = ()
    all_exits: bool = False
