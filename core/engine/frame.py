"""What passes between a player and a game: commands in, frames out.

A frame holds only what the player could know. Facts, which hold the rest, are
in `wumpus.core.engine.facts`.
"""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import msgspec

from wumpus.core.support.errors import Refused
from wumpus.core.support.values import copied

Place: TypeAlias = int | tuple[int, ...]
"""A room's number, or the coordinates of a square or cell."""
Point: TypeAlias = tuple[float, float]
"""A position on a plan: x east, y north."""
Way: TypeAlias = tuple[int, Place]
"""A heading, in degrees clockwise from north, and the exit that lies that way."""
Status: TypeAlias = Literal["playing", "won", "lost", "over"]
"""How a game stands. ``over`` is an end that is neither a win nor a loss."""
Meaning: TypeAlias = Literal[
    "position", "missile", "steered", "steered_exits", "steered_range", "ammunition", "lit", "aid",
    "gliders",
]  # fmt: skip
"""What a key that a rule adds to frames can mean to a frontend. `Reading` describes each."""


def frozen(value: Any) -> Any:
    """Return a value read from JSON with tuples for its lists, so that places can be keys."""
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    if isinstance(value, dict):
        return {key: frozen(item) for key, item in value.items()}
    return value


def has_form_of(value: object, place: Place) -> bool:
    """Say whether a value has the form of a place: a number, or so many coordinates."""
    if isinstance(place, int) or not isinstance(value, tuple):
        return isinstance(place, int) and isinstance(value, int)
    return len(value) == len(place) and all(isinstance(part, int) for part in value)


def place_name(place: Place) -> str:
    """Write a place as people do: ``8`` or ``[2,3]``."""
    return str(place) if isinstance(place, int) else f"[{','.join(map(str, place))}]"


class Command(msgspec.Struct, frozen=True):
    """A verb and its arguments. An agent may add the ``reason`` for its choice."""

    verb: str
    args: tuple[Any, ...] = ()
    reason: str = ""

    @classmethod
    def of(cls, value: object) -> "Command":
        """Read ``"move 8"``, ``("move", 8)`` or ``{"verb": "move", "args": [8]}``."""
        match value:
            case Command():
                return value
            case str() if value.split():
                verb, *words = value.split()
                return cls(verb, tuple(map(_number_or_word, words)))
            case [str(verb), *args]:
                return cls(verb, frozen(args))
            case {"verb": str(verb), **rest}:
                given = rest.get("args", ())
                reason = rest.get("reason", "")
                if isinstance(given, list | tuple) and isinstance(reason, str):
                    return cls(verb, frozen(given), reason)
        raise Refused('that is no command; one looks like {"verb":"move","args":[8]}', "malformed")

    def __str__(self) -> str:
        words = (place_name(arg) if isinstance(arg, tuple) else str(arg) for arg in self.args)
        return " ".join([self.verb, *words])


def _number_or_word(word: str) -> int | str:
    try:
        return int(word)
    except ValueError:
        return word


class Event(msgspec.Struct, frozen=True, gc=False, omit_defaults=True):
    """Something that the player was told.

    Maps understand four parts of ``data``: ``thing`` with ``at`` says where a thing is,
    ``tunnels`` lists true links as pairs, ``path`` lists the places through which something was
    sent, and ``bearing`` with a ``loudness`` up to 100 says from what side it is heard.
    """

    id: str
    text: str
    data: dict[str, Any] = {}


class Sighting(msgspec.Struct, frozen=True, gc=False, omit_defaults=True):
    """A place in view, with the kinds of the things in it.

    ``plan``, ``exit_plans`` and ``outline`` come only from a graph with a public plan.
    ``ways`` are the exits with their headings, and a ``passage`` only leads through.
    """

    at: Place
    things: tuple[str, ...] = ()
    exits: tuple[Place, ...] = ()
    name: str = ""
    solid: bool = False
    plan: Point | None = None
    exit_plans: tuple[Point, ...] = ()
    outline: tuple[Point, ...] = ()
    ways: tuple[Way, ...] = ()
    passage: bool = False


class Frame(msgspec.Struct, frozen=True, gc=False, omit_defaults=True, repr_omit_defaults=True):
    """All that the player perceives in one turn. Keys that rules add are attributes too."""

    turn: int
    status: Status
    cause: str | None
    at: Place
    percepts: tuple[str, ...]
    stats: dict[str, int]
    events: tuple[Event, ...]
    verbs: tuple[str, ...]
    seen: tuple[Sighting, ...]
    exits: tuple[Place, ...] | None = None
    facing: int | None = None
    size: tuple[int, int] | None = None
    extra: dict[str, Any] | None = None

    def get(self, key: str, default: Any = None) -> Any:
        """Return the value of any key, or ``default`` if this frame lacks it."""
        value = getattr(self, key) if key in FRAME_FIELDS else (self.extra or {}).get(key)
        return default if value is None else value

    def __getattr__(self, key: str) -> Any:
        if self.extra is None or key not in self.extra:
            raise AttributeError(f"this frame has no key {key!r}")
        return self.extra[key]

    def as_dict(self) -> dict[str, Any]:
        """Return the keys that this frame has, with their values."""
        keys = msgspec.structs.asdict(self)
        extra = keys.pop("extra")
        keys = {k: v for k, v in keys.items() if v is not None or k == "cause"}
        return keys | dict(sorted(extra.items())) if extra else keys

    def to_json(self) -> bytes:
        """Return the frame as the line that the ``jsonl`` protocol sends, without its end."""
        return msgspec.json.encode(self.as_dict())

    @classmethod
    def from_dict(cls, keys: Mapping[str, Any]) -> "Frame":
        """Read a frame back from its parsed JSON. Raises `msgspec.ValidationError`."""
        own = {key: value for key, value in keys.items() if key in FRAME_FIELDS}
        extra = {key: frozen(value) for key, value in keys.items() if key not in FRAME_FIELDS}
        frame = msgspec.convert(own | {"extra": extra or None}, cls)
        for event in frame.events:
            event.data.update(frozen(event.data))
        return frame


FRAME_FIELDS = frozenset(Frame.__struct_fields__) - {"extra"}


def detached(frame: Frame) -> Frame:
    """Return a copy that no change to the frame's dictionaries can reach."""
    events = tuple([Event(event.id, event.text, copied(event.data)) for event in frame.events])
    extra = frame.extra and copied(frame.extra)
    return msgspec.structs.replace(frame, stats=frame.stats.copy(), events=events, extra=extra)
