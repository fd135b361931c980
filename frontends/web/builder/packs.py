"""Choose the packs of a site, and gather the files of those that are not installed."""

import re
import tomllib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs
import msgspec
import tomli_w

from wumpus.core import (
    ENGINE,
    InputError,
    Level,
    PackEntry,
    Source,
    WumpusError,
    describe_pack,
    find_asset,
    installed,
    load_pack,
    read_text,
)
from wumpus.frontends.web.builder.banners import banner
from wumpus.frontends.web.host import catalogue
from wumpus.frontends.web.host.catalogue import ListedPack, SiteCatalogue
from wumpus.play.runs.host import FIRST_PACK
from wumpus.play.sounds.synth import STOCK

_QUOTED_SCRIPT = re.compile(r"""["']([^"'\n]{1,200}\.lua)["']""")

_HOOKS_OF_RULES = ("topologies", "verbs", "hazards", "percepts", "scoring", "rules")


@attrs.define
class SitePacks:
    """A site's packs, by the names that links use.

    ``locations`` says where each is among the ``files``, or gives its installed name.
    ``assets`` are the pictures, sounds and fonts, by the names that presentations give them.
    ``banners`` are the pictures on the games' cards. ``scripted`` are the packs that have Lua,
    and ``campaigns`` those that have more than one level.
    """

    entries: dict[str, PackEntry] = attrs.Factory(dict)
    locations: dict[str, str] = attrs.Factory(dict)
    files: dict[str, bytes] = attrs.Factory(dict)
    assets: dict[str, Path] = attrs.Factory(dict)
    banners: dict[str, str] = attrs.Factory(dict)
    scripted: list[str] = attrs.Factory(list)
    campaigns: list[str] = attrs.Factory(list)
    warnings: list[str] = attrs.Factory(list)

    def with_catalogue(self, addresses: dict[str, str]) -> dict[str, bytes]:
        """Return the files that the page's Python is given. ``addresses`` are the assets'."""
        listed = {
            name: ListedPack(
                self.locations[name], e.title, e.description, e.distribution, e.mod, e.group
            )
            for name, e in self.entries.items()
        }
        listing = SiteCatalogue(listed, addresses, self.campaigns)
        return self.files | {catalogue.FILE: msgspec.json.encode(listing)}

    def leave_out_lua(self) -> None:
        """Do without the built-in packs that have Lua. Raises `WumpusError` if another has."""
        why = (
            "has Lua, which a page runs with wasmoon. Install Node.js, so that npm can fetch it; "
            "or download and unpack it, and name its folder with --wasmoon."
        )
        for name in self.scripted:
            if self.entries[name].distribution != ENGINE:
                raise WumpusError(f"{name} {why}")
            del self.entries[name], self.locations[name]
            self.warnings.append(f"{name} is left out. It {why}")


def gather(named: Sequence[str], plugins: Collection[str] = ()) -> SitePacks:
    """Return the packs that are named, the plugins' and the engine's. Raises `WumpusError`."""
    offers = sorted(
        installed().of("pack"),
        key=lambda offer: (offer.distribution == ENGINE, offer.name != FIRST_PACK),
    )
    published = {ENGINE, *plugins}
    wanted = [*named, *(str(offer) for offer in offers if offer.distribution in published)]
    packs = SitePacks()
    for given in wanted:
        entry = describe_pack(given)
        if entry.problem:
            load_pack(given)  # Which raises the faults, each with its line.
        name = given.rpartition(":")[2] if entry.distribution else _own_name(entry)
        if name not in packs.locations:
            _add(packs, name, entry, _levels(entry, wanted), published)
        elif not entry.distribution:
            raise WumpusError(f"two packs are named {name!r}. Give one another `name`.")
    return packs


def _add(
    packs: SitePacks, name: str, entry: PackEntry, levels: list[Level], published: set[str]
) -> None:
    for plugin in sorted(_plugins_needed(entry, levels) - published):
        raise WumpusError(f"{name} needs the plugin {plugin}. Add --plugin {plugin}.")
    packs.entries[name] = entry
    if not entry.mod:
        packs.banners[name] = banner(load_pack(entry.name))
    if len(levels) > 1:
        packs.campaigns.append(name)
    if any(map(_has_lua, levels)):
        packs.scripted.append(name)
    for asset in sorted({asset for level in levels for asset in _assets_of(level)}):
        if path := find_asset(asset, [entry.name]):
            packs.assets[asset] = path
        elif not entry.mod:
            packs.warnings.append(f"{name} names the file {asset!r}, which is missing.")
    if entry.distribution:
        packs.locations[name] = f"{entry.distribution}:{name}"
    else:
        packs.locations[name] = _Copier(packs).copy(entry)


