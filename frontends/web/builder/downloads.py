"""Get Pyodide with npm and the wheels with pip, at pinned versions, and keep them in a cache."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from wumpus.core import Fault, InputError, WumpusError, user_folder

PYODIDE = "314.0.7"
PYODIDE_FILES = (
    "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json",
)  # fmt: skip
WHEELS = (
    "attrs==26.1.0", "charset-normalizer==3.5.3", "msgspec==0.23.0", "packaging==26.4",
    "pluggy==1.7.0", "tomli-w==1.2.0",
)  # fmt: skip
_ABI, _PYTHON = "2026_0", "3.14"
_SECONDS_ALLOWED = 900


def pyodide(given: Path | None) -> Path:
    """Return a folder that holds `PYODIDE_FILES`: the user's own copy, or the cache's."""
    if given:
        return _checked(given)
    folder = user_folder("cache") / f"pyodide-{PYODIDE}"
    if not all((folder / name).is_file() for name in PYODIDE_FILES):
        if (npm := shutil.which("npm")) is None:
            raise WumpusError(
                "Pyodide is fetched with npm, which is not installed. Install Node.js; or download "
                f"and unpack pyodide-core {PYODIDE}, and name its folder with --pyodide."
            )
        with _filling(folder) as scratch:
            _run("Pyodide", [npm, "pack", f"pyodide@{PYODIDE}", "--loglevel=error"], scratch)
            with tarfile.open(archive := next(scratch.glob("*.tgz"))) as package:
                for name in PYODIDE_FILES:
                    if file := package.extractfile(f"package/{name}"):
                        (scratch / name).write_bytes(file.read())
            archive.unlink()
    return folder


def _checked(given: Path) -> Path:
    wanted = f"Name the unpacked folder of Pyodide {PYODIDE}."
    for folder in (given, given / "pyodide", given / "package"):
        if all((folder / name).is_file() for name in PYODIDE_FILES):
            with suppress(msgspec.DecodeError, LookupError, TypeError):
                info = msgspec.json.decode((folder / "pyodide-lock.json").read_bytes())["info"]
                if info["abi_version"] == _ABI:
                    return folder
            raise InputError(Fault(f"this is another version of Pyodide. {wanted}", str(folder)))
    missing = next(name for name in PYODIDE_FILES if not (given / name).is_file())
    raise InputError(Fault(f"there is no {missing} here. {wanted}", str(given)))


def wheel(requirement: str) -> Path:
    """Return the wheel of one of `WHEELS` that Pyodide can load."""
    folder = user_folder("cache") / f"wheels-{_ABI}" / requirement.replace("==", "-")
    if not any(folder.glob("*.whl")):
        target = ["--platform", f"pyemscripten_{_ABI}_wasm32", "--python-version", _PYTHON]
        flags = ["--no-deps", "--only-binary", ":all:", "--quiet", "--disable-pip-version-check"]
        with _filling(folder) as scratch:
            _run(requirement, [*_pip(), "download", *flags, *target, requirement], scratch)
    return next(folder.glob("*.whl"))


def _pip() -> list[str]:
    """Return a command that runs pip, though this environment may have none, as uv's have not."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if (spec := importlib.util.find_spec("ensurepip")) and spec.origin:
        for bundled in Path(spec.origin).parent.glob("_bundled/pip-*.whl"):
            return [sys.executable, str(bundled / "pip")]
    if found := shutil.which("pip3") or shutil.which("pip"):
        return [found]
    if uv := shutil.which("uv"):
        return [uv, "tool", "run", "pip"]
    raise WumpusError("the site's wheels are fetched with pip, and none is installed. Install pip.")


@contextmanager
def _filling(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes another's place only once it is whole."""
    # Not `tempfile`, which on Windows would hang in a folder that denies writing.
    fresh = folder.with_name(f".{os.urandom(4).hex()}.tmp")
    fresh.mkdir(parents=True)
    try:
        yield fresh
        shutil.rmtree(folder, ignore_errors=True)
        fresh.rename(folder)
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
