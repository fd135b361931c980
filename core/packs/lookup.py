"""Say which file a pack's name means. `sources` reads it."""

import re
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from wumpus.core.extend.registry import Registry
from wumpus.core.support.errors import Fault, InputError
from wumpus.core.support.folders import user_folder

PACK_FILE = "pack.toml"
BEING_REPLACED = ".replaced"
"""Where, in the user's packs folder, a pack waits while ``install`` puts another in its place."""

_NAME = re.compile(r"[\w-][\w.-]*(:[\w-]+)?")


def find_pack(
    name: str | Path,
    registry: Registry,
    beside: Path = Path(),
    *,
    asked_by: str = "",
    but: Container[Path] = (),
) -> tuple[Path, str]:
    """Return a pack's file and its distribution, if it has one.

    A bare name means the user's own pack, in their packs folder or else ``beside`` them, and
    failing that an installed one. For the distribution ``asked_by``, installed packs come first,
    so that no user's pack changes how it plays. The files in ``but`` come last of all.
    """
    path = _file_of(beside / name)
    missing = InputError(Fault("there is no such pack. Check the path.", str(name)))
    found: list[tuple[Path, str]] = []
    if isinstance(name, str) and _NAME.fullmatch(name):
        own = [(file, "") for file in _own_files(name, beside)]
        try:
            offered = _installed_files(name, registry, asked_by)
        except InputError as error:
            offered = []
            missing = error
        found = offered + own if asked_by or ":" in name else own + offered
    if is_folder(beside / name) or is_file(path):
        found.append((path, ""))
    if not found:
        raise missing
    return next((each for each in found if each[0].resolve() not in but), found[0])


def installed_pack(name: str, registry: Registry) -> str | Path:
    """Return what to load for a plugin's pack, or else for one in the user's packs folder.

    The name is never taken as a path. Raises `InputError`.
    """
    try:
        return str(registry.find("pack", name))
    except InputError:
        is_bare = _NAME.fullmatch(name) and ":" not in name
        if is_bare and (files := _own_files(name, user_folder("packs"))):
            return files[0]
        raise


def users_packs() -> list[Path]:
    """Return the folders and files in the user's packs folder."""
    folder = user_folder("packs")
    return [*sorted(folder.glob("[!.]*")), *sorted(folder.glob(f"{BEING_REPLACED}/[!.]*"))]


def namesake_warnings(
    name: str | Path, registry: Registry, read: Iterable[Path]
) -> Iterator[Fault]:
    """Warn if a bare name could mean both the folder here and another pack, which differs."""
    here = Path(name)
    if not is_file(here / PACK_FILE):
        return
    used = find_pack(name, registry)[0].parent
    if used.resolve() == here.resolve():
        for offer in registry.of("pack"):
            if offer.name == name and Path(offer.load()).resolve() != here.resolve():
                message = f"{name} means the folder here. For the installed pack, write {offer}"
                yield Fault(message, str(here))
        return
    for file in read:
        if file.is_relative_to(used):
            own = here / file.relative_to(used)
            if not (is_file(own) and own.read_bytes() == file.read_bytes()):
                cause = f"{name} means the pack in {used}, and the folder here differs from it"
                yield Fault(f"{cause}. For this one, write ./{name}", str(own))
                return


def is_file(path: Path) -> bool:
    """Say whether there is a file or a pipe at a path, which may be any text at all."""
    try:
        return path.is_file() or path.is_fifo()
    except (OSError, ValueError):
        return False


def is_folder(path: Path) -> bool:
    """Say whether there is a folder at a path, which may be any text at all."""
    try:
        return path.is_dir()
    except (OSError, ValueError):
        return False


def _file_of(place: Path) -> Path:
    return place / PACK_FILE if is_folder(place) else place


def _own_files(name: str, beside: Path) -> list[Path]:
    packs = user_folder("packs")
    places = (packs / name, packs / f"{name}.toml", packs / BEING_REPLACED / name, beside / name)
    return [file for file in map(_file_of, places) if file.suffix == ".toml" and is_file(file)]


def _installed_files(name: str, registry: Registry, asked_by: str) -> list[tuple[Path, str]]:
    """Return the installed packs of a name, ``asked_by``'s own first. Raises `InputError`."""
    usual = registry.find("pack", name)
    named = (offer for offer in registry.of("pack") if offer.name == name)
    own = [offer for offer in named if offer.distribution == asked_by]
    return [(Path(offer.load()) / PACK_FILE, offer.distribution) for offer in (*own, usual)]
