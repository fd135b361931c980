"""The table of all that a script can ask for, from which the reference is made too."""

import inspect
import sys
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from wumpus.core import Dice, Place, printable, suggest
from wumpus.plugins.scripting.bridge import Bridge, Mismatch, Opaque
from wumpus.plugins.scripting.limits import ScriptFault
from wumpus.plugins.scripting.parameters import AnyThing, Calls, Described, Items, Odds, Whole
from wumpus.plugins.scripting.world_calls import WorldCalls


class DiceCalls(Calls):
    """``dice``: this table's own rolls, which the seed fixes."""

    def _dice(self) -> Dice:
        return self._world.dice(self._rule.key)

    def chance(self, odds: Odds) -> bool:
        """Return true with the given odds, such as `0.25` or `"1/4"`."""
        return self._dice().chance(odds)

    def below(self, limit: Whole) -> int:
        """Return a whole number from 0 to `limit - 1`."""
        return self.between(0, limit - 1)

    def between(self, low: Whole, high: Whole) -> int:
        """Return a whole number from `low` to `high`, both included."""
        if low > high:
            raise ScriptFault(f"there is no number from {low} to {high} to roll")
        return self._dice().between(low, high)

    def pick(self, list: Items) -> Opaque | None:
        """Return one item of a list, or nil if it is empty."""
        return self._dice().pick(list) if list else None

    def shuffled(self, items: Items) -> list[Opaque]:
        """Return a new list of the items, in a random order."""
        return self._dice().shuffled(items)

    def place(self) -> Place:
        """Return one of all the places, however large the world."""
        return self._world.geometry.draw(self._dice())


class ThingFields(Calls):
    """What a thing has beside its ``id`` and ``kind``. It is asked anew each time."""

    def at(self, thing: AnyThing) -> Place:
        """The thing's place now."""
        return thing.at

    def origin(self, thing: AnyThing) -> Place:
        """The place where the thing began."""
        return thing.origin


class PlainCalls(Calls):
    """Calls with no prefix."""

    def print(self, a: Described, b: Described = "", c: Described = "", d: Described = "") -> None:
        """Write up to four values to standard error, to debug a script."""
        line = " ".join((a, b, c, d)).rstrip()
        self._allowance.change(len(line))
        print(printable(f"[{self._rule.key}] {line}").replace("\n", " "), file=sys.stderr)


@attrs.frozen
class Call:
    """One thing that a script can ask for. A field is read, and any other is called."""

    name: str
    family: type[Calls]
    function: Callable[..., Any]
    parameters: tuple[inspect.Parameter, ...]
    is_field: bool

    @property
    def usage(self) -> str:
        names = (p.name if p.default is p.empty else f"[{p.name}]" for p in self.parameters)
        return self.name if self.is_field else f"{self.name}({', '.join(names)})"

    def answer(self, calls: Calls, bridge: Bridge, given: list[Any]) -> Any:
        """Check a script's arguments, and do what it asks."""
        if any(extra is not None for extra in given[len(self.parameters) :]):
            raise ScriptFault(f"too many arguments. The form is {self.usage}")
        args = []
        name = "a value"
        try:
            for parameter, value in zip(self.parameters, given, strict=False):
                name = parameter.name
                read = parameter.annotation.__metadata__[0]
                left_out = value is None and parameter.default is not parameter.empty
                args.append(parameter.default if left_out else read(bridge, value))
            name = "each value"
            return self.function(calls, *args)
        except Mismatch as mismatch:
            raise ScriptFault(f"in {self.usage}, {name} {mismatch}") from None


def _calls_of(prefix: str, family: type[Calls]) -> Iterator[Call]:
    for name, member in vars(family).items():
        if not name.startswith("_"):
            function = getattr(member, "fget", member)
            _, *parameters = inspect.signature(function).parameters.values()
            is_field = function is not member or family is ThingFields
            yield Call(prefix + name, family, function, tuple(parameters), is_field)


_FAMILIES = {"world.": WorldCalls, "dice.": DiceCalls, "thing.": ThingFields, "": PlainCalls}
CALLS = {call.name: call for family in _FAMILIES.items() for call in _calls_of(*family)}
CALLED = tuple(name for name, call in CALLS.items() if not call.is_field)


def find_call(name: str) -> Call:
    """Return the call of a name, or raise `ScriptFault` with the nearest one."""
    if name in CALLS:
        return CALLS[name]
    family, _, member = name[:80].partition(".")
    if family == "thing":
        raise ScriptFault(f"a thing has id, kind, at and origin. Try world.get(thing, {member!r})")
    known = [other.partition(".")[2] for other in CALLS if other.startswith(family)]
    raise ScriptFault(f"there is no {name[:80]}. {suggest(member, known)}")


def reference() -> list[tuple[str, str]]:
    """Return how each call is written, and what it does."""
    return [(c.usage, " ".join((c.function.__doc__ or "").split())) for c in CALLS.values()]
