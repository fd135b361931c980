"""What a state of knowledge is worth in the textbook's game, by expectimax over what comes next.

A set of squares is an integer with one bit for each, so that states are cheap to
compare. The player's own square is left out, and each square entered is charged a
typical walk instead. That lets many orders of exploring share one state.
"""

import functools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wumpus.core import Grid, Place

MOST_STATES = 600
"""The search goes one square deeper at a time, until it has met this many states."""


class Stakes(NamedTuple):
    """The chance of a pit, and the points for the gold, a death, the arrow and a typical walk."""

    pit_chance: float
    gold: int
    death: int
    arrow: int
    walk: float


class SearchState(NamedTuple):
    """All that is known while the gold is still to be found.

    ``breezes`` holds a set of squares for each breeze: one of them is a pit.
    ``lairs`` is where the living wumpus may be. ``barred`` squares are never entered.
    """

    unvisited: int
    maybe_pit: int
    breezes: frozenset[int]
    lairs: int
    armed: bool
    barred: int = 0


class Option(NamedTuple):
    """To ``enter`` one square, or to ``shoot`` through some of the lairs."""

    enter: int = 0
    shoot: int = 0


class BitGrid:
    """A grid's squares as bits."""

    def __init__(self, width: int, height: int, stakes: Stakes) -> None:
        self.stakes = stakes
        grid = Grid(width, height)
        self.bit = {square: 1 << index for index, square in enumerate(grid.places)}
        self.square = {bit: square for square, bit in self.bit.items()}
        self.beside = {bit: self.bits(grid.exits(square)) for square, bit in self.bit.items()}
        self.lines = {
            bit: [self.bits(_line_of_fire(grid, square, facing)) for facing in (0, 90, 180, 270)]
            for square, bit in self.bit.items()
        }
        self.whole = self.bits(grid.places)
        self._width = width
        self._west_edge = self.bits((1, y) for y in range(1, height + 1))

    def bits(self, squares: Iterable[Place]) -> int:
        """Return a set of squares as an integer."""
        return sum(self.bit[square] for square in set(squares))

    def frontier(self, unvisited: int) -> int:
        """Return those of the unvisited squares that are next to a visited one."""
        visited = self.whole & ~unvisited
        sideways = (visited << 1) & ~self._west_edge | (visited & ~self._west_edge) >> 1
        return (sideways | visited << self._width | visited >> self._width) & unvisited


def _line_of_fire(grid: Grid, square: Place, facing: int) -> Iterator[Place]:
    while (ahead := grid.ahead(square, facing)) is not None:
        yield (square := ahead)


board_of = functools.lru_cache(maxsize=64)(BitGrid)


@functools.lru_cache(maxsize=20_000)
def worth_of_options(
    board: BitGrid, known: SearchState, only: Option | None = None
) -> dict[Option, float]:
    """Return how many more points each option is worth than leaving at once, or ``only`` one.

    The cost of getting there is not counted. The answer depends on the arguments
    alone, so an agent plays the same whatever it has played before.
    """
    search = _Search(board)
    worth = {}
    options = [only] if only else list(search.options(known))
    for depth in range(1, known.unvisited.bit_count() + 1):
        try:
            worth = {option: search.after(known, option, depth) for option in options}
        except _TooBig:
            break
    return worth


class _TooBig(Exception):
    pass


