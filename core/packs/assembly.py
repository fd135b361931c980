"""Turn a merged table into a `Level`: check every key, and make each rule."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias, TypeVar

import attrs
import msgspec

from wumpus.core.engine.declaration import Percept
from wumpus.core.engine.rule import CORE_VERBS, Rule, Topology, Verb
from wumpus.core.engine.state import PLAYER
from wumpus.core.extend.registry import ENGINE, Offer, Registry
from wumpus.core.packs.level import Kind, Level
from wumpus.core.packs.options import Keys, build, options_of
from wumpus.core.packs.overlay import Stack, Table
from wumpus.core.packs.tables import FileKeys, LevelKeys, ThingKeys
from wumpus.core.support.errors import Fault, InputError, nearest, suggest
from wumpus.core.support.options import altered, lacks_decorator, speed_up_fields
from wumpus.core.upgrades import upgraded_frame_keys, upgraded_level
from wumpus.core.view.presentation import Presentation, VerbInfo
from wumpus.core.view.reading import MEANINGS

T = TypeVar("T")
Owner: TypeAlias = Callable[[Keys, str], str]

PLACEMENT = "place"
"""The rule that a thing's plain keys, such as ``count``, belong to."""

_BASES: dict[str, type[Rule]] = {"topology": Topology, "verb": Verb, "rule": Rule}
_RESERVED_VERBS = (*CORE_VERBS, "hint")
_REQUIRED = ("topology", "things", "verbs")
_DISPLAY_KEYS = ("controls", "display", "cues")
_NAME = re.compile(r"[^\W\d][\w-]*")
_LONGEST_TABLE_KEPT = 200
_MOST_TABLES_KEPT = 2000


class _MadeRule(msgspec.Struct, frozen=True):
    """A rule, the table that it was made from, and the kinds of thing that its options name."""

    table: Table
    rule: Rule
    offer: Offer
    things_named: list[tuple[Keys, str]]


class _Cache(msgspec.Struct):
    """What was last made at some keys; and rules by their keys, table's text and distribution."""

    values: dict[Keys, tuple[object, Any]] = {}
    rules: dict[Keys, _MadeRule] = {}
    rules_by_text: dict[tuple[Keys, str, str], _MadeRule] = {}


class Assembler:
    """Makes levels. What it has made from a table it makes only once, for all that share it."""

    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self._cache = _Cache()

    def level(
        self, stack: Stack, number: int | None, count: int, owner: Owner, *, checked: bool = False
    ) -> Level:
        """Make a level, or raise `InputError` with every fault.

        ``owner`` says in which distribution to look first for the name at some keys. In a
        table that was ``checked`` before, rules may name things that an overlay removed.
        """
        return _Assembly(self.registry, self._cache, stack, owner, checked).level(number, count)


