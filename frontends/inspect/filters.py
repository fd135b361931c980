"""Tests by which a suite passes over some of its pack's deals. Released suites rest on them.

They look at the true layout, and use no reasoner, so that a cleverer one changes no suite.
"""

from collections.abc import Iterable

from wumpus.core import Game, Grid, Place


class _World:
    def __init__(self, game: Game) -> None:
        self._known = game.reveal().places
        self._grid = Grid(*game.frame.size) if game.frame.size else None
        self._start = game.frame.at

    def places_of(self, *kinds: str) -> set[Place]:
        return {at for at, known in self._known.items() if set(kinds) & set(known.things)}

    def beside(self, places: Iterable[Place]) -> set[Place]:
        if self._grid:
            return {to for at in places for to in self._grid.exits(at)}
        return {to for at in places for to in self._known[at].exits}

    def reach(self, *sorts: set[Place], start: Place | None = None) -> set[Place]:
        """Return where one can go, if each sort of danger is ruled out by a neighbour's silence."""
        visited = {self._start if start is None else start}
        while True:
            cleared = [
                self.beside(at for at in visited if dangers.isdisjoint(self.beside([at])))
                for dangers in sorts
            ]
            more = set.intersection(*cleared) - visited
            if not more:
                return visited
            visited |= more


def needs_sorting(game: Game) -> bool:
    """Say whether a grid's gold is out of reach by quiet squares, and within reach by sorting.

    That is to rule out the pit and the wumpus apart, each by a neighbour that lacks its warning.
    """
    world = _World(game)
    pits, wumpus, gold = map(world.places_of, ("pit", "wumpus", "gold"))
    by_quiet, by_sorting = world.reach(pits | wumpus), world.reach(pits, wumpus)
    return gold.isdisjoint(by_quiet) and not gold.isdisjoint(by_sorting)


def outlasts_a_guess(game: Game) -> bool:
    """Say whether quiet rooms, and any one step past a warning, still do not reach the stench.

    A blind step may happen on a room that could have been proved safe. That must not be enough.
    """
    world = _World(game)
    dangers = world.places_of("wumpus", "pit", "bats")
    wumpus = world.places_of("wumpus")
    by_quiet = world.reach(dangers)
    guesses = world.beside(by_quiet) - by_quiet - dangers
    reached = by_quiet.union(*(world.reach(dangers, start=guess) for guess in guesses))
    return wumpus.isdisjoint(world.beside(reached))
