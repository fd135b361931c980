"""``wumpus check``: tell packs, mods and world files apart, and report every fault in each.

The games themselves are played by `wumpus.frontends.cli.trial`.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import attrs
import click

from wumpus.core import (
    Fault,
    Game,
    InputError,
    Pack,
    Setting,
    WumpusError,
    describe_pack,
    installed,
    list_packs,
    load_pack,
    printable,
    read_text,
    read_world,
    suggest,
    user_folder,
)
from wumpus.frontends.cli.common import complain, verbose_option, warn
from wumpus.frontends.cli.trial import Findings, idle_controls, try_out

_PACK_FILE = "pack.toml"
_TOML_START = re.compile(r"(?:\s|#[^\n]*+)*+(?:\[[\w.\"' -]++\]|[\w.\"' -]++=)")
_GAMES_A_VARIANT = 10


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--pack",
    "hosts",
    metavar="PACK",
    multiple=True,
    help="Check mods and world files with this game. Repeatable.",
)
@click.option(
    "--games",
    type=click.IntRange(2, 100_000),
    default=20,
    show_default=True,
    metavar="N",
    help="Seeded random games to play of each level.",
)
@verbose_option
def command(paths: tuple[str, ...], hosts: tuple[str, ...], games: int) -> None:
    """Report every fault in packs, mods and world files, and warn of what is doubtful.

    PATH is a file, a pack's folder or installed name, or a folder of packs or world
    files. The exit status is 1 if there is a fault, and 0 for warnings alone.
    """
    for host in hosts:
        load_pack(host)
    checker, status = _Checker(hosts, games), 0
    for path in dict.fromkeys(paths):
        try:
            subjects = _subjects(path)
        except InputError as error:
            complain(error)
            status = 2
            continue
        for subject in subjects:
            what, findings = checker.check(subject)
            _report(subject, what, findings)
            status = max(status, bool(findings.faults))
    click.get_current_context().exit(int(status))


def _subjects(written: str) -> list[Path | str]:
    """Return what an argument asks to have checked: paths, or the name of an installed pack."""
    path = Path(written)
    if not (written and path.exists()):
        names = [pack.name for pack in list_packs()]
        if written in (*names, *map(str, installed().of("pack"))):
            return [written]
        mend = suggest(written, names) if re.fullmatch(r"[\w:-]+", written) else "Check the path."
        raise InputError(Fault(f"there is no such file, folder or pack. {mend}", written))
    if not path.is_dir() or (path / _PACK_FILE).exists():
        return [path]
    subjects: list[Path | str] = []
    for inside in sorted(path.glob("[!.]*")):
        if (inside / _PACK_FILE).exists() or (inside.is_file() and _kind_of(inside)):
            subjects.append(inside)
        else:
            warn(Fault("skipped: this is no pack, and no world file that I know.", str(inside)))
    if not subjects:
        cause = f"this folder holds no {_PACK_FILE}, no packs and no world files"
        raise InputError(Fault(f"{cause}. Name another.", written))
    return subjects


def _kind_of(file: Path) -> str:
    """Return ``pack`` or ``world`` by a file's content, or nothing if it seems to be neither."""
    by_name = "pack" if file.suffix.lower() == ".toml" else ""
    try:
        text = read_text(file)
    except InputError:
        return by_name
    is_toml = _TOML_START.match(text)
    if is_toml and by_name:
        return "pack"
    for offer in installed().of("format"):
        with suppress(Exception):  # One broken format must not keep the others from being asked.
            if offer.load()().recognises(text):
                return "world"
    return "pack" if is_toml else by_name


