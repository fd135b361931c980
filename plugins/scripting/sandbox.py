"""Run a script in a Lua that holds nothing of Python's. ``sandbox.lua`` is the other half.

What a script may ask for is in `wumpus.plugins.scripting.calls`.
"""

import re
import threading
from collections.abc import Callable, Iterable
from importlib import resources
from typing import Any

from wumpus.core import Source, WumpusError
from wumpus.plugins.scripting import limits
from wumpus.plugins.scripting.limits import Allowance, ScriptFault

try:
    from lupa import lua54  # type: ignore[import-untyped]
except ImportError as error:
    raise WumpusError(
        "this pack has a Lua script, which needs the lupa library. It is not installed, as it "
        "has no wheel for some Pythons. Run: pip install lupa, or use Python 3.11 to 3.14."
    ) from error

_POSITION = re.compile(r"(?:script(\d+)|sandbox):(\d+): ")
_LONGEST_MESSAGE = 300


def _deny(*_: object) -> None:
    raise AttributeError("scripts cannot reach Python")


def text_of(written: bytes) -> str:
    """Read a Lua string, which may hold any bytes."""
    return written.decode(errors="replace")


def type_of(value: object) -> str:
    """Name the type of a value from Lua, as a script's author would."""
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "nil"}[value]
    if isinstance(value, int | float):
        return str(value)
    return "text" if isinstance(value, bytes) else f"a {lua54.lua_type(value)}"


def is_table(value: object) -> bool:
    """Say whether a value from Lua is a table."""
    return bool(lua54.lua_type(value) == "table")


def is_function(value: object) -> bool:
    """Say whether a value from Lua is a function."""
    return bool(lua54.lua_type(value) == "function")


class Sandbox:
    """One Lua state. Nothing that a script does in it outlives the call."""

    _of_thread = threading.local()

    def __init__(self, call_names: Iterable[str]) -> None:
        lua = lua54.LuaRuntime(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            attribute_filter=_deny,
            max_memory=2 * limits.MEMORY,
        )
        self._cap_memory = lua.set_max_memory
        self.table: Callable[[Any], Any] = lua.table_from
        lua_side = lua.execute(
            resources.files(__package__).joinpath("sandbox.lua").read_bytes(),
            self.table([name.encode() for name in call_names]),
            limits.MEMORY >> 10,
            limits.LONGEST_STALL,
            limits.TOO_LONG.encode(),
            limits.TOO_BIG.encode(),
            limits.STALLED.encode(),
            name="=sandbox",
        )
        self.thing: Callable[[int, bytes], Any] = lua_side[b"thing"]
        self.first_line: Callable[[Any], int] = lua_side[b"first_line"]
        self._compile = lua_side[b"compile"]
        self._start = lua_side[b"start"]
        self._resume = lua_side[b"resume"]
        self._abandon = lua_side[b"abandon"]
        self._chunks: dict[tuple[str, ...], Any] = {}

    @classmethod
    def shared(cls, call_names: Iterable[str]) -> "Sandbox":
        """Return this thread's sandbox. All scripts share it, and so one cap on memory."""
        if not hasattr(cls._of_thread, "sandbox"):
            cls._of_thread.sandbox = cls(call_names)
        sandbox: Sandbox = cls._of_thread.sandbox
        return sandbox

    def run(
        self,
        source: Source,
        given: Iterable[Any],
        answer: Callable[[str, list[Any]], Any],
        allowance: Allowance,
    ) -> Any:
        """Run a script as ``start`` in ``sandbox.lua`` says, and ``answer`` its requests."""
        run = self._start(self._compiled(source), *given)
        reply = None
        try:
            while True:
                is_fresh = allowance.steps == limits.MOST_STEPS or allowance.moment is None
                allowance.work(limits.STEPS_A_CALL)
                state, allowance.steps, what, *args = self._resume(
                    run, allowance.steps, is_fresh, reply
                )
                if state == b"returns":
                    return what
                if state == b"fails":
                    raise _fault(what)
                reply = answer(text_of(what), args)
        except BaseException as error:
            # The run may have taken all the memory, and looking into it needs a little more.
            self._cap_memory(0)
            line, part = self._abandon(run)
            self._cap_memory(2 * limits.MEMORY)
            if isinstance(error, ScriptFault) and line:
                error.line = line
                error.part = part
            raise

    def _compiled(self, source: Source) -> Any:
        """Return a table of a script's chunks: its own at 0, and those that it includes by name."""
        texts = (source.text, *source.included.values())
        key = (*texts, *source.included)
        if key not in self._chunks:
            if sum(map(len, texts)) > limits.LONGEST_SCRIPT:
                limit = f"{limits.LONGEST_SCRIPT >> 10} KB long, with all that it includes"
                raise ScriptFault(f"a script is at most {limit}")
            if sum(len(text) for known in self._chunks for text in known) > limits.LONGEST_SCRIPT:
                self._chunks.clear()
            names = (0, *(name.encode(errors="replace") for name in source.included))
            chunks = {}
            for part, (name, text) in enumerate(zip(names, texts, strict=True)):
                chunks[name], problem = self._compile(text.encode(errors="replace"), part)
                if problem:
                    raise _fault(problem)
            self._chunks[key] = self.table(chunks)
        return self._chunks[key]


def _fault(written: bytes) -> ScriptFault:
    message = text_of(written[:_LONGEST_MESSAGE])
    line = None
    part = 0
    if position := _POSITION.match(message):
        message = message[position.end() :]
        if position[1]:
            part = int(position[1])
            line = int(position[2])
    return ScriptFault(limits.TOO_BIG if message == "not enough memory" else message, line, part)
