"""A script of one table of a pack: find what it declares, and call its functions."""

import difflib
import traceback
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import attrs

from wumpus.core import Fault, Redeal, Rule, RuleError, Source, World, either
from wumpus.plugins.scripting import limits
from wumpus.plugins.scripting.bridge import Bridge, Mismatch, for_lua
from wumpus.plugins.scripting.calls import CALLED, find_call
from wumpus.plugins.scripting.limits import Allowance, ScriptFault
from wumpus.plugins.scripting.sandbox import Sandbox, is_function, text_of

T = TypeVar("T")

_LISTS = ("meets", "traits", "stats")

# This is no state of the game: it only decides whether a tick has gone on too long.
_allowances: WeakKeyDictionary[World, Allowance] = WeakKeyDictionary()


@attrs.frozen
class Declarations:
    """What a script's globals say. ``functions`` has the line on which each one begins."""

    functions: dict[str, int]
    lists: dict[str, tuple[str, ...]]
    order: int


@attrs.frozen
class Program:
    """A script, with the rule that it stands for and the values that the pack gives it."""

    source: Source
    rule: Rule
    values: dict[str, Any]

    def describe(self, fault: ScriptFault, line: int = 1) -> str:
        """Write a fault with the script's file and line."""
        message = str(fault) if str(fault).endswith((".", "?")) else f"{fault}."
        if "(field 'random')" in message:
            message += " A script rolls with dice.between or dice.chance, so that games replay."
        if "(global 'require')" in message or "(global 'dofile')" in message:
            message += ' Run another file of the pack with include("tools.lua").'
        pack = self.source.name.partition("/")[0]
        files = dict(enumerate((f"{pack}/{name}" for name in self.source.included), 1))
        return str(Fault(message, files.get(fault.part, self.source.name), fault.line or line))

    def declarations(self, phases: tuple[str, ...]) -> Declarations:
        """Run the script's top level and read its globals. Raises `ScriptFault`."""
        sandbox = Sandbox.shared(CALLED)
        allowance = Allowance(steps=limits.MOST_STEPS_AT_LOAD)
        bridge = Bridge(sandbox, allowance)
        with allowance:
            found = sandbox.run(self.source, self._given(bridge), _too_early, allowance)
        names = {text_of(k): v for k, v in bridge.entries(found).items() if isinstance(k, bytes)}
        lines = {name: sandbox.first_line(v) for name, v in names.items() if is_function(v)}
        for name in sorted(lines.keys() - phases):
            plain_name = name[:80].lower().removeprefix("on_")
            if meant := difflib.get_close_matches(plain_name, phases, 1, 0.8):
                cause = f"{name} is never called by the game. Did you mean {meant[0]}?"
                raise ScriptFault(f"{cause} If not, make it a local function", lines[name])
        if lines.keys().isdisjoint(phases):
            raise ScriptFault(f"the script does nothing. Define the function {either(phases)}")
        lists = {}
        name = ""
        try:
            for name in _LISTS:
                if name in names:
                    items = bridge.items(names[name])
                    lists[name] = tuple(bridge.name(item.held) for item in items)
            name = "order"
            order = bridge.whole(names.get(name, 0))
        except Mismatch as mismatch:
            raise ScriptFault(f"{name} {mismatch}") from None
        return Declarations({name: lines[name] for name in phases if name in lines}, lists, order)

    def call(
        self, world: World, phase: str, line: int, read: Callable[[Bridge, Any], T], *args: Any
    ) -> T:
        """Call the function that begins at a line, and ``read`` its result. Raises `RuleError`."""
        allowance = _allowances.get(world)
        if allowance is None or allowance.moment != (world.turn, world.tick):
            allowance = _allowances[world] = Allowance((world.turn, world.tick))
        if phase == "setup":
            allowance.note_setup(self.rule.key)
        try:
            with allowance:
                return self._call(world, phase, allowance, read, args)
        except Redeal:
            raise
        except Exception as error:
            # The turn is undone, so the next try at it starts afresh.
            _allowances.pop(world, None)
            if not isinstance(error, ScriptFault | Mismatch):
                raise
            # Whoever keeps the error must not keep the script's tables alive with it.
            traceback.clear_frames(error.__traceback__)
            fault = error if isinstance(error, ScriptFault) else ScriptFault(f"the result {error}")
            where = f"(In {phase}, for [{self.rule.key}].)"
            raise RuleError(f"{self.describe(fault, line)} {where}") from None

    def _call(
        self,
        world: World,
        phase: str,
        allowance: Allowance,
        read: Callable[[Bridge, Any], T],
        args: tuple[Any, ...],
    ) -> T:
        sandbox = Sandbox.shared(CALLED)
        bridge = Bridge(sandbox, allowance)
        bridge.world = world

        def answer(name: str, given: list[Any]) -> Any:
            call = find_call(name)
            calls = call.family(world, self.rule, phase, bridge, allowance)
            bridge.begin()
            return bridge.to_lua(call.answer(calls, bridge, given))

        given = (*self._given(bridge), phase.encode(), *map(bridge.to_lua, args))
        result = sandbox.run(self.source, given, answer, allowance)
        bridge.begin()
        return read(bridge, result)

    def _given(self, bridge: Bridge) -> list[Any]:
        given = (self.rule.key, self.rule.kind or None, for_lua(self.values))
        return [bridge.to_lua(value) for value in given]


def _too_early(name: str, given: list[Any]) -> None:
    raise ScriptFault(f"{name[:80]} cannot be used outside a function, where there is no game yet")
