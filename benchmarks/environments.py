"""The Gymnasium environments against FrozenLake, with random actions and new games included."""

import gymnasium
import numpy as np

import wumpus.frontends.gym  # noqa: F401
from benchmarks.timing import environment_job, frozen_lake_rate, rate, report

WORLDS = 8192


def vector_rate(steps: int = 400) -> float:
    """Return the steps a second of all the worlds together, less those that only deal anew."""
    environment = gymnasium.make_vec("wumpus/Textbook-v0", num_envs=WORLDS)
    actions = np.random.default_rng(0).integers(6, size=(steps, WORLDS))
    endings: list[int] = []

    def play(_: int) -> None:
        environment.reset(seed=0)
        endings[:] = [environment.step(row)[2] for row in actions]

    return rate(play, steps * WORLDS) * (1 - float(np.mean(endings)))


def main() -> None:
    # Taking turns spreads any drift in the machine's speed over all three.
    turns = [
        (frozen_lake_rate(), rate(*environment_job("wumpus/Textbook-v0")), vector_rate())
        for _ in range(3)
    ]
    yardstick, single, vector = map(max, zip(*turns, strict=True))
    for what, steps, target in (
        ("wumpus/Textbook-v0 through gymnasium.make", single, 0.7),
        (f"wumpus/Textbook-v0 through make_vec, {WORLDS} worlds", vector, 150),
    ):
        report(what, steps / yardstick, f"{target} x FrozenLake", f"{steps:,.0f} steps/s")


if __name__ == "__main__":
    main()
