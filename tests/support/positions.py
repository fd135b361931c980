"""Real positions to reason about, and a SAT solver to hold the reasoning against."""

import random

from pysat.solvers import Minisat22

from wumpus.core import Command, Game, Refused, load_pack
from wumpus.core.testing import random_command

BOOKS_WALK = ["forward", "left", "left", "forward", "right", "forward"]
"""To [2,1], back, and up to [1,2]."""


def after(pack, commands, seed=1, number=1, **settings):
    """Play some commands, and return the reasoner that followed them. A number is a move."""
    pack = load_pack(pack, settings=settings) if isinstance(pack, str) else pack
    game = Game(pack, seed, number=number)
    reasoner = game.level.reasoner()
    reasoner.learn(game.frame)
    for each in commands:
        command = Command.of(("move", each) if isinstance(each, int) else each)
        reasoner.learn(game.step(command), command)
    return reasoner


def positions(pack, seed, turns):
    """Yield a game and its reasoner after each turn of a lucky walk, which likes new places."""
    game, dice = Game(pack, seed), random.Random(seed)
    reasoner, visited = game.level.reasoner(), {game.frame.at}
    reasoner.learn(game.frame)
    yield game, reasoner
    for _ in range(turns):
        lived = []
        for _ in range(6):
            tried = game.fork()
            command = random_command(game.frame, game.level.presentation.verbs, dice)
            try:
                if tried.step(command).status == "playing":
                    lived.append((tried, command))
            except Refused:
                continue
        if not lived:
            return
        game, command = next((each for each in lived if each[0].frame.at not in visited), lived[0])
        visited.add(game.frame.at)
        reasoner.learn(game.frame, command)
        yield game, reasoner


def symbol(name, place):
    return "_".join(map(str, [name, *((place,) if isinstance(place, int) else place)]))


def true_symbols(game):
    """Return a symbol for each thing that is really in the world."""
    world = game._world
    return {symbol(kind, thing.at) for kind in game.level.kinds for thing in world.things(kind)}


class SatSolver:
    """MiniSat, given a file in DIMACS. ``numbers`` has each variable by its name."""

    def __init__(self, dimacs):
        lines = [line.split() for line in dimacs.splitlines()]
        self.numbers = {words[2]: int(words[1]) for words in lines if words[0] == "c"}
        self.clauses = [list(map(int, words[:-1])) for words in lines if words[0] not in "cp"]
        header = next(words for words in lines if words[0] == "p")
        assert header == ["p", "cnf", str(len(self.numbers)), str(len(self.clauses))]
        self._solver = Minisat22(bootstrap_with=self.clauses)

    def allows(self, values):
        """Say whether the clauses can be met with some symbols true or false."""
        numbers = self.numbers
        return self._solver.solve([numbers[n] if holds else -numbers[n] for n, holds in values])

    def answer(self, name):
        if not self.allows([(name, False)]):
            return "entailed"
        return "unknown" if self.allows([(name, True)]) else "refuted"
