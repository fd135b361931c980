"""The worlds that every agent plays, cut into fixed shares of 100."""

import functools
from pathlib import Path
from typing import Protocol

import attrs

from wumpus.core import Fault, Game, InputError, Pack, load_pack
from wumpus.grading.agents.folders import listing

SHARE = 100


@attrs.frozen
class Recipe:
    """What `load_pack` is asked for."""

    pack: str
    mods: tuple[str, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()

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


class Openable(Protocol):
    """Some worlds, in a form that can be sent to a worker."""

    def open(self) -> tuple[dict[int, Pack], Remarks]:
        """Return the pack of each usable world, by its number."""


@attrs.frozen
class Share:
    """The worlds with some ``numbers``, which are dealt or else read from ``files``."""

    recipe: Recipe
    seed: int
    numbers: range
    files: tuple[str, ...] = ()

    def open(self) -> tuple[dict[int, Pack], Remarks]:
        return _open(self)


# Agent after agent plays the same share, and reading it costs more than playing it.
@functools.lru_cache(2)
def _open(share: Share) -> tuple[dict[int, Pack], Remarks]:
    base, remarks = share.recipe.load(), Remarks()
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
        remarks.warned += map(str, [*pack.warnings, *game.warnings][:1])
    return packs, remarks


@attrs.frozen
class Worlds:
    """``count`` worlds, numbered from 1."""

    recipe: Recipe
    seed: int
    count: int
    files: tuple[str, ...] = ()

    @property
    def shares(self) -> int:
        """How many shares there are."""
        return -(-self.count // SHARE)

    def share(self, index: int) -> Share:
        """Return a share, counted from 0."""
        start, stop = index * SHARE, min(self.count, (index + 1) * SHARE)
        return Share(self.recipe, self.seed, range(start + 1, stop + 1), self.files[start:stop])

    def name(self, number: int) -> str:
        """Return what a world is called: its file's name, or its number."""
        return self._names[number - 1] if self.files else str(number)

    def title(self, number: int) -> str:
        """Return what a world is called in a sentence."""
        return self.name(number) if self.files else f"game {number}"

    @functools.cached_property
    def _names(self) -> list[str]:
        return [Path(file).name for file in self.files]

    def deal(self, number: int) -> Game:
        """Begin a game in one of the worlds."""
        pack = self.recipe.load()
        pack = pack.with_world(self.files[number - 1]) if self.files else pack
        return Game(pack, self.seed, number=number)


def world_files(path: Path) -> tuple[str, ...]:
    """Return the files in a folder, or the one file that is named. Raises `InputError`."""
    if path.is_file():
        return (str(path),)
    files = tuple(str(file) for file in listing(path) if file.is_file())
    if not files:
        raise InputError(
            Fault("there are no files in this folder. Name one that holds worlds.", str(path))
        )
    return files
