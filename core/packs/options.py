"""Check a table against the `configurable` class that declares its keys.

One declaration gives validation, the reference and the JSON Schema.
"""

import math
import re
import typing
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, TypeVar

import attrs
import msgspec

from wumpus.core.support.errors import BadOption, either, suggest
from wumpus.core.support.options import Colour, Odds, to_odds

T = TypeVar("T")
Keys: TypeAlias = tuple[str, ...]
Report: TypeAlias = Callable[[Keys, str], None]
_options: dict[type, dict[str, tuple[Any, "attrs.Attribute[Any]"]]] = {}
_FIRST_IN_A_FILE = ("extends", "requires", "title", "description")
_LARGEST = 10**12
_PLAIN_WORDS = {
    "int": "a whole number", "float": "a number", "str": "text in quotes",
    "bool": "true or false", "array": "a list", "object": "a table", "null": "nothing",
}  # fmt: skip


class Source(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A file of a pack. The loader puts one in the place of every ``file = "name"``.

    ``included`` holds the text of each file of its type that it names as ``include("name")``.
    """

    name: str
    text: str
    included: dict[str, str] = {}

    def __hash__(self) -> int:
        return hash((self.name, self.text))


def options_of(cls: type) -> dict[str, tuple[Any, "attrs.Attribute[Any]"]]:
    """Return the written type and the attrs field of each key that a pack may give a class."""
    if cls not in _options:
        _options[cls] = _find_options(cls)
    return _options[cls]


def _find_options(cls: type) -> dict[str, tuple[Any, "attrs.Attribute[Any]"]]:
    fields = [
        field for field in attrs.fields(cls) if field.init and not field.metadata.get("given")
    ]
    if any(isinstance(field.type, str) for field in fields):
        attrs.resolve_types(cls)
    return {field.name: (field.metadata.get("type", field.type), field) for field in fields}


def build(cls: type[T], table: object, at: Keys, report: Report, **given: Any) -> T | None:
    """Make ``cls`` from a table. Report every fault, and return None if there was one."""
    if not isinstance(table, dict):
        report(at, f"{'.'.join(at)} must be a table. {suggest('', options_of(cls))}")
        return None
    options = options_of(cls)
    values = {}
    for key, written in table.items():
        if key not in options:
            where = f" in [{'.'.join(at)}]" if at else ""
            advice = suggest(key, options)
            if at and key in _FIRST_IN_A_FILE:
                advice = "Move it to the top of the file, above every [table]."
            report((*at, key), f"unknown key {key!r}{where}. {advice}")
        elif (value := _convert(written, *options[key], (*at, key), report)) is not attrs.NOTHING:
            values[key] = value
    missing = [k for k, (_, f) in options.items() if f.default is attrs.NOTHING and k not in table]
    for key in missing:
        meaning = options[key][1].metadata.get("help", "")
        owner = f"[{'.'.join(at)}]" if at else "the pack"
        report((*at, key), f"{owner} lacks the key {key!r}. Add it. {meaning}".strip())
    if missing or len(values) < len(table):
        return None
    try:
        return cls(**values, **given)
    except BadOption as error:
        report((*at, *error.option.split(".")), str(error))
    except (ValueError, TypeError) as error:  # From a plugin's own attrs validators.
        report(at, f"[{'.'.join(at)}]: {error.args[0] if error.args else error}")
    return None


def as_table(value: Any) -> Any:
    """Undo `build`: return plain data, without the keys that have their defaults."""
    if isinstance(value, dict):
        return {key: as_table(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [as_table(item) for item in value]
    if not hasattr(value, "__attrs_attrs__"):
        return value
    table = {}
    for name, (_, field) in options_of(type(value)).items():
        if (item := getattr(value, name)) != field.default:
            table[name] = as_table(item)
    return table


def _convert(written: Any, kind: Any, field: Any, at: Keys, report: Report) -> Any:
    if kind is type(written) and kind in (str, bool):
        return written
    if attrs.has(kind):
        built = build(kind, written, at, report)
        return attrs.NOTHING if built is None else built
    inner = [part for part in typing.get_args(kind) if hasattr(part, "__attrs_attrs__")]
    origin = typing.get_origin(kind)
    if inner and origin in (dict, Mapping) and isinstance(written, dict):
        named = {k: build(inner[0], table, (*at, k), report) for k, table in written.items()}
        return attrs.NOTHING if None in named.values() else named
    if inner and origin is tuple and isinstance(written, list):
        rows = [build(inner[0], table, (*at, str(n)), report) for n, table in enumerate(written)]
        return attrs.NOTHING if None in rows else tuple(rows)
    try:
        value: Any = msgspec.convert(written, Any if kind is None else kind)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        if path.startswith("[") and path[1].isdigit():
            # It is the item that is wrong, and the key's help says what the whole is like.
            meaning = field.metadata.get("help", "")
            item = f"{'.'.join(at)}{path.rstrip('`')}"
            report(at, f"{item} {_in_plain_words(cause, kind)} {meaning}".strip())
        else:
            report(at, f"{'.'.join(at)} {_in_plain_words(str(error), kind)}")
        return attrs.NOTHING
    if kind is Odds and to_odds(value) > 1:
        report(at, f"{'.'.join(at)} {_in_plain_words('', kind)}")
        return attrs.NOTHING
    if problem := _out_of_range(value, field.metadata.get("low"), field.metadata.get("high")):
        report(at, f"{'.'.join(at)} {problem}")
        return attrs.NOTHING
    return value


def _out_of_range(value: object, low: float | None, high: float | None) -> str:
    if isinstance(value, tuple):
        return next(filter(None, (_out_of_range(item, low, high) for item in value)), "")
    if not isinstance(value, int | float):
        return ""
    low = -_LARGEST if low is None else low
    high = _LARGEST if high is None else high
    if value < low:
        return f"is {value}, which is too low. Use {low} or more."
    if value > high or math.isnan(value):
        return f"is {value}, which is too high. Use {high} or less."
    return ""


def _in_plain_words(message: str, kind: Any) -> str:
    if kind is Odds:
        return 'must be a chance from 0 to 1, such as 0.25 or "1/4".'
    if kind is Colour:
        return 'must be a colour such as "#7fbf3f".'
    if typing.get_origin(kind) is typing.Literal:
        return f"must be {either(map(repr, typing.get_args(kind)))}."
    message = re.sub(r" - at `\$(.*)`", r" (at \1)", message).replace(" | null", "")
    message = re.sub(
        r"`([^`]*)`",
        lambda found: either(_PLAIN_WORDS.get(word, word) for word in found[1].split(" | ")),
        message,
    )
    if message.startswith("Expected"):
        return message.replace("Expected", "must be").replace(", got", ", not") + "."
    return f"is wrong: {message}."
