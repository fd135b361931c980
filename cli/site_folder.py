"""Write a site into a folder, in place of an earlier one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from wumpus.core import Fault, InputError, OutputGuard, write_whole
from wumpus.core.upgrades import upgraded_site_digests
from wumpus.frontends.web.builder.building import MANIFEST, Manifest, digest_of


def check_folder(folder: Path, inputs: Sequence[str], *, force: bool) -> None:
    """Raise `InputError` unless a folder is new, empty, or an earlier site."""
    OutputGuard(inputs, force=force).check_folder(folder)
    in_use = folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir())
    if in_use and not force and not _earlier_manifest(folder).files:
        message = "this folder holds other files. Name a new one, or add the site with --force."
        raise InputError(Fault(message, str(folder)))


def write_site(folder: Path, files: Mapping[str, bytes], *, force: bool) -> None:
    """Write a site, and remove what only the earlier one needed. Raises `InputError`.

    A file that has been edited is never removed, and is replaced only by ``force``. The earlier
    site's manifest tells which those are: unlike the output guard's receipts, it goes with the
    folder into a repository and out again.
    """
    earlier = _earlier_manifest(folder)
    present = {name: _content(folder / name) for name in {*files, *earlier.files}}
    changed = [name for name in files if present[name] != files[name]]
    for name in changed:
        old = present[name]
        if old and name != MANIFEST and not (force or earlier.lists(name, old)):
            message = (
                "this file is not as `wumpus web` wrote it, and it would be lost. "
                "Name another folder, or add --force to replace it."
            )
            raise InputError(Fault(message, str(folder / name)))
    if not earlier.files:  # First, so that a build that is cut off can be run again.
        write_whole(folder / MANIFEST, files[MANIFEST])
    # The page goes last, so that a visitor meanwhile finds all that it names.
    for name in sorted(changed, key=lambda name: "/" not in name):
        write_whole(folder / name, files[name])
    for name in earlier.files.keys() - files.keys():
        if earlier.lists(name, present[name] or b""):
            _remove(folder.resolve(), name)


def _earlier_manifest(folder: Path) -> Manifest:
    try:
        manifest = msgspec.json.decode(_content(folder / MANIFEST) or b"", type=Manifest)
    except msgspec.DecodeError:
        return Manifest(0, {})
    manifest.digests = upgraded_site_digests(
        manifest.files, manifest.digests, lambda name: _content(folder / name), digest_of
    )
    return manifest


def _content(path: Path) -> bytes | None:
    with suppress(OSError, ValueError):
        return path.read_bytes() if path.is_file() else None
    return None


def _remove(folder: Path, name: str) -> None:
    """Remove a file that is inside a folder, and the folders that this empties."""
    with suppress(OSError, ValueError):
        inside = (folder / name).resolve().relative_to(folder)
        (folder / inside).unlink()
        for parent in inside.parents[:-1]:
            (folder / parent).rmdir()
