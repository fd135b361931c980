"""Steps a second of the engine beside FrozenLake, with random actions and new games included."""

import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.timing import frozen_lake_rate, rate, report
from wumpus.core import Game, LogWriter, Pack, load_pack

STEPS = 40_000
_VERBS = random.Random(0).choices(["forward", "left", "right", "grab", "shoot", "climb"], k=STEPS)


def on_a_grid(pack: Pack) -> Callable[[int], None]:
    """Make a new `Game` whenever one ends."""

    def play(steps: int) -> None:
        game = Game(pack, 0)
        for seed, verb in enumerate(_VERBS[:steps], 1):
            if game.step(verb).status != "playing":
                game = Game(pack, seed)

    return play


def with_a_log(pack: Pack, path: Path) -> Callable[[int], None]:
    """One run, in one log, that goes on to the next game whenever one ends."""

    def play(steps: int) -> None:
        game = Game(pack, 0)
        with LogWriter.start(game, path, force=True):
            for verb in _VERBS[:steps]:
                if game.step(verb).status != "playing":
                    game.step("again")

    return play


def in_a_cave(pack: Pack) -> Callable[[int], None]:
    """Choose evenly among the exits and the verbs on offer, but never a shot with no arrow."""

    def play(steps: int) -> None:
        game, draw = Game(pack, 0), random.Random(0).random
        frame = game.frame
        for seed in range(1, steps + 1):
            verbs = frame.verbs if frame.stats["arrows"] else frame.verbs[:1]
            verb = verbs[int(draw() * len(verbs))]
            values = frame.arrow_exits if verb == "steer" else frame.exits or ()
            values = (1, 2, 3, 4, 5) if verb == "fire" else values
            frame = game.step(verb, values[int(draw() * len(values))])
            if frame.status != "playing":
                game = Game(pack, seed)
                frame = game.frame

    return play


def without_set_up(side: int) -> Callable[[int], None]:
    """Wander in one game that cannot end: pits and the wumpus are there, but do no harm."""
    with tempfile.TemporaryDirectory() as folder:
        mod = Path(folder, "harmless.toml")
        mod.write_text("things.pit.hazard = false\nthings.wumpus.hazard = false", encoding="utf-8")
        game = Game(load_pack("textbook", [mod], settings={"width": side, "height": side}), 0)
    verbs = [verb for verb in _VERBS if verb != "climb"] * 2

    def play(steps: int) -> None:
        for verb in verbs[:steps]:
            game.step(verb)

    return play


def main() -> None:
    lake, textbook = frozen_lake_rate(), load_pack("textbook")
    print(f"FrozenLake-v1: {lake:,.0f} steps a second")
    with tempfile.TemporaryDirectory() as folder:
        for what, work, steps, target in (
            ("Game.step on textbook", on_a_grid(textbook), STEPS, "1"),
            ("the same with the log on", with_a_log(textbook, Path(folder, "log")), STEPS, "0.4"),
            ("Game.step on yob", in_a_cave(load_pack("yob")), STEPS // 4, "none"),
            ("Game.step on hunt", in_a_cave(load_pack("hunt")), STEPS // 4, "0.3"),
        ):
            speed = rate(work, steps)
            report(f"{what}, to FrozenLake", speed / lake, target, f"{speed:,.0f} a second")
    # The two take turns, so that a slow spell of the machine falls on both.
    walks = [without_set_up(side) for side in (300, 4)]
    rounds = [[rate(walk, STEPS, rounds=1) for walk in walks] for _ in range(9)]
    large, small = map(max, zip(*rounds, strict=True))
    report("a step on 300x300, to one on 4x4", large / small, "0.8")


if __name__ == "__main__":
    main()
