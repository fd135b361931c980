"""How often the hint's chances above 0.7 come true. They are rare, so this plays many games.

Give a number of games, and perhaps some packs, to do less: ``200 bsd``.
"""

import math
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator

from benchmarks.agents import GAMES, built_in, play, share
from wumpus.core import Game, Pack, Place, load_pack

LEAST = 0.7
TARGET = 0.03
"""How far the share that comes true may lie from the mean chance."""


def high_chances(pack: Pack, games: int) -> Iterator[tuple[float, bool]]:
    """Yield each high chance beside a visited place, and whether the thing was there.

    A kind and place count once a game, when they first have such a chance. `logic` plays.
    """
    agent = built_in("logic")
    for number in range(1, games + 1):
        game = Game(pack, 2, number=number)
        reasoner = game.level.reasoner()
        dangers = game.level.claims.dangers
        near: set[Place] = set()
        counted: set[tuple[str, Place]] = set()
        played = None
        for command in play(agent, game):
            reasoner.learn(game.frame, played)
            played = command
            near.update(reasoner.exits(game.frame.at))
            for kind, place in ((kind, place) for kind in dangers for place in near):
                chance = reasoner.chance(kind, place) or 0
                if LEAST <= chance < 1 and (kind, place) not in counted:
                    counted.add((kind, place))
                    truth = game.reveal().places.get(place)
                    yield chance, truth is not None and kind in truth.things


def summary(cases: list[tuple[float, bool]]) -> str:
    """Say how some chances came true, and by how much luck alone could make them miss."""
    if not cases:
        return "no cases"
    given = statistics.fmean(chance for chance, _ in cases)
    true = statistics.fmean(there for _, there in cases)
    luck = 2 * math.sqrt(sum(chance * (1 - chance) for chance, _ in cases)) / len(cases)
    verdict = "MISSED" if abs(true - given) > TARGET + luck else ""
    return f"{len(cases):6} cases, given {given:.3f}, true {true:.3f} ± {luck:.3f} {verdict}"


def main(games: str = "1000", *names: str) -> None:
    by_pack: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for name, settings in GAMES:
        if name in names or not names:
            count = int(games) // 4 if "level" in settings else share(name, int(games))
            by_pack[name] += high_chances(load_pack(name, settings=settings), count)
    for name, cases in by_pack.items():
        print(f"{name:12}{summary(cases)}")
    everything = [case for cases in by_pack.values() for case in cases]
    for tenths in (7, 8, 9):
        band = [case for case in everything if int(case[0] * 10) == tenths]
        print(f"{f'all, 0.{tenths}':12}{summary(band)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
