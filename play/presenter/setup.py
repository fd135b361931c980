"""What has been chosen in the menu for one pack: its level, settings and mods."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from wumpus.core import Host, PackEntry, Session, Setting, WumpusError


class Setup:
    """``values`` holds only what the player changed. ``problem`` says why it cannot be played."""

    def __init__(self, host: Host, entry: PackEntry) -> None:
        self._host, self.entry = host, entry
        self.mods: list[str] = []
        self.values: dict[str, Any] = {}
        self.settings: Mapping[str, Setting] = {}
        self.levels: Mapping[int, str] = {}
        self._load()

    def _load(self) -> None:
        try:
            self.settings = self._host.settings(self.entry.name, self.mods)
            self.levels = self._host.levels(self.entry.name, self.mods)
            self.problem = ""
        except WumpusError as error:
            self.problem = str(error)
        self.values = {name: value for name, value in self.values.items() if name in self.settings}

    def switch_mod(self, name: str, _direction: int = 1) -> None:
        self.mods = [mod for mod in self.mods if mod != name] + [name] * (name not in self.mods)
        self._load()

    def value(self, name: str) -> Any:
        return self.values.get(name, self.settings[name].default)

    def text(self, name: str) -> str:
        """Return a setting's value as the menu shows it."""
        value = self.value(name)
        if name == "level" and self.levels.get(value):
            return f"{value} · {self.levels[value]}"
        if isinstance(value, bool):
            return "On" if value else "Off"
        return self.settings[name].unset or "Not set" if value is None else str(value)

    def _options(self, name: str) -> list[Any]:
        setting = self.settings[name]
        if name == "level" and self.levels:
            return list(self.levels)
        return [False, True] if setting.value_type == "bool" else list(setting.choices)

    def is_typed(self, name: str) -> bool:
        """Say whether a setting has too many values to go round."""
        return not self._options(name)

    def step(self, name: str, direction: int) -> None:
        """Go to a setting's next or previous value."""
        setting, value = self.settings[name], self.value(name)
        if options := self._options(name):
            index = options.index(value) + direction if value in options else 0
            self.values[name] = options[index % len(options)]
        elif setting.value_type in ("int", "float"):
            with suppress(ValueError):
                self._step_number(name, direction)

    def _step_number(self, name: str, direction: int) -> None:
        setting, value = self.settings[name], self.value(name)
        if value is None:
            self.values[name] = setting.parse(setting.low or 0)
        elif setting.default is None and direction < 0 and setting.parse(value) == setting.low:
            del self.values[name]
        else:
            stride = 1 if setting.value_type == "int" else 0.05
            self.values[name] = setting.parse(round(setting.parse(value) + direction * stride, 6))

    def edit(self, name: str, character: str) -> None:
        """Type a character, or with none rub one out. The first replaces the value shown."""
        if self.settings[name].value_type != "str" and character not in "0123456789.-":
            return
        value = self.values.get(name)
        typed = value if isinstance(value, str) else ""
        self.values[name] = (typed + character)[:60] if character else typed[:-1]
        if not self.values[name]:
            del self.values[name]

    def start(self) -> Session:
        """Begin the run. Raises `WumpusError`."""
        return self._host.start(self.entry.name, self.mods, self.values)
