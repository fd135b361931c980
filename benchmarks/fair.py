"""What a fair deal costs, and how many deals need more than the obvious.

The targets are a real inference in most deals, and a deal in under a second (two in the abyss).
"""

import calendar
import statistics
import time
from collections.abc import Iterator, Sequence
from typing import Any

from benchmarks.timing import frozen_lake_rate
from wumpus.core import Game, Pack, deductions_of, load_pack, play_safely
from wumpus.plugins.fair.solver import Solver
from wumpus.plugins.fair.standard import OBVIOUS
from wumpus.plugins.fair.terms import terms_of

_SEEDS = range(30)
_DEPTHS = (1, 5, 10, 20, 30, 1000)
_HARD_IDEAS = ("counting", "contradiction", "cases")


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


def _time_the_abyss(steps: float) -> None:
    """Print what each depth costs, and what the advisor has to work out on its way through."""
    print(f"\n{'':44}{'median':>10}{'slowest':>10}{'in steps':>10}{'facts':>7}{'hard':>6}")
    for depth in _DEPTHS:
        pack = load_pack("abyss", settings={"depth": depth})
        times = []
        facts = []
        hard = []
        for seed in _SEEDS:
            began = time.process_time()
            game = Game(pack, seed)
            times.append(time.process_time() - began)
            needed = deductions_of(game.level, play_safely(game))
            facts.append(needed.count)
            ideas = [each.explanation.idea for each in needed.each]
            hard.append(sum(idea.id in _HARD_IDEAS for idea in ideas if idea))
        thought = f"{statistics.mean(facts):7.0f}{statistics.mean(hard):6.1f}"
        print(f"{f'abyss depth={depth}':44}{_costs(times, steps)}{thought}", flush=True)


def _costs(times: Sequence[float], steps: float) -> str:
    median = statistics.median(times)
    slowest = max(times)
    return f"{median * 1000:7.0f} ms{slowest * 1000:7.0f} ms{slowest * steps:10,.0f}"


def main() -> None:
    steps = frozen_lake_rate()
    print(f"{len(_SEEDS)} deals each. FrozenLake does {steps:,.0f} steps a second.")
    print(f"{'':44}{'median':>10}{'slowest':>10}{'in steps':>10}{'inference':>11}")
    for name, settings in _cases():
        pack = load_pack(name, settings=settings)
        times, subtle = zip(*(_deal(pack, seed) for seed in _SEEDS), strict=True)
        what = " ".join([name, *(f"{k}={v}" for k, v in settings.items() if k != "fair")])
        print(f"{what:44}{_costs(times, steps)}{statistics.mean(subtle):11.0%}", flush=True)
    _time_the_abyss(steps)


if __name__ == "__main__":
    main()
