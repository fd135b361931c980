"""Bring what earlier releases stored up to date, as it is read.

No other Python knows an old form; what a browser stored is for the site's own ``upgrades.js``.
A log of version 1 is a valid one of version 2, so its lines are read as they are, and only
comparing them with today's rules needs help.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec

from wumpus.core.engine.facts import Altered, Fact, Laid
from wumpus.core.engine.frame import Meaning
from wumpus.core.engine.geometry import Geometry
from wumpus.core.engine.record import Record
from wumpus.core.extend.registry import ENGINE, Registry

_DROPPED_FILE_KEYS = ("gives_way",)
# A level that named one of these gets what a level that names none gets.
_GONE_HELPERS = (("coach", "grid"), ("coach", "cave"), ("stepper", "bitboard"))
_UNDECLARED_FRAME_KEYS: Mapping[str, Meaning] = {
    "pos": "position",
    "missile": "missile",
    "arrow_at": "steered",
    "arrow_exits": "steered_exits",
    "arrow_power": "steered_range",
    "arrows": "ammunition",
    "lit": "lit",
    "aided": "aid",
}


def upgraded_file(table: dict[str, Any]) -> dict[str, Any]:
    """Return a pack's file without the keys that no longer mean anything."""
    return {key: value for key, value in table.items() if key not in _DROPPED_FILE_KEYS}


def upgraded_level(table: dict[str, Any], registry: Registry) -> dict[str, Any]:
    """Return a pack's or a log's level, with no name of a coach or stepper that is gone."""
    for role, old in _GONE_HELPERS:
        name = table.get(role)
        if name not in (old, f"{ENGINE}:{old}"):
            continue
        if not any(name in (offer.name, str(offer)) for offer in registry.of(role)):
            table = {key: value for key, value in table.items() if key != role}
    return table


def upgraded_frame_keys(declared: Mapping[str, Meaning]) -> dict[str, Meaning]:
    """Put the meanings that logs and rules may leave undeclared before those declared."""
    implied = {key: means for key, means in _UNDECLARED_FRAME_KEYS.items() if key not in declared}
    return implied | dict(declared)


def upgraded_site_digests(
    sizes: Mapping[str, int],
    digests: Mapping[str, str],
    read: Callable[[str], bytes | None],
    digest_of: Callable[[str, bytes], str],
) -> Mapping[str, str]:
    """Release 1.1.0 listed a site's files by size alone. One that has it still is as it was."""
    if digests:
        return digests
    present = ((name, read(name)) for name in sizes)
    return {
        name: digest_of(name, data)
        for name, data in present
        if data is not None and len(data) == sizes[name]
    }


class RecordMatcher:
    """Puts each record of a run that is played again into the form in which it was logged."""

    _shape: Geometry

    def like(self, logged: Record, replayed: Record) -> Record:
        """Return ``replayed``, changed only where an earlier release would have logged it so."""
        frame = replayed.frame
        # Release 1.0.0 left the mode in the last frame of a game that was forfeited.
        if logged.frame.status != "playing" and (mode := logged.frame.get("mode")):
            frame = msgspec.structs.replace(frame, extra=(frame.extra or {}) | {"mode": mode})
        facts = self._facts(logged.facts, replayed.facts)
        return msgspec.structs.replace(replayed, frame=frame, facts=facts)

    def _facts(self, logged: Iterable[Fact], replayed: Iterable[Fact]) -> list[Fact]:
        """Version 1 has no `Altered`: it lays the whole shape anew for each change."""
        facts = []
        counterparts = iter(logged)
        for fact in replayed:
            counterpart = next(counterparts, None)
            if type(fact) is Laid:
                self._shape = fact.geometry
            elif type(fact) is Altered:
                self._shape = self._shape.altered(fact.changes)
            is_laid_anew = type(fact) is Altered and type(counterpart) is Laid
            facts.append(Laid(self._shape.whole()) if is_laid_anew else fact)
        return facts
