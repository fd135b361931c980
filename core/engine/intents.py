"""What is about to happen. Rules may alter or cancel an intent; none is logged.

The ``tag`` is how one rule answers another that it has never heard of: a thing
harms with a tag, and an item guards against that tag.
"""

from typing import TypeAlias

import msgspec

from wumpus.core.engine.frame import Place
from wumpus.core.engine.state import Thing


class Move(msgspec.Struct, frozen=True):
    """A thing is about to go to a place."""

    thing: Thing
    to: Place
    tag: str = "step"


class Harm(msgspec.Struct, frozen=True):
    """The player is about to be hurt.

    With an ``amount``, in a pack that names a ``health`` stat, that much is lost.
    Otherwise, or when health runs out, the game is lost with the tag as its cause.
    """

    tag: str
    amount: int | None = None


class Strike(msgspec.Struct, frozen=True):
    """A missile is about to reach a thing, whose rules then answer in ``struck``."""

    thing: Thing
    tag: str


Intent: TypeAlias = Move | Harm | Strike
"""Anything that is about to happen."""
