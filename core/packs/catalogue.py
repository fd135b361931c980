"""List the packs that a user has, and tell mods from games without loading their rules."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from wumpus.core.extend.registry import Registry, installed
from wumpus.core.packs.assets import asset_in
from wumpus.core.packs.loader import is_mod
from wumpus.core.packs.lookup import PACK_FILE, find_pack, users_packs
from wumpus.core.packs.sources import read_pack
from wumpus.core.support.errors import InputError


class PackEntry(msgspec.Struct, frozen=True):
    """A pack at a glance. A ``mod`` is no game by itself. ``problem`` says why it is unreadable."""

    name: str
    title: str = ""
    description: str = ""
    distribution: str = ""
    folder: Path | None = None
    mod: bool = False
    problem: str = ""
    group: str = ""


def describe_pack(name: str | Path, registry: Registry | None = None) -> PackEntry:
    """Describe the pack with a name or path."""
    try:
        layers = read_pack(name, registry or installed())
    except InputError as error:
        return PackEntry(str(name), problem=str(error))
    own = layers[-1].table
    origin = layers[-1].origin
    title = str(own.get("title", own["name"]))
    description = str(own.get("description", ""))
    group = str(own.get("group", ""))
    return PackEntry(
        str(name),
        title,
        description,
        origin.distribution,
        origin.folder,
        is_mod(layers),
        group=group,
    )


def find_asset(name: str, packs: Iterable[str | Path] = ()) -> Path | None:
    """Find a picture, sound or font by the name that a presentation gives it.

    It is sought in ``packs``, the last first, and then in the installed pack that it names.
    """
    layers = []
    for pack in packs:
        with suppress(InputError):
            layers += read_pack(pack, installed())
    return asset_in(name, [(each.table["name"], each.origin.folder or Path()) for each in layers])


def list_packs(registry: Registry | None = None) -> list[PackEntry]:
    """Describe the installed packs, then those in the user's packs folder."""
    registry = registry or installed()
    names: list[str] = []
    for offer in registry.of("pack"):
        is_meant = (
            offer.name not in names and find_pack(offer.name, registry)[1] == offer.distribution
        )
        names.append(offer.name if is_meant else str(offer))
    for path in users_packs():
        if path.suffix == ".toml" or (path / PACK_FILE).is_file():
            name = path.name.removesuffix(".toml")
            names.append(str(path) if name in names or " " in name else name)
    return [describe_pack(name, registry) for name in names]
