"""Choose how `gymnasium.make_vec` plays: on arrays, on several cores, or one game after another.

Whichever it is, the result has a ``path`` and a sentence that says ``why``.
"""

import functools
from pathlib import Path
from typing import Any

from gymnasium.vector import AutoresetMode, VectorEnv

from wumpus.core import Pack
from wumpus.frontends.gym.array_vector import ArrayVectorEnv
from wumpus.frontends.gym.engine_vector import EngineVectorEnv
from wumpus.frontends.gym.level_spaces import LevelSpaces
from wumpus.frontends.gym.options import read_options
from wumpus.frontends.gym.stepper_choice import NoStepper, stepper_for
from wumpus.frontends.gym.worker_vector import WorkerVectorEnv, worker_count


def make_vector(
    num_envs: int,
    pack: str | Path | Pack,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    **given: Any,
) -> VectorEnv[Any, Any, Any]:
    """Return what `gymnasium.make_vec` gives. The arguments are `WumpusEnv`'s, and ``workers``."""
    if num_envs < 1:
        raise ValueError(f"num_envs is {num_envs}. Use 1 or more.")
    autoreset = AutoresetMode(autoreset_mode)
    options = read_options(pack, **given)
    workers = 1 if options.workers is None else worker_count(options.workers, num_envs)
    level_spaces = LevelSpaces(options, options.pack.first_level)
    try:
        stepper = stepper_for(options, level_spaces, num_envs)
    except NoStepper as obstacle:
        why = f"Arrays cannot play this: {obstacle}."
    else:
        return ArrayVectorEnv(stepper, options, level_spaces, num_envs, autoreset)
    if workers == 1:
        return EngineVectorEnv(options, num_envs, autoreset, why)
    make = functools.partial(EngineVectorEnv, options, autoreset=autoreset)
    return WorkerVectorEnv(make, num_envs, workers, why)
