"""Pack agents and worlds for workers that share no disk with this machine."""

import functools
import os
import posixpath
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import attrs
import msgspec

from wumpus.core import Game, InputError, Log, LogWriter, Pack, pack_of
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.folders import files_below, listing
from wumpus.grading.agents.languages import LANGUAGES
from wumpus.grading.agents.needed_files import with_named_neighbours
from wumpus.grading.tournament.worlds import Remarks, WorldRange

LARGEST_AGENT = 64 << 20
build_folders: ContextVar[Path] = ContextVar("build_folders")
"""The folder in which a worker builds the agents of the run that it is serving."""


@attrs.frozen
class PackedAgent:
    """An agent with its ``files``: the content and mode of each, by its full path at home."""

    spec: AgentSpec
    files: dict[str, tuple[bytes, int]]
    full_paths: frozenset[str] = frozenset()
    """The words of a program's command that must be pointed at where the files now are."""

    @contextmanager
    def unpacked(self) -> Iterator[AgentSpec]:
        """Lay the files out below a temporary folder as they lay at home."""
        spec = self.spec
        if spec.kind in ("registered", "missing"):
            yield spec
            return
        with tempfile.TemporaryDirectory(prefix="wumpus-", ignore_cleanup_errors=True) as root:

            def moved(path: str) -> Path:
                plain = posixpath.normpath(re.sub(r"[/\\:]+", "/", f"/{path}"))
                return Path(root, plain.lstrip("/")).resolve()

            for path, (content, mode) in self.files.items():
                moved(path).parent.mkdir(parents=True, exist_ok=True)
                moved(path).write_bytes(content)
                moved(path).chmod(mode)
            for name in spec.contents:
                if name.endswith("/"):
                    moved(f"{spec.home}/{name}").mkdir(parents=True, exist_ok=True)
            if spec.kind == "program":
                moved(spec.target).mkdir(parents=True, exist_ok=True)
            words = tuple(str(moved(w)) if w in self.full_paths else w for w in spec.command)
            # It outlasts the batch, so that each worker builds the agent once.
            build_folder = str(build_folders.get() / Path(spec.build_folder).name)
            target = str(moved(spec.target))
            home = str(moved(spec.home)) if spec.home else ""
            yield attrs.evolve(
                spec,
                target=target,
                command=words,
                build_folder=build_folder,
                home=home,
                contents=(),
            )


def pack_agent(spec: AgentSpec) -> PackedAgent:
    """Gather a folder whole; or a file, or a program's files, with the neighbours they name."""
    files: dict[str, tuple[bytes, int]] = {}
    size = 0
    try:
        for path in dict.fromkeys(_files_of(spec)):
            size += path.stat().st_size
            if size > LARGEST_AGENT:
                raise OSError(f"they are over the limit of {LARGEST_AGENT >> 20} MB")
            files[str(path)] = (path.read_bytes(), path.stat().st_mode & 0o777 | 0o600)
    except (OSError, InputError) as error:
        cause = f"its files cannot be sent to the cluster: {error}."
        return PackedAgent(attrs.evolve(spec, kind="missing", target=cause), {})
    full_paths = (word for word in _own_paths(spec) if Path(word).is_absolute())
    return PackedAgent(spec, files, frozenset(full_paths))


def _files_of(spec: AgentSpec) -> Iterator[Path]:
    target = Path(spec.target)
    if spec.contents:
        yield from (Path(spec.home, name) for name in spec.contents if name[-1] != "/")
    elif spec.kind == "folder":
        yield from files_below(target.parent)
    elif spec.kind in ("file", "loose"):
        yield from _with_named_neighbours(target)
    if spec.language != "python" and spec.kind != "missing":
        yield from LANGUAGES[spec.language].sources(target)
    for path in (target / word for word in _own_paths(spec)):
        yield from files_below(path) if path.is_dir() else _with_named_neighbours(path)


def _own_paths(spec: AgentSpec) -> Iterator[str]:
    """Yield the words of a program's command that name its own files and folders."""
    for index, word in enumerate(spec.command):
        path = Path(spec.target, word)
        # Unlike Path's, these take an argument that is too long for a path in their stride.
        exists = os.path.isfile(path) or os.path.isdir(path)  # noqa: PTH112, PTH113
        if word and exists and (index or not _is_installed(word)):
            yield word


def _is_installed(program: str) -> bool:
    path = Path(program)
    on_path = shutil.which(path.name) and path.is_absolute()
    return path.name == program or program == sys.executable or bool(on_path)


def _with_named_neighbours(file: Path) -> Iterator[Path]:
    return with_named_neighbours([file], listing(file.parent))


@attrs.frozen
class PackedWorlds:
    """Worlds as the starts of logs, which hold a whole pack with its mods, maps and scripts."""

    sealed: bytes
    remarks: Remarks

    def open(self) -> tuple[dict[int, Pack], Remarks]:
        return _unseal(self.sealed), self.remarks


class _Sealed(msgspec.Struct):
    numbers: list[int]
    first_level: int
    log: bytes


@functools.lru_cache(4)
def pack_worlds(share: WorldRange) -> PackedWorlds:
    """Read a share's worlds here, so that a worker needs neither their files nor the pack's."""
    packs, remarks = share.open()
    sealed: dict[Pack, _Sealed] = {}
    with tempfile.TemporaryDirectory(prefix="wumpus-") as folder:
        path = Path(folder, "world.log")
        for number, pack in packs.items():
            if pack not in sealed:
                LogWriter.start(Game(pack, share.seed, number=number), path, force=True).close()
                sealed[pack] = _Sealed([], pack.first_level, path.read_bytes())
            sealed[pack].numbers.append(number)
    return PackedWorlds(zlib.compress(msgspec.msgpack.encode(list(sealed.values())), 1), remarks)


@functools.lru_cache(4)
def _unseal(data: bytes) -> dict[int, Pack]:
    packs: dict[int, Pack] = {}
    with tempfile.TemporaryDirectory(prefix="wumpus-") as folder:
        path = Path(folder, "world.log")
        for each in msgspec.msgpack.decode(zlib.decompress(data), type=list[_Sealed]):
            path.write_bytes(each.log)
            packs |= dict.fromkeys(each.numbers, pack_of(Log(path), each.first_level))
    return packs
