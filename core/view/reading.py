"""Read the keys that rules add to a frame by their meaning, so that no frontend knows a rule."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, get_args

import msgspec

from wumpus.core.engine.frame import Frame, Meaning, Place, Point, has_form_of

Glider: TypeAlias = tuple[str, float, float]
"""A thing between the middles of two tiles: its kind, and where exactly it is."""

MEANINGS: tuple[str, ...] = get_args(Meaning)

_FARTHEST = 1e6


class Reading(msgspec.Struct, frozen=True):
    """What a frame's added keys say: a field for each `Meaning`.

    ``position`` and ``missile`` are where exactly the player and a flying missile are, in
    tiles. ``steered`` is the place of a missile that waits to be steered, with its
    ``steered_exits`` and the ``steered_range`` that it can still fly. ``ammunition`` is how
    many shots are left; it alone is a stat. ``lit`` says that the dark is lifted, and ``aid``
    names an aid that was used in this game. ``gliders`` are the things in view that move freely.
    """

    position: Point | None = None
    missile: Point | None = None
    steered: Place | None = None
    steered_exits: tuple[Place, ...] = ()
    steered_range: int | None = None
    ammunition: int | None = None
    lit: bool = False
    aid: str = ""
    gliders: tuple[Glider, ...] = ()


def read(frame: Frame, declared: Mapping[str, Meaning]) -> Reading:
    """Read a frame. A stranger's may hold anything, so a value of the wrong form is passed over."""
    found: dict[str, Any] = {}
    extra = frame.extra or {}
    for key, meaning in declared.items():
        given = (frame.stats if meaning == "ammunition" else extra).get(key)
        if given is not None and (value := _FORMS[meaning](given, frame)) is not None:
            found[meaning] = value
    return Reading(**found)


def _point(value: object, _: Frame) -> Point | None:
    match value:
        case (int() | float() as x, int() | float() as y) if abs(x) + abs(y) < _FARTHEST:
            return x, y
    return None


def _places(values: object, frame: Frame) -> tuple[Place, ...]:
    listed = values if isinstance(values, list | tuple) else ()
    return tuple(value for value in listed if has_form_of(value, frame.at))


def _gliders(values: object, frame: Frame) -> tuple[Glider, ...]:
    if not isinstance(values, tuple):
        return ()
    rows = (row for row in values if isinstance(row, tuple))
    return tuple(row for row in rows if _point(row[1:], frame) and isinstance(row[0], str))


def _count(value: object, _: Frame) -> int | None:
    return value if isinstance(value, int) else None


_FORMS: Mapping[Meaning, Callable[[Any, Frame], object]] = {
    "position": _point,
    "missile": _point,
    "steered": lambda value, frame: value if has_form_of(value, frame.at) else None,
    "steered_exits": _places,
    "steered_range": _count,
    "ammunition": _count,
    "lit": lambda value, _: bool(value),
    "aid": lambda value, _: str(value or ""),
    "gliders": _gliders,
}
