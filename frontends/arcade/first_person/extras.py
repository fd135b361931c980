"""Read the keys that rules add to a frame. In a stranger's pack or log they may hold anything."""

from typing import TypeGuard

from wumpus.core import Frame, Place, Point

FARTHEST = 1e7


def point_in(frame: Frame, key: str) -> Point | None:
    match frame.get(key):
        case (int() | float() as x, int() | float() as y) if max(abs(x), abs(y)) < FARTHEST:
            return x, y
    return None


def place_in(frame: Frame, key: str) -> Place | None:
    value = frame.get(key)
    return value if _is_like(value, frame.at) else None


def places_in(frame: Frame, key: str) -> tuple[Place, ...]:
    values = frame.get(key)
    if not isinstance(values, list | tuple):
        return ()
    return tuple(value for value in values if _is_like(value, frame.at))


def _is_like(value: object, place: Place) -> TypeGuard[Place]:
    """Say whether a value is a place of the same sort as another, and so can be sorted with it."""
    if isinstance(place, int):
        return isinstance(value, int)
    return isinstance(value, tuple) and all(isinstance(part, int) for part in value)
