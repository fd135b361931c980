"""The one overlay mechanism, which serves extends, levels, world files, mods and settings.

Tables merge, lists are replaced, and ``false`` removes a table or a key. A table
that names another ``rule`` replaces the old one, whose options would mean nothing to it.
"""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import attrs
import msgspec

from wumpus.core.packs.lines import key_lines
from wumpus.core.packs.options import Keys
from wumpus.core.support.errors import Fault

Table: TypeAlias = dict[str, Any]

_NOT_MERGED = ("extends", "levels", "requires", "settings", "world", "custom_levels")
OPTIONAL = ("health", "step_limit", "coach", "stepper")
"""The plain top-level keys that ``false`` removes."""


@attrs.frozen(slots=False, eq=False, repr=False)
class Origin:
    """Where a layer came from: a TOML file with its ``text``, a world file, or a flag."""

    name: str
    text: str = ""
    known_lines: Mapping[str, int] = attrs.Factory(dict)
    folder: Path | None = None
    distribution: str = ""

    @cached_property
    def lines(self) -> dict[Keys, int]:
        known = {tuple(key.split(".")): line for key, line in self.known_lines.items()}
        return known or key_lines(self.text)


class Layer(msgspec.Struct, frozen=True, eq=False):
    """One overlay. ``prefix`` is where in its file it stands."""

    table: Table
    origin: Origin
    prefix: Keys = ()

    def part(self, *keys: str) -> "Layer | None":
        """Return the overlay that stands at some keys of this one."""
        depth, table = _follow(self.table, keys)
        if depth < len(keys) or not isinstance(table, dict):
            return None
        return Layer(table, self.origin, (*self.prefix, *keys))

    def fault(self, keys: Keys, message: str) -> Fault:
        """Place a fault at the nearest line that is known."""
        path = (*self.prefix, *keys)
        lines = self.origin.lines
        nearest = (lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in lines)
        return Fault(message, self.origin.name, next(nearest, None))


class Stack(msgspec.Struct, frozen=True, eq=False):
    """Layers, and the table that they merge into. ``removed`` holds the tables taken away."""

    layers: tuple[Layer, ...] = ()
    table: Table = {}
    removed: frozenset[Keys] = frozenset()

    def under(self, layer: Layer) -> "Stack":
        """Return this stack with one more layer on top."""
        removed = set(self.removed)
        over = {key: value for key, value in layer.table.items() if key not in _NOT_MERGED}
        return Stack((*self.layers, layer), merged(self.table, over, removed), frozenset(removed))

    def author(self, keys: Keys) -> Layer:
        """Return the last layer to have given the value at some keys, or the most of them."""
        author = self.layers[0]
        deepest = 1
        for layer in self.layers:
            depth, _ = _follow(layer.table, keys)
            if depth >= deepest:
                author = layer
                deepest = depth
        return author

    def owner(self, keys: Keys, _name: str) -> str:
        """Return the distribution whose pack gave the value at some keys, if any did."""
        return self.author(keys).origin.distribution

    def fault(self, keys: Keys, message: str) -> Fault:
        """Place a fault in the file that gave the value at some keys."""
        return self.author(keys).fault(keys, message)


def merged(base: Table, over: Table, removed: set[Keys], at: Keys = ()) -> Table:
    """Return ``over`` laid on ``base``, changing neither. Add what it removes to ``removed``."""
    result = dict(base)
    for key, value in over.items():
        old = base.get(key)
        if value is False and (_is_removable(at, key, old) or (*at, key) in removed):
            result.pop(key, None)
            removed.add((*at, key))
        elif isinstance(value, dict) and isinstance(old, dict) and _same_rule(key, old, value):
            result[key] = merged(old, value, removed, (*at, key))
        else:
            result[key] = value
    return result


def _is_removable(at: Keys, key: str, old: object) -> bool:
    """Say whether ``false`` removes a value, and is not itself the new one."""
    if isinstance(old, dict):
        return True
    if not at:
        return key in OPTIONAL
    return old is not None and not isinstance(old, bool)


def _same_rule(key: str, old: Table, new: Table) -> bool:
    return "rule" not in new or new["rule"] == old.get("rule", key)


def _follow(table: Any, keys: Keys) -> tuple[int, Any]:
    for depth, key in enumerate(keys):
        if not isinstance(table, dict) or key not in table:
            return depth, table
        table = table[key]
    return len(keys), table
