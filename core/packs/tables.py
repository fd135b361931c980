"""The keys of ``pack.toml`` that are the engine's own. Each rule declares the rest."""

from typing import Any, Literal

import attrs

from wumpus.core.support.errors import BadOption, either, suggest
from wumpus.core.support.options import Text, configurable, option
from wumpus.core.view.looks import Look
from wumpus.core.view.presentation import Controls, Cue, Display

_YES = ("true", "yes", "on", "1")
_NO = ("false", "no", "off", "0")


def _table(help: str) -> Any:
    return option(attrs.Factory(dict), help=help)


@configurable
class Setting:
    """A choice that users make with ``--set NAME=VALUE`` or ``--NAME VALUE``."""

    help: str = option("", help="One line that says what it changes.")
    default: bool | int | float | str | None = option(
        None, help="Its value unless the user gives one. It is applied just after this file."
    )
    type: Literal["", "bool", "int", "float", "str"] = option(
        "", help="The type of its values. By default, that of `default`."
    )
    low: int | float | None = option(None, help="The least value.")
    high: int | float | None = option(None, help="The greatest value.")
    choices: tuple[int | str, ...] = option((), help="All the values that it may take.")
    sets: tuple[str, ...] = option((), help="The dotted keys that take its value.")
    when: dict[str, dict[str, Any]] = _table(
        'An overlay for each value; `any` is for every value, and `"5+"` for 5 and above.'
    )
    label: str = option("", help="What menus call it. By default, its name.")
    unset: str = option("", help="What menus show while a setting without a default has no value.")

    def __attrs_post_init__(self) -> None:
        if self.default is None and not self.type:
            raise BadOption("default", "this setting needs a default or a type. Add one.")
        cases: dict[str, object] = {f"when.{case}": self.value_of(case) for case in self.when}
        for key, value in ({"default": self.default} | cases).items():
            try:
                if value is not None:
                    self.parse(value)
            except ValueError as advice:
                raise BadOption(key, f"the setting cannot be {value}. {advice}") from None

    @property
    def value_type(self) -> str:
        """``bool``, ``int``, ``float`` or ``str``."""
        return self.type or type(self.default).__name__

    def value_of(self, case: str) -> str | None:
        """Private. Return the value, or the least, that a key of ``when`` names. None for any."""
        if case == "any":
            return None
        return case.removesuffix("+") if self.value_type == "int" else case

    def steps_reached(self, value: object) -> list[str]:
        """Private. Return the keys of ``when`` such as ``5+`` that a value reaches, least first."""
        if self.value_type != "int" or not isinstance(value, int):
            return []
        steps = sorted((int(case[:-1]), case) for case in self.when if case.endswith("+"))
        return [case for least, case in steps if least <= value]

    def parse(self, given: object) -> Any:
        """Return a value given as itself or as text. Raises `ValueError` with the advice."""
        word = str(given).strip()
        value: Any = word
        if self.value_type == "bool":
            if word.lower() not in _YES + _NO:
                raise ValueError("Use true or false.")
            return word.lower() in _YES
        if self.value_type != "str":
            try:
                value = int(word) if self.value_type == "int" else float(word)
            except ValueError:
                whole = "whole " if self.value_type == "int" else ""
                raise ValueError(f"Use a {whole}number.") from None
            if self.low is not None and not value >= self.low:
                raise ValueError(f"Use {self.low} or more.")
            if self.high is not None and not value <= self.high:
                raise ValueError(f"Use {self.high} or less.")
        if not self.choices:
            return value
        for choice in self.choices:
            if str(choice).lower() == str(value).lower():
                return choice
        if isinstance(value, str):
            raise ValueError(suggest(value, map(str, self.choices)))
        raise ValueError(f"Use {either(self.choices)}.")


@configurable
class FileKeys:
    """The keys that say how a file is put together with others."""

    extends: str = option("", help="The pack that this one is laid over: a name, or a path.")
    requires: tuple[str, ...] = option(
        (), help='Distributions that must be installed, as `"name"` or `"name>=1.2,<2"`.'
    )
    world: str = option(
        "", help="A world file in the pack's folder, which this file or level is laid over."
    )
    levels: dict[str, Any] | bool = _table("An overlay for each level, by its number.")
    custom_levels: bool = option(False, help="Whether the user's levels folder joins the levels.")
    settings: dict[str, Any] = _table("The choices that users may make, by name.")


@configurable
class LevelKeys:
    """The top-level keys that describe a game."""

    name: str = option("", help="What users type. By default, the name of the folder.")
    title: str = option("", help="What users read.")
    description: str = option("", help="One line for lists and menus.")
    group: Literal["", "puzzles", "adventures", "classics", "courses"] = option(
        "", help="Its heading in menus. It is not inherited. Without one, a pack is among your own."
    )
    level: int = option(1, low=0, help="The level's number, in a pack without `levels`.")
    level_title: str = option("", help="The level's name.")
    ladder: str = option(
        "", help="For endless levels: the setting that is the level's number. A win raises it by 1."
    )
    topology: dict[str, Any] = option(help="The rule that shapes the world.")
    things: dict[str, Any] = option(help="Each kind of thing. `player` is one of them.")
    verbs: dict[str, Any] = option(help="What the player can do, by the word that is typed.")
    rules: dict[str, Any] = _table("Rules that belong to no one kind of thing.")
    percepts: dict[str, Any] = _table(
        "Rules that sense. With no `rule`, the event of that id is a percept for one turn."
    )
    score: dict[str, Any] = _table("The named terms that add up to the score.")
    stats: dict[str, int] = _table("The counters that the player sees, with their first values.")
    health: str = option("", help="The stat that harm takes from. Without one, all harm is fatal.")
    same: bool | tuple[str, ...] = option(
        True, help="What `same` keeps: all (true), or what the rules with these keys dealt."
    )
    step_limit: int = option(0, low=0, help="The most steps that an agent gets, if not 1,000.")
    coach: str = option("", help="The coach that answers `hint`, if not the reasoner.")
    stepper: str = option("", help="The stepper that plays many games at once.")
    text: dict[str, Text] = _table("Text by the id of its event or refusal; a list gives wordings.")
    controls: Controls = option(Controls(), help="Keys and typed shortcuts.")
    display: Display = option(Display(), help="How frontends lay the game out.")
    cues: dict[str, Cue] = _table("How each event is shown and heard, by its id.")
    guests: tuple[str, ...] = option(
        (), help="The keys that mods added. The loader fills this in; their rules run last."
    )


@configurable
class ThingKeys:
    """The keys of ``[things.KIND]`` that are neither its placement nor its rules."""

    look: Look = option(Look(), help="How it is drawn.")
    visible: bool = option(True, help="False if the player never sees it, even in their own place.")
    listed: bool = option(True, help="False leaves it out of the `things` of `--debug`.")
