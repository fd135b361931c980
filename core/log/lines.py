"""The lines of a log, and how a frame is written as its change from the one before."""

import operator
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import astuple

from wumpus.core.engine.facts import Fact
from wumpus.core.engine.frame import Frame
from wumpus.core.engine.record import Record
from wumpus.core.packs.options import as_table
from wumpus.core.packs.pack import Pack, PackChoice
from wumpus.core.support.values import copied

VERSION = 2
"""The log's format. Every earlier one is read, and none is written."""
LONGEST_LINE = 256 * 1024 * 1024

_LASTING = ("status", "cause", "at", "percepts", "verbs", "exits", "facing", "size")
_NUMBERED = tuple((key, index) for index, key in enumerate(_LASTING))
# By position, since a frame's attributes are slow to reach: it has a `__getattr__`.
_lasting = operator.itemgetter(*map(Frame.__struct_fields__.index, _LASTING))


class RuleUsed(msgspec.Struct, frozen=True):
    """Which plugin's rule, at which revision, stood at a key of the pack."""

    key: str
    rule: str
    plugin: str
    revision: int


class LoggedPack(msgspec.Struct, frozen=True):
    """The whole resolved pack. ``public`` is what frontends need, for each level."""

    name: str
    choice: PackChoice
    levels: dict[int, dict[str, Any]]
    public: dict[int, dict[str, Any]]


class Header(msgspec.Struct, frozen=True, omit_defaults=True):
    """A log's first line. The seed is text, since not every JSON reader keeps a long number.

    ``debug`` says how the run began, and ``looked`` that it was resumed with ``--debug``.
    """

    wumpus_log: int
    seed: str
    debug: bool
    pack: LoggedPack
    rules: tuple[RuleUsed, ...]
    looked: bool = False


class Line(msgspec.Struct, omit_defaults=True, gc=False):
    """Any later line. ``ticks`` passed in it, and ``frame`` holds only what changed.

    ``n`` counts these lines from 1, so that a lost one is noticed. A line may lack it.
    """

    n: int | None = None
    verb: str | None = None
    args: tuple[Any, ...] | None = None
    reason: str = ""
    game: int | None = None
    level: int | None = None
    layout: int | None = None
    ticks: int = 0
    facts: list[Fact] = []
    frame: dict[str, Any] = {}


def header_of(pack: Pack, seed: int, debug: bool) -> Header:
    """Describe a run that is about to be logged."""
    tables = {number: level.table for number, level in pack.levels.items()}
    public = {number: as_table(level.presentation) for number, level in pack.levels.items()}
    logged = LoggedPack(pack.name, pack.choice, tables, public)
    rules = tuple(dict.fromkeys(rules_of(pack)))
    return Header(VERSION, str(seed), debug, logged, rules)


def header_line(header: Header) -> bytes:
    """Write a header, with its line's end."""
    try:
        return msgspec.json.encode(header) + b"\n"
    except UnicodeEncodeError:  # A file's name may hold bytes that are not text.
        import json

        text = json.dumps(msgspec.to_builtins(header), ensure_ascii=False, separators=(",", ":"))
        return text.encode(errors="replace") + b"\n"


def rules_of(pack: Pack) -> Iterator[RuleUsed]:
    """Yield the plugin and revision of each rule of each level."""
    for level in pack.levels.values():
        for key, offer in level.sources.items():
            yield RuleUsed(key, offer.name, offer.distribution, level.rules[key].revision)


class Snapshot(msgspec.Struct, gc=False):
    """What a line is compared with: a copy, which a caller's changes to a frame cannot reach."""

    tick: int
    lasting: tuple[Any, ...]
    stats: dict[str, int]
    extra: dict[str, Any] | None


def snapshot_after(record: Record) -> Snapshot:
    """Return how a game stands after a record."""
    frame = record.frame
    lasting = _lasting(astuple(frame))
    extra = frame.extra
    return Snapshot(record.tick, lasting, frame.stats.copy(), extra and copied(extra))


def line_of(record: Record, before: Snapshot | None, after: Snapshot, n: int) -> Line:
    """Write a record as a line, given how the game stood before and after it."""
    line = Line(n, facts=record.facts)
    if command := record.command:
        line.verb = command.verb
        line.args = command.args
        line.reason = command.reason
    if start := record.start:
        line.game = start.game
        line.level = start.level
        line.layout = start.layout
    if start is None and before is not None:
        line.ticks = after.tick - before.tick
        line.frame = _change(before, after, record.frame)
    else:
        line.frame = record.frame.as_dict()
    return line


def _change(old: Snapshot, new: Snapshot, frame: Frame) -> dict[str, Any]:
    change: dict[str, Any] = {}
    if (was := old.lasting) != (now := new.lasting):
        for key, index in _NUMBERED:
            if now[index] != was[index]:
                change[key] = now[index]
    if new.stats != old.stats:
        stats = change["stats"] = {}
        for name, value in new.stats.items():
            if name not in old.stats or old.stats[name] != value:
                stats[name] = value
    if events := frame.events:
        change["events"] = events
    if seen := frame.seen:
        change["seen"] = seen
    if new.extra is not old.extra:
        # Sorted, since a frame that was read back for a resume has its keys in another order.
        old_extra = old.extra or {}
        new_extra = new.extra or {}
        for key in sorted(old_extra.keys() | new_extra.keys()):
            if new_extra.get(key) != old_extra.get(key):
                change[key] = new_extra.get(key)
    return change


def changed(old: Frame, change: dict[str, Any]) -> Frame:
    """Return the frame that follows ``old``. A key whose change is null has gone."""
    keys = old.as_dict() | {"events": (), "seen": ()} | change | {"turn": old.turn + 1}
    if isinstance(change.get("stats"), dict):
        keys["stats"] = old.stats | change["stats"]
    return Frame.from_dict({k: v for k, v in keys.items() if v is not None or k == "cause"})
