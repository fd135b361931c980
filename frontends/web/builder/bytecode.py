"""Have Pyodide compile the site's Python, since compiling it in the page is most of a start.

Only Pyodide's own Python can write its bytecode, so Node.js runs `in_pyodide` there.
"""

import hashlib
import io
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec

from wumpus.core import InputError, WumpusError, user_folder, write_whole
from wumpus.frontends.web.builder.downloads import PYODIDE, PYTHON

_SECONDS_ALLOWED = 900


class Bytecode(NamedTuple):
    """``library`` has bytecode by the path of its source. ``stdlib`` is a zip that holds both."""

    library: dict[str, bytes]
    stdlib: bytes

    def beside(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """Return some files of the library, with their bytecode where Python looks for it."""
        compiled = {_cached_name(n): self.library[n] for n in files if n in self.library}
        return {**files, **compiled}


class _Cache(msgspec.Struct):
    """The last build's work. ``digests`` are those of the sources that were compiled."""

    digests: dict[str, bytes] = {}
    library: dict[str, bytes] = {}
    stdlib: dict[str, bytes] = {}


def compiled(library: Mapping[str, bytes], pyodide: Path) -> Bytecode:
    """Compile a library, and what it imports of the standard one. With no Node.js, compile none."""
    path = user_folder("cache") / f"bytecode-{PYODIDE.version}.msgpack"
    digests = {n: hashlib.sha256(d).digest() for n, d in library.items() if n.endswith(".py")}
    old = _read_cache(path)
    unchanged = {n: code for n, code in old.library.items() if old.digests[n] == digests.get(n)}
    cache = _Cache(digests, unchanged, old.stdlib)
    if digests != old.digests and (node := shutil.which("node")):
        _compile_the_rest(node, pyodide, library, cache)
        with suppress(InputError):  # The next build will only be slower.
            write_whole(path, msgspec.msgpack.encode(cache))
    return Bytecode(cache.library, _stdlib_with(cache.stdlib, pyodide))


def _read_cache(path: Path) -> _Cache:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(path.read_bytes(), type=_Cache)
    return _Cache()


def _cached_name(source: str) -> str:
    path = PurePosixPath(source)
    return str(path.parent / "__pycache__" / f"{path.stem}.cpython-{PYTHON.replace('.', '')}.pyc")


def _stdlib_with(bytecode: Mapping[str, bytes], pyodide: Path) -> bytes:
    packed = io.BytesIO((pyodide / "python_stdlib.zip").read_bytes())
    with zipfile.ZipFile(packed, "a") as archive:
        for source, code in sorted(bytecode.items()):
            archive.writestr(zipfile.ZipInfo(f"{source}c"), code, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _compile_the_rest(
    node: str, pyodide: Path, library: Mapping[str, bytes], cache: _Cache
) -> None:
    known = Bytecode(cache.library, _stdlib_with(cache.stdlib, pyodide))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "stdlib.zip").write_bytes(known.stdlib)
        with zipfile.ZipFile(scratch / "library.zip", "w") as archive:
            for file, data in known.beside(library).items():
                archive.writestr(file, data)
        _run([node, Path(__file__).with_name("in_pyodide.mjs"), pyodide.resolve(), scratch])
        with zipfile.ZipFile(scratch / "compiled.zip") as archive:
            for file in archive.namelist():
                part, _, source = file.partition("/")
                (cache.stdlib if part == "stdlib" else cache.library)[source] = archive.read(file)


def _run(command: list[str | Path]) -> None:
    try:
        subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, check=True, text=True,
            errors="replace", timeout=_SECONDS_ALLOWED,
        )  # fmt: skip
    except (OSError, subprocess.SubprocessError) as error:
        said = str(getattr(error, "stderr", "") or error).strip().splitlines()
        raise WumpusError(
            f"the site's Python does not start under Pyodide, which needs Node.js 18 or later: "
            f"{said[-1][:500]}"
        ) from error
