"""Read an environment's arguments: which are its own, and which choose the pack."""

import inspect
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium

from wumpus.core import Level, Pack, load_pack

REFUSAL_COST = 1
OTHERS = "*"
"""In ``bits``, stands for every percept that is not named."""


class Options(NamedTuple):
    """All that an environment is made from. `WumpusEnv` says what each field means."""

    pack: Pack
    bits: Sequence[str] = ()
    render_mode: str | None = None
    memory: bool = False
    risks: bool = False
    text: bool = False
    max_episode_steps: int | None = None
    workers: int | str | None = None

    @property
    def level(self) -> Level:
        return self.pack.levels[self.pack.first_level]

    def step_limit(self, level: Level) -> int:
        return self.max_episode_steps or level.step_limit


def read_options(pack: str | Path | Pack, **given: Any) -> Options:
    """Load the pack, and check the environment's own arguments."""
    if (version := given.pop("version", 1)) != 1:
        raise ValueError(f"there is no version {version!r}. Leave it out, or give version=1.")
    if "autoreset_mode" in given:
        advice = "With a vectorization_mode of sync or async, give it in vector_kwargs."
        raise ValueError(f"autoreset_mode is an argument of a vector, not of one game. {advice}")
    own = {name: given.pop(name) for name in Options._fields if name in given}
    loaded = _load(pack, **given)
    # A pack may have had a setting by one of these names before the argument came.
    if taken := own.keys() & loaded.settings.keys() & {"memory", "risks", "text", "workers"}:
        loaded = _load(pack, **given, **{name: own.pop(name) for name in taken})
    options = Options(loaded, **own)
    if options.render_mode not in (None, "ansi", "rgb_array"):
        raise ValueError(f"there is no render mode {options.render_mode!r}. Use ansi or rgb_array.")
    if options.text and (options.memory or options.risks):
        raise ValueError("text=True observes only words. Leave out memory and risks.")
    if options.max_episode_steps == -1:  # Gymnasium's word for no limit of its own.
        return options._replace(max_episode_steps=None)
    if options.max_episode_steps is not None and options.max_episode_steps < 1:
        raise ValueError(f"max_episode_steps is {options.max_episode_steps}. Use 1 or more.")
    return options


def _load(
    pack: str | Path | Pack,
    mods: Sequence[str | Path] = (),
    world: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    **more_settings: Any,
) -> Pack:
    settings = {**(settings or {}), **more_settings}
    if not isinstance(pack, Pack):
        mods = [mods] if isinstance(mods, str | Path) else mods
        return load_pack(pack, mods=mods, world=world, settings=settings)
    if mods or world or settings:
        raise ValueError("a loaded pack takes no mods, world or settings. Give them to load_pack.")
    return pack


def limit_given_to_make() -> int | None:
    """Return ``max_episode_steps`` of the `gymnasium.make` that called the caller, if one did.

    `make` keeps that argument for a wrapper, which can end an episode sooner but never later.
    It offers no way to ask for it, so this reads it from the call itself.
    """
    frame = inspect.currentframe()
    for _ in range(2):
        if frame is not None:
            frame = frame.f_back
    if frame is None or frame.f_code is not gymnasium.make.__code__:
        return None
    given = frame.f_locals
    limit: int | None = given.get("max_episode_steps")
    return limit or getattr(given.get("id"), "max_episode_steps", None)
