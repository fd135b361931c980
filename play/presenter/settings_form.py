"""The form in which a pack's level, settings and mods are chosen."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from wumpus.core import Host, PackEntry, Session, Setting, WumpusError

_LONGEST_TYPED = 60


class SettingField(NamedTuple):
    """One setting, whose value is shown as ``text``. Without ``choices``, it is typed."""

    name: str
    label: str
    help: str
    value: Any
    text: str
    choices: Mapping[Any, str]
    aside: str
    """Words to show beside a label that does not explain itself."""


class ModField(NamedTuple):
    """A mod to switch on or off."""

    name: str
    label: str
    help: str
    is_on: bool


class _Offered(NamedTuple):
    settings: Mapping[str, Setting] = {}
    levels: Mapping[int, str] = {}
    problem: str = ""


class SettingsForm:
    """Keeps only what the player changed. The pack is not loaded until its fields are needed."""

    def __init__(self, host: Host, entry: PackEntry, mods: Mapping[str, PackEntry]) -> None:
        self._host = host
        self._entry = entry
        self._mods = mods
        self._mods_on: list[str] = []
        self._values: dict[str, Any] = {}

    @property
    def _mod_names(self) -> list[str]:
        return [self._mods[name].name for name in self._mods_on]

    @cached_property
    def _offered(self) -> _Offered:
        pack = self._entry.name
        mods = self._mod_names
        try:
            return _Offered(self._host.settings(pack, mods), self._host.levels(pack, mods))
        except WumpusError as error:
            return _Offered(problem=str(error))

    @property
    def problem(self) -> str:
        """Why the pack cannot be played with these mods, or nothing."""
        return self._offered.problem

    @property
    def levels(self) -> Mapping[int, str]:
        """The titles of the pack's levels."""
        return self._offered.levels

    @property
    def is_changed(self) -> bool:
        return bool(self._values or self._mods_on)

    def fields(self) -> list[SettingField]:
        """Return the settings, the level first."""
        names = sorted(self._offered.settings, key=lambda name: name != "level")
        return [self._field(name) for name in names]

    def mod_fields(self) -> list[ModField]:
        return [
            ModField(name, f"Mod: {mod.title}", mod.description, name in self._mods_on)
            for name, mod in self._mods.items()
        ]

    def _field(self, name: str) -> SettingField:
        setting = self._offered.settings[name]
        choices = self._choices(name)
        value = self._values.get(name, setting.default)
        unset = setting.unset or "Not set"
        text = unset if value is None else choices.get(value, str(value))
        label = setting.label or name.replace("_", " ").capitalize()
        # "Arrows: Off" would mislead: a switch's name does not say what it switches.
        aside = setting.help if setting.value_type == "bool" and not setting.label else ""
        return SettingField(name, label, setting.help, value, text, choices, aside)

    def _choices(self, name: str) -> dict[Any, str]:
        setting = self._offered.settings[name]
        levels = self._offered.levels
        if name == "level" and levels:
            return {n: f"{n} · {title}" if title else str(n) for n, title in levels.items()}
        if setting.value_type == "bool":
            return {False: "Off", True: "On"}
        return {choice: str(choice) for choice in setting.choices}

    def switch_mod(self, name: str, _direction: int = 1) -> None:
        if name in self._mods_on:
            self._mods_on.remove(name)
        else:
            self._mods_on.append(name)
        vars(self).pop("_offered", None)
        settings = self._offered.settings
        self._values = {key: value for key, value in self._values.items() if key in settings}

    def step(self, name: str, direction: int) -> None:
        """Go to a setting's next or previous value."""
        field = self._field(name)
        if options := list(field.choices):
            index = options.index(field.value) + direction if field.value in options else 0
            self._values[name] = options[index % len(options)]
        elif self._offered.settings[name].value_type in ("int", "float"):
            with suppress(ValueError):
                self._step_number(name, field.value, direction)

    def _step_number(self, name: str, value: Any, direction: int) -> None:
        setting = self._offered.settings[name]
        if value is None:
            self._values[name] = setting.parse(setting.low or 0)
        elif setting.default is None and direction < 0 and setting.parse(value) == setting.low:
            del self._values[name]
        else:
            stride = 1 if setting.value_type == "int" else 0.05
            self._values[name] = setting.parse(round(setting.parse(value) + direction * stride, 6))

    def edit(self, name: str, character: str) -> None:
        """Type a character, or with none rub one out. The first replaces the value shown."""
        if self._offered.settings[name].value_type != "str" and character not in "0123456789.-":
            return
        value = self._values.get(name)
        typed = value if isinstance(value, str) else ""
        self._values[name] = (typed + character)[:_LONGEST_TYPED] if character else typed[:-1]
        if not self._values[name]:
            del self._values[name]

    def start(self) -> Session:
        """Begin the run. Raises `WumpusError`."""
        return self._host.start(self._entry.name, self._mod_names, self._values)
