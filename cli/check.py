"""``wumpus check``: find what was named, and report every fault in it.

The looking is done by `wumpus.cli.checker`.
"""

import re
import tomllib
from pathlib import Path

import click

from wumpus.cli.checker import Checker, kind_of
from wumpus.cli.common import complain, verbose_option, warn
from wumpus.cli.pack_source import opened
from wumpus.core import (
    Fault,
    InputError,
    installed,
    list_packs,
    load_pack,
    printable,
    read_text,
    suggest,
)
from wumpus.core.extend.registry import canonical
from wumpus.core.packs.lookup import PACK_FILE
from wumpus.play.checking import Findings
from wumpus.play.words.wording import counted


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

    PATH is a file, a pack's folder, zip or installed name, a folder of packs or world
    files, or the folder of an installed plugin. The exit status is 1 if there is a fault,
    and 0 for warnings alone.
    """
    for host in hosts:
        load_pack(host)
    checker = Checker(hosts, games)
    status = 0
    for path in dict.fromkeys(paths):
        try:
            subjects = _subjects(path)
        except InputError as error:
            complain(error)
            status = 2
            continue
        for subject in subjects:
            what, findings = _checked(checker, subject)
            _report(subject, what, findings)
            if findings.faults:
                status = max(status, 1)
    click.get_current_context().exit(status)


def _checked(checker: Checker, subject: Path | str) -> tuple[str, Findings]:
    """Check a subject, or if it is a zip, the pack in it."""
    if not (isinstance(subject, Path) and subject.suffix.lower() == ".zip" and subject.is_file()):
        return checker.check(subject)
    what = "zip"
    findings = Findings()
    with findings.catching(), opened(subject) as (pack, as_given):
        what, found = checker.check(pack)
        findings = Findings(
            {as_given(fault): when for fault, when in found.faults.items()},
            {as_given(doubt): when for doubt, when in found.warnings.items()},
            found.games,
        )
    return what, findings


def _subjects(written: str) -> list[Path | str]:
    """Return what an argument asks to have checked: paths, or the name of an installed pack."""
    path = Path(written)
    if not (written and path.exists()):
        if _names_a_pack(written):
            return [written]
        names = [pack.name for pack in list_packs()]
        advice = suggest(written, names) if re.fullmatch(r"[\w:-]+", written) else "Check the path."
        raise InputError(Fault(f"there is no such file, folder or pack. {advice}", written))
    if path.suffix.lower() == ".lua" and path.is_file():
        raise InputError(Fault("a script is checked with its pack. Name that.", written))
    if not path.is_dir() or (path / PACK_FILE).exists():
        return [path]
    if distribution := _plugin_in(path):
        return _packs_of(distribution, written)
    return _subjects_in(path, written)


def _subjects_in(folder: Path, written: str) -> list[Path | str]:
    """Return a folder's packs and world files. With none, its name may be a pack's too."""
    subjects: list[Path | str] = []
    others: list[Path | str] = []
    for inside in sorted(folder.glob("[!.]*")):
        if (inside / PACK_FILE).exists() or (inside.is_file() and kind_of(inside)):
            subjects.append(inside)
        else:
            others.append(inside)
    if not subjects and _names_a_pack(written):
        return [written]
    for other in others:
        warn(Fault("skipped: this is no pack, and no world file that I know.", str(other)))
    if not subjects:
        cause = f"this folder holds no {PACK_FILE}, no packs and no world files"
        raise InputError(Fault(f"{cause}. Name another.", written))
    return subjects


def _names_a_pack(written: str) -> bool:
    return written in (*(pack.name for pack in list_packs()), *map(str, installed().of("pack")))


def _plugin_in(folder: Path) -> str:
    """Return the name of the plugin whose source a folder is, or nothing."""
    try:
        project = tomllib.loads(read_text(folder / "pyproject.toml"))["project"]
        name = project["name"] if "wumpus" in project["entry-points"] else ""
        return canonical(name)
    except (InputError, ValueError, KeyError, TypeError, RecursionError):
        return ""


def _packs_of(distribution: str, folder: str) -> list[Path | str]:
    """A plugin's packs need its rules, and Python is run only once the user has installed it."""
    own = [offer for offer in installed().offers if offer.distribution == distribution]
    advice = "In that folder, run: pip install -e ."
    if not own:
        cause = f"the plugin {distribution} is not installed, or does not load"
        raise InputError(Fault(f"{cause}. {advice}", folder))
    packs = [offer for offer in own if offer.hook == "packs"]
    if not packs:
        raise InputError(Fault("this plugin offers no packs. Name a pack that uses it.", folder))
    source = Path(folder).resolve()
    if not all(Path(offer.load()).resolve().is_relative_to(source) for offer in packs):
        cause = f"what is checked is the installed copy of {distribution}, not this folder"
        warn(Fault(f"{cause}. {advice}", folder))
    return [str(offer) for offer in packs]


def _report(subject: Path | str, what: str, findings: Findings) -> None:
    for say, found in ((complain, findings.faults), (warn, findings.warnings)):
        for fault in sorted(found, key=lambda fault: (fault.file or "", fault.line or 0)):
            say(f"{fault} ({found[fault]})" if found[fault] else fault)
    counts = [_counted(len(findings.faults), "fault"), _counted(len(findings.warnings), "warning")]
    played = f", {findings.games} games played" if findings.games else ""
    if findings.faults and not findings.games:
        played = ", not played (which may find more)"
    verdict = "FAILED" if findings.faults else "ok"
    click.echo(printable(f"{subject}: {verdict}: {', '.join(counts)}{played}; {what}"))


def _counted(count: int, noun: str) -> str:
    return counted(count, noun) if count else f"no {noun}s"
