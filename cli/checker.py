"""Tell packs, mods and world files apart, and choose the games in which each is tried out."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import attrs

from wumpus.cli.level_checks import controls_without_a_verb, try_out
from wumpus.core import (
    Fault,
    Game,
    InputError,
    Pack,
    Setting,
    WumpusError,
    describe_pack,
    list_packs,
    load_pack,
    read_text,
    read_world,
    user_folder,
)
from wumpus.core.claims import Redeals
from wumpus.core.packs.lookup import PACK_FILE
from wumpus.core.packs.sources import is_world
from wumpus.play.checking import Findings

_TOML_START = re.compile(r"(?:\s|#[^\n]*+)*+(?:\[[\w.\"' -]++\]|[\w.\"' -]++=)")
_GAMES_A_VARIANT = 10
_GAMES_A_FAIR_VARIANT = 2
"""Each fair deal is a search, which may be slow."""


def kind_of(file: Path) -> str:
    """Return ``pack`` or ``world`` by a file's content, or nothing if it seems to be neither."""
    by_name = "pack" if file.suffix.lower() == ".toml" else ""
    try:
        text = read_text(file)
    except InputError:
        return by_name
    is_toml = _TOML_START.match(text)
    if is_toml and by_name:
        return "pack"
    if is_world(text):
        return "world"
    return "pack" if is_toml else by_name


@attrs.define(slots=False)
class Checker:
    """``hosts`` are the games that the user named for mods and world files."""

    hosts: Sequence[str]
    games: int
    _last_world: dict[str, Pack] = attrs.Factory(dict)

    def check(self, subject: Path | str) -> tuple[str, Findings]:
        """Return what the subject is, and what is wrong with it."""
        findings = Findings()
        what = "world file"
        with findings.catching():
            if isinstance(subject, Path) and not subject.is_dir() and kind_of(subject) != "pack":
                hosts = self.hosts or [read_world(subject).pack]
                what = f"world file for {', '.join(hosts)}"
                for host in hosts:
                    findings.add(try_out(self._in_world(host, subject), self.games))
            elif describe_pack(subject).mod:
                what = "mod"
                what += self._check_mod(subject, findings)
            else:
                what = "pack"
                findings.add(self._try_each_setting(subject))
        return what, findings

    def _in_world(self, host: str, world: Path) -> Pack:
        last = self._last_world.get(host)
        pack = last.with_world(world) if last else load_pack(host, world=world)
        self._last_world[host] = pack
        return pack

    def _try_each_setting(self, game: Path | str, mod: Path | str | None = None) -> Findings:
        """Try a game as it stands, and with each choice of its own or its mod's settings."""
        mods = [mod] if mod else []
        packs = [load_pack(game, mods)]
        findings = try_out(packs[0], self._games_for(packs[0], as_host=bool(mod)))
        file, table = _own_table(mod or game)
        declared = table.get("settings", {})
        for name, setting in packs[0].settings.items():
            if name == "level" or (mod and name not in declared):
                continue
            for value in _other_values(setting):
                variant = Findings()
                with variant.catching():
                    pack = load_pack(game, mods, settings={name: value})
                    packs.append(pack)
                    if name not in declared and _is_fair(pack) and not _is_fair(packs[0]):
                        continue  # A pack need not suit its parent's `fair`.
                    games = _GAMES_A_FAIR_VARIANT if _is_fair(pack) else _GAMES_A_VARIANT
                    # The built-in claims take most of the time, and have had their run above.
                    variant.add(try_out(pack, min(self.games, games), trust_built_in_claims=True))
                variant.drop_warnings_of(findings)
                if name not in declared:
                    # A parent may refuse its own setting.
                    variant.drop_faults([f for f in variant.faults if f.file not in (None, file)])
                findings.add(variant, f"--set {name}={value}")
        findings.warn(*controls_without_a_verb(packs))
        return findings

    def _games_for(self, pack: Pack, *, as_host: bool) -> int:
        if as_host and _is_fair(pack):
            return min(self.games, _GAMES_A_FAIR_VARIANT)
        return self.games

    @cached_property
    def _installed_games(self) -> dict[str, Pack]:
        games = {}
        for entry in list_packs():
            if entry.distribution and not entry.mod:
                with suppress(WumpusError):
                    games[entry.name] = load_pack(entry.name)
        return games

    def _check_mod(self, mod: Path | str, findings: Findings) -> str:
        """Try a mod on the games that it fits, and return words that say which those are."""
        file, table = _own_table(mod)
        if table.keys() <= {"name", "title", "description"}:
            advice = 'Add a table such as [things.KIND], or a line such as extends = "yob".'
            raise InputError(Fault(f"this pack is no game, and changes nothing. {advice}", file, 1))
        hosts = list(self.hosts)
        misfits = []
        if not hosts:
            misfits = [game for game in self._installed_games if not _fits(mod, game)]
            hosts = [game for game in self._installed_games if game not in misfits]
        if not hosts:
            hosts = [self._likeliest_host(table)]
            misfits = []
        for host in hosts:
            found = Findings()
            with found.catching():
                found.add(self._try_each_setting(host, mod))
            if found.faults or found.warnings:
                # What is wrong with the game by itself is not the mod's doing.
                bare = load_pack(host)
                alone = try_out(bare, self._games_for(bare, as_host=True))
                found.drop_warnings_of(alone)
                found.drop_faults(alone.faults)
            findings.add(found, f"on {host}")
        unfit = f" (it does not fit {', '.join(misfits)}; --pack says why)" if misfits else ""
        return f" on {', '.join(hosts)}{unfit}"

    def _likeliest_host(self, table: Mapping[str, Any]) -> str:
        """Return the game that has most of the tables which a mod changes."""

        def similarity(name: str) -> int:
            game = self._installed_games[name]
            return _shared_keys(table, game.levels[game.first_level].table)

        return max(self._installed_games, key=similarity)


def _is_fair(pack: Pack) -> bool:
    redeals = (claim for level in pack.levels.values() for claim in level.claims.of(Redeals))
    return any(claim.fair for claim in redeals)


def _own_table(pack: Path | str) -> tuple[str, dict[str, Any]]:
    """Return the file of a pack that is known to be readable, and what that file alone says."""
    file = pack if isinstance(pack, Path) else user_folder("packs") / f"{pack}.toml"
    if file.is_dir() or not file.exists():
        file = Path(describe_pack(pack).folder or "", PACK_FILE)
    return str(file), tomllib.loads(read_text(file))


def _fits(mod: Path | str, game: str) -> bool:
    try:
        Game(load_pack(game, [mod]), seed=1)
    except WumpusError as error:
        return not isinstance(error, InputError)
    return True


def _shared_keys(one: Mapping[str, Any], other: Mapping[str, Any]) -> int:
    tables = [key for key in one if isinstance(one[key], dict) and isinstance(other.get(key), dict)]
    return len(one.keys() & other.keys()) + sum(_shared_keys(one[k], other[k]) for k in tables)


def _other_values(setting: Setting) -> Iterator[str]:
    """Yield the values that a setting lists, but for its default, as they would be typed."""
    values: list[object] = [*setting.choices, *filter(None, map(setting.value_of, setting.when))]
    if setting.value_type == "bool":
        values += ["true", "false"]
    elif not values and setting.default is None and setting.low is not None:
        values.append(setting.low)
    for value in dict.fromkeys(map(str, values)):
        if value.lower() != str(setting.default).lower():
            yield value
