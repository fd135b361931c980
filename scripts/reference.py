"""Generate docs/reference/ and content/pack.schema.json from the code.

python scripts/reference.py            write them
python scripts/reference.py --check    fail if any is out of date
"""

import inspect
import json
import re
import sys
import types
import typing
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import attrs
import click
from api_reference import ROOT, describe_module, functions, prose, table
from pack_schema import PLACEMENT, built_in, default_of, pack_schema

from wumpus import core
from wumpus.core.packs.options import options_of
from wumpus.core.packs.tables import FileKeys, LevelKeys, ThingKeys
from wumpus.play.maps.figures import STOCK as STOCK_SHAPES
from wumpus.play.sounds.synth import STOCK as STOCK_SOUNDS
from wumpus.plugins.scripting.calls import reference as script_calls

PUBLIC_MODULES = (
    "wumpus.core",
    "wumpus.core.claims",
    "wumpus.core.testing",
    "wumpus.frontends.gym",
    "wumpus.frontends.notebook",
)

_WORDS = {
    bool: "boolean", int: "integer", float: "number", str: "string",
    core.Source: "file name", core.Text: "text", core.Place: "place", Any: "any",
    core.odds(0, help="").metadata["type"]: "chance",
    core.colour(help="").metadata["type"]: "colour",
}  # fmt: skip
_RULE_HOOKS = {
    "hazards": "Hazards", "percepts": "Percepts", "scoring": "Scores and endings",
    "rules": "Other rules",
}  # fmt: skip
_OTHER_PARTS = {
    "format": "world format",
    "course": "course",
    "reasoner": "reasoner",
    "advisor": "advisor",
    "imaginer": "imaginer",
    "coach": "coach",
    "stepper": "stepper",
    "agent": "agent",
    "observer": "observer",
}
_VERB_KEYS = options_of(core.Verb)

_GENERATED = "`python scripts/reference.py` generates this page from the code."
_PACKS = """Every key and rule that a `pack.toml` can hold. To learn them in order, begin with
[the tutorial](../tutorial.md) and [Modding](../modding.md)."""
_HOOKS = "A [plugin](../plugins.md) offers its parts through these, by name."
_PYTHON = """Every public name. [Python](../python.md) is the quick start, and the
[plugin guide](../plugins.md) shows how to write a part."""
_TYPES = """A *text* is a string, or a list of wordings from which one is picked. A *chance* is
`0.25` or `"1/4"`. A *colour* is `"#rrggbb"`. A *place* is a room's number, or `[x, y]` on a grid.
Brackets are a list. In an overlay, `false` removes a table, or a key in one."""
_THINGS = """Every other table in a thing is one of the [rules](#rules), which then acts for that
kind. These plain keys place it."""
_RULES = """A rule is a table in a thing, or in `[rules]`, `[percepts]` or `[score]`. Its `rule`
key names one of these, or a plugin's as `distribution:name`. Without that key the table's own name
is the rule's, except in `[percepts]`."""
_CALLS = """What a Lua script can read and call. The functions that it may define are the phases of
[`Rule`](python.md#rule) and [`Verb`](python.md#verbrule), without `world`; see
[Scripts](../scripts.md). An argument in brackets may be left out."""


def _type(kind: Any) -> str:
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if kind in _WORDS:
        return _WORDS[kind]
    if origin is typing.Literal:
        return core.either(f"`{json.dumps(word)}`" for word in inner)
    if origin in (typing.Union, types.UnionType):
        return core.either(_type(choice) for choice in inner if choice is not types.NoneType)
    if origin in (dict, Mapping):
        return "table" if inner[1] is Any else f"table of {_type(inner[1])}"
    if origin is tuple:
        return f"[{', '.join('…' if item is ... else _type(item) for item in inner)}]"
    return "table"


def _row(key: str, kind: Any, field: "attrs.Attribute[Any]") -> tuple[str, ...]:
    low, high = field.metadata.get("low"), field.metadata.get("high")
    limits = ""
    if low is not None:
        limits = f" ({low} or more)" if high is None else f" ({low} to {high})"
    if field.default is attrs.NOTHING:
        shown = "required"
    else:
        default = default_of(field)
        shown = "" if default is None else f"`{json.dumps(default)}`"
    return f"`{key}`", _type(kind) + limits, shown, prose(field.metadata.get("help"))


def _class_in(kind: Any) -> tuple[type | None, str]:
    """Return the attrs class that a key's tables have, and how a path goes on into them."""
    onward = {dict: ".NAME", tuple: "[]"}.get(typing.get_origin(kind), "")
    return next(filter(attrs.has, (kind, *typing.get_args(kind))), None), onward


def _rows(cls: type, prefix: str = "", without: Iterable[str] = ()) -> Iterator[tuple[str, ...]]:
    for key, (kind, field) in options_of(cls).items():
        if key not in without:
            yield _row(prefix + key, kind, field)
            inner, onward = _class_in(kind)
            if inner:
                yield from _rows(inner, f"{prefix}{key}{onward}.")


def _keys(*rows: tuple[str, ...]) -> str:
    return table(("key", "type", "default", "meaning"), list(rows))


def _pack_keys() -> Iterator[str]:
    yield from ("## Pack keys", _TYPES, "### The top of the file")
    yield _keys(*_rows(FileKeys), *_rows(LevelKeys))
    yield from ("### `[things.KIND]`", _keys(*_rows(ThingKeys)), _THINGS)
    placement = built_in("rule")[PLACEMENT]
    yield from (prose(inspect.getdoc(placement)), _keys(*_rows(placement)))
    yield from ("### `[settings.NAME]`", prose(inspect.getdoc(core.Setting)))
    yield _keys(*_rows(core.Setting))
    yield "### `[percepts.ID]` with no `rule`"
    yield from ("Makes the event of that id a percept for one turn.", _keys(*_rows(core.Percept)))


