"""Play a log's commands again under the rules, and find the first turn that differs."""

import itertools
from collections.abc import Iterator
from typing import Any

import msgspec

from wumpus.core.engine.game import Game
from wumpus.core.engine.record import Record
from wumpus.core.extend.registry import Registry, installed
from wumpus.core.log.lines import rules_of
from wumpus.core.log.reader import Log
from wumpus.core.log.rebuild import pack_of
from wumpus.core.log.versions import Form
from wumpus.core.packs.loader import load_pack
from wumpus.core.packs.pack import Pack
from wumpus.core.support.errors import InputError, Refused

_COMPARED = ("status", "cause", "at", "pos", "facing", "exits", "percepts", "terms")
_WORDING = (
    "text", "title", "description", "level_title", "help", "prompts",
    "look", "glyph", "colour", "controls", "display", "cues",
)  # fmt: skip


class Verdict(msgspec.Struct, frozen=True):
    """What `verify` found.

    ``difference`` describes the first turn that differs, and is empty if none does.
    ``debug`` says whether hidden things were shown. ``revised`` names the rules whose
    revision has changed. ``provenance`` says how the log's pack stands to the
    installed one, and ``genuine`` whether they play alike.
    """

    games: int
    turns: int
    difference: str
    debug: bool
    revised: tuple[str, ...]
    genuine: bool
    provenance: str


def verify(log: Log, registry: Registry | None = None) -> Verdict:
    """Verify a log. Raises `InputError` if it is damaged or needs a missing plugin."""
    registry = registry or installed()
    records = log.records()
    first = next(records)
    assert first.start is not None  # The reader refuses a log that begins otherwise.
    pack = pack_of(log, first.start.level, registry)
    game = Game(pack, log.seed, number=first.start.game, layout=first.start.layout)
    replayed: list[Record] = []
    game.watch(replayed.append)
    form = Form(log.header.wumpus_log)
    games = turns = 0
    difference, debug = "", log.header.debug
    for logged in itertools.chain([first], records):
        games, turns = games + bool(logged.start), turns + (not logged.start)
        debug = debug or logged.frame.get("things") is not None
        if difference:
            continue  # Damage further on must still be reported.
        try:
            if logged.command:
                game.step(logged.command)
            difference = next(_differences(logged, form.of(replayed.pop())), "")
        except Refused as refusal:
            difference = f"the command '{logged.command}' is now refused: {refusal}"
        if difference:
            number = (logged.start or game.start).game
            difference = f"game {number}, turn {logged.frame.turn}: {difference}"
    return Verdict(
        games, turns, difference, debug, _revised(log, pack), *_provenance(log, registry)
    )


def _differences(logged: Record, now: Record) -> Iterator[str]:
    pairs: list[tuple[str, object, object]] = [("start", logged.start, now.start)]
    pairs += [(key, logged.frame.get(key), now.frame.get(key)) for key in _COMPARED]
    pairs += [
        (name, value, now.frame.stats.get(name)) for name, value in logged.frame.stats.items()
    ]
    pairs += [("a fact", *pair) for pair in itertools.zip_longest(logged.facts, now.facts)]
    pairs += [("ticks", logged.tick, now.tick)]
    for name, was, is_now in pairs:
        if was != is_now and (was is not None or name in ("a fact", "start")):
            yield f"{name} is {_brief(was)} in the log, but the rules give {_brief(is_now)}"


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


def _provenance(log: Log, registry: Registry) -> tuple[bool, str]:
    logged, choice = log.header.pack, log.header.pack.choice
    try:
        # Only installed names are loaded: a stranger's log must not choose files to read.
        pack = str(registry.find("pack", logged.name))
    except InputError:
        return False, f"no pack named {logged.name!r} is installed to compare the log's with"
    own_levels: list[int] = []
    settings = {name: value for name, value in choice.settings.items() if name != "level"}
    try:
        mods = [str(registry.find("pack", mod)) for mod in choice.mods]
        levels = load_pack(pack, mods, None, settings, registry=registry).levels
        theirs = {number: level.table for number, level in levels.items()}
        if choice.world:
            expected = _rules_only(_without_world(theirs[min(theirs)]))
            genuine = all(
                _rules_only(_without_world(t)) == expected for t in logged.levels.values()
            )
        else:
            own_levels = [number for number in logged.levels if number not in theirs]
            genuine = all(
                _rules_only(t) == _rules_only(theirs.get(n)) for n, t in logged.levels.items()
            )
    except InputError:
        genuine = False
    extras = [f"{name}={value}" for name, value in settings.items()]
    extras += [f"the mod {mod}" for mod in choice.mods]
    extras += [f"the world {choice.world}"] if choice.world else []
    extras += [f"a level {number} that is not installed" for number in own_levels]
    given = f" (played with {', '.join(extras)})" if extras else ""
    relation = "is" if genuine else "differs from"
    return genuine, f"the pack in the log {relation} the installed {logged.name!r}{given}"


def _without_world(table: dict[str, Any]) -> dict[str, Any]:
    """Leave out what a world file chooses: the shape of the world, and where things are put."""
    things = {
        kind: {slot: rule for slot, rule in thing.items() if isinstance(rule, dict)}
        for kind, thing in table["things"].items()
    }
    return {k: v for k, v in table.items() if k not in ("topology", "level")} | {"things": things}


def _rules_only(table: object) -> object:
    """Return a table's keys in their order, which is the rules' order, without the wording."""
    if not isinstance(table, dict):
        return table
    return [
        (key, _rules_only(value))
        for key, value in table.items()
        if key not in _WORDING or (key == "text" and "name" in table and len(table) == 2)
        if not _only_advises(key, value)
    ]


def _only_advises(key: str, value: object) -> bool:
    """Say whether a key is a script's claims, or names a coach or stepper. None changes play."""
    return isinstance(value, {"claims": list, "coach": str, "stepper": str}.get(key, ()))
