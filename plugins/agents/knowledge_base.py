"""What can be deduced in the textbook's world: TELL it frames, and ASK it about squares.

Pits and the wumpus are dealt independently, so each has models of its own. A model
of the wumpus is just its square; the models of the pits are checked in `models`.
"""

from collections.abc import Iterator

from wumpus.core import Frame, Grid, Place, either, place_name
from wumpus.plugins.agents import models

PIT_CHANCE = 0.2
"""The book's odds of a pit. What is proved does not depend on them."""

_FAMILIAR = frozenset(["stench", "breeze", "glitter", "bump", "scream"])


def line_of_fire(grid: Grid, square: Place, facing: int) -> Iterator[Place]:
    """Yield the squares that an arrow would cross."""
    while (ahead := grid.ahead(square, facing)) is not None:
        yield (square := ahead)


class KnowledgeBase:
    """All that one game's frames entail.

    ``felt`` holds the percepts of each visited square, and ``frontier`` the unvisited
    squares next to those. ``suspects`` holds the squares where the wumpus may be, once
    it has been smelt.
    """

    def __init__(self, grid: Grid, pit_chance: float = PIT_CHANCE) -> None:
        self.grid = grid
        self.pit_chance = pit_chance
        self.felt: dict[Place, frozenset[str]] = {}
        self.frontier: set[Place] = set()
        self.walls: set[Place] = set()
        self.no_pit: set[Place] = set()
        self.no_wumpus: set[Place] = set()
        self.suspects: set[Place] | None = None
        self.wumpus_dead = False
        self._breezy: list[Place] = []
        self._verdict: models.Verdict | None = None

    # TELL

    def tell(self, frame: Frame) -> bool:
        """Add a frame in which the player is alive. Return whether it held any news."""
        news = frame.at not in self.felt
        if news:
            moments = {event.id for event in frame.events}
            self._arrived(frame.at, frozenset(frame.percepts) - moments)
        for event in frame.events:
            if event.id == "scream":
                news = self.wumpus_dead = True
            elif event.id == "miss":
                self.no_wumpus.update(line_of_fire(self.grid, frame.at, frame.facing or 0))
                news = True
            elif event.id == "bump" and (wall := self.grid.ahead(frame.at, frame.facing or 0)):
                self.walls.add(wall)
                self.frontier.discard(wall)
                news = True
        if self.suspects:
            self.suspects = {square for square in self.suspects if square not in self.no_wumpus}
        return news

    def _arrived(self, square: Place, percepts: frozenset[str]) -> None:
        beside = self.grid.exits(square)
        self.felt[square] = percepts
        self.frontier.discard(square)
        self.frontier.update(s for s in beside if s not in self.felt and s not in self.walls)
        self.no_pit.add(square)
        self.no_wumpus.add(square)
        self._verdict = None
        if "breeze" in percepts:
            self._breezy.append(square)
        else:
            self.no_pit.update(beside)
        if "stench" not in percepts:
            self.no_wumpus.update(beside)
        elif self.suspects is None:
            self.suspects = set(beside)
        else:
            self.suspects.intersection_update(beside)

    # ASK

    def is_safe(self, square: Place) -> bool:
        """Say whether the square is safe in every model."""
        return (
            self.chance_of_wumpus(square) == 0
            and self.chance_of_pit(square) == 0
            and not self.is_doubtful(square)
        )

    def chance_of_pit(self, square: Place) -> float:
        """Return the share of the models, by weight, that have a pit in the square."""
        if square in self.no_pit:
            return 0.0
        return self.verdict().chances.get(square, self.pit_chance)

    def chance_of_wumpus(self, square: Place) -> float:
        """Return the share of the models that have the living wumpus in the square."""
        if self.wumpus_dead or square in self.no_wumpus:
            return 0.0
        if self.suspects is None:
            return 1 / (self.grid.width * self.grid.height - len(self.no_wumpus))
        return 1 / len(self.suspects) if square in self.suspects else 0.0

    def is_doubtful(self, square: Place) -> bool:
        """Say whether it is a wall, or may be the source of a percept that the book lacks."""
        if square in self.felt:
            return False
        around = [self.felt[near] for near in self.grid.exits(square) if near in self.felt]
        if square in self.walls or not around:
            return True
        return not frozenset.intersection(*around) <= _FAMILIAR

    def is_consistent(self) -> bool:
        """Say whether any world of the textbook's kind could have given these percepts."""
        clauses = self.clauses()
        pits_fit = all(clauses) and (self.pit_chance > 0 or not clauses)
        return pits_fit and (self.wumpus_dead or self.suspects != set())

    def clauses(self) -> list[models.Clause]:
        """Return, for each breeze, the squares that could be its pit."""
        return [
            frozenset(near for near in self.grid.exits(square) if near not in self.no_pit)
            for square in self._breezy
        ]

    def verdict(self) -> models.Verdict:
        """Check the models of the pits, unless nothing has been learnt since the last time."""
        if self._verdict is None:
            self._verdict = models.check(filter(None, self.clauses()), self.pit_chance)
        return self._verdict

    # Explain

    def why_safe(self, square: Place) -> str:
        """Put the proof that a square is safe into words."""
        calm, fresh = self._beside_without("breeze", square), self._beside_without("stench", square)
        if both := [near for near in calm if near in fresh]:
            proof = f"there was no breeze and no stench at {place_name(both[0])}"
        elif fresh:
            no_stench = f"no stench at {place_name(fresh[0])}"
            proof = f"there was no breeze at {place_name(calm[0])} and {no_stench}"
        else:
            proof = (
                f"there was no breeze at {place_name(calm[0])}, and {self._why_no_wumpus(square)}"
            )
        return f"{place_name(square)} is safe: {proof}."

    def where_is_the_wumpus(self) -> str:
        """Name the suspects: ``[1,3] or [2,2]``."""
        return either(map(place_name, sorted(self.suspects or ())))

    def _why_no_wumpus(self, square: Place) -> str:
        if self.wumpus_dead:
            return "the wumpus is dead"
        if square in self.no_wumpus or not self.suspects:
            return "the wumpus is not there, or the arrow would have hit it"
        return f"the wumpus must be at {self.where_is_the_wumpus()}"

    def _beside_without(self, percept: str, square: Place) -> list[Place]:
        visited = (near for near in self.grid.exits(square) if near in self.felt)
        return [near for near in visited if percept not in self.felt[near]]
