"""Carry values between Python and Lua, checking and counting all that a script hands over.

A place that is a tuple in Python is text such as ``"[2,3]"`` in Lua, so that ``==``
compares places and they can be keys. A thing is a table with its ``id``.
"""

import json
import math
import re
from itertools import islice
from typing import Any

from wumpus.core import Harm, Intent, Move, Place, Strike, Thing, World, place_name
from wumpus.plugins.scripting import limits
from wumpus.plugins.scripting.limits import Allowance, ScriptFault
from wumpus.plugins.scripting.sandbox import Sandbox, is_table, text_of, type_of

_PLACE = re.compile(r"\[-?\d{1,9}(,-?\d{1,9}){0,7}\]")
_FRACTION = re.compile(r"(\d{1,9}) ?/ ?([1-9]\d{0,8})")
_NUMBER_KEY = re.compile(r"#-?\d{1,18}")
_CHARACTERS_AN_ITEM = 64


class Mismatch(Exception):
    """A value is not of the kind wanted. The message says so, from "must be" on."""

    def __init__(self, wanted: str, value: object) -> None:
        super().__init__(f"must be {wanted}, not {type_of(value)}")


def for_lua(value: Any) -> Any:
    """Return what `Bridge.value` made, or a pack gave, in the form that `Bridge.to_lua` takes."""
    if isinstance(value, tuple | list):
        return [for_lua(item) for item in value]
    if isinstance(value, dict):
        return {_lua_key(key): for_lua(item) for key, item in value.items()}
    return value


def _lua_key(key: str) -> int | str:
    if _NUMBER_KEY.fullmatch(key):
        return int(key[1:])
    return key[1:] if key.startswith("##") else key


def with_places(value: Any) -> Any:
    """Return a value for a frame, in which places are as frontends know them."""
    if isinstance(value, tuple):
        return tuple(map(with_places, value))
    if isinstance(value, dict):
        return {key: with_places(item) for key, item in value.items()}
    if isinstance(value, str) and _PLACE.fullmatch(value):
        return tuple(map(int, value[1:-1].split(",")))
    return value


