"""``wumpus install`` and ``wumpus uninstall``: put a pack in the user's folder, or take it out."""

import os
import re
import shutil
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

import click

from wumpus.cli.checker import PACK_FILE, Checker
from wumpus.cli.common import verbose_option, warn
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
from wumpus.core.support.archives import portable, read_folder, unpack_zip, write_folder

_MOST_MEGABYTES = 128
_GAMES_TRIED = 3
_LONGEST_NAME = 60


@click.command("install")
@click.argument("source", metavar="FOLDER|FILE.zip", type=Path)
@click.option("--force", is_flag=True, help="Replace a pack of the same name.")
@verbose_option
def install(source: Path, force: bool) -> None:
    """Check a pack or a mod, and copy it into your packs folder.

    A zip may hold pack.toml at its top, or in its one folder. A pack that is a single
    FILE.toml will do too.
    """
    with opened(source) as (pack, as_given):
        is_folder = pack.is_dir()
        files = read_folder(pack, _MOST_MEGABYTES) if is_folder else {}
        _, findings = Checker((), _GAMES_TRIED).check(pack)
        if findings.faults:
            ending = Fault("nothing was installed. Mend that, and try again.", str(source))
            raise InputError(*map(as_given, findings.faults), ending)
        warn(*map(as_given, findings.warnings))
        name = _name_of(pack)
        if not is_folder:
            files = {PurePosixPath(PACK_FILE): read_text(pack).encode()}
    if not force and (old := _paths_of(name)):
        message = f"{name} is installed already. Add --force to replace it."
        raise InputError(Fault(message, str(old[0])))
    _put(name, files, source)
    folder = user_folder("packs") / name
    play = f"wumpus run {'--mod ' * describe_pack(folder).mod}{name}"
    click.echo(printable(f"Installed {name} in {folder}. To play:\n  {play}"))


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
    kept = user_folder("packs").with_name("removed-packs")
    kept /= f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
    kept.mkdir(parents=True)
    for path in paths:
        shutil.move(path, kept / path.name)
    click.echo(printable(f"Removed {name}. Its files are now in {kept}, which you may delete."))
    for pack in list_packs():
        if pack.problem and pack.name not in broken:
            warn(f"{pack.name} stood on {name}, and will not load without it.")


@contextmanager
def opened(source: Path) -> Iterator[tuple[Path, Callable[[Fault], Fault]]]:
    """Yield the pack in a source, and a function that places its faults in that source."""
    if source.is_dir() or source.suffix.lower() == ".toml":
        pack = source.parent if source.name == PACK_FILE else source
        yield _pack_in(pack, source) if pack.is_dir() else pack, lambda fault: fault
        return
    with tempfile.TemporaryDirectory(prefix="wumpus-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, _plain(source.stem) or "pack")
        unpack_zip(source, folder, megabytes=_MOST_MEGABYTES)

        def as_given(fault: Fault) -> Fault:
            file = fault.file and fault.file.replace(str(folder), str(source), 1)
            return Fault(fault.message, file, fault.line)

        yield _pack_in(folder, source), as_given


def _pack_in(folder: Path, source: Path) -> Path:
    inner = [path for path in folder.glob("[!.]*") if path.is_dir()]
    for path in [folder, *inner] if len(inner) == 1 else [folder]:
        if (path / PACK_FILE).is_file():
            return path
    message = f"there is no {PACK_FILE} at its top, or in its one folder. Name a single pack."
    raise InputError(Fault(message, str(source)))


def _name_of(pack: Path) -> str:
    """Return the name that a sound pack gives itself, or else that of its folder or file."""
    file, default = (pack / PACK_FILE, pack.resolve().name) if pack.is_dir() else (pack, pack.stem)
    return _plain(tomllib.loads(read_text(file)).get("name", "")) or _plain(default) or "pack"


def _plain(name: str) -> str:
    name = re.sub(r" ?\(\d+\)$", "", name)  # A browser's second download.
    return portable(re.sub(r"[^\w-]+", "-", name)[:_LONGEST_NAME].strip("-"))


def _paths_of(name: str) -> list[Path]:
    """Return what a name means in the user's folder. It is compared, and never made a path."""
    wanted = (name.casefold(), f"{name}.toml".casefold())
    found = [path for path in user_folder("packs").glob("[!.]*") if path.name.casefold() in wanted]
    return [path for path in found if path.name in (name, f"{name}.toml")] or found


def _put(name: str, files: dict[PurePosixPath, bytes], source: Path) -> None:
    """Put a pack in place of any of its name. If it does not load there, put that back."""
    folder, tag = user_folder("packs") / name, os.urandom(4).hex()
    aside: dict[Path, Path] = {}
    written = False
    try:
        for path in _paths_of(name):
            aside[path] = path.rename(path.with_name(f".{tag}-{path.name}"))
        write_folder(folder, files)
        written = True
        if problem := describe_pack(folder).problem:
            advice = (
                "Install the pack that it extends, or put the files that it needs in its folder."
            )
            raise InputError(
                Fault(problem), Fault(f"it would not load once installed. {advice}", str(source))
            )
        if owner := describe_pack(name).distribution:
            advice = f'Give this one another, with a line such as name = "my-{name}".'
            raise InputError(Fault(f"{owner} has a pack called {name}. {advice}", str(source)))
    except BaseException:
        if written:
            shutil.rmtree(folder)
        for path, old in aside.items():
            old.rename(path)
        raise
    for old in aside.values():
        if old.is_dir() and not old.is_symlink():
            shutil.rmtree(old, ignore_errors=True)
        else:
            old.unlink()


def _why_not_yours(name: str) -> str:
    for offer in installed().of("pack"):
        if offer.name == name:
            advice = f"To remove all of that: pip uninstall {offer.distribution}"
            return f"{name} is part of {offer.distribution}, and not in your packs folder. {advice}"
    own = [pack.name for pack in list_packs() if not pack.distribution]
    return f"there is no pack {name!r} in {user_folder('packs')}. {suggest(name, own)}"