def _topologies_and_verbs() -> Iterator[str]:
    yield from ("## Topologies", "`[topology]` names one of these as its `rule`.")
    for name, cls in built_in("topology").items():
        yield from (f"### `{name}`", prose(inspect.getdoc(cls)), _keys(*_rows(cls)))
    yield "## Verbs"
    yield "`[verbs.WORD]` names one of these as its `rule`, or by its word. All have these keys:"
    yield _keys(*_rows(core.Verb))
    for name, cls in built_in("verb").items():
        own = options_of(cls)
        usual = [key for key in _VERB_KEYS if own[key][1].default == _VERB_KEYS[key][1].default]
        yield from (f"### `{name}`", prose(inspect.getdoc(cls)), _keys(*_rows(cls, without=usual)))


def _rules() -> Iterator[str]:
    yield from ("## Rules", _RULES)
    offers = [offer for offer in core.installed().of("rule") if offer.distribution == core.ENGINE]
    for hook, title in _RULE_HOOKS.items():
        yield f"### {title}"
        for offer in (offer for offer in offers if offer.hook == hook):
            yield from (f"#### `{offer.name}`", prose(inspect.getdoc(offer.load())))
            if offer.name == PLACEMENT:
                yield "Its keys are under [`[things.KIND]`](#thingskind)."
            else:
                yield _keys(*_rows(offer.load()))


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _games() -> Iterator[str]:
    yield "## Tables of the built-in games"
    yield "What a pack that extends one, or a mod of it, can change or remove by name."
    for entry in core.list_packs():
        if entry.distribution != core.ENGINE:
            continue
        pack = core.load_pack(entry.name)
        level = pack.levels[pack.first_level]
        rows = []
        for section in ("things", "verbs", "rules", "percepts", "score", "stats"):
            names = []
            for name in level.table.get(section, {}):
                prefix = f"{section}.{name}."
                slots = [key.removeprefix(prefix) for key in level.rules if key.startswith(prefix)]
                names.append(f"`{name}` ({_names(slots)})" if slots else f"`{name}`")
            rows.append((section, ", ".join(names)))
        rows.append(("settings", _names(pack.settings)))
        yield from (f"### `{entry.name}`", entry.description)
        yield table(("section", "names"), [row for row in rows if row[1]])


def _stock() -> Iterator[str]:
    yield "## Stock shapes and sounds"
    rows = [("`look.shape`", _names(STOCK_SHAPES)), ("`cues.NAME.sound`", _names(STOCK_SOUNDS))]
    yield table(("key", "names"), rows)


def _script_calls() -> Iterator[str]:
    yield table(("call", "meaning"), [(f"`{usage}`", prose(doc)) for usage, doc in script_calls()])


def _hooks() -> Iterator[str]:
    yield table(("hook", "meaning"), functions("wumpus.core.extend.hooks"))
    yield "The engine offers these parts too:"
    rows = [
        (f"`{name}`", word, prose(inspect.getdoc(cls), whole=False))
        for category, word in _OTHER_PARTS.items()
        for name, cls in built_in(category).items()
    ]
    frontends, commands = (
        [offer.name for offer in core.installed().of(category) if offer.distribution == core.ENGINE]
        for category in ("frontend", "command")
    )
    yield table(("name", "part", "summary"), rows)
    yield f"Its frontends are {_names(frontends)}, and its commands {_names(commands)}."


def _python() -> Iterator[str]:
    for module in PUBLIC_MODULES:
        yield from describe_module(module)


def _page(title: str, opening: str, *parts: Iterable[str]) -> str:
    blocks = [block for part in parts for block in part if block]
    headings = [block.removeprefix("## ") for block in blocks if block.startswith("## ")]
    contents = "\n".join(f"- [{heading}](#{_anchor(heading)})" for heading in headings)
    front = [f"# {title}", f"{opening}\n{_GENERATED}", contents]
    return "\n\n".join(block for block in (*front, *blocks) if block) + "\n"


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def reference_pages() -> dict[str, str]:
    """Return a page for each kind of reader, by its file's name."""
    pack_parts = (_pack_keys(), _topologies_and_verbs(), _rules(), _games(), _stock())
    return {
        "packs.md": _page("Pack reference", _PACKS, *pack_parts),
        "scripts.md": _page("Script reference", _CALLS, _script_calls()),
        "hooks.md": _page("Hook reference", _HOOKS, _hooks()),
        "python.md": _page("Python reference", _PYTHON, _python()),
    }


@click.command()
@click.option("--check", is_flag=True, help="Write nothing, and fail if a file is out of date.")
def main(check: bool) -> None:
    """Generate the reference and the JSON Schema."""
    wanted = {f"docs/reference/{name}": text for name, text in reference_pages().items()}
    wanted["content/pack.schema.json"] = json.dumps(pack_schema(), indent=1) + "\n"
    for name, text in wanted.items():
        file = ROOT / name
        if file.exists() and core.read_text(file) == text:
            continue
        if check:
            sys.exit(f"{name} is out of date. Run: python scripts/reference.py")
        core.write_whole(file, text)
        click.echo(f"Wrote {name}")


if __name__ == "__main__":
    main()
