"""Choose the packs of a site, and gather the files of those that are not built in."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs
import tomli_w

from wumpus.core import (
    ENGINE,
    InputError,
    Level,
    PackEntry,
    Source,
    WumpusError,
    describe_pack,
    installed,
    load_pack,
    read_text,
)
from wumpus.play.runs.host import FIRST_PACK


@attrs.define
class SitePacks:
    """``catalogue`` says where each pack is among the ``files``, or gives its installed name.

    ``left_out`` says of the others why they cannot be played in a browser.
    """

    catalogue: dict[str, str] = attrs.Factory(dict)
    files: dict[str, bytes] = attrs.Factory(dict)
    left_out: dict[str, str] = attrs.Factory(dict)


def gather(named: Sequence[str]) -> SitePacks:
    """Return the packs that are named, and then the built-in ones. Raises `InputError`."""
    packs = SitePacks()
    offers = (offer for offer in installed().of("pack") if offer.distribution == ENGINE)
    built_in = sorted(offers, key=lambda offer: offer.name != FIRST_PACK)
    wanted = [*named, *map(str, built_in)]
    for given in wanted:
        entry = describe_pack(given)
        if entry.problem:
            load_pack(given)  # Which raises the faults, each with its line.
        is_built_in = entry.distribution == ENGINE
        name = given.rpartition(":")[2] if is_built_in else _own_name(entry)
        if name in packs.catalogue or name in packs.left_out:
            if not is_built_in:
                raise WumpusError(f"two packs are named {name!r}. Give one another `name`.")
        elif why := _obstacle(entry, wanted):
            packs.left_out[name] = why
        else:
            packs.catalogue[name] = f"{ENGINE}:{name}" if is_built_in else _copy(entry, packs.files)
    return packs


def _file(entry: PackEntry) -> Path:
    folder, given = entry.folder or Path(), Path(entry.name)
    files = (given, folder / f"{entry.name}.toml", folder / "pack.toml")
    return next(file for file in files if file.is_file() and file.parent.samefile(folder))


def _own_name(entry: PackEntry) -> str:
    file = _file(entry).resolve()
    usual = file.parent.name if file.name == "pack.toml" else file.stem
    return str(tomllib.loads(read_text(file)).get("name", usual))


def _obstacle(entry: PackEntry, others: Sequence[str]) -> str:
    """Say why a pack cannot be played in a browser, or nothing."""
    if entry.distribution not in ("", ENGINE):
        return f"it belongs to the plugin {entry.distribution}, which a browser does not have"
    try:
        levels = _levels(entry, others)
    except InputError as error:
        if "lupa" in str(error):
            return "it has Lua, which does not run in a browser"
        raise
    for level in levels:
        if level.presentation.controls.real_time:
            return "it is played in real time, which needs the window"
        for rule in level.rules.values():
            if any(isinstance(value, Source) for value in vars(rule).values()):
                return "it has Lua, which does not run in a browser"
            if not type(rule).__module__.startswith("wumpus."):
                return f"[{rule.key}] is a plugin's rule, which a browser does not have"
    return ""


def _levels(entry: PackEntry, others: Sequence[str]) -> list[Level]:
    """Return a game's levels; or a mod's, over the first of the other packs that it fits."""
    if not entry.mod:
        return list(load_pack(entry.name).levels.values())
    faults = []
    for base in map(describe_pack, others):
        try:
            if not (base.mod or _obstacle(base, ())):
                return list(load_pack(base.name, [entry.name]).levels.values())
        except InputError as error:
            faults.append(error)
    raise faults[0]


def _copy(entry: PackEntry, files: dict[str, bytes]) -> str:
    """Add a pack's file, its worlds and what it extends. Nothing else is published."""
    file, table = _file(entry), tomllib.loads(read_text(_file(entry)))
    table["name"] = _own_name(entry)
    if base := table.get("extends"):
        beside = file.parent / base
        extended = describe_pack(base)
        if extended.problem or (not base.replace("-", "_").isidentifier() and beside.exists()):
            extended = describe_pack(beside)
        if extended.distribution != ENGINE:
            table["extends"] = f"../{_copy(extended, files)}"
    folder = f"pack{len(files)}"
    files[f"{folder}/pack.toml"] = tomli_w.dumps(table).encode()
    for world in _worlds(table):
        files[f"{folder}/{Path(world).as_posix()}"] = read_text(file.parent / world).encode()
    return folder


def _worlds(table: dict[str, Any]) -> Iterator[str]:
    for layer in (table, *(table.get("levels") or {}).values()):
        if isinstance(layer, dict) and layer.get("world"):
            yield layer["world"]
