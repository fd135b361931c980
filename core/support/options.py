"""Declare the keys of a TOML table as an attrs class. `packs.options` checks tables against it."""

import typing
from typing import Annotated, Any, TypeAlias, TypeVar, dataclass_transform

import attrs
import msgspec

T = TypeVar("T")
Text: TypeAlias = str | tuple[str, ...]
"""A line for the player, or several wordings of it."""

_FRACTION = r"^\d{1,9} ?/ ?[1-9]\d{0,8}$"
Odds = Annotated[float, msgspec.Meta(ge=0, le=1)] | Annotated[str, msgspec.Meta(pattern=_FRACTION)]
Colour = Annotated[str, msgspec.Meta(pattern=r"^(#[0-9a-fA-F]{6})?$")]
_OPTION = type(attrs.field())


@dataclass_transform(kw_only_default=True, frozen_default=True)
def configurable(cls: type[T]) -> type[T]:
    """Make a class's annotated fields the keys of its table. Every rule with options needs this.

    It is ``attrs.frozen``, less the methods that are not needed and slow start-up: two
    instances are equal only if they are the same one.
    """
    return attrs.frozen(cls, kw_only=True, slots=False, eq=False, repr=False)


def speed_up_fields(configured: object) -> None:
    """Make a `configurable` value's fields three times as quick to read, on Python 3.11.

    That has a fast path only for a ``__dict__`` that shares its keys with no other.
    """
    object.__setattr__(configured, "__dict__", dict(vars(configured).items()))


def lacks_decorator(cls: type) -> bool:
    """Say whether a class has options but lacks the decorator that makes them work."""
    return "__attrs_attrs__" not in vars(cls) and _OPTION in map(type, vars(cls).values())


def altered(configured: T, **changes: Any) -> T:
    """Return a copy of a `configurable` value, with some fields changed."""
    copy: T = attrs.evolve(typing.cast(Any, configured), **changes)
    return copy


def option(
    default: Any = attrs.NOTHING,
    *,
    help: str,
    low: float | None = None,
    high: float | None = None,
    names_things: bool = False,
) -> Any:
    """Declare a key that a pack may give. Without a default, it must.

    With ``names_things``, its words must be kinds of thing that the pack has.
    """
    metadata = {"help": help, "low": low, "high": high, "names_things": names_things}
    return attrs.field(default=default, metadata=metadata)


def odds(default: float, *, help: str) -> Any:
    """Declare a chance, which a pack writes as ``0.25`` or ``"1/4"``."""
    return attrs.field(default=default, converter=to_odds, metadata={"help": help, "type": Odds})


def colour(default: str = "", *, help: str) -> Any:
    """Declare a colour, which a pack writes as ``"#rrggbb"``."""
    return attrs.field(default=default, metadata={"help": help, "type": Colour})


def to_odds(written: float | str) -> float:
    """Return a chance as a number."""
    if not isinstance(written, str):
        return written
    above, below = written.split("/")
    return int(above) / int(below)
