"""Gymnasium environments. Importing this registers the ids; `make_env` serves any pack."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'the environments need Gymnasium. In the checkout, run: pip install ".[gym]"',
        name=error.name,
    ) from error
from gymnasium.envs.registration import EnvSpec

from wumpus.frontends.gym.environment import WumpusEnv
from wumpus.frontends.gym.options import OTHERS

__all__ = ["WumpusEnv", "make_env"]

_SPEC: dict[str, Any] = {
    "entry_point": "wumpus.frontends.gym.environment:WumpusEnv",
    "vector_entry_point": "wumpus.frontends.gym.vector:make_vector",
    # The checker's wrapper costs time on every step, and the tests run the full check.
    "disable_env_checker": True,
}
_ARGUMENTS: dict[str, dict[str, Any]] = {
    "Textbook": {
        "pack": "textbook",
        "bits": ("stench", "breeze", "glitter", "bump", "scream", OTHERS),
    },
    "Hunt": {"pack": "hunt"},
    "Yob": {"pack": "yob"},
    "World3d": {"pack": "world3d"},
}

for _name, _arguments in _ARGUMENTS.items():
    gymnasium.register(f"wumpus/{_name}-v1", kwargs=_arguments, **_SPEC)


def make_env(
    pack: str | Path, mods: Sequence[str | Path] = (), **options: Any
) -> gymnasium.Env[Any, Any]:
    """Make an environment of any pack, wrapped as `gymnasium.make` wraps one.

    ``options`` are those of `WumpusEnv` and of `gymnasium.make`.
    """
    spec = EnvSpec("wumpus/Pack-v1", kwargs={"pack": pack, "mods": mods}, **_SPEC)
    return gymnasium.make(spec, **options)