class _Assembly(msgspec.Struct):
    """The making of one level."""

    registry: Registry
    cache: _Cache
    stack: Stack
    owner: Owner
    checked: bool
    faults: list[Fault] = []
    rules: list[Rule] = []
    sources: dict[str, Offer] = {}
    things_named: list[tuple[Keys, str]] = []

    def report(self, at: Keys, message: str) -> None:
        self.faults.append(self.stack.fault(at, message))

    def level(self, number: int | None, count: int) -> Level:
        table = upgraded_level(self.stack.table, self.registry)
        keys = self._level_keys(table)
        if isinstance(table.get("topology"), dict):
            self._add_rule("topology", ("topology",), table["topology"])
        things = {kind: self._add_thing(kind, thing) for kind, thing in self._section("things")}
        for name, verb in self._section("verbs"):
            if name in _RESERVED_VERBS:
                self.report(("verbs", name), f"{name!r} is the engine's own verb. Rename yours.")
            self._add_rule("verb", ("verbs", name), verb)
        momentary = {}
        for section in ("rules", "percepts", "score"):
            for name, rule in self._section(section):
                if section == "percepts" and "rule" not in rule:
                    momentary[name] = self._build(Percept, rule, (section, name))
                else:
                    self._add_rule("rule", (section, name), rule)
        self._check_references(set(things), keys)
        if self.faults or keys is None:
            raise InputError(*self.faults)

        guests = set(keys.guests)
        rules = sorted(self.rules, key=lambda rule: (rule.order, _is_guest(rule.key, guests)))
        kinds = {}
        for rank, (name, thing) in enumerate(things.items()):
            own = [rule for rule in rules if rule.kind == name]
            traits = frozenset(trait for rule in own for trait in rule.traits)
            targets = tuple(rule for rule in own if "struck" in rule.phases)
            visible = thing.visible and name != PLAYER
            kinds[name] = Kind(rank, traits, f"things.{name}" in guests, visible, targets)
        percepts = {
            id: shown for rule in rules for id, shown in rule.percepts.items() if shown.text
        }
        percepts |= {id: shown for id, shown in momentary.items() if shown}
        number = keys.level if number is None else number
        return Level(
            table,
            keys,
            rules,
            sources=self.sources,
            kinds=kinds,
            momentary=frozenset(momentary),
            presentation=_presentation(keys, number, count, rules, things, percepts),
            locate=self.stack.fault,
            find=self._find,
            registry=self.registry,
        )

    def _level_keys(self, table: Table) -> LevelKeys | None:
        known = options_of(LevelKeys)
        for key in table.keys() - known.keys():
            self.report(
                (key,), f"unknown key {key!r}. {suggest(key, known | options_of(FileKeys))}"
            )
        # Rules are checked one by one. How a game is shown is slow to check and seldom
        # differs between levels, so it is made apart, to be made only once.
        own = {key: value for key, value in table.items() if key in known}
        own |= {key: {} for key in _REQUIRED if isinstance(own.get(key), dict)}
        showing = {key: own.pop(key) for key in _DISPLAY_KEYS if key in own}
        shown = self._build(LevelKeys, showing | {key: {} for key in _REQUIRED}, ("",), ())
        keys = self._build(LevelKeys, own, ())
        return keys and shown and altered(keys, **{k: getattr(shown, k) for k in showing})

    def _section(self, section: str) -> Iterator[tuple[str, Table]]:
        tables = self.stack.table.get(section)
        if not isinstance(tables, dict):
            return
        for name, table in tables.items():
            if not _NAME.fullmatch(name):
                self.report((section, name), f"{name!r} is no name. Use one word, such as bog-rat.")
            elif isinstance(table, dict):
                yield name, table
            elif table is False:
                advice = suggest(name, (other for other in tables if tables[other] is not False))
                self.report((section, name), f"there is no [{section}.{name}] to remove. {advice}")
            else:
                example = f", as in {name} = {{ points = {table} }}"
                advice = example if section == "score" and type(table) is int else ", or false"
                self.report((section, name), f"{section}.{name} must be a table{advice}.")

    def _add_thing(self, kind: str, table: Table) -> ThingKeys:
        at = ("things", kind)
        own_keys = options_of(ThingKeys)
        rest = {key: value for key, value in table.items() if key not in own_keys}
        plain = {key: value for key, value in rest.items() if not isinstance(value, dict)}
        placement = {"rule": PLACEMENT} | plain
        for slot, value in plain.items():
            if meant := self._rule_meant(at, slot, value):
                self.report((*at, slot), f"a rule is given as a table. Write {slot} = {meant}.")
                del placement[slot]
        self._add_rule("rule", at, placement, kind)
        for slot, rule in rest.items():
            if slot not in plain:
                self._add_rule("rule", (*at, slot), rule, kind)
        own = {key: value for key, value in table.items() if key in own_keys}
        return self._build(ThingKeys, own, (*at, ""), shown_at=at) or ThingKeys()

    def _rule_meant(self, at: Keys, slot: str, value: object) -> str:
        """Return the table that a thing's plain key was meant to be, if it names a rule."""
        if slot == "rule" or value is False:
            return ""
        if isinstance(value, str) and self.registry.has("rule", value):
            return f'{{ rule = "{value}" }}'
        if not self.registry.has("rule", slot):
            return ""
        if slot in options_of(self._find("rule", at, PLACEMENT).load()):
            return ""
        try:
            options = options_of(self._find("rule", at, slot).load())
        except (InputError, attrs.exceptions.NotAnAttrsClassError):
            return "{}"
        needed = [key for key, (_, field) in options.items() if field.default is attrs.NOTHING]
        if len(needed) == 1 and isinstance(value, str):
            return f'{{ {needed[0]} = "{value}" }}'
        return f"{{ {', '.join(f'{key} = ...' for key in needed)} }}" if needed else "{}"

    def _add_rule(self, category: str, at: Keys, table: Table, kind: str = "") -> None:
        # Overlays share the tables that they leave alone, so most rules have been made before.
        made = self.cache.rules.get(at)
        if made is None or made.table is not table:
            made = self._rule_of_equal_table(category, at, table, kind)
        if made is not None:
            self.cache.rules[at] = made
            self.things_named += made.things_named
            self.rules.append(made.rule)
            self.sources[made.rule.key] = made.offer

    def _rule_of_equal_table(
        self, category: str, at: Keys, table: Table, kind: str
    ) -> _MadeRule | None:
        """Make a rule, or reuse one. Thousands of world files repeat a few sizes and places."""
        text = repr(table)
        named_at, name = _rule_name(at, table)
        key = (at, text, self.owner(named_at, name))
        if made := self.cache.rules_by_text.get(key):
            return msgspec.structs.replace(made, table=table)
        faults_before = len(self.faults)
        made = self._make_rule(category, at, table, kind)
        if made and len(self.faults) == faults_before and len(text) <= _LONGEST_TABLE_KEPT:
            if len(self.cache.rules_by_text) == _MOST_TABLES_KEPT:
                self.cache.rules_by_text.clear()
            self.cache.rules_by_text[key] = made
        return made

    def _make_rule(self, category: str, at: Keys, table: Table, kind: str) -> _MadeRule | None:
        named_at, name = _rule_name(at, table)
        offer = None
        try:
            offer = self._find(category, named_at, name)
            cls = offer.load()
        except InputError as error:
            if offer and any(fault.message == str(error) for fault in self.faults):
                return None  # A missing library is named once.
            if offer or "rule" in table:
                message = str(error)
            elif kind and self._is_like_a_key_of_a_thing(name):
                message = f"unknown key {name!r}. {suggest(name, options_of(ThingKeys))}"
            else:
                message = f"{error} [{'.'.join(at)}] needs a `rule` key."
            self.report((*at, "rule"), message)
            return None
        base = _BASES[category]
        if not (isinstance(cls, type) and issubclass(cls, base)):
            self.report((*at, "rule"), f"{offer} must be a subclass of {base.__name__}.")
            return None
        if lacks_decorator(cls):
            self.report((*at, "rule"), f"{offer} has options. Put @configurable above its class.")
            return None
        options = {key: value for key, value in table.items() if key != "rule"}
        rule = self._build(cls, options, at, key=".".join(at), kind=kind)
        if rule is None:
            return None
        speed_up_fields(rule)
        for meaning in rule.frame_keys.values():
            if meaning not in MEANINGS:
                cause = f"{offer} gives a frame's key the unknown meaning {meaning!r}."
                self.report((*at, "rule"), f"{cause} {suggest(meaning, MEANINGS)}")
        return _MadeRule(table, rule, offer, [*_things_named(rule, at)])

    def _is_like_a_key_of_a_thing(self, name: str) -> bool:
        """Say whether a name is nearer to a key such as ``look`` than to any rule's name."""
        keys = options_of(ThingKeys)
        rules = [offer.name for offer in self.registry.of("rule")]
        return nearest(name, [*keys, *rules]) in keys

    def _find(self, category: str, at: Keys, name: str) -> Offer:
        return self.registry.find(category, name, (self.owner(at, name), ENGINE))

    def _build(
        self, cls: type[T], table: Table, at: Keys, shown_at: Keys | None = None, **given: str
    ) -> T | None:
        made_from, made = self.cache.values.get(at, (None, None))
        if made_from != (cls, table):
            made = build(cls, table, at if shown_at is None else shown_at, self.report, **given)
            if made is not None:
                self.cache.values[at] = ((cls, table), made)
        result: T | None = made
        return result

    def _check_references(self, kinds: set[str], keys: LevelKeys | None) -> None:
        if kinds and PLAYER not in kinds:
            self.report(("things",), f"the pack has no player. Add a [things.{PLAYER}] table.")
        if keys and keys.health and keys.health not in keys.stats:
            self.report(("health",), f"there is no stat {keys.health!r}. Add it to [stats].")
        known = kinds | {at[1] for at in self.stack.removed if len(at) == 2 and at[0] == "things"}
        if self.checked or not kinds:
            return
        for at, name in self.things_named:
            if name not in known:
                self.report(at, f"there is no thing {name!r}. {suggest(name, sorted(kinds))}")


