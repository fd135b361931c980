"""Describe a run to its observers, whether it is being played or replayed."""

from collections.abc import Callable, Sequence
from pathlib import Path

from wumpus.core import Game, Log, Record, Review, RunInfo


def info_of_game(
    game: Game,
    earlier: Sequence[Record],
    *,
    name: str,
    log: Path | None,
    frontend: str,
    agent: str,
    warn: Callable[[object], object],
    review: Callable[[], Review | None],
) -> RunInfo:
    """Describe a run in play. ``earlier`` holds its game's records from before a resume."""
    pack = game.pack
    return RunInfo(
        pack=pack.name,
        seed=game.seed,
        presentations={number: level.presentation for number, level in pack.levels.items()},
        mods=pack.choice.mods,
        world=pack.choice.world,
        settings=pack.choice.settings,
        debug=game.debug,
        log=log,
        frontend=frontend,
        agent=agent,
        earlier=tuple(earlier),
        levels=pack.levels,
        name=name,
        warn=warn,
        review=review,
    )


def info_of_log(log: Log, *, frontend: str, warn: Callable[[object], object]) -> RunInfo:
    """Describe a run that is replayed."""
    choice = log.header.pack.choice
    return RunInfo(
        pack=log.pack_name,
        seed=log.seed,
        presentations=log.presentations,
        mods=choice.mods,
        world=choice.world,
        settings=choice.settings,
        debug=log.header.debug,
        log=log.path,
        frontend=frontend,
        replay=True,
        warn=warn,
    )
