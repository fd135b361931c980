"""Put a site together: the page, Pyodide, the wheels, the engine and the packs."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib import resources
from pathlib import Path

import msgspec

from wumpus.core import Fault, InputError, OutputGuard, write_whole
from wumpus.frontends.web.builder.downloads import PYODIDE_FILES
from wumpus.frontends.web.builder.packs import SitePacks
from wumpus.frontends.web.builder.wheel import own_wheel
from wumpus.frontends.web.host.serving import CATALOGUE

_MANIFEST = "site.json"


class Manifest(msgspec.Struct):
    """Each file's size, by its name. The page shows its progress by them, and keeps them all."""

    wumpus_site: int
    files: dict[str, int]


def site_files(packs: SitePacks, pyodide: Path, wheels: Sequence[Path]) -> dict[str, bytes]:
    """Return every file of the site, by its name."""
    page = resources.files("wumpus.frontends.web") / "site"
    files = {file.name: file.read_bytes() for file in page.iterdir() if file.is_file()}
    files |= {f"pyodide/{name}": (pyodide / name).read_bytes() for name in PYODIDE_FILES}
    files |= {f"python/{wheel.name}": wheel.read_bytes() for wheel in wheels}
    name, engine = own_wheel()
    files[f"python/{name}"] = engine
    files["python/packs.zip"] = _zipped(
        packs.files | {CATALOGUE: msgspec.json.encode(packs.catalogue)}
    )
    files[_MANIFEST] = msgspec.json.encode(Manifest(1, {n: len(d) for n, d in files.items()}))
    return files


def _zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def check_folder(folder: Path, inputs: Sequence[str], *, force: bool) -> None:
    """Raise `InputError` unless a folder is new, empty, or an earlier site."""
    OutputGuard(inputs, force=force).check_folder(folder)
    in_use = folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir())
    if in_use and not force and not _earlier_files(folder):
        message = "this folder holds other files. Name a new one, or add the site with --force."
        raise InputError(Fault(message, str(folder)))


def _earlier_files(folder: Path) -> list[str]:
    with suppress(OSError, msgspec.DecodeError):
        return list(msgspec.json.decode((folder / _MANIFEST).read_bytes(), type=Manifest).files)
    return []


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write a site. Of an earlier one, only the wheels that are no longer needed are removed."""
    stale = set(_earlier_files(folder)) - set(files)
    for name, data in files.items():
        write_whole(folder / name, data)
    for path in folder.glob("python/*.whl"):
        if f"python/{path.name}" in stale:
            path.unlink()