@attrs.define(slots=False)
class _Checker:
    """``hosts`` are the games that the user named for mods and world files."""

    hosts: Sequence[str]
    games: int
    _last_world: dict[str, Pack] = attrs.Factory(dict)

    def check(self, subject: Path | str) -> tuple[str, Findings]:
        """Return what the subject is, and what is wrong with it."""
        findings, what = Findings(), "world file"
        with findings.catching():
            if isinstance(subject, Path) and not subject.is_dir() and _kind_of(subject) != "pack":
                hosts = self.hosts or [read_world(subject).pack]
                what = f"world file for {', '.join(hosts)}"
                for host in hosts:
                    findings.add(try_out(self._in_world(host, subject), self.games))
            elif describe_pack(subject).mod:
                what = "mod"
                what += self._check_mod(subject, findings)
            else:
                what = "pack"
                findings.add(self._tried(subject))
        return what, findings

    def _in_world(self, host: str, world: Path) -> Pack:
        last = self._last_world.get(host)
        pack = last.with_world(world) if last else load_pack(host, world=world)
        self._last_world[host] = pack
        return pack

    def _tried(self, game: Path | str, mod: Path | str | None = None) -> Findings:
        """Try a game as it stands, and with each choice of its own or its mod's settings."""
        mods = [mod] if mod else []
        packs = [load_pack(game, mods)]
        findings = try_out(packs[0], self.games)
        left_out = {"level", *(load_pack(game).settings if mod else ())}
        for name, setting in packs[0].settings.items():
            for value in () if name in left_out else _other_values(setting):
                when = f"--set {name}={value}"
                with findings.catching(when):
                    packs.append(load_pack(game, mods, settings={name: value}))
                    variant = try_out(packs[-1], min(self.games, _GAMES_A_VARIANT))
                    variant.drop_warnings_of(findings)
                    findings.add(variant, when)
        findings.warn(*idle_controls(packs))
        return findings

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
        hosts, misfits = list(self.hosts), []
        if not hosts:
            misfits = [game for game in self._installed_games if not _fits(mod, game)]
            hosts = [game for game in self._installed_games if game not in misfits]
        if not hosts:
            hosts, misfits = [self._likeliest_host(mod)], []
        for host in hosts:
            found = Findings()
            with found.catching():
                found.add(self._tried(host, mod))
            if found.faults or found.warnings:
                # What is wrong with the game by itself is not the mod's doing.
                alone = try_out(load_pack(host), self.games)
                found.drop_warnings_of(alone)
                found.faults = {
                    f: when for f, when in found.faults.items() if f not in alone.faults
                }
            findings.add(found, f"on {host}")
        unfit = f" (it does not fit {', '.join(misfits)}; --pack says why)" if misfits else ""
        return f" on {', '.join(hosts)}{unfit}"

    def _likeliest_host(self, mod: Path | str) -> str:
        """Return the game that has most of the tables which a mod changes."""
        file = mod if isinstance(mod, Path) else user_folder("packs") / f"{mod}.toml"
        if not file.is_file():
            file = Path(describe_pack(mod).folder or "", _PACK_FILE)
        table = tomllib.loads(read_text(file))

        def kinship(name: str) -> int:
            game = self._installed_games[name]
            return _shared_keys(table, game.levels[game.first_level].table)

        return max(self._installed_games, key=kinship)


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
    values: list[object] = [*setting.choices, *(case for case in setting.when if case != "any")]
    if setting.value_type == "bool":
        values += ["true", "false"]
    elif not values and setting.default is None and setting.low is not None:
        values.append(setting.low)
    for value in dict.fromkeys(map(str, values)):
        if value.lower() != str(setting.default).lower():
            yield value


def _report(subject: Path | str, what: str, findings: Findings) -> None:
    for say, found in ((complain, findings.faults), (warn, findings.warnings)):
        for fault in sorted(found, key=lambda fault: (fault.file or "", fault.line or 0)):
            say(f"{fault} ({found[fault]})" if found[fault] else fault)
    counts = [_counted(len(findings.faults), "fault"), _counted(len(findings.warnings), "warning")]
    played = f", {findings.games} games played" if findings.games else ""
    verdict = "FAILED" if findings.faults else "ok"
    click.echo(printable(f"{subject}: {verdict}: {', '.join(counts)}{played}; {what}"))


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"
