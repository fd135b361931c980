"""The stopwatch and the yardstick that the benchmarks share."""

import random
import time
from collections.abc import Callable
from typing import Any


def rate(work: Callable[[int], object], amount: int, rounds: int = 5) -> float:
    """Return how much ``work(amount)`` does in a second of processor time, at its best."""
    best = float("inf")
    for _ in range(rounds):
        began = time.process_time()
        work(amount)
        best = min(best, time.process_time() - began)
    return amount / best


def environment_rate(name: str, steps: int = 40_000) -> float:
    """Return the steps a second of a Gymnasium environment, with random actions and resets."""
    import gymnasium

    environment: Any = gymnasium.make(name)
    actions = random.Random(0).choices(range(environment.action_space.n), k=steps)

    def play(amount: int) -> None:
        environment.reset(seed=0)
        for action in actions[:amount]:
            _, _, ended, cut_short, _ = environment.step(action)
            if ended or cut_short:
                environment.reset()

    return rate(play, steps)


def frozen_lake_rate() -> float:
    """Return the yardstick: the steps a second of Gymnasium's FrozenLake-v1."""
    return environment_rate("FrozenLake-v1")


def report(what: str, ratio: float, target: str, detail: str = "") -> None:
    """Print one figure beside its target."""
    print(f"{what:58} {ratio:8.2f} x   (target: {target})  {detail}".rstrip(), flush=True)
