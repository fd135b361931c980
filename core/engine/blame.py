"""Turn an exception from inside a rule into an error that says whose fault it is."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING

from attrs.exceptions import FrozenInstanceError

from wumpus.core.engine.declaration import Declaration
from wumpus.core.engine.rule import Rule, Topology, Verb
from wumpus.core.support.errors import BadOption, InputError, Redeal, RuleError, WumpusError

if TYPE_CHECKING:
    from wumpus.core.packs.level import Level


def blamed(error: Exception, level: Level) -> WumpusError:
    """Return an error that names the rule, found in the traceback so that calls cost nothing."""
    if isinstance(error, WumpusError):
        return error
    import traceback  # Only a failure needs it.

    origin = error.__cause__ if isinstance(error.__cause__, Redeal) else error
    for call, line in reversed(list(traceback.walk_tb(origin.__traceback__))):
        rule = call.f_locals.get("self")
        is_in_attrs = call.f_globals.get("__package__") == "attr"
        if is_in_attrs or not (isinstance(rule, Rule) and rule.key in level.sources):
            continue
        if isinstance(error, BadOption):
            return InputError(level.fault(f"{rule.key}.{error.option}", str(error)))
        cause = f"{type(error).__name__}: {error}"
        if isinstance(error, FrozenInstanceError):
            cause = "a rule keeps no state. Use world.set or world.remember."
        return _failure(level, rule, call.f_code.co_filename, line, cause)
    if isinstance(error, TypeError) and (failure := _wrong_signature(level)):
        return failure
    return RuleError(f"a rule gave an answer that makes no sense: {error}")


def _wrong_signature(level: Level) -> RuleError | None:
    """Find a method that cannot take the engine's arguments. Calling one leaves no trace of it."""
    for rule in level.rules.values():
        base = next((cls for cls in (Verb, Topology) if isinstance(rule, cls)), Rule)
        for name in (*sorted(rule.phases), "act", "tick", "shape"):
            if not hasattr(base, name):
                continue
            method = getattr(rule, name)
            arguments = list(inspect.signature(getattr(base, name)).parameters)
            try:
                inspect.signature(method).bind(*arguments[1:])
            except TypeError:
                cause = f"its {name} has the wrong arguments. Write {name}({', '.join(arguments)})."
                code = method.__code__
                return _failure(level, rule, code.co_filename, code.co_firstlineno, cause)
    return None


def _failure(level: Level, rule: Declaration, file: str, line: int, cause: str) -> RuleError:
    source = level.sources[rule.key]
    return RuleError(f"{file}:{line}: the rule {source} in [{rule.key}] failed: {cause}")
