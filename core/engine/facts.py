"""The seven events that change state. Players never see them; logs keep them."""

from typing import Any, Literal, TypeAlias

import msgspec

from wumpus.core.engine.frame import Place, Status
from wumpus.core.engine.geometry import Change, Geometry

Owner: TypeAlias = int | Literal["stats", "counts", "memory"]


class _Fact(msgspec.Struct, frozen=True, array_like=True, gc=False, tag=str.lower):
    pass


class Laid(_Fact, frozen=True):
    """The world took a shape."""

    geometry: Geometry


class Altered(_Fact, frozen=True):
    """A few places changed: squares opened or became solid, or rooms took other exits."""

    changes: tuple[Change, ...]


class Spawned(_Fact, frozen=True):
    """A thing came into the world."""

    thing: int
    kind: str
    at: Place


class Moved(_Fact, frozen=True):
    """A thing changed its place."""

    thing: int
    to: Place


class Set(_Fact, frozen=True):
    """A stat, a hidden counter, a memory of the game, or a thing's property took a value."""

    owner: Owner
    name: str
    value: Any


class Removed(_Fact, frozen=True):
    """A thing left the world."""

    thing: int


class Ended(_Fact, frozen=True):
    """The game ended."""

    status: Status
    cause: str | None


Fact: TypeAlias = Laid | Altered | Spawned | Moved | Set | Removed | Ended
"""Any of the seven events that change state."""
