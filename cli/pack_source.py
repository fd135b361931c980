"""Find the one pack in a folder or a zip, as ``install`` and ``check`` are given it."""

import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wumpus.core import Fault, InputError, either
from wumpus.core.packs.lookup import PACK_FILE
from wumpus.core.support.archives import portable, unpack_zip

MOST_MEGABYTES = 128
_LONGEST_NAME = 60
_DEEPEST_PACK = 8
_MOST_FOLDERS_SEARCHED = 5000
_MOST_NAMED = 5


@contextmanager
def opened(source: Path) -> Iterator[tuple[Path, Callable[[Fault], Fault]]]:
    """Yield the pack in a source, and a function that places its faults in that source."""
    if source.is_dir() or source.suffix.lower() == ".toml":
        pack = source.parent if source.name == PACK_FILE else source
        yield _pack_in(pack, source) if pack.is_dir() else pack, lambda fault: fault
        return
    with tempfile.TemporaryDirectory(prefix="wumpus-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, plain_name(source.stem) or "pack")
        unpack_zip(source, folder, megabytes=MOST_MEGABYTES)

        def as_given(fault: Fault) -> Fault:
            file = fault.file and fault.file.replace(str(folder), str(source), 1)
            return Fault(fault.message, file, fault.line)

        yield _pack_in(folder, source), as_given


def plain_name(name: str) -> str:
    """Return a name that can be typed, and can be a folder's on any system."""
    name = re.sub(r" ?\(\d+\)$", "", name)  # A browser's second download.
    return portable(re.sub(r"[^\w-]+", "-", name)[:_LONGEST_NAME].strip("-"))


def _pack_in(top: Path, source: Path) -> Path:
    """Return the pack that is nearest the top. Any that lie deeper are its examples or parts."""
    near_misses = []
    for folders in _folders_by_depth(top):
        packs = [folder for folder in folders if (folder / PACK_FILE).is_file()]
        if len(packs) == 1:
            return packs[0]
        if packs:
            message = f"it holds several packs: {_listed(packs, top)}. Name or zip just one."
            raise InputError(Fault(message, str(source)))
        files = (path for folder in folders for path in folder.glob("[!.]*") if path.is_file())
        near_misses += sorted(filter(_looks_like_a_pack, files))
    listed = _listed(near_misses, top)
    if not near_misses:
        advice = "Name the folder that holds it, or a zip of that."
    elif all(path.suffix.lower() == ".zip" for path in near_misses):
        advice = f"It holds {listed}. If that is the pack, take it out and name it."
    else:
        advice = f"It holds {listed}. If that is the pack, rename it {PACK_FILE}."
    raise InputError(Fault(f"there is no {PACK_FILE} in it. {advice}", str(source)))


def _folders_by_depth(top: Path) -> Iterator[list[Path]]:
    folders = [top]
    for _ in range(_DEEPEST_PACK):
        yield folders
        inner = (path for folder in folders for path in folder.glob("[!.]*") if path.is_dir())
        folders = sorted(path for path in inner if path.name != "__MACOSX")
        del folders[_MOST_FOLDERS_SEARCHED:]


def _looks_like_a_pack(file: Path) -> bool:
    name = file.name.lower()
    return name.startswith("pack.") or ".toml" in name or name.endswith(".zip")


def _listed(paths: list[Path], top: Path) -> str:
    return either((path.relative_to(top).as_posix() for path in paths[:_MOST_NAMED]), "and")
