"""``wumpus install`` and ``wumpus uninstall``: put a pack in the user's folder, or take it out."""

import os
import shutil
import time
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

import click

from wumpus.cli.checker import Checker
from wumpus.cli.common import verbose_option, warn
from wumpus.cli.pack_source import MOST_MEGABYTES, opened, plain_name
from wumpus.core import (
    Fault,
    InputError,
    describe_pack,
    installed,
    list_packs,
    printable,
    read_text,
    suggest,
    user_folder,
)
from wumpus.core.packs.lookup import BEING_REPLACED, PACK_FILE, users_packs
from wumpus.core.packs.sources import read_pack
from wumpus.core.support.archives import read_folder, write_folder
from wumpus.core.support.files import file_error
from wumpus.core.support.swapping import swap

_GAMES_TRIED = 3


@click.command("install")
@click.argument("source", metavar="FOLDER|FILE.zip", type=Path)
@click.option("--force", is_flag=True, help="Replace a pack of the same name, which is kept aside.")
@verbose_option
def install(source: Path, force: bool) -> None:
    """Check a pack or a mod, and copy it into your packs folder.

    The pack may lie in a folder within. A pack that is a single FILE.toml will do too.
    """
    with opened(source) as (pack, as_given):
        is_folder = pack.is_dir()
        files = read_folder(pack, MOST_MEGABYTES) if is_folder else {}
        _, findings = Checker((), _GAMES_TRIED).check(pack)
        if findings.faults:
            ending = Fault("nothing was installed. Mend that, and try again.", str(source))
            raise InputError(*map(as_given, findings.faults), ending)
        warn(*map(as_given, findings.warnings))
        name = _name_of(pack)
        if not is_folder:
            files = {PurePosixPath(PACK_FILE): read_text(pack).encode()}
    old = _paths_of(name)
    if old and not force:
        message = f"{name} is installed already. Add --force to replace it."
        raise InputError(Fault(message, str(old[0])))
    folder = user_folder("packs") / name
    kept = _install_files(folder, files, old, source)
    if kept:
        click.echo(printable(f"The {name} that you had is now in {kept}, which you may delete."))
    for offer in installed().of("pack"):
        if offer.name == name:
            warn(f"{name} now means this pack. For the one that you had before, write {offer}")
    mod_flag = "--mod " if describe_pack(folder).mod else ""
    click.echo(printable(f"Installed {name} in {folder}. To play:\n  wumpus run {mod_flag}{name}"))


@click.command("uninstall")
@click.argument("name")
@verbose_option
def uninstall(name: str) -> None:
    """Take a pack out of your packs folder.

    It is moved to a folder beside that one, in case it was your only copy.
    """
    if not (paths := _paths_of(name)):
        raise InputError(Fault(_why_not_yours(name)))
    broken = {pack.name for pack in list_packs() if pack.problem}
    kept = _move_to_removed([(path, path.name) for path in paths])
    click.echo(printable(f"Removed {name}. Its files are now in {kept}, which you may delete."))
    for pack in list_packs():
        if pack.problem and pack.name not in broken:
            warn(f"{pack.name} stood on {name}, and will not load without it.")


def _name_of(pack: Path) -> str:
    """Return the name that a sound pack gives itself, or else that of its folder or file."""
    file = pack / PACK_FILE if pack.is_dir() else pack
    declared = tomllib.loads(read_text(file)).get("name", "")
    usual = pack.resolve().name if pack.is_dir() else pack.stem
    return plain_name(declared) or plain_name(usual) or "pack"


def _paths_of(name: str) -> list[Path]:
    """Return what a name means in the user's folder. It is compared, and never made a path."""
    wanted = (name.casefold(), f"{name}.toml".casefold())
    found = [path for path in users_packs() if path.name.casefold() in wanted]
    return [path for path in found if path.name in (name, f"{name}.toml")] or found


def _install_files(
    folder: Path, files: dict[PurePosixPath, bytes], old: Sequence[Path], source: Path
) -> Path | None:
    """Install a pack in place of the ``old`` ones of its name, and say where those are kept.

    At every moment the name means a whole pack: the old one, or the new.
    """
    draft = folder.with_name(f".{os.urandom(4).hex()}-{folder.name}")
    write_folder(draft, files)
    try:
        _check_that_it_loads(draft, folder, old, source)
        displaced = _move_in(draft, folder, replacing=bool(old))
    except (OSError, InputError) as error:
        shutil.rmtree(draft, ignore_errors=True)
        if isinstance(error, OSError):
            raise file_error(folder, "install it", error) from error
        raise
    others = [path for path in old if path.exists() and not path.samefile(folder)]
    named = {path: path.name for path in others}
    if displaced:
        named[displaced] = folder.name
    return _move_to_removed(list(named.items())) if named else None


def _check_that_it_loads(draft: Path, folder: Path, old: Sequence[Path], source: Path) -> None:
    old_files = [path / PACK_FILE if path.is_dir() else path for path in old]
    try:
        read_pack(draft, installed(), but=old_files)
    except InputError as error:
        problem = str(error).replace(str(draft), str(folder))
        advice = "Install the pack that it extends, or put the files that it needs in its folder."
        ending = Fault(f"it would not load once installed. {advice}", str(source))
        raise InputError(Fault(problem), ending) from error


def _move_in(draft: Path, folder: Path, *, replacing: bool) -> Path | None:
    """Rename a draft to a folder. Return where the folder that had that name is now."""
    if not (replacing and os.path.lexists(folder)):
        draft.rename(folder)
        return None
    if swap(draft, folder):
        return draft
    # Between the two renames, the pack is still found where it waits.
    waiting = folder.parent / BEING_REPLACED / folder.name
    waiting.parent.mkdir(exist_ok=True)
    if os.path.lexists(waiting):
        _move_to_removed([(waiting, waiting.name)])
    folder.rename(waiting)
    try:
        draft.rename(folder)
    except OSError:
        waiting.rename(folder)
        raise
    return waiting


def _move_to_removed(named: Sequence[tuple[Path, str]]) -> Path:
    """Move packs, each under a name, into a new folder beside the user's. Return that."""
    stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
    kept = user_folder("packs").with_name("removed-packs") / stamp
    for path, name in named:
        target = kept / (f"{name}-older" if os.path.lexists(kept / name) else name)
        try:
            kept.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):  # Another run has just moved it.
                shutil.move(path, target)
        except OSError as error:
            raise file_error(path, f"move it to {kept}", error) from error
    return kept


def _why_not_yours(name: str) -> str:
    for offer in installed().of("pack"):
        if offer.name == name:
            advice = f"To remove all of that: pip uninstall {offer.distribution}"
            return f"{name} is part of {offer.distribution}, and not in your packs folder. {advice}"
    own = [pack.name for pack in list_packs() if not pack.distribution]
    return f"there is no pack {name!r} in {user_folder('packs')}. {suggest(name, own)}"
