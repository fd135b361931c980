"""What a proof costs, in steps of FrozenLake, how long it is, and how a knowledge base grows.

Give a number of games, and perhaps some packs, to do less: ``10 bsd``.
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator

from benchmarks.timing import frozen_lake_rate, report
from wumpus.core import Explanation, Game, Pack, Reasoner, Refused, load_pack

MEDIAN = 3000
_MOST_TURNS = 150
_GAMES: list[tuple[str, dict[str, object]]] = [
    ("textbook", {}),
    ("descent", {"level": 12}),
    ("hunt", {"level": 7}),
    ("yob", {}),
    ("bsd", {}),
    ("super", {}),
    ("ti99", {}),
    ("hcmus", {}),
    ("examples/packs/minefield", {}),
    ("examples/packs/dungeon", {}),
]
_SQUARES_VISITED = (25, 50, 100, 200, 400)


def positions(pack: Pack, number: int) -> Iterator[Reasoner]:
    """Follow the advisor through a game, and yield its reasoner in each new place."""
    game = Game(pack, 2, number=number)
    advisor = game.level.advisor()
    visited = set()
    advisor.learn(game.frame)
    while game.frame.turn < _MOST_TURNS and (advice := advisor.advise()):
        if game.frame.at not in visited:
            visited.add(game.frame.at)
            yield advisor.reasoner
        try:
            advisor.learn(game.step(advice.command), advice.command)
        except Refused:
            advisor.refused(advice.command)


def proofs(pack: Pack, games: int) -> Iterator[tuple[Explanation, float]]:
    """Yield the explanation of each place in each hint, made from nothing, and its seconds."""
    for number in range(1, games + 1):
        for reasoner in positions(pack, number):
            for place in reasoner.hint().risks:
                began = time.process_time()
                explanation = reasoner.explain(place)
                yield explanation, time.process_time() - began


def _report_proofs(name: str, pack: Pack, games: int, steps: float) -> None:
    found = list(proofs(pack, games))
    costs = [seconds * steps for _, seconds in found]
    worked_out = [seconds * steps for each, seconds in found if each.deductions]
    lengths = [max(step.line for step in each.proof) for each, _ in found if each.deductions]
    by_cases = sum(any(step.idea == "cases" for step in each.proof) for each, _ in found)
    detail = f"slowest {max(costs):.0f}; {by_cases} of {len(found):,} by cases"
    if worked_out:
        detail += (
            f"; with a deduction {statistics.median(worked_out):.0f}, "
            f"in {statistics.median(lengths):g} steps, at most {max(lengths)}"
        )
    report(f"median proof, {name}", statistics.median(costs), f"{MEDIAN}", detail)


def _report_growth(steps: float) -> None:
    """Roam a 30x30 grid with the luck never to die, and weigh its knowledge base on the way."""
    game = Game(load_pack("textbook", settings={"width": 30, "height": 30}), 1)
    reasoner = game.level.reasoner()
    dice = random.Random(1)
    visited = {game.frame.at}
    reasoner.learn(game.frame)
    for goal in _SQUARES_VISITED:
        while len(visited) < goal:
            verb = dice.choices(["forward", "left", "right"], [4, 1, 1])[0]
            if game.fork().step(verb).status != "playing":
                continue
            if game.frame.turn > 100_000:
                return  # Pits wall the rest off.
            reasoner.learn(game.step(verb))
            visited.add(game.frame.at)
        began = time.process_time()
        knowledge = reasoner.knowledge_base()
        knowledge.ask("pit_30_30 | wumpus_15_15")
        cost = (time.process_time() - began) * steps
        clauses = sum(line[0] not in "cp" for line in knowledge.as_dimacs().splitlines())
        print(f"30x30, {goal} squares visited: {clauses:,} clauses; built and asked in {cost:.0f}")


def main(games: str = "20", *names: str) -> None:
    steps = frozen_lake_rate()
    for path, settings in _GAMES:
        name = path.rpartition("/")[2]
        if name in names or not names:
            _report_proofs(name, load_pack(path, settings=settings), int(games), steps)
    if not names:
        _report_growth(steps)


if __name__ == "__main__":
    main(*sys.argv[1:])
