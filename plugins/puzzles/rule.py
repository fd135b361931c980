"""The rule `puzzle`: deal for the thinking that a cave needs."""

from collections.abc import Iterable
from typing import Literal, NoReturn

from wumpus.core import (
    BadOption,
    Claim,
    Graph,
    InputError,
    Level,
    Place,
    Rule,
    Trial,
    World,
    claims,
    configurable,
    option,
    play_safely,
)
from wumpus.plugins.fair.terms import Unsolvable
from wumpus.plugins.puzzles.board import Tunnels
from wumpus.plugins.puzzles.dealer import Dealer
from wumpus.plugins.puzzles.rounds import Method
from wumpus.plugins.puzzles.search import Demands, RoundCounts
from wumpus.plugins.puzzles.terms import PuzzleTerms, puzzle_terms

MOST_ROOMS = 64
_MOST_TRIALS = 5
"""How many layouts the advisor may fail to win, before it is taken that a rule is in the way."""


@configurable
class DealsPuzzles(Rule):
    """Deals a cave whose map is in sight, so that every safe win takes some number of deductions.

    A deduction is the shot, or a room that is entered though no quiet room has cleared it.
    The advisor wins each deal with every command safe.
    """

    deductions: int = option(3, low=1, high=30, help="The fewest deductions that may win.")
    pairs: int = option(
        0, low=0, high=30, help="It seeks so many that take at least two warnings compared."
    )
    suppositions: int = option(
        0, low=0, high=30, help="It seeks so many of those that take a contradiction."
    )
    cases: int = option(
        0, low=0, high=30, help="It seeks so many of those that take every case to be tried."
    )
    hardest: Literal["single", "pair", "supposition", "cases"] = option(
        "pair", help="The hardest method that any deduction may take."
    )

    def __attrs_post_init__(self) -> None:
        aims = {
            "pairs": (self.pairs, Method.PAIR),
            "suppositions": (self.suppositions, Method.SUPPOSITION),
            "cases": (self.cases, Method.CASES),
        }
        for key, (count, method) in aims.items():
            if count and method > Method[self.hardest.upper()]:
                raise BadOption(key, f'that is too hard. Add hardest = "{method.name.lower()}".')

    @property
    def order(self) -> int:
        return 1

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Redeals(fair=True)]

    def setup(self, world: World) -> None:
        try:
            terms = puzzle_terms(world.level.claims)
            tunnels = _tunnels_in_sight(world, terms)
        except Unsolvable as obstacle:
            self._refuse(world, str(obstacle), obstacle.key)
        dealer = Dealer(world, tunnels, terms, self._demands(terms), world.dice(self.key))
        for _ in range(_MOST_TRIALS):
            places = dealer.deal()
            if places is None:
                advice = "Ask for fewer deductions, or add rooms"
                if terms.locks:
                    advice += ", and `chambers` so that each lock can bar the only way"
                self._refuse(world, f"none was found. {advice}")
            # The paper game overlooks what it does not know of, such as a limit of turns.
            if play_safely(Trial(world, self.key, places, first_dice=True)).won:
                self._deal(world, places)
                return
        self._refuse(world, "some rule stops a safe player from winning. Take it out")

    def _demands(self, terms: PuzzleTerms) -> Demands:
        rooms = self.deductions - 1 if terms.quarry else self.deductions  # The shot is one.
        return Demands(
            RoundCounts(rooms, self.pairs, self.suppositions, self.cases),
            Method[self.hardest.upper()],
        )

    def _deal(self, world: World, places: dict[int, Place]) -> None:
        for kind in world.level.kinds:
            for thing in world.things(kind):
                world.put(thing, places[thing.id])

    def _refuse(self, world: World, cause: str, key: str = "") -> NoReturn:
        text = f"no puzzle can be dealt: {cause}, or remove [{self.key}]."
        raise InputError(world.level.fault(key or self.key, text))


def _tunnels_in_sight(world: World, terms: PuzzleTerms) -> Tunnels:
    """Return the tunnels of a cave that can be seen whole, or raise `Unsolvable`."""
    cave = world.geometry
    if not isinstance(cave, Graph) or cave.passages or len(cave.places) > MOST_ROOMS:
        cause = f"the world must be a cave of at most {MOST_ROOMS} rooms. Use `flat-cave`"
        raise Unsolvable(cause, "topology")
    if any(at not in cave.exits(to) for at in cave.places for to in cave.exits(at)):
        raise Unsolvable("a one-way tunnel could strand the player. Make it two-way", "topology")
    tunnels = Tunnels(cave)
    if tunnels.reachable(1, 0) != tunnels.everywhere:
        raise Unsolvable("some rooms cannot be reached. Join them up", "topology")
    across = max(map(len, tunnels.rings.values()))
    if terms.sight < across:
        raise Unsolvable(f"the player must see the whole cave. Give `sight` within = {across}")
    return tunnels
