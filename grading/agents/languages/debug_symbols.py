"""Find the source lines of a compiled program's calls, with the tools that come with a compiler."""

import functools
import os
import re
import shutil
import sys
from pathlib import Path

from wumpus.grading.agents.failures import Failure
from wumpus.grading.agents.languages.building import BuildFolder


@functools.lru_cache(256)
def source_lines(program: Path, distances: tuple[int, ...]) -> list[tuple[Path, int]]:
    """Return the file and line of each call that is known, by its distance from the anchor."""
    if not distances or (anchor := _anchor(program)) is None:
        return []
    addresses = [hex(anchor + distance) for distance in distances if anchor + distance > 0]
    if sys.platform == "darwin":
        said = _ask(program, "atos", "-fullPath", "-o", program.name, *addresses)
        found = re.findall(r"(?m)\(in [^)]*\) \((.+):([1-9]\d*)\)$", said)
    else:
        said = _ask(program, "addr2line", "-e", program.name, *addresses)
        found = re.findall(r"(?m)^(.+):([1-9]\d*)", said)
    return [(Path(os.path.normpath(file)), int(line)) for file, line in found]


@functools.lru_cache(16)
def _anchor(program: Path) -> int | None:
    symbols = _ask(program, "nm", "-g", program.name)
    found = re.search(r"(?m)^([0-9a-f]+) T _?wumpus_anchor$", symbols)
    return int(found[1], 16) if found else None


def _ask(program: Path, tool: str, *words: str) -> str:
    """Return what a tool says, or nothing if it is not installed."""
    if (found := shutil.which(tool) or shutil.which(f"llvm-{tool}")) is None:
        return ""
    try:
        return "\n".join(BuildFolder(program.parent).run([found, *words])[1])
    except Failure:
        return ""
