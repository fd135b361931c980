"""Read packs and world files into layers. `lookup` finds a pack by its name."""

import functools
import math
import os
import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from wumpus.core.extend.registry import ENGINE, Registry, installed
from wumpus.core.packs.assets import name_assets
from wumpus.core.packs.lookup import PACK_FILE, find_pack, is_file
from wumpus.core.packs.options import Keys, build
from wumpus.core.packs.overlay import Layer, Origin
from wumpus.core.packs.tables import FileKeys
from wumpus.core.support.errors import Fault, InputError, nearest
from wumpus.core.support.files import (
    DEEPEST_NESTING,
    MOST_PLACES,
    check_nesting,
    read_bytes,
    read_text,
)
from wumpus.core.support.folders import user_folder
from wumpus.core.upgrades import upgraded_file

if TYPE_CHECKING:
    from wumpus.core.extend.roles import WorldFile

_INCLUDE = re.compile(r"""\binclude[ (]{1,3}(["'])([^"'\n]{1,200})\1""")
_MOST_INCLUDED = 32
_TOO_MANY_ROWS = rf"=[ \t]*+\[\s*+(?:\[[^\[\]]*+\]\s*+,\s*+){{{MOST_PLACES}}}+\["


def read_pack(name: str | Path, registry: Registry, *, but: Iterable[Path] = ()) -> list[Layer]:
    """Return the layers of a pack: its oldest ancestor first, and itself last.

    None of its ancestors may be one of the files in ``but``.
    """
    file, distribution = find_pack(name, registry)
    layers = []
    seen = [path.resolve() for path in but]
    while True:
        seen.append(file.resolve())
        layer, keys = _read_layer(file, distribution)
        layers.append(layer)
        if not keys.extends:
            return layers[::-1]
        try:
            parent, distribution = find_pack(
                keys.extends, registry, file.parent, asked_by=distribution, but=seen
            )
        except InputError as error:
            raise InputError(layer.fault(("extends",), str(error))) from error
        if parent.resolve() in seen or len(layers) > DEEPEST_NESTING:
            cycle = f"extends = {keys.extends!r} goes round in a cycle, or too deep. Remove a link."
            raise InputError(layer.fault(("extends",), cycle))
        # A pack may stand on its neighbour, but may not read what it likes of the disk.
        neighbours = (file.resolve().parent.parent, user_folder("packs").resolve())
        if not distribution and not any(map(parent.resolve().is_relative_to, neighbours)):
            outside = f"{keys.extends!r} is outside this pack's folder. Put it beside the pack."
            raise InputError(layer.fault(("extends",), outside))
        file = parent


def _read_layer(file: Path, distribution: str) -> tuple[Layer, FileKeys]:
    # Ours are UTF-8, which spares each start the search for an encoding.
    text = read_bytes(file).decode() if distribution == ENGINE else read_text(file)
    origin = Origin(str(file), text, folder=file.parent, distribution=distribution)
    try:
        layer = Layer(upgraded_file(_parse_toml(text, str(file))), origin)
    except InputError:
        if is_world(text):
            message = "this is a world file, not a pack. Play it with --world."
            raise InputError(Fault(message, str(file), 1)) from None
        raise
    layer.table.setdefault(
        "name", file.resolve().parent.name if file.name == PACK_FILE else file.stem
    )
    faults: list[Fault] = []
    own = {key: value for key, value in layer.table.items() if key in FileKeys.__annotations__}
    keys = build(FileKeys, own, (), lambda at, message: faults.append(layer.fault(at, message)))
    _embed_files(layer, layer.table, (), faults)
    if keys:
        problems = filter(None, map(_requirement_problem, keys.requires))
        faults += [layer.fault(("requires",), problem) for problem in problems]
    if faults or keys is None:
        raise InputError(*faults)
    name_assets(layer.table, layer.table["name"], file.parent)
    return layer, keys


def is_world(text: str) -> bool:
    """Say whether any installed format recognises a text."""
    for offer in installed().of("format"):
        with suppress(Exception):  # One broken format must not keep the others from being asked.
            if offer.load()().recognises(text):
                return True
    return False


def _requirement_problem(written: str) -> str:
    from packaging.requirements import InvalidRequirement, Requirement  # Slow to import.

    try:
        requirement = Requirement(written)
    except InvalidRequirement:
        requirement = None
    # An address is refused, since the advice below would have the user install from it.
    if requirement is None or requirement.url:
        return f'{written!r} is no requirement. Write "name", "name>=1.2" or "name>=1.2,<2".'
    if requirement.marker and not requirement.marker.evaluate():
        return ""
    try:
        version = metadata.version(requirement.name)
    except metadata.PackageNotFoundError:
        version = None
    if version is not None and requirement.specifier.contains(version, prereleases=True):
        return ""
    wanted = f"{requirement.name}{requirement.specifier}"
    quoted = f'"{wanted}"' if requirement.specifier else wanted
    found = f"version {version} is installed" if version else "which is not installed"
    return f"this pack needs {written}, {found}. Install it with: pip install {quoted}"


