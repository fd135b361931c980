"""Run one search after another within a fixed allowance, and keep the hardest deal."""

import itertools
from collections.abc import Iterator

from wumpus.core import Dice, Place, World, report_progress
from wumpus.plugins.puzzles.board import Landmarks, Tunnels, set_out
from wumpus.plugins.puzzles.room_sets import each_room
from wumpus.plugins.puzzles.rounds import PaperGame
from wumpus.plugins.puzzles.search import ChainSearch, Demands, Layout, RoundCounts
from wumpus.plugins.puzzles.terms import PuzzleTerms

# Work is counted in layouts drawn, never in seconds, so that every machine deals the same.
_DRAWS_A_SEARCH = 1500
_SEARCHES = 5
"""After so many, the hardest deal so far will do."""
_MOST_SEARCHES = 60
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
        demands, best, hardness = self._demands, None, -1
        for number, landmarks in enumerate(itertools.islice(self._settings(), _MOST_SEARCHES)):
            if number == _SEARCHES:
                if best:
                    break
                demands = demands._replace(aim=RoundCounts(demands.aim.rounds))
            game = PaperGame(self._tunnels, self._terms, landmarks)
            search = ChainSearch(game, demands, self._dice, to_beat=hardness)
            for draw in range(_DRAWS_A_SEARCH):
                report_progress((number + draw / _DRAWS_A_SEARCH) / _SEARCHES)
                if find := search.draw():
                    best, hardness = self._places(landmarks, find.layout), find.hardness
                    if hardness == demands.aim.hardness:
                        return best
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
