"""List the public surface, one promise a line. Run this to add new ones to tests/frozen.

Lines are only ever added: a release may widen the surface, and may not narrow it.
"""

import ast
import importlib
import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import attrs
import click

from wumpus import core
from wumpus.cli.app import wumpus
from wumpus.core import (
    ENGINE,
    Game,
    installed,
    list_packs,
    load_pack,
    options_of,
    write_whole,
)
from wumpus.core.extend import hooks
from wumpus.core.packs.tables import FileKeys, LevelKeys, ThingKeys
from wumpus.core.testing import play_randomly
from wumpus.plugins.scripting.calls import CALLS

ROOT = Path(__file__).resolve().parent.parent
SNAPSHOT = ROOT / "tests" / "frozen" / "surface.txt"
SOURCES = ("cli", "core", "frontends", "grading", "play", "plugins")
_MADE_BY_THE_ENGINE = (
    core.Kind, core.Level, core.LogWriter, core.Offer, core.Pack, core.PackEntry,
    core.Thing, core.Verdict, core.World,
)  # fmt: skip
MODULES = (
    "wumpus.core",
    "wumpus.core.claims",
    "wumpus.core.testing",
    "wumpus.frontends.gym",
    "wumpus.frontends.notebook",
)


def _parameters(name: str, function: Callable[..., Any]) -> Iterator[str]:
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for position, parameter in enumerate(parameters):
        place = "by name" if parameter.kind is parameter.KEYWORD_ONLY else f"at {position}"
        need = "required" if parameter.default is parameter.empty else "optional"
        yield f"{name}({parameter.name}): {place}, {need}"


def _class(name: str, cls: type) -> Iterator[str]:
    own = [base for base in cls.__mro__ if base.__module__.startswith("wumpus")]
    members = {key for base in own for key in (*vars(base), *inspect.get_annotations(base))}
    has_constructor = any({"__init__", "__struct_fields__"} & vars(base).keys() for base in own)
    if has_constructor and cls not in _MADE_BY_THE_ENGINE and not getattr(cls, "_is_protocol", 0):
        yield from _parameters(name, cls)
    for member in sorted(key for key in members if not key.startswith("_")):
        value = getattr(cls, member, None)
        if inspect.isroutine(value) and (inspect.getdoc(value) or "").startswith("Private."):
            continue
        yield f"{name}.{member}"
        if inspect.isroutine(value) and hasattr(value, "__code__"):
            yield from _parameters(f"{name}.{member}", value)


def _python() -> Iterator[str]:
    yield from (f"script: {call.usage}" for call in CALLS.values())
    yield from (f"hook: {name}" for name in vars(hooks) if name.startswith("wumpus_"))
    for module in map(importlib.import_module, MODULES):
        for key in module.__all__:
            name = f"{module.__name__}.{key}"
            value = getattr(module, key)
            yield name
            if inspect.isfunction(value):
                yield from _parameters(name, value)
            elif inspect.isclass(value):
                yield from _class(name, value)


def _flags(path: str, command: click.Command) -> Iterator[str]:
    yield path
    for param in command.params:
        if isinstance(param, click.Option):
            yield from (f"{path} {flag}" for flag in param.opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _flags(f"{path} {name}", command.get_command(context, name) or command)


def _keys(prefix: str, cls: type) -> Iterator[str]:
    for key, (kind, _) in options_of(cls).items():
        yield f"{prefix}{key}"
        for inner in (kind, *getattr(kind, "__args__", ())):
            if isinstance(inner, type) and attrs.has(inner):
                yield from _keys(f"{prefix}{key}.", inner)


def _packs() -> Iterator[str]:
    for prefix, table in (("", FileKeys), ("", LevelKeys), ("things.*.", ThingKeys)):
        yield from _keys(f"pack.toml: {prefix}", table)
    for offer in installed().offers:
        if offer.distribution == ENGINE:
            yield f"{offer.hook}: {offer.name}"
            if offer.hook != "packs" and hasattr(cls := offer.load(), "revision"):
                yield from _keys(f"{offer.hook}: {offer.name}.", cls)
    for name in (entry.name for entry in list_packs() if entry.distribution == ENGINE):
        game = Game(load_pack(name), 1, debug=True)
        frames = [game.frame, *(game.frame for _ in play_randomly(game, 200))]
        yield from (f"{name}: setting {setting}" for setting in game.pack.settings)
        yield from (f"{name}: verb {verb}" for verb in game.level.presentation.verbs)
        yield from (f"{name}: stat {stat}" for stat in frames[0].stats)
        yield from (f"{name}: frame key {key}" for frame in frames for key in frame.as_dict())
        yield from _played_words(name)


def _played_words(name: str) -> Iterator[str]:
    """Yield the event ids, percepts and causes that a pack's own tables choose."""
    for level in load_pack(name).levels:
        game = Game(load_pack(name, settings={"level": level}), 1)
        for _ in play_randomly(game, 300):
            frame = game.frame
            yield from (f"{name}: event {event.id}" for event in frame.events)
            yield from (f"{name}: percept {percept}" for percept in frame.percepts)
            yield from [f"{name}: cause {frame.cause}"] if frame.cause else []
        yield from (f"{name}: text {id}" for id in game.level.text)


def _written_words() -> Iterator[str]:
    """Yield the event ids and refusal codes that stand in the source, however rare in play."""
    calls = {"tell": ("event", 0), "refusal": ("refusal", 0), "Refused": ("refusal", 1)}
    for file in (f for top in SOURCES for f in (ROOT / top).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Call(ast.Attribute(ast.Name("world"), called) | ast.Name(called), args):
                    what, at = calls.get(called, ("", len(args)))
                    match args[at:]:
                        case [ast.Constant(str(word)), *_]:
                            yield f"{what}: {word}"


def surface() -> set[str]:
    """Return today's promises."""
    return {*_python(), *_flags("wumpus", wumpus), *_packs(), *_written_words()}


def promised() -> set[str]:
    """Return the promises that have been made."""
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines()) if SNAPSHOT.exists() else set()


if __name__ == "__main__":
    write_whole(SNAPSHOT, "".join(f"{line}\n" for line in sorted(promised() | surface())))
