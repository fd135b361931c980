"""Run one search after another within a fixed allowance, and keep the hardest deal."""

from collections.abc import Iterator

from wumpus.core import Dice, Place, World, report_progress
from wumpus.plugins.puzzles.board import Landmarks, Tunnels, set_out
from wumpus.plugins.puzzles.room_sets import each_room
from wumpus.plugins.puzzles.rounds import PaperGame
from wumpus.plugins.puzzles.search import ChainSearch, Demands, Layout, RoundCounts
from wumpus.plugins.puzzles.terms import PuzzleTerms

# Work is counted in layouts drawn, never in seconds, so that every machine deals the same.
_DRAWS_A_SEARCH = 1500
_DRAWS = 7500
"""After so many, the hardest deal so far will do."""
_MOST_DRAWS = 60_000
_MOST_SETTINGS = 300
"""How often the landmarks may be set out. Some of those leave no place for a lock."""


class Dealer:
    """Finds places for the things of a world."""

    def __init__(
        self, world: World, tunnels: Tunnels, terms: PuzzleTerms, demands: Demands, dice: Dice
    ) -> None:
        self._tunnels = tunnels
        self._terms = terms
        self._demands = demands
        self._dice = dice
        kinds = [danger.kind for danger in terms.dangers]
        self._dangers = [world.things(kind) for kind in kinds]
        others = (kind for kind in world.level.kinds if kind not in kinds)
        self._in_sight = [thing for kind in others for thing in world.things(kind)]

    def deal(self) -> dict[int, Place] | None:
        """Return the place of each thing by its id, or None if no deal takes enough deductions."""
        demands = self._demands
        best = None
        hardness = -1
        draws = 0
        for landmarks in self._settings():
            if draws >= _DRAWS:  # None has been found, so an easy one will do.
                demands = demands._replace(aim=RoundCounts(demands.aim.rounds))
            game = PaperGame(self._tunnels, self._terms, landmarks)
            search = ChainSearch(game, demands, self._dice, to_beat=hardness)
            for _ in range(_DRAWS_A_SEARCH):
                report_progress(draws / _DRAWS)
                draws += 1
                if find := search.draw():
                    best = self._places(landmarks, find.layout)
                    hardness = find.hardness
                if hardness == demands.aim.hardness or draws >= (_DRAWS if best else _MOST_DRAWS):
                    return best
                if search.is_exhausted:
                    break
        return best

    def _settings(self) -> Iterator[Landmarks]:
        for _ in range(_MOST_SETTINGS):
            if landmarks := set_out(self._tunnels, self._terms, self._in_sight, self._dice):
                yield landmarks

    def _places(self, landmarks: Landmarks, layout: Layout) -> dict[int, Place]:
        rooms = dict(landmarks.rooms)
        for things, full in zip(self._dangers, layout, strict=True):
            rooms.update(zip((thing.id for thing in things), each_room(full), strict=True))
        return {id: self._tunnels.places[room] for id, room in rooms.items()}
