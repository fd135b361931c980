"""Load a pack: stack its layers in order, once for each level.

The order is: ``extends``, the level, the world file, mods, and the user's settings.
"""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from wumpus.core.engine.state import PLAYER
from wumpus.core.extend.registry import Registry, installed
from wumpus.core.packs.assembly import Assembler
from wumpus.core.packs.level import Level
from wumpus.core.packs.lookup import namesake_warnings
from wumpus.core.packs.options import Keys, build
from wumpus.core.packs.overlay import Layer, Origin, Stack, Table, merged
from wumpus.core.packs.pack import Pack, PackChoice
from wumpus.core.packs.sources import file_inside, read_pack, read_world
from wumpus.core.packs.tables import Setting
from wumpus.core.support.diagnostics import diagnosing, note
from wumpus.core.support.errors import Fault, InputError, suggest
from wumpus.core.support.files import noting_reads
from wumpus.core.support.folders import user_folder

if TYPE_CHECKING:
    from wumpus.core.extend.roles import WorldFile

_NOT_TAKEN_FROM_MODS = ("name", "title", "description")
_RULE_SECTIONS = ("things", "verbs", "rules", "percepts", "score")
_FAIR_SETTING: Table = {
    "label": "No guessing needed",
    "help": "Deal only layouts that can be won without a guess.",
    "default": False,
    "when": {"true": {"rules": {"fair": {}}}, "false": {"rules": {"fair": False}}},
}
"""What ``--fair`` means in a pack that has no such setting of its own."""


def load_pack(
    pack: str | Path,
    mods: Sequence[str | Path] = (),
    world: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    *,
    registry: Registry | None = None,
) -> Pack:
    """Load a pack by its name or path. Raises `InputError` with every fault found.

    Settings may be given as text, as on a command line.
    """
    choice = PackChoice(str(pack), tuple(map(str, mods)), None, dict(settings or {}))
    registry = registry or installed()
    with noting_reads() as files:
        loaded = _loader(pack, mods, choice, registry).load(world)
    note("pack loaded", pack=loaded.name, levels=list(loaded.levels), mods=choice.mods)
    hidden = (each for name in (pack, *mods) for each in namesake_warnings(name, registry, files))
    warnings = (*hidden, *loaded.warnings)
    return attrs.evolve(loaded, files=tuple(dict.fromkeys(files)), warnings=warnings)


def _loader(
    pack: str | Path, mods: Sequence[str | Path], choice: PackChoice, registry: Registry
) -> "_PackLoader":
    layers = read_pack(pack, registry)
    mod_layers = [_as_mod(layer) for mod in mods for layer in read_pack(mod, registry)]
    if is_mod(layers + mod_layers):
        message = (
            "this is a mod, not a game: it lacks [verbs] or [things.player]. "
            f"Play it with: wumpus run --mod {pack}"
        )
        raise InputError(layers[-1].fault((), message))
    if "fair" in choice.settings and "fair" not in _declared_settings(layers + mod_layers)[0]:
        table = {"settings": {"fair": _FAIR_SETTING}}
        mod_layers.append(Layer(table, Origin("--fair")))
    return _PackLoader(registry, choice, layers, mod_layers)


def is_mod(layers: Iterable[Layer]) -> bool:
    """Say whether a pack's layers lack what a game of its own needs."""
    return not any("verbs" in layer.table and PLAYER in _named(layer, "things") for layer in layers)


def _named(layer: Layer, section: str) -> Table:
    part = layer.part(section)
    return part.table if part else {}


def _as_mod(layer: Layer) -> Layer:
    table = {key: value for key, value in layer.table.items() if key not in _NOT_TAKEN_FROM_MODS}
    return Layer(table, layer.origin)