def _parse_toml(text: str, name: str) -> dict[str, Any]:
    # tomllib would take seconds to read a cave that is only going to be refused.
    if text.count("[") > MOST_PLACES and (rows := re.search(_TOO_MANY_ROWS, text)):
        message = f"this list is over the limit of {MOST_PLACES:,} rooms or places. Shorten it."
        raise InputError(Fault(message, name, text.count("\n", 0, rows.start()) + 1))
    check_nesting(text, name)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), (column \d+)\)", str(error), re.DOTALL)
        line = int(found[2]) if found else text.rstrip().count("\n") + 1
        cause = f"{found[1]} at {found[3]}" if found else str(error)
        written = text.split("\n")[line - 1]
        advice = "Look for a missing quote, bracket or comma, or a key given twice."
        if re.search("[\u2018\u2019\u201c\u201d]", written):
            advice = 'Replace the curly quotes with straight ones (").'
        elif "\xa0" in written:
            advice = "The line holds an invisible no-break space. Replace it with a plain one."
        elif written.count("{") > written.count("}"):
            advice = "A table in { } must end on the line where it begins. Join the lines."
        elif re.search(r"=\s*(True|False|TRUE|FALSE)\b", written):
            advice = "Write true and false in lower case."
        raise InputError(Fault(f"this is not valid TOML: {cause}. {advice}", name, line)) from error


def _embed_files(layer: Layer, value: Any, at: Keys, faults: list[Fault]) -> None:
    """Put each named file's text in its place, and refuse what a log could not hold."""
    if len(at) > DEEPEST_NESTING:
        faults.append(layer.fault(at, f"nesting is over the limit of {DEEPEST_NESTING} deep."))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            if not isinstance(item, int | str):
                _embed_files(layer, item, (*at, str(index)), faults)
    elif isinstance(value, dict):
        for key, item in value.items():
            _embed_files(layer, item, (*at, key), faults)
        if isinstance(name := value.get("file"), str) and at[-1:] != ("text",):
            try:
                text = read_text(file_inside(layer, (*at, "file"), name))
                value["file"] = {"name": f"{layer.table['name']}/{name}", "text": text}
                if included := _included(layer, text, Path(name).suffix):
                    value["file"]["included"] = included
            except InputError as error:
                faults += error.faults
    elif isinstance(value, float) and not math.isfinite(value):
        faults.append(layer.fault(at, f"{'.'.join(at)} is no finite number. Write one."))
    elif not isinstance(value, int | float | str):
        faults.append(layer.fault(at, f"{'.'.join(at)} is a date or time. Put it in quotes."))


def _included(layer: Layer, text: str, suffix: str) -> dict[str, str]:
    """Read what a file includes, and so on. Whoever runs it reports one that is missing."""
    included: dict[str, str] = {}
    texts = [text]
    for each in texts:
        for _, name in _INCLUDE.findall(each):
            if name.endswith(suffix) and name not in included and len(included) < _MOST_INCLUDED:
                with suppress(InputError):
                    included[name] = read_text(file_inside(layer, (), name))
                    texts.append(included[name])
    return included


def file_inside(layer: Layer, at: Keys, name: str) -> Path:
    """Return the path of a file that a pack names, which must be in the pack's folder."""
    folder = layer.origin.folder or Path()
    path = folder / name.replace("\\", "/")
    if "\0" in name or not path.resolve().is_relative_to(folder.resolve()):
        message = f"{name!r} is outside the pack's folder. Move it inside, and name it from there."
        raise InputError(layer.fault(at, message))
    if not is_file(path):
        alike = [each for each in folder.glob("*") if each.suffix.lower() == path.suffix.lower()]
        by_lower_case = {each.name.lower(): each.name for each in alike}
        meant = by_lower_case.get(nearest(path.name, by_lower_case))
        advice = f"Did you mean {meant!r}?" if meant else "Check the name."
        raise InputError(layer.fault(at, f"there is no file {name!r} in the pack. {advice}"))
    return path


def read_world(path: str | Path, registry: Registry | None = None) -> "WorldFile":
    """Read a world file in whichever format recognises its content.

    Of a file that holds many worlds, ``FILE#2`` is the second.
    """
    registry = registry or installed()
    file, mark, number = str(path).rpartition("#")
    if mark and number.isdecimal() and os.path.isfile(file) and not os.path.exists(path):  # noqa: PTH110, PTH113
        status = Path(file).stat()
        worlds = _worlds_in(file, registry, (status.st_ino, status.st_mtime_ns, status.st_size))
        if len(number) > 9 or not 1 <= int(number) <= len(worlds):
            advice = f"Write a number from 1 to {len(worlds)} after the #."
            raise InputError(Fault(f"there is no world {number[:20]} in it. {advice}", file))
        return worlds[int(number) - 1]
    return _read_world_file(path, registry)


@functools.lru_cache(1)
def _worlds_in(file: str, registry: Registry, _version: object) -> "list[WorldFile]":
    """Read a file once, while its worlds are asked for one by one."""
    first = _read_world_file(file, registry)
    return [msgspec.structs.replace(first, others=()), *first.others]


def _read_world_file(path: str | Path, registry: Registry) -> "WorldFile":
    text = read_text(Path(path))
    formats = registry.of("format")
    for offer in formats:
        try:
            reader = offer.load()()
            if reader.recognises(text):
                world: WorldFile = reader.read(text, str(path))
                return world
        except InputError:
            raise
        except Exception as error:
            failure = f"the format {offer} failed on this file: {type(error).__name__}: {error}"
            raise InputError(Fault(failure, str(path))) from error
    known = ", ".join(offer.name for offer in formats)
    cause = "this is no world file that I know" if text.strip() else "the file is empty"
    raise InputError(Fault(f"{cause}. The formats are: {known}.", str(path), 1))
