"""A vector of `hunt` on every core, against one core. This is by the clock, so rest the machine."""

import os
import time

import gymnasium
import numpy as np

import wumpus.frontends.gym  # noqa: F401
from benchmarks.timing import report

GAMES = 1024
STEPS = 15


def seconds(envs: gymnasium.vector.VectorEnv) -> float:
    """Time the same random actions, each one that the mask allows."""
    dice, (_, info) = np.random.default_rng(0), envs.reset(seed=0)
    began = time.perf_counter()
    for _ in range(STEPS):
        mask = info["action_mask"]
        *_, info = envs.step((dice.random(mask.shape) + mask).argmax(1))
    return time.perf_counter() - began


def main() -> None:
    vectors = [gymnasium.make_vec("wumpus/Hunt-v1", GAMES, workers=n) for n in (1, "all")]
    one, every = map(min, zip(*(map(seconds, vectors) for _ in range(7)), strict=True))
    what = f"make_vec, Hunt-v1, {GAMES} games, {os.cpu_count()} cores to one"
    report(what, one / every, "1.6 on two", f"{GAMES * STEPS / every:,.0f} steps/s")
    for envs in vectors:
        envs.close()


if __name__ == "__main__":
    main()