class Bridge:
    """Serves one call of a script. Each reader takes a Lua value, or raises `Mismatch`."""

    world: World

    def __init__(self, sandbox: Sandbox, allowance: Allowance) -> None:
        self._sandbox = sandbox
        self._allowance = allowance
        self._things: dict[int, tuple[Thing, Any]] = {}
        self._items = 0

    def begin(self) -> None:
        """Start to count the items of another request, with its answer."""
        self._items = 0

    def _count(self, items: int) -> None:
        self._items += items
        if self._items > limits.MOST_ITEMS:
            raise ScriptFault(f"one call can pass at most {limits.MOST_ITEMS:,} values")
        self._allowance.work(items * limits.STEPS_AN_ITEM)

    def to_lua(self, value: Any) -> Any:
        """Return a value as a script sees it. A tuple is a place, and a list is a list."""
        if value is None or isinstance(value, bool | float):
            return value
        if isinstance(value, int):
            if value.bit_length() > 63:
                raise ScriptFault("a number is too large for Lua")
            return value
        if isinstance(value, str):
            self._count(len(value) // _CHARACTERS_AN_ITEM)
            return value.encode(errors="replace")
        if isinstance(value, tuple):
            return place_name(value).encode()
        if isinstance(value, Thing):
            return self._handle(value)
        if isinstance(value, Move | Harm | Strike):
            fields = {name: getattr(value, name) for name in value.__struct_fields__}
            return self.to_lua({"type": type(value).__name__.lower()} | fields)
        if isinstance(value, list):
            self._count(len(value))
            return self._sandbox.table([self.to_lua(item) for item in value])
        if isinstance(value, dict):
            self._count(len(value))
            return self._sandbox.table({self.to_lua(k): self.to_lua(v) for k, v in value.items()})
        if isinstance(value, Opaque):
            return value.held
        raise ScriptFault(f"a {type(value).__name__} cannot be given to a script")

    def _handle(self, thing: Thing) -> Any:
        if thing.id not in self._things:
            self._things[thing.id] = thing, self._sandbox.thing(thing.id, thing.kind.encode())
        return self._things[thing.id][1]

    def entries(self, value: Any) -> dict[Any, Any]:
        """Read a table's own keys and values, in no certain order."""
        if not is_table(value):
            raise Mismatch("a table", value)
        entries = {}
        for key, item in islice(value.items(), limits.MOST_ITEMS + 1):
            if type(key) not in (int, bytes):
                raise ScriptFault("a table's keys must be whole numbers or text here")
            # Lua keeps one copy of a text that it holds many times, but Python makes them all.
            length = sum(len(part) for part in (key, item) if isinstance(part, bytes))
            self._count(1 + length // _CHARACTERS_AN_ITEM)
            entries[key] = item
        return entries

    def items(self, value: Any) -> list["Opaque"]:
        """Read a list, and leave what is in it as it is."""
        entries = self.entries(value)
        if not _is_list(entries):
            raise Mismatch("a list with no gaps", value)
        return [Opaque(entries[index + 1]) for index in range(len(entries))]

    def flag(self, value: Any) -> bool:
        return value is not None and value is not False

    def whole(self, value: Any) -> int:
        if type(value) not in (int, float) or not abs(value) <= limits.LARGEST_NUMBER or value % 1:
            raise Mismatch("a whole number of up to 15 digits", value)
        return int(value)

    def odds(self, value: Any) -> float:
        if isinstance(value, bytes) and (fraction := _FRACTION.fullmatch(text_of(value[:40]))):
            return int(fraction[1]) / int(fraction[2])
        if type(value) not in (int, float):
            raise Mismatch('a chance such as 0.25 or "1/4"', value)
        return float(value)

    def text(self, value: Any) -> str:
        if not isinstance(value, bytes):
            raise Mismatch("text", value)
        self._count(len(value) // _CHARACTERS_AN_ITEM)
        return text_of(value)

    def name(self, value: Any) -> str:
        if not isinstance(value, bytes) or len(value) > limits.LONGEST_NAME:
            raise Mismatch(f"a name of up to {limits.LONGEST_NAME} characters", value)
        return text_of(value)

    def place(self, value: Any) -> Place:
        place = with_places(self.value(value))
        parts = place if isinstance(place, tuple) else (place,)
        if not parts or any(type(part) is not int for part in parts):
            raise Mismatch("a place", value)
        if place not in self.world.geometry:
            raise ScriptFault(f"{place_name(place)[:40]} is no place in this world")
        found: Place = place
        return found

    def thing(self, value: Any) -> Thing:
        id = self.entries(value).get(b"id") if is_table(value) else None
        if type(id) is not int or id not in self._things:
            raise Mismatch("a thing", value)
        return self._things[id][0]

    def living(self, value: Any) -> Thing:
        thing = self.thing(value)
        if not self.world.exists(thing):
            raise ScriptFault(f"that {thing.kind} has been removed. Ask world.exists first")
        return thing

    def description(self, value: Any) -> str:
        """Write any value for a person who is debugging."""
        if isinstance(value, bytes):
            return self.text(value)
        if not is_table(value):
            return type_of(value)
        try:
            return repr(self.thing(value))
        except Mismatch:
            return json.dumps(self.value(value), ensure_ascii=False)

    def intent(self, value: Any) -> Intent:
        fields = self.entries(value)
        form = fields.get(b"type")
        thing = fields.get(b"thing")
        tag = fields.get(b"tag")
        try:
            if form == b"move":
                to = self.place(fields.get(b"to"))
                return Move(self.living(thing), to, self.name(tag or b"step"))
            if form == b"strike":
                return Strike(self.living(thing), self.name(tag))
            if form == b"harm":
                amount = fields.get(b"amount")
                return Harm(self.name(tag), None if amount is None else max(0, self.whole(amount)))
        except Mismatch as mismatch:
            raise ScriptFault(f"a field of the intent {mismatch}") from None
        raise Mismatch('an intent whose type is "move", "harm" or "strike"', value)

    def value(self, value: Any, depth: int = 0) -> Any:
        """Read plain data, in a form that comes back from a log just as it went in."""
        if value is None or isinstance(value, int):
            return value
        if isinstance(value, float) and math.isfinite(value):
            return value
        if isinstance(value, bytes):
            return self.text(value)
        if not is_table(value):
            raise Mismatch("a finite number, text, true, false or a table of those", value)
        if depth == limits.DEEPEST_VALUE:
            raise ScriptFault(f"tables nest at most {depth} deep here, and cannot hold themselves")
        entries = self.entries(value)
        if _is_list(entries):
            return tuple(self.value(entries[n + 1], depth + 1) for n in range(len(entries)))
        if entries.keys() == {b"id", b"kind"} and entries[b"id"] in self._things:
            raise ScriptFault("a thing cannot be kept or told. Use its id, kind or place")
        named = {_json_key(key): item for key, item in entries.items()}
        return {key: self.value(named[key], depth + 1) for key in sorted(named)}


class Opaque:
    """A Lua value that Python only hands back."""

    __slots__ = ("held",)

    def __init__(self, held: Any) -> None:
        self.held = held


def _is_list(entries: dict[Any, Any]) -> bool:
    return all(index + 1 in entries for index in range(len(entries)))


def _json_key(key: int | bytes) -> str:
    # JSON has only text for keys, so a number is marked, and a text with that mark is escaped.
    if isinstance(key, int):
        return f"#{key}"
    text = text_of(key)
    return f"#{text}" if text.startswith("#") else text
