"""Tell whether a level plays by the rules that a coach or a stepper has built into it.

Such a plugin is right only for one game. It describes that game as the rules that
it expects, and any other rule or option, unless it is mere wording, is a difference.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

from wumpus.core import Hint, Level, Rule, options_of
from wumpus.plugins.hazards.contact import Harms
from wumpus.plugins.hazards.items import Item, Refill
from wumpus.plugins.hazards.target import Target
from wumpus.plugins.percepts.gauges import Visited
from wumpus.plugins.percepts.nearby import Nearby
from wumpus.plugins.percepts.sight import Sight
from wumpus.plugins.placement.place import Placement
from wumpus.plugins.placement.routes import Goal
from wumpus.plugins.scoring.conditions import Ends
from wumpus.plugins.scoring.terms import Actions, Fixed, Outcome, Per
from wumpus.plugins.topologies.grid import Squares
from wumpus.plugins.verbs.arrows import ShootAhead
from wumpus.plugins.verbs.steps import Forward, Leave, Signal, Turn

Expected: TypeAlias = Mapping[str, tuple[type[Rule], Mapping[str, object]]]
"""Rules by their keys, each with its class and the options that are not at their defaults."""

ANY = object()
"""Stands for an option whose value does not matter."""

TEXTBOOK: Expected = {
    "topology": (Squares, {"width": ANY, "height": ANY}),
    "things.player": (Placement, {"at": ((1, 1),), "facing": 90}),
    "things.wumpus": (Placement, {"shares": True}),
    "things.wumpus.hazard": (Harms, {}),
    "things.wumpus.target": (Target, {"event": "scream", "leaves": "carcass"}),
    "things.carcass": (Placement, {"count": 0}),
    "things.pit": (Placement, {"count": 0, "chance": ANY, "shares": True}),
    "things.pit.hazard": (Harms, {}),
    "things.gold": (Placement, {"shares": True}),
    "things.gold.goal": (Goal, {}),
    "things.gold.item": (Item, {"on": "grab"}),
    "percepts.stench": (Nearby, {"of": ("wumpus", "carcass"), "here": True}),
    "percepts.breeze": (Nearby, {"of": ("pit",)}),
    "percepts.glitter": (Nearby, {"of": ("gold",), "within": 0}),
    "rules.sight": (Sight, {}),
    "verbs.forward": (Forward, {}),
    "verbs.left": (Turn, {"degrees": -90}),
    "verbs.right": (Turn, {"degrees": 90}),
    "verbs.grab": (Signal, {"signal": "grab"}),
    "verbs.shoot": (ShootAhead, {}),
    "verbs.climb": (Leave, {"prize": "gold"}),
}

_WORDING = frozenset([
    "text", "help", "prompts", "glyph", "colour",
    "found", "won", "over", "spared", "alarm", "wakes",
])  # fmt: skip
_ONLOOKERS = (Fixed, Actions, Per, Outcome, Ends, Refill, Visited)


def allowing(expected: Expected, changes: Mapping[str, Mapping[str, object]]) -> Expected:
    """Return the same rules, with other values for some options."""
    return {
        key: (cls, {**options, **changes.get(key, {})}) for key, (cls, options) in expected.items()
    }


def differences(level: Level, expected: Expected) -> list[str]:
    """Return the keys of the rules that were added, changed, removed or put out of order."""
    found = [key for key, rule in level.rules.items() if not _fits(rule, expected.get(key))]
    found += [key for key in expected if key not in level.rules]
    found += [f"things.{name}" for name, kind in level.kinds.items() if kind.guest]
    # When things meet, their rules act in the pack's order.
    meeters = {key for key, rule in level.rules.items() if "meet" in rule.phases}
    wanted = [key for key in expected if key in meeters]
    given = [key for key in level.rules if key in wanted]
    found += [key for key, other in zip(given, wanted, strict=True) if key != other]
    return list(dict.fromkeys(found))


def changes_to_the_odds(level: Level, expected: Expected) -> list[str]:
    """Return the differences but for those that neither move a danger nor tell of one."""
    return [
        key
        for key in differences(level, expected)
        if key in expected or not _only_looks_on(level.rules.get(key))
    ]


def no_hints(changed: str) -> Hint:
    """Decline to coach a game in which the rule with this key is different."""
    cause = f"a mod or setting has changed the rules ([{changed}])"
    return Hint(note=f"There are no hints: {cause}, so the coach's odds would be wrong.")


def is_fixed(level: Level, kind: str) -> bool:
    """Say whether a world file or a pack chose the places of a kind, without looking at them."""
    return "at" in level.table["things"].get(kind, ())


def _only_looks_on(rule: Any) -> bool:
    return type(rule) in _ONLOOKERS or (type(rule) is Signal and not rule.signal)


def _fits(rule: Any, expected: tuple[type[Rule], Mapping[str, object]] | None) -> bool:
    if expected is None or type(rule) is not expected[0]:
        return False
    for _, field in options_of(type(rule)).values():
        default: Any = field.default
        if hasattr(default, "factory"):
            default = default.factory()
        wanted = expected[1].get(field.name, default)
        if field.name not in _WORDING and wanted is not ANY and getattr(rule, field.name) != wanted:
            return False
    return True
