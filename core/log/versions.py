"""The two versions of the log. A run is logged in the oldest that can hold it.

Version 2 adds the fact `Altered`, shapes that wrap or have links, and arguments that are words.
"""

import msgspec

from wumpus.core.engine.facts import Altered, Fact, Laid
from wumpus.core.engine.geometry import Geometry, Grid
from wumpus.core.engine.record import Record
from wumpus.core.packs.pack import Pack

NEWEST = 2

_NEEDS_2 = frozenset(("alters", "links"))


def version_for(pack: Pack, opening: Record) -> int:
    """Return the oldest version that holds a run's first game, and what its rules may do."""
    if any(type(fact) is Laid and _has_links(fact.geometry) for fact in opening.facts):
        return 2
    for level in pack.levels.values():
        if any(_NEEDS_2.intersection(rule.traits) for rule in level.rules.values()):
            return 2
        if any(param.kind == "word" for params in level.params.values() for param in params):
            return 2
    return 1


def _has_links(shape: Geometry) -> bool:
    joins = shape.links if isinstance(shape, Grid) else shape.ways or shape.passages
    return bool(shape.wrap or joins)


class Form:
    """Puts a run's records, given in order, into the form of one version."""

    _shape: Geometry

    def __init__(self, version: int) -> None:
        self._version = version

    def of(self, record: Record) -> Record:
        """Return a record as this version holds it. Version 1 lays the whole shape anew."""
        if self._version == 1:
            for fact in record.facts:
                if type(fact) is Laid:
                    self._shape = fact.geometry
                elif type(fact) is Altered:
                    return msgspec.structs.replace(record, facts=[*map(self._whole, record.facts)])
        return record

    def _whole(self, fact: Fact) -> Fact:
        if type(fact) is Altered:
            fact = Laid(self._shape.altered(fact.changes).whole())
        if type(fact) is Laid:
            self._shape = fact.geometry
        return fact
