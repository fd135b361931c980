"""The player's settings, and the TOML file that remembers them."""

import re
import tomllib
from pathlib import Path
from typing import Any, Self

import attrs
import tomli_w

from wumpus.core import (
    Fault,
    InputError,
    WumpusError,
    check_nesting,
    either,
    read_text,
    suggest,
    user_folder,
    write_whole,
)
from wumpus.play.presenter.notebook import ASSISTANCE, Assistance

_LEVELS = tuple(ASSISTANCE)


def _setting(default: Any, help: str, values: range | tuple[str, ...] | None = None) -> Any:
    return attrs.field(default=default, metadata={"help": help, "values": values})


@attrs.define(slots=False)
class Preferences:
    """The numbers are percentages."""

    volume: int = _setting(70, "Every sound is also shown as a caption.", range(0, 101, 10))
    mouse_speed: int = _setting(100, "How fast the mouse turns your head.", range(20, 401, 20))
    text_size: int = _setting(100, "Text grows as far as the window has room.", range(80, 161, 10))
    full_screen: bool = _setting(False, "F11 switches this at any time.")
    reduced_motion: bool = _setting(False, "No shaking, bobbing or gliding.")
    assistance: Assistance = _setting("none", "How much the map works out for you.", _LEVELS)

    def __attrs_post_init__(self) -> None:
        self._as_saved = attrs.asdict(self)

    @staticmethod
    def path() -> Path:
        return user_folder("config") / "window.toml"

    @classmethod
    def load(cls) -> tuple[Self, list[Fault]]:
        """Return the saved settings, and what is wrong in the file. That takes its default."""
        preferences = cls()
        name = str(cls.path())
        try:
            text = read_text(cls.path()) if cls.path().exists() else ""
        except InputError as error:
            return preferences, list(error.faults)
        except OSError as error:
            return preferences, [Fault(f"{error}. Mend the file, or delete it.", name)]
        # Each line is read by itself, so that a slip in one costs no other.
        faults = [
            Fault(advice, name, number)
            for number, line in enumerate(text.split("\n"), 1)
            if (advice := preferences._take_line(line))
        ]
        preferences._as_saved = attrs.asdict(preferences)
        return preferences, faults

    def _take_line(self, line: str) -> str:
        try:
            check_nesting(line, "")
            table = tomllib.loads(line)
        except (InputError, ValueError):
            key = line.partition("=")[0].strip()
            if key in attrs.fields_dict(Preferences):
                return self._take(key, None)
            return "this line is no setting. Write one such as volume = 50."
        return "".join(self._take(key, value) for key, value in table.items())

    def _take(self, key: str, value: object) -> str:
        fields = attrs.fields_dict(Preferences)
        if key not in fields:
            return f"there is no setting {key!r}. {suggest(key, fields)}"
        values = fields[key].metadata["values"]
        if values is None and not isinstance(value, bool):
            return f"{key} must be true or false, in lower case."
        if isinstance(values, tuple) and value not in values:
            return f"{key} must be {either(values)}, in quotes."
        if isinstance(values, range) and not (
            type(value) is int and values[0] <= value <= values[-1]
        ):
            return f"{key} must be a whole number from {values[0]} to {values[-1]}."
        setattr(self, key, value)
        return ""

    def step(self, key: str, direction: int) -> None:
        """Switch a setting, or move it one notch."""
        values = attrs.fields_dict(Preferences)[key].metadata["values"]
        value = getattr(self, key)
        if values is None:
            setattr(self, key, not value)
        elif isinstance(values, tuple):
            setattr(self, key, values[(values.index(value) + direction) % len(values)])
        else:
            setattr(self, key, max(values[0], min(values[-1], value + direction * values.step)))

    def choose_assistance(self, level: Assistance) -> str:
        """Set the assistance, here and in the file. Return why it could not be saved, if not."""
        saved, _ = self.load()
        self.assistance = saved.assistance = level
        try:
            saved.save()
        except WumpusError as error:
            return str(error)
        return ""

    def save(self) -> None:
        """Write the settings that have changed. Raises `InputError`.

        The user's comments and other lines stay, and so does what another window has saved.
        """
        settings = attrs.asdict(self)
        text = read_text(self.path()) if self.path().exists() else tomli_w.dumps(settings)
        for key, value in settings.items():
            if value != self._as_saved[key]:
                text = _with_setting(text, key, value)
        write_whole(self.path(), text)
        self._as_saved = settings


def _with_setting(text: str, key: str, value: object) -> str:
    line = tomli_w.dumps({key: value}).strip()
    up_to_comment = rf"""(?m)^[ \t]*["']?{key}["']?[ \t]*=[^#\n]*?(?=[ \t]*(?:#|$))"""
    changed, count = re.subn(up_to_comment, line, text)
    return changed if count else "\n".join([*text.splitlines(), line, ""])
