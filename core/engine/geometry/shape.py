"""What a graph and a grid have in common: exits, passages, and what lies within reach."""

from collections.abc import Iterable
from typing import Any, Self, TypeAlias

import msgspec

from wumpus.core.engine.frame import Place
from wumpus.core.support.caching import cached_property

Change: TypeAlias = tuple[Place, bool | tuple[Place, ...]]
"""A square and whether it is open, or a place of a graph and its exits."""


class Shape(msgspec.Struct, frozen=True, dict=True, omit_defaults=True, tag_field="shape"):
    def exits(self, place: Place) -> tuple[Place, ...]:
        """Return where the ways out of a place lead. A doubled way is listed twice."""
        raise NotImplementedError

    def is_passage(self, place: Place) -> bool:
        """Say whether a place only leads through."""
        return False

    def beside(self, place: Place) -> tuple[Place, ...]:
        """Return where the ways out end, past any passages. Nothing is beside a passage."""
        return self.exits(place)

    @cached_property
    def _distinct(self) -> dict[Place, tuple[Place, ...]]:
        return {}

    def distinct_exits(self, place: Place) -> tuple[Place, ...]:
        """Return the exits as a player sees them: each once, ascending."""
        known = self._distinct
        if place not in known:
            known[place] = (*sorted({*self.exits(place)}),)
        return known[place]

    def through(self, start: Place, to: Place) -> list[Place]:
        """Return the places passed from ``to`` on, until one is no passage or a dead end."""
        trail = {start: None}
        while self.is_passage(to) and to not in trail:
            onward = [place for place in self.exits(to) if place != start]
            if not onward:
                break
            trail[to] = None
            start = to
            to = onward[0]
        return [*trail, to][1:]

    def check(self) -> None:
        """Raise `ValueError` unless the parts fit together."""
        if self._problem:
            raise ValueError(self._problem)

    @cached_property
    def _problem(self) -> str:
        raise NotImplementedError

    def around(self, place: Place, within: int) -> tuple[Place, ...]:
        """Return the places that lie 1 to ``within`` exits away. Passages do not count."""
        if within == 1:
            return self.beside(place)
        found: dict[Place, None] = {}
        edge = [place]
        while edge and within > 0:
            beyond = {to: None for at in edge for to in self.beside(at) if to not in found}
            found.update(beyond)
            edge = list(beyond)
            within -= 1
        return tuple(found)

    def _copy_with(self, kept: Iterable[str], **fields: Any) -> Self:
        """Return a copy with other fields, and with the cached values that still hold."""
        twin = msgspec.structs.replace(self, **fields)
        vars(twin).update((name, getattr(self, name)) for name in kept)
        return twin