def _levels(entry: PackEntry, others: Sequence[str]) -> list[Level]:
    """Return a game's levels; or a mod's, over the first of the other packs that it fits."""
    if not entry.mod:
        return list(load_pack(entry.name).levels.values())
    faults = []
    for base in map(describe_pack, others):
        try:
            if not base.mod:
                return list(load_pack(base.name, [entry.name]).levels.values())
        except InputError as error:
            faults.append(error)
    raise faults[0]


def _plugins_needed(entry: PackEntry, levels: list[Level]) -> set[str]:
    needed = {entry.distribution} - {""}
    packages = {type(rule).__module__ for level in levels for rule in level.rules.values()}
    if strangers := {name for name in packages if not name.startswith("wumpus.")}:
        for offer in installed().offers:
            is_rule = offer.hook in _HOOKS_OF_RULES
            if is_rule and offer.distribution != ENGINE and offer.load().__module__ in strangers:
                needed.add(offer.distribution)
    return needed


def _has_lua(level: Level) -> bool:
    values = (value for rule in level.rules.values() for value in vars(rule).values())
    return any(isinstance(value, Source) for value in values)


def _assets_of(level: Level) -> set[str]:
    shown = level.presentation
    pictures = (look.image for look in shown.looks.values())
    sounds = (cue.sound for cue in shown.cues.values() if cue.sound not in STOCK)
    return {shown.display.font, *pictures, *sounds} - {""}


def _file(entry: PackEntry) -> Path:
    folder = entry.folder or Path()
    given = Path(entry.name)
    files = (given, folder / f"{entry.name}.toml", folder / "pack.toml")
    return next(file for file in files if file.is_file() and file.parent.samefile(folder))


def _own_name(entry: PackEntry) -> str:
    file = _file(entry).resolve()
    usual = file.parent.name if file.name == "pack.toml" else file.stem
    return str(tomllib.loads(read_text(file)).get("name", usual))


@attrs.frozen
class _Copier:
    """Publishes a pack's file, the files that it names, and what it extends. Nothing else."""

    _packs: SitePacks

    def copy(self, entry: PackEntry) -> str:
        """Return the folder that a pack is given among the site's."""
        file = _file(entry)
        table = tomllib.loads(read_text(file))
        name = table["name"] = _own_name(entry)
        if base := table.get("extends"):
            table["extends"] = self._copy_base(base, file.parent)
        toml = tomli_w.dumps(table).encode()
        # Logs name a pack by its folder, so that does not depend on the order of the packs.
        folder = re.sub(r"[^\w-]", "_", name)
        while self._packs.files.get(f"{folder}/pack.toml", toml) != toml:
            folder += "_"
        self._packs.files[f"{folder}/pack.toml"] = toml
        for key, value in _strings(table):
            if key in ("file", "world"):
                self._copy_text(file.parent, value, folder)
            elif key in ("image", "sound", "font") and (
                asset := find_asset(f"{name}/{value}", [entry.name])
            ):
                self._packs.assets[f"{name}/{value}"] = asset
                # The page fetches it. Python only has to see that it is there.
                self._packs.files[f"{folder}/{_posix(value)}"] = b""
        return folder

    def _copy_base(self, base: str, folder: Path) -> str:
        """Return what ``extends`` must say on the site."""
        extended = describe_pack(base)
        is_bare_name = base.replace("-", "_").isidentifier()
        if extended.problem or (not is_bare_name and (folder / base).exists()):
            extended = describe_pack(folder / base)
        return base if extended.distribution else f"../{self.copy(extended)}"

    def _copy_text(self, source: Path, name: str, folder: str) -> None:
        """Copy a world or a script, and the scripts that it includes."""
        path = source / _posix(name)
        target = f"{folder}/{_posix(name)}"
        is_inside = path.is_file() and path.resolve().is_relative_to(source.resolve())
        if is_inside and target not in self._packs.files:
            text = read_text(path)
            self._packs.files[target] = text.encode()
            for included in _QUOTED_SCRIPT.findall(text):
                self._copy_text(source, included, folder)


def _posix(name: str) -> str:
    return Path(name.replace("\\", "/")).as_posix()


def _strings(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Yield each string in a table, however deep, with its own key."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for inner_key, item in value.items():
            yield from _strings(item, inner_key)
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)
