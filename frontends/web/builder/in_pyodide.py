"""Runs under Pyodide: try the page's Python, and compile whatever has no bytecode yet.

It reads ``library.zip``, and writes ``compiled.zip`` with the folders ``library`` and ``stdlib``.
"""

import importlib
import importlib.util
import py_compile
import site
import sys
import zipfile
from pathlib import Path

LIBRARY = Path(site.getsitepackages()[0])


def main() -> None:
    with zipfile.ZipFile("library.zip") as library:
        library.extractall(LIBRARY)
    importlib.invalidate_caches()
    with zipfile.ZipFile("compiled.zip", "w") as compiled:
        for source in LIBRARY.rglob("*.py"):
            cached = Path(importlib.util.cache_from_source(source))
            if not cached.exists() and _compile(source, cached, str(source)):
                compiled.write(cached, f"library/{source.relative_to(LIBRARY)}")
        _import_what_a_page_does()
        for file in _stdlib_sources_in_use():
            archive, _, name = file.partition(".zip/")
            source, cached = Path("module.py"), Path("module.pyc")
            source.write_bytes(zipfile.Path(f"{archive}.zip", name).read_bytes())
            if _compile(source, cached, file):
                compiled.write(cached, f"stdlib/{name}")


def _compile(source: Path, target: Path, name: str) -> bool:
    # A page's files have no lasting times, and never change, so nothing is checked there.
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    return bool(py_compile.compile(str(source), str(target), name, invalidation_mode=unchecked))


def _import_what_a_page_does() -> None:
    from wumpus.core import installed
    from wumpus.play.runs import GameHost

    for host in ("page", "lab"):
        importlib.import_module(f"wumpus.frontends.web.host.{host}")
    for warning in installed().warnings:
        raise RuntimeError(warning)
    run = GameHost().daily()
    run.hint()


def _stdlib_sources_in_use() -> list[str]:
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    return [file for file in files if ".zip/" in file and file.endswith(".py")]


if __name__ == "__main__":
    main()