class _PackLoader:
    def __init__(
        self, registry: Registry, choice: PackChoice, layers: list[Layer], mods: list[Layer]
    ) -> None:
        self.registry = registry
        self.choice = choice
        self.layers = layers
        self.mods = mods
        self.assembler = Assembler(registry)
        self.warnings: list[Fault] = []
        self.settings, self.faults = _declared_settings(layers + mods)
        self.given: dict[str, Any] = {}
        for written, value in choice.settings.items():
            name = written if written in self.settings else written.replace("-", "_")
            if name != "level":
                self.given[name] = self._parsed(name, value, self.settings)
        self.base = self._stacked(Stack(), layers)
        self.base_warnings = tuple(self.warnings)

    def load(self, world: str | Path | None) -> Pack:
        self.warnings = list(self.base_warnings)
        shape = None
        overlays: Mapping[int | None, list[Layer]]
        if world is None:
            overlays = self._level_overlays() or {None: []}
        else:
            layer, file = self._world_layer(world)
            overlays = {file.level: [layer]}
            shape = layer if "rule" in _named(layer, "topology") else None
        levels = {}
        faults = list(self.faults)
        for number, overlay in overlays.items():
            try:
                level = self._level(number, overlay, len(overlays), shape)
                levels[level.number] = level
            except InputError as error:
                faults += error.faults
        if faults:
            raise InputError(*faults)
        if world is None and None not in overlays:
            self._warn_of_overruled_keys(overlays.values())
        first = min(levels)
        pick = {"level": Setting(help="The first level played.", default=first, choices=(*levels,))}
        given = dict(self.given)
        if "level" in self.choice.settings:
            first = given["level"] = self._parsed("level", self.choice.settings["level"], pick)
        choice = PackChoice(
            self.choice.pack, self.choice.mods, str(world) if world else None, given
        )
        settings = pick | self.settings if len(levels) > 1 else self.settings
        return Pack(choice, levels, first, settings, (*dict.fromkeys(self.warnings),), self.load)

    def _warn_of_overruled_keys(self, overlays: Iterable[list[Layer]]) -> None:
        """Warn of what a pack gives in vain, since every level that it inherits gives it too."""
        newest_first = reversed(self.layers)
        inheriting = list(
            itertools.takewhile(lambda each: "levels" not in each.table, newest_first)
        )
        if not inheriting:
            return
        tables = [self._stacked(self.base, overlay).table for overlay in overlays]
        for layer in inheriting:
            own = self._stacked(Stack(), [layer]).table
            for keys, value in _leaves(own):
                is_overruled = all(_at(table, keys) != value for table in tables)
                if is_overruled and _at(self.base.table, keys) == value:
                    cause = f"{'.'.join(keys)} is overruled by each level that this pack inherits"
                    at = keys if _at(layer.table, keys) == value else ("world",)
                    self.warnings.append(
                        layer.fault(at, f"{cause}. Add levels = false at the top.")
                    )
                    break

    def _level(
        self, number: int | None, overlay: list[Layer], count: int, shape: Layer | None
    ) -> Level:
        """Make one level. ``shape`` is the world file, if one was named to shape it."""
        stack = self._stacked(self.base, overlay)
        # A ladder's setting chooses the level, so mods and other settings are laid over it.
        ladder = stack.table.get("ladder")
        stack = self._with_given(stack, [name for name in self.given if name == ladder])
        if self.mods:
            before_mods = _rule_keys(stack.table)
            for mod in self.mods:
                stack = self._stacked(stack, [mod])
                if for_this_level := mod.part("levels", str(number)):
                    stack = self._stacked(stack, [for_this_level])
        stack = self._with_given(stack, [name for name in self.given if name != ladder])
        if self.mods:
            guests = [key for key in _rule_keys(stack.table) if key not in before_mods]
            stack = stack.under(Layer({"guests": guests}, self.mods[-1].origin))
        if shape and stack.author(("topology", "rule")).origin is not shape.origin:
            cause = "a setting or a mod has replaced this world's shape"
            self.warnings.append(shape.fault((), f"{cause}. Leave that out to play this one."))
        if diagnosing():
            layers = [f"{a.origin.name} {'.'.join(a.prefix)}".strip() for a in stack.layers]
            note("layers stacked", level=number or 1, layers=layers)
        if stack.table.get("ladder"):
            number = self._level_on_ladder(stack, count)
        return self.assembler.level(stack, number, count, stack.owner)

    def _level_on_ladder(self, stack: Stack, count: int) -> int:
        """Return the value of the setting that ``ladder`` names."""
        name = str(stack.table["ladder"])
        setting = self.settings.get(name)
        if setting is None:
            cause = f"there is no setting {name!r}. Add [settings.{name}], with default = 1."
        elif type(setting.default) is not int or setting.low != setting.default:
            cause = f"the setting {name} must have one whole number as its `default` and its `low`."
        elif setting.high is not None or setting.choices:
            cause = f"a ladder has no end. Take `high` and `choices` from the setting {name}."
        elif count > 1:
            cause = "a pack has a ladder or [levels], not both. Add levels = false at the top."
        else:
            return int(self.given.get(name, setting.default))
        raise InputError(stack.fault(("ladder",), cause))

    def _stacked(self, stack: Stack, layers: Iterable[Layer]) -> Stack:
        for layer in layers:
            if name := layer.table.get("world"):
                world, _ = self._world_layer(file_inside(layer, ("world",), str(name)))
                stack = self._stacked(stack, [world])
            stack = stack.under(layer)
            for name, setting in _named(layer, "settings").items():
                has_default = isinstance(setting, dict) and "default" in setting
                if has_default and name in self.settings and name not in self.given:
                    stack = self._with_setting(stack, name, setting["default"], layer.origin)
        return stack

    def _with_given(self, stack: Stack, names: Iterable[str]) -> Stack:
        for name in names:
            value = self.given[name]
            stack = self._with_setting(stack, name, value, Origin(f"--set {name}={_word(value)}"))
        return stack

    def _with_setting(self, stack: Stack, name: str, value: Any, origin: Origin) -> Stack:
        for case in ("any", *self.settings[name].steps_reached(value), _word(value)):
            for layer in stack.layers:
                if overlay := layer.part("settings", name, "when", case):
                    stack = stack.under(overlay)
        for dotted in self.settings[name].sets:
            table = value
            for key in reversed(dotted.split(".")):
                table = {key: table}
            stack = stack.under(Layer(table, origin, ("settings", name)))
        return stack

    def _parsed(self, name: str, value: object, settings: Mapping[str, Setting]) -> Any:
        if name not in settings:
            if self.faults:
                raise InputError(*self.faults)
            known = [*settings, *(["level"] if self._level_numbers() else [])]
            pack = self.layers[-1].table["name"]
            raise InputError(Fault(f"{pack} has no setting {name!r}. {suggest(name, known)}"))
        try:
            return settings[name].parse(value)
        except ValueError as advice:
            raise InputError(Fault(f"{name} cannot be {value}. {advice}")) from None

    def _world_layer(self, path: str | Path) -> "tuple[Layer, WorldFile]":
        file = read_world(path, self.registry)
        self.warnings += file.warnings
        overlay = file.overlay
        if file.own_pack_overlay and file.pack == self.layers[-1].table["name"]:
            overlay = merged(overlay, file.own_pack_overlay, set())
        return Layer(overlay, Origin(str(path), known_lines=file.lines)), file

    def _level_numbers(self) -> dict[int, list[Layer]]:
        levels: dict[int, list[Layer]] = {}
        for layer in self.layers + self.mods:
            if layer.table.get("levels") is False:
                levels.clear()
            for key, table in _named(layer, "levels").items():
                part = layer.part("levels", key)
                if not (key.isdecimal() and len(key) < 9 and (part or table is False)):
                    message = "a level is a table under its number, such as [levels.2]."
                    raise InputError(layer.fault(("levels", key), message))
                if part is None:
                    levels.pop(int(key), None)
                else:
                    overlays = levels.setdefault(int(key), [])
                    if layer in self.layers:  # A mod's is laid with that mod.
                        overlays.append(part)
        return levels

    def _level_overlays(self) -> dict[int | None, list[Layer]]:
        levels = self._level_numbers()
        takes_custom_levels = False
        for layer in self.layers:
            takes_custom_levels = layer.table.get("custom_levels", takes_custom_levels)
        if levels and takes_custom_levels:
            for path in sorted(user_folder("levels").glob("[!.]*")):
                self._add_custom_level(levels, path)
        return dict(sorted(levels.items()))

    def _add_custom_level(self, levels: dict[int, list[Layer]], path: Path) -> None:
        try:
            layer, file = self._world_layer(path)
        except InputError as error:
            if path.suffix.lower() == ".json":
                raise
            self.warnings.append(Fault(f"skipped: {error.faults[0].message}", str(path)))
            return
        if file.level is None:
            self.warnings.append(Fault('skipped: it has no "level" number. Add one.', str(path)))
        elif file.level in levels:
            other = (levels[file.level] or self.mods)[0].origin.name
            message = (
                f"level {file.level} is already taken by {other}. Give this one another number."
            )
            raise InputError(layer.fault(("level",), message))
        else:
            levels[file.level] = [layer]


def _declared_settings(layers: list[Layer]) -> tuple[dict[str, Setting], list[Fault]]:
    tables: Table = {}
    for layer in layers:
        tables = merged(tables, _named(layer, "settings"), set())
    stack = Stack(tuple(layers))
    faults = []

    def report(at: Keys, message: str) -> None:
        faults.append(stack.fault(at, message))

    built = {name: build(Setting, tables[name], ("settings", name), report) for name in tables}
    return {name: setting for name, setting in built.items() if setting}, faults


def _rule_keys(table: Table) -> dict[str, None]:
    keys: dict[str, None] = {}
    for section in _RULE_SECTIONS:
        tables = table.get(section)
        if not isinstance(tables, dict):
            continue
        for name, inner in tables.items():
            keys[f"{section}.{name}"] = None
            if section == "things" and isinstance(inner, dict):
                slots = (slot for slot in inner if isinstance(inner[slot], dict) and slot != "look")
                keys |= dict.fromkeys(f"things.{name}.{slot}" for slot in slots)
    return keys


def _leaves(table: Table, at: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*at, key))
        else:
            yield (*at, key), value


def _at(table: Any, keys: Keys) -> Any:
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _word(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
