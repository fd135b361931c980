"""The Gymnasium environments against FrozenLake, with random actions and new games included."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import wumpus.frontends.gym  # noqa: F401
from benchmarks.timing import environment_job, rates_in_turns, report

TEXTBOOK = "wumpus/Textbook-v1"
YOB = "wumpus/Yob-v1"
HUNT = "wumpus/Hunt-v1"
GAS = Path(__file__).resolve().parent.parent / "examples" / "packs" / "gas"
# With the gas and its mask: hazards that wound, rob and carry, and a guard.
MENAGERIE = """
health = "health"
stats.health = 3
topology.wrap = true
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


def vector_job(
    name: str, games: int, steps: int, *, masked: bool = True, **options: Any
) -> tuple[Callable[[int], None], int]:
    """Return steps of all the games together to time, less those that only deal anew.

    If ``masked``, only accepted actions are played. A refusal costs much less.
    """
    envs: Any = gymnasium.make_vec(name, num_envs=games, **options)
    assert envs.path == ("engine" if name == HUNT else "arrays"), envs.why
    dice = np.random.default_rng(0)
    actions = []
    finished = []
    envs.reset(seed=0)
    for _ in range(steps):
        rolls = dice.random((games, envs.single_action_space.n))
        actions.append((rolls * envs.action_masks() if masked else rolls).argmax(axis=1))
        finished.append(np.logical_or(*envs.step(actions[-1])[2:4]))

    def play(_: int) -> None:
        envs.reset(seed=0)
        for row in actions:
            if options.get("memory"):
                envs.action_masks()
            envs.step(row)

    return play, steps * games - int(np.sum(finished[:-1]))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        menagerie = Path(folder, "menagerie.toml")
        menagerie.write_text(MENAGERIE, encoding="utf-8")
        crowded = vector_job(TEXTBOOK, 8192, 100, mods=[GAS, menagerie])
    jobs = {
        "gymnasium.make, textbook": (environment_job(TEXTBOOK, 5000), 0.7),
        "textbook, 16 games": (vector_job(TEXTBOOK, 16, 2000), 8),
        "textbook, 256 games": (vector_job(TEXTBOOK, 256, 1000), 80),
        "textbook, 8,192 games": (vector_job(TEXTBOOK, 8192, 100), 240),
        "the same with wrap and six more kinds": (crowded, 180),
        "yob, 256 games": (vector_job(YOB, 256, 500), 40),
        "textbook, memory and masks, 256 games": (vector_job(TEXTBOOK, 256, 200, memory=True), 10),
        "yob, memory and masks, 256 games": (vector_job(YOB, 256, 200, memory=True), 10),
        "hunt, memory, 64 games, any action": (
            vector_job(HUNT, 64, 80, masked=False, memory=True),
            0.08,
        ),
        "the same, accepted actions only": (vector_job(HUNT, 64, 15, memory=True), 0.08),
    }
    lake = environment_job("FrozenLake-v1", 5000)
    yardstick, *rates = rates_in_turns(lake, *(job for job, _ in jobs.values()))
    for (what, (_, target)), steps in zip(jobs.items(), rates, strict=True):
        report(what, steps / yardstick, f"{target} x FrozenLake", f"{steps:,.0f} steps/s")


if __name__ == "__main__":
    main()
