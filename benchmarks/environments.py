"""The Gymnasium environments against FrozenLake, with random actions and new games included."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import registry

import wumpus.frontends.gym  # noqa: F401
from benchmarks.timing import environment_job, rates_in_turns, report

WORLDS = 8192
GAS = Path(__file__).resolve().parent.parent / "examples" / "packs" / "gas"
WRAP = "topology.wrap = true\n"
# With the gas, a mod of everything static: hazards that wound, rob and carry, and their guards.
MENAGERIE = """
health = "health"
stats.health = 3
[things.spikes]
chance = 0.1
hazard = { rule = "harm", amount = 1, chance = "1/2" }
percept = { id = "rust", within = 2 }
[things.termites]
hazard = { rule = "eat", stat = "arrows" }
percept = { id = "rustle" }
[things.bats]
hazard = { rule = "carry" }
percept = { id = "flutter" }
[things.rope]
item = { guards = "pit" }
"""


def vector_job(name: str, steps: int = 200, **options: Any) -> tuple[Callable[[int], None], int]:
    """Return steps of all the worlds together to time, less those that only deal anew."""
    environment: Any = gymnasium.make_vec(registry[name], num_envs=WORLDS, **options)
    assert environment.path == "arrays", environment.why
    actions = np.random.default_rng(0).integers(
        environment.single_action_space.n, size=(steps, WORLDS)
    )
    endings: list[Any] = []

    def play(_: int) -> None:
        environment.reset(seed=0)
        endings[:] = [environment.step(row)[2] for row in actions]

    play(0)
    return play, steps * WORLDS - int(np.sum(endings[:-1]))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        wrap, menagerie = Path(folder, "wrap.toml"), Path(folder, "menagerie.toml")
        wrap.write_text(WRAP, encoding="utf-8")
        menagerie.write_text(MENAGERIE, encoding="utf-8")
        textbook = "wumpus/Textbook-v1"
        jobs = {
            "gymnasium.make, Textbook-v1": (environment_job(textbook, 20_000), 0.7),
            "make_vec, Textbook-v0": (vector_job("wumpus/Textbook-v0"), 240),
            "make_vec, Textbook-v1": (vector_job(textbook), 240),
            "the same with wrap": (vector_job(textbook, mods=[wrap]), 100),
            "the same with gas": (vector_job(textbook, mods=[GAS]), 100),
            "the same with gas and wrap": (vector_job(textbook, mods=[GAS, wrap]), 100),
            "the same with four more kinds": (
                vector_job(textbook, mods=[GAS, wrap, menagerie]),
                100,
            ),
            "make_vec, Yob-v1": (vector_job("wumpus/Yob-v1", 50), 30),
        }
    lake = environment_job("FrozenLake-v1", 20_000)
    yardstick, *rates = rates_in_turns(lake, *(job for job, _ in jobs.values()))
    for (what, (_, target)), steps in zip(jobs.items(), rates, strict=True):
        report(what, steps / yardstick, f"{target} x FrozenLake", f"{steps:,.0f} steps/s")


if __name__ == "__main__":
    main()
