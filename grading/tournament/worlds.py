"""The worlds that every agent plays, cut into fixed shares of 100."""

import functools
import heapq
import os
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import attrs

from wumpus.core import ENGINE, Fault, Game, InputError, Pack, load_pack, read_world
from wumpus.grading.agents.folders import files_below

SHARE = 100
_FILES_ASKED_FOR_A_PACK = 20
_FILES_ASKED_FOR_MANY_WORLDS = 200


@attrs.frozen
class Recipe:
    """What `load_pack` is asked for."""

    pack: str
    mods: tuple[str, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()

    @property
    def short_name(self) -> str:
        """The pack's name, without the engine's before it."""
        return self.pack.removeprefix(f"{ENGINE}:")

    def load(self) -> Pack:
        """Return the pack. Raises `InputError`."""
        return _load(self)


@functools.lru_cache(1)
def _load(recipe: Recipe) -> Pack:
    return load_pack(recipe.pack, recipe.mods, settings=dict(recipe.settings))


@attrs.define
class Remarks:
    """The first fault of each file that was ``skipped``, and of each that drew a warning."""

    skipped: list[str] = attrs.Factory(list)
    warned: list[str] = attrs.Factory(list)


class PortableWorlds(Protocol):
    """Some worlds, in a form that can be sent to a worker."""

    def open(self) -> tuple[dict[int, Pack], Remarks]:
        """Return the pack of each usable world, by its number."""


@attrs.frozen
class WorldRange:
    """The worlds with some ``numbers``, which are dealt or else read from ``files``."""

    recipe: Recipe
    seed: int
    numbers: range
    files: tuple[str, ...] = ()

    def open(self) -> tuple[dict[int, Pack], Remarks]:
        return _open(self)


# Agent after agent plays the same share, and reading it costs more than playing it.
@functools.lru_cache(2)
def _open(share: WorldRange) -> tuple[dict[int, Pack], Remarks]:
    base = share.recipe.load()
    remarks = Remarks()
    if not share.files:
        return dict.fromkeys(share.numbers, base), remarks
    packs = {}
    for number, file in zip(share.numbers, share.files, strict=True):
        try:
            pack = base.with_world(file)
            game = Game(pack, share.seed, number=number)
        except InputError as error:
            fault = error.faults[0]
            remarks.skipped.append(str(fault) if fault.file == file else f"{file}: {fault}")
            continue
        packs[number] = pack
        if warnings := [*pack.warnings, *game.warnings]:
            remarks.warned.append(str(warnings[0]))
    return packs, remarks


@attrs.frozen
class Worlds:
    """``count`` worlds, numbered from 1. Any ``files`` were found at the path ``source``."""

    recipe: Recipe
    seed: int
    count: int
    files: tuple[str, ...] = ()
    source: str = ""

    @property
    def shares(self) -> int:
        """How many shares there are."""
        return -(-self.count // SHARE)

    def share(self, index: int) -> WorldRange:
        """Return a share, counted from 0."""
        start = index * SHARE
        stop = min(self.count, (index + 1) * SHARE)
        return WorldRange(
            self.recipe, self.seed, range(start + 1, stop + 1), self.files[start:stop]
        )

    def name(self, number: int) -> str:
        """Return what a world is called: its file's name, or its number."""
        return self._names[number - 1] if self.files else str(number)

    def title(self, number: int) -> str:
        """Return what a world is called in a sentence."""
        return self.name(number) if self.files else f"game {number}"

    @functools.cached_property
    def _names(self) -> list[str]:
        if self.source and Path(self.source).is_dir():
            # As text, since a `Path` for each of thousands is slow.
            folder = str(Path(self.source, "_")).removesuffix("_")
            return [file.removeprefix(folder).replace(os.sep, "/") for file in self.files]
        return [Path(file).name for file in self.files]

    def deal(self, number: int) -> Game:
        """Begin a game in one of the worlds."""
        pack = self.recipe.load()
        pack = pack.with_world(self.files[number - 1]) if self.files else pack
        return Game(pack, self.seed, number=number)


def world_files(path: Path) -> tuple[str, ...]:
    """Return the files below a folder, or the one that is named. Raises `InputError`.

    A file of many worlds is given once for each, as ``FILE#1`` and so on.
    """
    of_many = Path(str(path).rpartition("#")[0])
    if not path.exists() and of_many.is_file():
        if str(path) in (worlds := _worlds_in(of_many)):
            return (str(path),)
        message = f"there is no such world. {of_many.name} holds {len(worlds):,}."
        raise InputError(Fault(message, str(path)))
    files = [path] if path.is_file() else list(files_below(path))
    if not files:
        raise InputError(
            Fault("there are no files in this folder. Name one that holds worlds.", str(path))
        )
    # To read thousands here would take as long as to play them. One of many worlds is large.
    largest = heapq.nlargest(_FILES_ASKED_FOR_MANY_WORLDS, files, key=os.path.getsize)
    if all(len(_worlds_in(file)) == 1 for file in largest):
        return tuple(map(str, files))
    return tuple(world for file in files for world in _worlds_in(file))


def evenly_spread(files: tuple[str, ...], most: int) -> tuple[str, ...]:
    """Pick some from all over a list, which may run from easy to hard."""
    count = min(most, len(files))
    return tuple(files[step * len(files) // count] for step in range(count))


def _worlds_in(file: Path) -> list[str]:
    with suppress(InputError):  # It is named when its turn comes.
        if others := read_world(file).others:
            return [f"{file}#{number}" for number in range(1, len(others) + 2)]
    return [str(file)]


def pack_of_files(files: tuple[str, ...]) -> str:
    """Return the pack that most of the first world files ask for, or ``""``."""
    packs: Counter[str] = Counter()
    for file in files[:_FILES_ASKED_FOR_A_PACK]:
        with suppress(InputError):
            packs[read_world(file).pack] += 1
    return max(packs, key=packs.__getitem__, default="")
