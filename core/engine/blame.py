"""Turn an exception from inside a rule into an error that says whose fault it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wumpus.core.engine.rule import Rule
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
        if not (isinstance(rule, Rule) and rule.key in level.sources):
            continue
        if isinstance(error, BadOption):
            return InputError(level.fault(f"{rule.key}.{error.option}", str(error)))
        return RuleError(
            f"{call.f_code.co_filename}:{line}: the rule {level.sources[rule.key]} "
            f"in [{rule.key}] failed: {type(error).__name__}: {error}"
        )
    return RuleError(f"a rule gave an answer that makes no sense: {error}")
