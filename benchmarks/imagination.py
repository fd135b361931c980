"""What one draw of `imagine` costs, in steps of FrozenLake, early and late in a game."""

import itertools
import random
import statistics
import time

from benchmarks.timing import frozen_lake_rate, report
from wumpus.core import ENGINE, Frame, Game, Pack, Refused, imagine, installed, load_pack

PACKS = [
    ("textbook", {}), ("hcmus", {}), ("yob", {}),
    ("hunt", {}), ("hunt", {"level": 4}), ("hunt", {"level": 7}),
    *(("descent", {"level": level, "fair": False}) for level in (10, 11, 12)),
]  # fmt: skip
TURNS = (1, 50)
GAMES = 8
DRAWS = 15


def lucky_frames(pack: Pack, seed: int, turns: int) -> list[Frame]:
    """Play at random, and take back each command that ends the game."""
    random.seed(seed)
    game = Game(pack, seed)
    agent = installed().find("agent", "random", (ENGINE,)).load()()
    agent.begin(game.level.presentation.verbs)
    frames = [game.frame]
    for _ in range(turns * 20):
        tried = game.fork(random.getrandbits(32))
        try:
            tried.step(agent.act(game.frame))
        except Refused:
            continue
        if tried.frame.status == "playing":
            game = tried
            frames.append(game.frame)
        if len(frames) > turns:
            break
    return frames


def main() -> None:
    steps_a_second = frozen_lake_rate()
    for (name, settings), turns in itertools.product(PACKS, TURNS):
        pack = load_pack(name, settings=settings)
        setups = []
        draws = []
        for seed in range(GAMES):
            frames = lucky_frames(pack, seed, turns)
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
