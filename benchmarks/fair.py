"""What a fair deal costs, and how many deals need more than the obvious."""

import calendar
import statistics
import time
from collections.abc import Iterator
from typing import Any

from benchmarks.timing import frozen_lake_rate
from wumpus.core import Game, Pack, load_pack
from wumpus.plugins.fair.solver import Solver
from wumpus.plugins.fair.standard import OBVIOUS
from wumpus.plugins.fair.terms import terms_of

_SEEDS = range(30)


def _cases() -> Iterator[tuple[str, dict[str, Any]]]:
    yield from (("hunt", {"fair": True, "level": level}) for level in range(1, 8))
    caves = load_pack("yob").settings["cave"].choices
    yield from (("yob", {"fair": True, "cave": cave}) for cave in caves)
    yield from (("bsd", {"fair": True} | more) for more in ({}, {"hard": True}, {"rooms": 250}))
    yield from (("descent", {"level": level}) for level in range(1, 13))
    yield from (("daily", {"weekday": day.lower()}) for day in calendar.day_name)


def _deal(pack: Pack, seed: int) -> tuple[float, bool]:
    """Return the seconds that a deal takes, and whether the obvious ideas fail to win it."""
    began = time.process_time()
    game = Game(pack, seed)
    seconds = time.process_time() - began
    solver = Solver(terms_of(game.level.claims), OBVIOUS)
    while game.frame.status == "playing" and (command := solver.answer(game.frame)):
        game.step(command)
    return seconds, game.frame.status != "won"


def main() -> None:
    steps = frozen_lake_rate()
    print(f"{len(_SEEDS)} deals each. FrozenLake does {steps:,.0f} steps a second.")
    print(f"{'':44}{'median':>10}{'slowest':>10}{'in steps':>10}{'inference':>11}")
    for name, settings in _cases():
        pack = load_pack(name, settings=settings)
        times, subtle = zip(*(_deal(pack, seed) for seed in _SEEDS), strict=True)
        what = " ".join([name, *(f"{k}={v}" for k, v in settings.items() if k != "fair")])
        median, slowest = statistics.median(times), max(times)
        costs = f"{median * 1000:7.0f} ms{slowest * 1000:7.0f} ms{slowest * steps:10,.0f}"
        print(f"{what:44}{costs}{statistics.mean(subtle):11.0%}", flush=True)


if __name__ == "__main__":
    main()
