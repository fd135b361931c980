"""Play a log's commands again under the rules, and find the first turn that differs."""

import itertools
from collections.abc import Iterator

import msgspec

from wumpus.core.engine.frame import Frame, frozen
from wumpus.core.engine.game import Game
from wumpus.core.engine.record import Record
from wumpus.core.extend.registry import Registry, installed
from wumpus.core.log.lines import rules_of
from wumpus.core.log.provenance import provenance, provenance_against
from wumpus.core.log.reader import Log
from wumpus.core.log.rebuild import pack_of
from wumpus.core.packs.pack import Pack
from wumpus.core.support.errors import Refused
from wumpus.core.upgrades import RecordMatcher

# Stats, events and sightings are compared part by part. The rest show only under --debug.
_COMPARED_APART = ("stats", "events", "seen", "things", "tunnels")


class Verdict(msgspec.Struct, frozen=True):
    """What `verify` found.

    ``difference`` describes the first turn that differs, and is empty if none does.
    ``debug`` says whether hidden things were shown. ``revised`` names the rules whose
    revision has changed. ``provenance`` says how the log's pack stands to the
    installed or expected one, and ``genuine`` whether they play alike.
    """

    games: int
    turns: int
    difference: str
    debug: bool
    revised: tuple[str, ...]
    genuine: bool
    provenance: str


def verify(log: Log, registry: Registry | None = None, *, expected: Pack | None = None) -> Verdict:
    """Verify a log. Raises `InputError` if it is damaged or needs a missing plugin.

    Its pack is compared with the ``expected`` one, or else with the installed one of its name.
    """
    registry = registry or installed()
    records = log.records()
    first = next(records)
    assert first.start is not None  # The reader refuses a log that begins otherwise.
    pack = pack_of(log, first.start.level, registry)
    game = Game(pack, log.seed, number=first.start.game, layout=first.start.layout)
    replayed: list[Record] = []
    game.watch(replayed.append)
    matcher = RecordMatcher()
    games = 0
    turns = 0
    difference = ""
    debug = log.header.debug or log.header.looked
    for logged in itertools.chain([first], records):
        if logged.start:
            games += 1
        else:
            turns += 1
        debug = debug or logged.frame.get("things") is not None
        if difference:
            continue  # Damage further on must still be reported.
        try:
            if logged.command:
                game.step(logged.command)
            difference = next(_differences(logged, matcher.like(logged, replayed.pop())), "")
        except Refused as refusal:
            difference = f"the command '{logged.command}' is now refused: {refusal}"
        if difference:
            number = (logged.start or game.start).game
            difference = f"game {number}, turn {logged.frame.turn}: {difference}"
    if expected:
        genuine, source = provenance_against(pack, expected)
    else:
        genuine, source = provenance(pack, log.pack_name, registry)
    return Verdict(games, turns, difference, debug, _revised(log, pack), genuine, source)


def _differences(logged: Record, now: Record) -> Iterator[str]:
    pairs: list[tuple[str, object, object]] = [("start", logged.start, now.start)]
    pairs += _pairs(logged.frame, now.frame)
    pairs += [("a fact", *pair) for pair in itertools.zip_longest(logged.facts, now.facts)]
    pairs += [("ticks", logged.tick, now.tick)]
    pairs += _sightings_and_events(logged.frame, now.frame)
    for name, was, is_now in pairs:
        if was != is_now and (was is not None or name in ("a fact", "start")):
            yield f"{name} is {_brief(was)} in the log, but the rules give {_brief(is_now)}"


def _pairs(logged: Frame, now: Frame) -> Iterator[tuple[str, object, object]]:
    """Pair all that the log shows with the rules' value. The rules may have come to show more."""
    for key, value in logged.as_dict().items():
        if key not in _COMPARED_APART:
            yield key, value, now.get(key)
    for name, number in logged.stats.items():
        yield name, number, now.stats.get(name)


def _sightings_and_events(logged: Frame, now: Frame) -> Iterator[tuple[str, object, object]]:
    """Pair each logged sighting with the rules', and yield each event that they do not tell."""
    in_view = {sighting.at: sighting for sighting in now.seen}
    yield from (("seen", sighting, in_view.get(sighting.at)) for sighting in logged.seen)
    told = [(event.id, frozen(event.data)) for event in now.events]
    for event in logged.events:
        if not any(id == event.id and event.data.items() <= data.items() for id, data in told):
            alike = (data for id, data in told if id == event.id)
            yield f"the event {event.id}", event.data, next(alike, None)


def _brief(value: object) -> str:
    if value is None:
        return "missing"
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= 80 else f"{text[:77]}..."


def _revised(log: Log, pack: Pack) -> tuple[str, ...]:
    today = {(used.plugin, used.rule): used.revision for used in rules_of(pack)}
    notes = (
        f"the rule {used.plugin}:{used.rule} was at revision {used.revision}, and is now at {now}"
        for used in log.header.rules
        if (now := today.get((used.plugin, used.rule), used.revision)) != used.revision
    )
    return tuple(dict.fromkeys(notes))
