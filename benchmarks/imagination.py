"""What one draw of `imagine` costs, in steps of FrozenLake, early and late in a game."""

import itertools
import statistics
import time

from benchmarks.timing import frozen_lake_rate, report
from tests.support.wandering import wandered
from wumpus.core import imagine, load_pack

PACKS = [
    ("textbook", {}), ("hcmus", {}), ("yob", {}), ("bsd", {}),
    ("hunt", {}), ("hunt", {"level": 4}), ("hunt", {"level": 7}),
    *(("descent", {"level": level, "fair": False}) for level in (10, 11, 12)),
]  # fmt: skip
TURNS = (1, 50)
GAMES = 8
DRAWS = 15


def main() -> None:
    steps_a_second = frozen_lake_rate()
    for (name, settings), turns in itertools.product(PACKS, TURNS):
        pack = load_pack(name, settings=settings)
        setups = []
        draws = []
        for seed in range(GAMES):
            _, frames = wandered(pack, seed, turns)
            began = time.process_time()
            worlds = imagine(pack, frames, seed)
            setups.append(time.process_time() - began)
            for _ in range(DRAWS):
                began = time.process_time()
                next(worlds)
                draws.append(time.process_time() - began)
        worst = max(draws) * steps_a_second
        setup = statistics.median(setups) * steps_a_second
        report(
            f"{name}, level {pack.first_level}, turn {turns}: the median draw",
            statistics.median(draws) * steps_a_second,
            "at most 300 x a FrozenLake step",
            f"the worst {worst:,.0f}, and the call itself {setup:,.0f}",
        )


if __name__ == "__main__":
    main()
