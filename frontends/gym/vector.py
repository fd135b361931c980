"""Choose how `gymnasium.make_vec` plays: on arrays, on several cores, or one game after another.

Whichever it is, the result has a ``path`` and a sentence that says ``why``.
"""

from pathlib import Path
from typing import Any

from gymnasium.vector import VectorEnv

from wumpus.core import Pack, load_pack
from wumpus.frontends.gym.encoding import Encoding
from wumpus.frontends.gym.engine_vector import EngineEnv
from wumpus.frontends.gym.options import Options, read_options
from wumpus.frontends.gym.stepped import SteppedEnv
from wumpus.frontends.gym.stepper_choice import NoStepper, stepper_for
from wumpus.frontends.gym.workers import WorkerEnv, worker_count


def make_vector(num_envs: int, pack: str | Path | Pack, **given: Any) -> VectorEnv[Any, Any, Any]:
    """Return what `gymnasium.make_vec` gives. The arguments are `WumpusEnv`'s, and ``workers``."""
    if num_envs < 1:
        raise ValueError(f"num_envs is {num_envs}. Use 1 or more.")
    options = read_options(pack, **given)
    workers = worker_count(options.workers, num_envs)
    encoding = Encoding(options, options.pack.first_level)
    try:
        return SteppedEnv(stepper_for(options, encoding, num_envs), options, encoding, num_envs)
    except NoStepper as obstacle:
        why = f"Arrays cannot play this: {obstacle}."
    if workers == 1:
        return EngineEnv(options, num_envs, why)
    return WorkerEnv(_Portable(options).make, num_envs, workers, why)


class _Portable:
    """Options that can be sent to another process, which loads the pack for itself."""

    def __init__(self, options: Options) -> None:
        self._options = options

    def make(self, games: int) -> EngineEnv:
        return EngineEnv(self._options, games)

    def __getstate__(self) -> dict[str, Any]:
        return self._options._asdict() | {"pack": self._options.pack.choice}

    def __setstate__(self, state: dict[str, Any]) -> None:
        choice = state.pop("pack")
        pack = load_pack(choice.pack, choice.mods, choice.world, choice.settings)
        self._options = Options(pack, **state)
