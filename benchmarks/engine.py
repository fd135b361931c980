"""Steps a second of the engine beside FrozenLake, with random actions and new games included."""

import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.timing import environment_job, rates_in_turns, report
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
        game = Game(pack, 0)
        draw = random.Random(0).random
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


def forking(pack: Pack, turn: int) -> Callable[[int], None]:
    """Fork a game that has gone on for so many turns."""
    game = Game(pack, 1)
    for _ in range(turn):
        game.step("left")

    def fork(times: int) -> None:
        for _ in range(times):
            game.fork()

    return fork


def main() -> None:
    textbook = load_pack("textbook")
    with tempfile.TemporaryDirectory() as folder:
        jobs = {
            ("Game.step on textbook", "1.2"): (on_a_grid(textbook), STEPS),
            ("the same with the log on", "0.4"): (with_a_log(textbook, Path(folder, "log")), STEPS),
            ("Game.step on yob", "none"): (in_a_cave(load_pack("yob")), STEPS // 8),
            ("Game.step on hunt", "0.2"): (in_a_cave(load_pack("hunt")), STEPS // 8),
        }
        lake, *speeds = rates_in_turns(environment_job("FrozenLake-v1"), *jobs.values())
    print(f"FrozenLake-v1: {lake:,.0f} steps a second")
    for (what, target), speed in zip(jobs, speeds, strict=True):
        report(f"{what}, to FrozenLake", speed / lake, target, f"{speed:,.0f} a second")
    large, small = rates_in_turns((without_set_up(300), STEPS), (without_set_up(4), STEPS))
    report("a step on 300x300, to one on 4x4", large / small, "0.8")
    early, late = rates_in_turns((forking(textbook, 10), 2000), (forking(textbook, 10_000), 2000))
    report("the time of a fork at turn 10,000, to one at turn 10", early / late, "2 or less")


if __name__ == "__main__":
    main()
