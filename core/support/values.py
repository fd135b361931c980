"""The values that rules may keep, show and tell: those that come back whole from a log."""

import math
import operator
from typing import Any

import msgspec

PLAIN = frozenset([int, str, bool, type(None)])
"""The types that need no looking at. Callers test for them first, to spare a call."""

_SEQUENCES = (list, tuple)

encode = msgspec.json.Encoder(enc_hook=operator.index).encode  # For NumPy's integers.


def storable(value: object) -> Any:
    """Return a value as it will come back from a log, or refuse one that would not."""
    if type(value) is tuple and _is_plain(value):
        return value
    if isinstance(value, _SEQUENCES):
        return tuple([item if type(item) in PLAIN else storable(item) for item in value])
    if type(value) is float:
        if not math.isfinite(value):
            raise ValueError(f"only what JSON holds can be kept, not {value}")
        return value
    if isinstance(value, dict) and all(type(key) is str for key in value):
        return dict(zip(value, storable(list(value.values())), strict=True))
    raise TypeError(f"only what JSON holds can be kept, not {value!r:.60}")


def _is_plain(items: tuple[object, ...]) -> bool:
    for item in items:
        if type(item) not in PLAIN and not (type(item) is tuple and _is_plain(item)):
            return False
    return True


def event_value(value: object) -> Any:
    """Return a value for an event. That may also be one that JSON can stand in for, as a set."""
    try:
        kept = storable(value)
    except TypeError as refusal:
        try:
            return storable(msgspec.json.decode(encode(value)))
        except TypeError:
            raise refusal from None
    return [*kept] if type(value) is list else kept


def has_mutable_part(value: object) -> bool:
    """Say whether a stored value has a part that its holder could change."""
    try:
        hash(value)
    except TypeError:
        return True
    return False


def copied(value: Any) -> Any:
    """Return a stored value that shares with this one nothing that can change."""
    if isinstance(value, dict):
        return {key: item if type(item) in PLAIN else copied(item) for key, item in value.items()}
    if isinstance(value, _SEQUENCES) and has_mutable_part(value):
        return type(value)(map(copied, value))
    return value
