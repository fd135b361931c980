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


def rates_in_turns(*jobs: tuple[Callable[[int], object], int]) -> list[float]:
    """Time several jobs in turn, so that a slow spell of the machine falls on all of them."""
    rounds = [[rate(work, amount, rounds=1) for work, amount in jobs] for _ in range(11)]
    return list(map(max, zip(*rounds, strict=True)))


def environment_job(name: str, steps: int = 40_000) -> tuple[Callable[[int], object], int]:
    """Return steps of a Gymnasium environment to time, with random actions and resets."""
    import gymnasium

    environment: Any = gymnasium.make(name)
    actions = random.Random(0).choices(range(environment.action_space.n), k=steps)

    def play(amount: int) -> None:
        environment.reset(seed=0)
        for action in actions[:amount]:
            _, _, ended, cut_short, _ = environment.step(action)
            if ended or cut_short:
                environment.reset()

    return play, steps


def frozen_lake_rate() -> float:
    """Return the yardstick: the steps a second of Gymnasium's FrozenLake-v1."""
    return rate(*environment_job("FrozenLake-v1"))


def report(what: str, ratio: float, target: str, detail: str = "") -> None:
    """Print one figure beside its target."""
    print(f"{what:58} {ratio:8.2f} x   (target: {target})  {detail}".rstrip(), flush=True)
