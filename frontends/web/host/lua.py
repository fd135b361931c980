"""The few calls of lupa that scripts need, over the page's own Lua (``worker/lua.js``).

Values cross as JSON, since one string crosses much sooner than many objects. JSON has no exact
integers and no bytes, so each is a tag and a text. A table or a function stays in Lua, and
crosses as its number in Lua's registry.
"""

import importlib
import json
from collections.abc import Iterator
from typing import Any


class LuaError(Exception):
    """Lua raised an error, or ran out of memory."""


class LuaRuntime:
    """One Lua state. Strings are bytes, and Lua has no way to reach Python."""

    def __init__(self, *, max_memory: int, **_lupas_other_options: object) -> None:
        self._state = importlib.import_module("wumpus_page").newLua()
        self._released: list[int] = []
        self.set_max_memory(max_memory)

    def set_max_memory(self, size: int) -> None:
        """Cap the memory that Lua may take, in bytes. 0 lifts the cap."""
        self._state.memoryCap = size

    def execute(self, code: bytes, *args: object, name: str) -> Any:
        """Run a chunk, and return what it does."""
        [chunk] = self.ask("load", code, name.encode())
        return chunk(*args)

    def table_from(self, items: list[Any] | dict[Any, Any]) -> Any:
        """Return a new table."""
        pairs = items.items() if isinstance(items, dict) else enumerate(items, 1)
        [table] = self.ask("table", *(part for pair in pairs for part in pair))
        return table

    def ask(self, operation: str, *values: object) -> list[Any]:
        """Have Lua do something with some values, and return its results. Raises `LuaError`."""
        released = self._released
        self._released = []
        request = json.dumps([operation, released, list(map(_encoded, values))])
        succeeded, encoded = json.loads(self._state.answer(request))
        results = list(map(self._decoded, encoded))
        if not succeeded:
            raise LuaError(*results)
        return results

    def release(self, reference: int) -> None:
        """Let Lua collect a value, as the next request begins."""
        self._released.append(reference)

    def _decoded(self, value: Any) -> Any:
        match value:
            case ["integer", text]:
                return int(text)
            case ["float", text]:
                return float(text)
            case ["string", text]:
                return text.encode("latin-1")
            case [kind, reference]:
                return LuaObject(self, kind, reference)
        return value


class LuaObject:
    """A table or a function that Python holds."""

    def __init__(self, runtime: LuaRuntime, kind: str, reference: int) -> None:
        self._runtime = runtime
        self.kind = kind
        self.reference = reference

    def __del__(self) -> None:
        self._runtime.release(self.reference)

    def __call__(self, *args: object) -> Any:
        results = self._runtime.ask("call", self, *args)
        if len(results) > 1:
            return tuple(results)
        return results[0] if results else None

    def __getitem__(self, key: object) -> Any:
        return self._runtime.ask("get", self, key)[0]

    def items(self) -> Iterator[tuple[Any, Any]]:
        """Yield a table's own keys and values. They come in batches, as there may be millions."""
        last_key = None
        while batch := self._runtime.ask("entries", self, last_key):
            yield from zip(batch[::2], batch[1::2], strict=True)
            last_key = batch[-2]


def lua_type(value: object) -> str | None:
    """Return the Lua type of a value that is no plain Python one."""
    return value.kind if isinstance(value, LuaObject) else None


def _encoded(value: object) -> object:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return "integer", str(value)
    if isinstance(value, float):
        return "float", json.dumps(value)  # Which spells Infinity and NaN as JavaScript does.
    if isinstance(value, bytes):
        return "string", value.decode("latin-1")
    if isinstance(value, LuaObject):
        return value.kind, value.reference
    raise TypeError(f"Lua cannot be given a {type(value).__name__}")