class _Search:
    def __init__(self, board: BitGrid) -> None:
        self._board = board
        self._pits, self._gold, self._death, self._arrow, self._walk = board.stakes
        self._values: dict[tuple[SearchState, int], float] = {}

    def options(self, known: SearchState) -> Iterator[Option]:
        """Yield one safe square if there is one, and else each gamble and shot that might pay."""
        frontier = self._frontier(known)
        if safe := frontier & ~(known.maybe_pit | known.lairs):
            yield Option(enter=safe & -safe)
            return
        # No plan wins more often than the gold lies outside a pit.
        left = known.unvisited.bit_count()
        at_best = self._gold * (1 - self._pits * (known.maybe_pit.bit_count() - 1) / max(left, 1))
        for square in _each(frontier):
            survival = _survival(known, square, self._pits)
            if survival * at_best > (1 - survival) * self._death:
                yield Option(enter=square)
        if known.armed and known.lairs & frontier:
            stands = _each(self._board.whole & ~known.unvisited)
            shots = {line & known.lairs for at in stands for line in self._board.lines[at]}
            yield from (Option(shoot=shot) for shot in sorted(shots) if shot)

    def value(self, known: SearchState, depth: int) -> float:
        """Return the worth of the best option, looking ``depth`` squares ahead."""
        depth = min(depth, known.unvisited.bit_count())
        if depth == 0:
            return self._guess(known)
        value = self._values.get((known, depth))
        if value is None:
            if len(self._values) > MOST_STATES and depth > 1:
                raise _TooBig
            worth = (
                self.after(known, option, depth) - self._walk for option in self.options(known)
            )
            value = self._values[known, depth] = max([0.0, *worth])
        return value

    def after(self, known: SearchState, option: Option, depth: int) -> float:
        """Return the worth of an option, averaged over what it may bring."""
        if option.shoot:
            hit = option.shoot.bit_count() / known.lairs.bit_count()
            dead = known._replace(lairs=0, armed=False)
            missed = known._replace(lairs=known.lairs & ~option.shoot, armed=False)
            after_a_miss = self.value(missed, depth) if hit < 1 else 0
            return hit * self.value(dead, depth) + (1 - hit) * after_a_miss - self._arrow
        survival = _survival(known, option.enter, self._pits)
        gold = 1 / known.unvisited.bit_count()
        if not survival:
            return -self._death
        outcomes = self._percepts(known, option.enter)
        onward = sum(chance * self.value(then, depth - 1) for chance, then in outcomes)
        return survival * (gold * self._gold + (1 - gold) * onward) - (1 - survival) * self._death

    def _percepts(self, known: SearchState, square: int) -> Iterator[tuple[float, SearchState]]:
        """Yield what one may know on entering a square and living, with its chance."""
        beside = self._board.beside[square]
        maybe_pit, lairs = known.maybe_pit & ~square, known.lairs & ~square
        breezes = _without(known.breezes, square)
        calm = _chance_of_no_pit(breezes, maybe_pit & beside, self._pits)
        stench = (lairs & beside).bit_count() / lairs.bit_count() if lairs else 0
        winds = (
            (calm, maybe_pit & ~beside, _without(breezes, beside)),
            (1 - calm, maybe_pit, simplest([*breezes, maybe_pit & beside])),
        )
        smells = ((stench, lairs & beside), (1 - stench, lairs & ~beside))
        unvisited = known.unvisited & ~square
        armed = known.armed
        barred = known.barred
        for wind, pits, clauses in winds:
            for smell, where in smells:
                if wind * smell > 0:
                    yield wind * smell, SearchState(unvisited, pits, clauses, where, armed, barred)

    def _guess(self, known: SearchState) -> float:
        """Value a state at the search's horizon by the safe squares in sight."""
        safe = self._frontier(known) & ~(known.maybe_pit | known.lairs)
        if not safe:
            return 0.0
        return safe.bit_count() * max(0, self._gold / known.unvisited.bit_count() - self._walk)

    def _frontier(self, known: SearchState) -> int:
        return self._board.frontier(known.unvisited) & ~known.barred


def simplest(breezes: Iterable[int]) -> frozenset[int]:
    """Drop each breeze that follows from another."""
    distinct = set(breezes)
    return frozenset(a for a in distinct if not any(b != a and b & a == b for b in distinct))


def _without(breezes: frozenset[int], cleared: int) -> frozenset[int]:
    if not any(breeze & cleared for breeze in breezes):
        return breezes
    return simplest(breeze & ~cleared for breeze in breezes)


def _survival(known: SearchState, square: int, pits: float) -> float:
    wumpus = 1 / known.lairs.bit_count() if square & known.lairs else 0
    return (1 - wumpus) * _chance_of_no_pit(known.breezes, square & known.maybe_pit, pits)


def _chance_of_no_pit(breezes: frozenset[int], squares: int, pits: float) -> float:
    """Return the chance that none of some doubtful squares is a pit, given the breezes."""
    if not squares:
        return 1.0
    bearing = _linked(breezes, squares)
    prior = (1 - pits) ** squares.bit_count()
    return prior * _chance_of(_without(bearing, squares), pits) / _chance_of(bearing, pits)


def _linked(breezes: frozenset[int], squares: int) -> frozenset[int]:
    """Return the breezes that bear on some squares, directly or through each other."""
    while True:
        linked = [breeze for breeze in breezes if breeze & squares]
        before = squares
        for breeze in linked:
            squares |= breeze
        if squares == before:
            return frozenset(linked)


@functools.lru_cache(maxsize=100_000)
def _chance_of(breezes: frozenset[int], pits: float) -> float:
    """Return the chance that a new deal would give all these breezes."""
    if not breezes or 0 in breezes:
        return 0.0 if breezes else 1.0
    square = next(_each(min(breezes)))
    linked = _linked(breezes, square)
    if_pit = _chance_of(frozenset(breeze for breeze in linked if not breeze & square), pits)
    if_not = _chance_of(_without(linked, square), pits)
    return (pits * if_pit + (1 - pits) * if_not) * _chance_of(breezes - linked, pits)


def _each(squares: int) -> Iterator[int]:
    while squares:
        yield (lowest := squares & -squares)
        squares ^= lowest
