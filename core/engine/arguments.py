"""Check a command's arguments against what its verb declares."""

import operator
from typing import Any

from wumpus.core.engine.declaration import Param
from wumpus.core.engine.frame import Place
from wumpus.core.engine.world import World
from wumpus.core.support.errors import Refused, either


def usage(verb: str, params: tuple[Param, ...]) -> str:
    """Write how a verb is typed: ``move ROOM``, or ``use rope|lamp``."""
    return " ".join([verb, *map(_placeholder, params)])


def _placeholder(param: Param) -> str:
    has_few_words = 0 < len("".join(param.words)) < 16
    form = "|".join(param.words) if has_few_words else param.name.upper()
    return f"{form}..." if param.most > 1 else form


def checked(
    world: World, verb: str, params: tuple[Param, ...], args: tuple[Any, ...]
) -> tuple[Any, ...]:
    """Return the arguments in the form that rules expect, or raise `Refused`."""
    if not params:
        raise Refused(f"{verb} takes no arguments", "arguments")
    if len(args) == len(params) == 1:
        return (_value(world, params[0], args[0], 0),)
    last = params[-1]
    most = len(params) - 1 + last.most
    if last.lenient and last.most > 1:
        args = args[:most]
    if not len(params) <= len(args) <= most:
        limit = f", with up to {last.most}" if last.most > 1 else ""
        raise Refused(f"the form is: {usage(verb, params)}{limit}", "arguments")
    return tuple(
        _value(world, params[min(index, len(params) - 1)], arg, index)
        for index, arg in enumerate(args)
    )


def _value(world: World, param: Param, arg: object, index: int) -> Place | str:
    if param.kind == "word":
        word = arg.lower() if isinstance(arg, str) else None
        for known in param.words:
            if known.lower() == word:
                return known
        raise Refused(f"{param.name} must be {either(param.words)}", "arguments", index)
    if param.kind == "place":
        place = arg if type(arg) is int else _place(arg)
        if place is None or place not in world.geometry:
            text = f"there is no {param.name} {{place}}"
            raise world.refusal("no-such-place", text, index, place=repr(arg)[:40])
        return place
    number = as_int(arg)
    if number is not None and param.lenient:
        return param.low + (number - param.low) % (param.high - param.low + 1)
    if number is None or not param.low <= number <= param.high:
        message = f"{param.name} must be a whole number from {param.low} to {param.high}"
        raise Refused(message, "arguments", index)
    return number


def _place(arg: object) -> Place | None:
    if not isinstance(arg, list | tuple):
        return as_int(arg)
    parts = tuple(number for number in map(as_int, arg) if number is not None)
    return parts if len(parts) == len(arg) else None


def as_int(arg: Any) -> int | None:
    """Return a whole number as an ``int``, else None. Agents often send NumPy's."""
    return operator.index(arg) if hasattr(arg, "__index__") and not isinstance(arg, bool) else None
