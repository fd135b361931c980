"""Say whether the pack in a log plays as the installed pack of its name does."""

from collections.abc import Iterator, Mapping
from typing import Any

from wumpus.core.engine.declaration import Percept
from wumpus.core.engine.rule import Verb
from wumpus.core.extend.registry import Registry
from wumpus.core.packs.level import Level
from wumpus.core.packs.loader import load_pack
from wumpus.core.packs.lookup import installed_pack
from wumpus.core.packs.options import Keys, options_of
from wumpus.core.packs.pack import Pack
from wumpus.core.support.errors import InputError
from wumpus.core.support.options import Colour

# The keys of a level that cannot change play.
_BESIDE_PLAY = (
    "text", "title", "description", "level_title", "controls", "display", "cues",
    "coach", "stepper", "group",
)  # fmt: skip


def provenance(logged: Pack, name: str, registry: Registry) -> tuple[bool, str]:
    """Return whether a log's pack is genuine, and a sentence that says how it was played."""
    choice = logged.choice
    try:
        # Only installed names are loaded: a stranger's log must not choose files to read.
        pack = installed_pack(name, registry)
    except InputError:
        return False, f"no pack named {name!r} is installed to compare the log's with"
    own_levels: list[int] = []
    settings = {key: value for key, value in choice.settings.items() if key != "level"}
    try:
        mods = [installed_pack(mod, registry) for mod in choice.mods]
        theirs = load_pack(pack, mods, None, settings, registry=registry).levels
        if choice.world:
            expected = _deciding_keys(theirs[min(theirs)], any_world=True)
            genuine = all(
                _deciding_keys(ours, any_world=True) == expected for ours in logged.levels.values()
            )
        else:
            own_levels = [number for number in logged.levels if number not in theirs]
            genuine = _has_levels_of(logged, theirs)
    except InputError:
        genuine = False
    extras = [f"{key}={value}" for key, value in settings.items()]
    extras += [f"the mod {mod}" for mod in choice.mods]
    if choice.world:
        extras.append(f"the world {choice.world}")
    extras += [f"a level {number} that is not installed" for number in own_levels]
    given = f" (played with {', '.join(extras)})" if extras else ""
    relation = "is" if genuine else "differs from"
    return genuine, f"the pack in the log {relation} the installed {name!r}{given}"


def provenance_against(logged: Pack, expected: Pack) -> tuple[bool, str]:
    """Return the same for the pack that was asked for, with its mods, settings and world."""
    genuine = _has_levels_of(logged, expected.levels)
    relation = "is" if genuine else "differs from"
    return genuine, f"the pack in the log {relation} the one that was asked for"


def _has_levels_of(logged: Pack, levels: Mapping[int, Level]) -> bool:
    return all(
        number in levels and _deciding_keys(ours) == _deciding_keys(levels[number])
        for number, ours in logged.levels.items()
    )


def _deciding_keys(level: Level, *, any_world: bool = False) -> object:
    """Return what decides play in a level's table, in its order, which is the rules' order."""
    skipped = set(_wording_keys(level))
    if any_world:
        skipped.update(_chosen_by_a_world(level.table))
    return _without(level.table, (), skipped)


def _wording_keys(level: Level) -> Iterator[Keys]:
    """Yield the keys that are mere wording. A name alone does not tell: a rule may have any."""
    yield from ((key,) for key in _BESIDE_PLAY)
    yield from (("things", kind, "look") for kind in level.kinds)
    for id in level.table.get("percepts", ()):
        if f"percepts.{id}" not in level.rules:
            yield from (("percepts", id, option) for option in options_of(Percept))
    for key, rule in level.rules.items():
        own = ["text", "claims"]
        if isinstance(rule, Verb):
            own += ["help", "prompts"]
        if rule.percepts:
            own.append("glyph")
        own += [name for name, (kind, _) in options_of(type(rule)).items() if kind is Colour]
        at = tuple(key.split("."))
        yield from ((*at, name) for name in own if f"{key}.{name}" not in level.rules)


def _chosen_by_a_world(table: dict[str, Any]) -> Iterator[Keys]:
    """Yield what a world file chooses: the shape of the world, and where things are put."""
    yield from (("topology",), ("level",))
    for kind, thing in table["things"].items():
        yield from (("things", kind, key) for key in thing if not isinstance(thing[key], dict))


def _without(value: object, at: Keys, skipped: set[Keys]) -> object:
    if not isinstance(value, dict):
        return value
    kept = {key: each for key, each in value.items() if (*at, key) not in skipped}
    # Only tables have an order that counts. Writing a pack as TOML moves the other keys up.
    plain = {key: each for key, each in kept.items() if not isinstance(each, dict)}
    tables = [(key, _without(kept[key], (*at, key), skipped)) for key in kept if key not in plain]
    return plain, tables
