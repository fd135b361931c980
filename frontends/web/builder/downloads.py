"""Fetch Pyodide and wasmoon with npm, and wheels with pip, at pinned versions, into a cache."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from wumpus.core import Fault, InputError, WumpusError, user_folder, write_whole

PYTHON = "3.14"
WHEELS = (
    "attrs==26.1.0", "chardet==7.8.0", "msgspec==0.23.0",
    "packaging==26.4", "pluggy==1.7.0", "tomli-w==1.2.0",
)  # fmt: skip
_ABI = "2026_0"
_SECONDS_ALLOWED = 900


class NpmPackage(NamedTuple):
    """A package, and the ``files`` of it that a site needs."""

    name: str
    version: str
    files: tuple[str, ...]

    def is_in(self, folder: Path) -> bool:
        return all((folder / name).is_file() for name in self.files)


PYODIDE = NpmPackage(
    "pyodide",
    "314.0.7",
    (
        "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip",
        "pyodide-lock.json",
    ),
)  # fmt: skip
WASMOON = NpmPackage("wasmoon", "1.16.0", ("dist/index.js", "dist/glue.wasm", "LICENSE"))


class Downloads(NamedTuple):
    """All that a site takes from elsewhere. With no ``wasmoon``, it cannot run Lua."""

    pyodide: Path
    wasmoon: Path | None
    wheels: list[Path]


def fetch(
    pyodide: Path | None = None,
    wasmoon: Path | None = None,
    announce: Callable[[str], object] = lambda _name: None,
) -> Downloads:
    """Use the given copies, or the cache's, and ``announce`` each. Raises `WumpusError`."""
    announce(PYODIDE.name)
    pyodide = _checked_pyodide(pyodide) if pyodide else from_npm(PYODIDE)
    if pyodide is None:
        raise WumpusError(
            "Pyodide is fetched with npm, which is not installed. Install Node.js; or download "
            f"and unpack pyodide-core {PYODIDE.version}, and name its folder with --pyodide."
        )
    announce(WASMOON.name)
    wasmoon = _unpacked(WASMOON, wasmoon) if wasmoon else from_npm(WASMOON)
    wheels = []
    for requirement in WHEELS:
        announce(requirement)
        wheels.append(wheel(requirement))
    return Downloads(pyodide, wasmoon, wheels)


def from_npm(package: NpmPackage) -> Path | None:
    """Return the cache's copy of a package, unless there is none and no npm to fetch it."""
    folder = user_folder("cache") / f"{package.name}-{package.version}"
    if package.is_in(folder):
        return folder
    if (npm := shutil.which("npm")) is None:
        return None
    with _filling(folder, package.is_in) as scratch:
        command = [npm, "pack", f"{package.name}@{package.version}", "--loglevel=error"]
        _run(package.name, command, scratch)
        archive = next(scratch.glob("*.tgz"))
        with tarfile.open(archive) as members:
            for name in package.files:
                if file := members.extractfile(f"package/{name}"):
                    write_whole(scratch / name, file.read())
        archive.unlink()
    return folder


def _unpacked(package: NpmPackage, given: Path) -> Path:
    for folder in (given, given / package.name, given / "package"):
        if package.is_in(folder):
            return folder
    missing = next(name for name in package.files if not (given / name).is_file())
    advice = f"Name the unpacked folder of {package.name} {package.version}."
    raise InputError(Fault(f"there is no {missing} here. {advice}", str(given)))


def _checked_pyodide(given: Path) -> Path:
    folder = _unpacked(PYODIDE, given)
    with suppress(msgspec.DecodeError, LookupError, TypeError):
        info = msgspec.json.decode((folder / "pyodide-lock.json").read_bytes())["info"]
        if info["abi_version"] == _ABI:
            return folder
    message = f"this is another version of Pyodide. Name the unpacked folder of {PYODIDE.version}."
    raise InputError(Fault(message, str(folder)))


def wheel(requirement: str) -> Path:
    """Return the wheel of one of `WHEELS` that Pyodide can load."""
    folder = user_folder("cache") / f"wheels-{_ABI}" / requirement.replace("==", "-")
    if not _has_wheel(folder):
        target = ["--platform", f"pyemscripten_{_ABI}_wasm32", "--python-version", PYTHON]
        flags = ["--no-deps", "--only-binary", ":all:", "--quiet", "--disable-pip-version-check"]
        with _filling(folder, _has_wheel) as scratch:
            _run(requirement, [*_pip(), "download", *flags, *target, requirement], scratch)
    return next(folder.glob("*.whl"))


def _has_wheel(folder: Path) -> bool:
    return any(folder.glob("*.whl"))


def _pip() -> list[str]:
    """Return a command that runs pip, though this environment may have none, as uv's have not."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if (spec := importlib.util.find_spec("ensurepip")) and spec.origin:
        bundled = list(Path(spec.origin).parent.glob("_bundled/pip-*.whl"))
        if bundled:
            return [sys.executable, str(bundled[0] / "pip")]
    if found := shutil.which("pip3") or shutil.which("pip"):
        return [found]
    if uv := shutil.which("uv"):
        return [uv, "tool", "run", "pip"]
    raise WumpusError("the site's wheels are fetched with pip, and none is installed. Install pip.")


@contextmanager
def _filling(folder: Path, is_whole: Callable[[Path], bool]) -> Iterator[Path]:
    """Yield an empty folder, which takes another's place only once it is whole."""
    # Not `tempfile`, which on Windows would hang in a folder that denies writing.
    fresh = folder.with_name(f".{os.urandom(4).hex()}.tmp")
    fresh.mkdir(parents=True)
    try:
        yield fresh
        if folder.exists() and not is_whole(folder):
            shutil.rmtree(folder, ignore_errors=True)
        try:
            fresh.rename(folder)
        except OSError:
            if not is_whole(folder):  # Another build may have got there first.
                raise
    finally:
        shutil.rmtree(fresh, ignore_errors=True)


def _run(what: str, command: Sequence[str], folder: Path) -> None:
    try:
        subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=True,
            text=True, errors="replace", timeout=_SECONDS_ALLOWED,
        )  # fmt: skip
    except (OSError, subprocess.SubprocessError) as error:
        said = [line for line in (getattr(error, "stderr", "") or "").splitlines() if line.strip()]
        cause = " ".join(map(str, said[-3:])) or error
        raise WumpusError(f"{what} could not be fetched. Are you online? {cause}") from error
