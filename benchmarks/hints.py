"""What a hint costs, in steps of FrozenLake, and how often its chances come true.

The target for the worst error of a chance is 0.03.

Give a number of games, and perhaps some packs, to do less: ``100 bsd``.
"""

import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from benchmarks.agents import GAMES, built_in, play, share
from benchmarks.timing import frozen_lake_rate, report
from wumpus.core import Frame, Game, Hint, Pack, load_pack

MEDIAN = 800
SLOWEST = 200 * 800
_FEWEST_IN_A_BAND = 400


def hints(pack: Pack, games: int) -> Iterator[tuple[Hint, Frame, float]]:
    """Yield the hint before each of `expert`'s commands, the true frame, and the time it took."""
    agent = built_in("expert")
    for number in range(1, games + 1):
        game = Game(pack, 2, number=number, debug=True)
        coach = game.level.helper("coach")()
        frames = []
        # The hint comes first, lest it gain by what the agent has just worked out.
        commands = play(agent, game.fork())
        while game.frame.status == "playing":
            frames.append(game.frame)
            began = time.process_time()
            hint = coach.hint(game.level, frames)
            yield hint, game.frame, time.process_time() - began
            if (command := next(commands, None)) is None:
                break
            game.step(command)


class Calibration:
    """The chances that were given and what was there, in bands a tenth wide.

    A kind and place count once a game in each band, lest a long game outweigh the others.
    """

    def __init__(self) -> None:
        self.bands: dict[int, list[tuple[float, bool]]] = defaultdict(list)
        self.proofs = self.false_proofs = 0
        self._counted: set[object] = set()

    def add(self, hint: Hint, frame: Frame) -> None:
        if frame.turn == 0:
            self._counted.clear()
        for place, risks in hint.risks.items():
            for kind, chance in risks.items():
                there = place in frame.things[kind]
                if chance in (0, 1):
                    self.proofs += 1
                    if chance != there:
                        self.false_proofs += 1
                elif (case := (place, kind, band := int(chance * 10))) not in self._counted:
                    self._counted.add(case)
                    self.bands[band].append((chance, there))

    def errors(self, fewest: int) -> dict[int, float]:
        """Return how far the share that came true lies above the mean chance, in each full band."""
        return {
            band: statistics.fmean(there - chance for chance, there in cases)
            for band, cases in sorted(self.bands.items())
            if len(cases) >= fewest
        }


def _slowest_on_a_large_grid(mods: list[str], seed: int) -> float:
    """Roam a 30x30 grid with the luck never to die, which leaves a long and ragged frontier."""
    game = Game(load_pack("textbook", mods, settings={"width": 30, "height": 30}), seed)
    coach = game.level.helper("coach")()
    frames = [game.frame]
    dice = random.Random(seed)
    slowest = 0.0
    for step, verb in enumerate(dice.choices(["forward", "left", "right"], [4, 1, 1], k=6000)):
        if game.fork().step(verb).status == "playing":
            frames.append(game.step(verb))
        if step % 200 == 0:
            began = time.process_time()
            coach.hint(game.level, frames)
            slowest = max(slowest, time.process_time() - began)
    return slowest


def main(games: str = "300", *names: str) -> None:
    steps = frozen_lake_rate()
    calibrations = defaultdict[str, Calibration](Calibration)
    for name, settings in GAMES:
        if name in names or not names:
            times = []
            for hint, frame, seconds in hints(
                load_pack(name, settings=settings), share(name, int(games))
            ):
                calibrations[name].add(hint, frame)
                times.append(seconds * steps)
            title = f"median hint, {name} {settings.get('level', '')}"
            report(title, statistics.median(times), f"{MEDIAN}", f"slowest {max(times):.0f}")
    for name, found in calibrations.items():
        errors = found.errors(_FEWEST_IN_A_BAND)
        bands = " ".join(f"{band / 10:.1f}:{error:+.3f}" for band, error in errors.items())
        print(f"{name:9}{found.false_proofs} false of {found.proofs:,} proofs; off by {bands}")
    if names:
        return
    mods: Any
    for title, mods in (("30x30", []), ("30x30 with gas", ["examples/packs/gas"])):
        slowest = max(_slowest_on_a_large_grid(mods, seed) for seed in range(2)) * steps
        report(f"slowest hint, {title}", slowest, f"{SLOWEST}")


if __name__ == "__main__":
    main(*sys.argv[1:])