def _rule_name(at: Keys, table: Table) -> tuple[Keys, str]:
    """Return where a table names its rule, and the name. By default that is the table's own."""
    if "rule" in table:
        return (*at, "rule"), str(table["rule"])
    return at, str(at[-1])


def _things_named(options: Any, at: Keys) -> Iterator[tuple[Keys, str]]:
    """Yield each kind of thing that some options name, in their inner tables too."""
    for option, (_, field) in options_of(type(options)).items():
        value = getattr(options, option)
        if field.metadata.get("names_things"):
            yield from (((*at, option), name) for name in _words(value))
        elif isinstance(value, dict):
            for key, inner in value.items():
                if attrs.has(type(inner)):
                    yield from _things_named(inner, (*at, option, key))


def _words(value: object) -> list[str]:
    items = value if isinstance(value, tuple | dict) else (value,)
    return [item for item in items if isinstance(item, str) and item]


def _is_guest(key: str, guests: set[str]) -> bool:
    return key in guests or key.rpartition(".")[0] in guests


def _presentation(
    keys: LevelKeys,
    number: int,
    count: int,
    rules: list[Rule],
    things: dict[str, ThingKeys],
    percepts: dict[str, Percept],
) -> Presentation:
    verbs = {
        rule.key.partition(".")[2]: VerbInfo(
            params=rule.params, help=rule.help, prompts=rule.prompts, modes=rule.modes, aid=rule.aid
        )
        for rule in rules
        if isinstance(rule, Verb)
    }
    added = tuple(name for rule in rules for name in rule.stats if name not in keys.stats)
    display = altered(keys.display, quiet=keys.display.quiet + added) if added else keys.display
    meanings = (pair for rule in rules for pair in rule.frame_keys.items())
    return Presentation(
        name=keys.name,
        title=keys.title or keys.name,
        level=number,
        level_title=keys.level_title,
        level_count=count,
        ladder=keys.ladder,
        intro="\n".join(_words(keys.text.get("intro"))),
        help="\n".join(_words(keys.text.get("help"))),
        verbs=verbs,
        looks={kind: thing.look for kind, thing in things.items()},
        percepts=percepts,
        readings={id: sort for rule in rules for id, sort in rule.readings.items()},
        cues=keys.cues,
        coached=bool(keys.coach) or keys.controls.real_time is None,
        controls=keys.controls,
        display=display,
        listed=tuple(kind for kind, thing in things.items() if thing.listed and kind != PLAYER),
        frame_keys=upgraded_frame_keys(dict(meanings)),
    )
