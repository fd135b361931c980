"""Find the pictures, sounds and fonts that packs name. A frontend reads them.

A file beside a pack is renamed ``pack/file`` as the pack loads. So it stays apart from a
mod's file of the same name, and a log finds it again without holding anyone's path.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from wumpus.core.extend.registry import installed
from wumpus.core.support.folders import user_folder

Folders = Sequence[tuple[str, Path]]
"""The name and folder of each file of a pack and its mods, in the order of their loading."""


def name_assets(table: dict[str, Any], pack: str, folder: Path, at: tuple[str, ...] = ()) -> None:
    """Put the pack's name before that of each picture, sound and font that is in its folder."""
    for key, value in table.items():
        if isinstance(value, dict):
            name_assets(value, pack, folder, (*at, key))
        elif isinstance(value, str) and _is_asset(at, key, value) and _inside(folder, value):
            table[key] = f"{pack}/{value}"


def _is_asset(at: tuple[str, ...], key: str, value: str) -> bool:
    if key == "sound":
        return at[-2:-1] == ("cues",) and "." in value  # A stock sound has no suffix.
    return (*at[-1:], key) in (("look", "image"), ("display", "font"))


def asset_in(name: str, folders: Folders) -> Path | None:
    """Find a file in some packs' folders, or else in the installed pack that it names."""
    return next(filter(None, (_inside(*place) for place in _places(name, folders))), None)


def _places(name: str, folders: Folders) -> Iterator[tuple[Path, str]]:
    for pack, folder in reversed(folders):
        if name.startswith(f"{pack}/"):
            yield folder, name.removeprefix(f"{pack}/")
    pack, _, file = name.partition("/")
    for offer in installed().of("pack"):
        if offer.name == pack:
            yield Path(offer.load()), file
    if re.fullmatch(r"[\w-]+", pack):
        yield user_folder("packs") / pack, file
    for _, folder in reversed(folders):
        yield folder, name


def _inside(folder: Path, name: str) -> Path | None:
    """Find a file as Windows and macOS would, in any case, but never outside the folder."""
    with suppress(OSError, ValueError, RuntimeError):
        path = folder
        for part in re.split(r"[/\\]", name):
            if part in ("", "..") or ":" in part:
                return None
            path = _in_any_case(path, part)
        path = path.resolve()
        if path.is_relative_to(folder.resolve()) and path.is_file():
            return path
    return None


def _in_any_case(folder: Path, name: str) -> Path:
    if (folder / name).exists():
        return folder / name
    alike = (each for each in sorted(folder.iterdir()) if each.name.casefold() == name.casefold())
    return next(alike, folder / name)
