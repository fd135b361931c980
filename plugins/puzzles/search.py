"""Hide the dangers round by round, so that each round leaves the next one something to prove.

Hardly any random layout makes a long chain. But what a player has not sensed can still be
changed. So the search takes up a game that is partly played, draws a layout that fits all its
warnings, and plays one more round. It favours the games that have come far on few rooms.
"""

import heapq
from typing import NamedTuple, TypeAlias

from wumpus.core import Dice
from wumpus.plugins.puzzles.room_sets import RoomSet
from wumpus.plugins.puzzles.rounds import Method, PaperGame, PaperPosition, Round

Layout: TypeAlias = tuple[RoomSet, ...]

_DRAWS_A_ROOM = 3
"""A game is taken up so many more times than one that has used one more room."""
_SPARE_ROUNDS = 2
"""Rounds are sought past the demand, since harder methods may take a short cut."""
_CONTESTANTS = 3
_WORTH_OF_A_HARD_ROUND = 3


class RoundCounts(NamedTuple):
    """Some ``rounds``, and how many of them take at least each of the harder methods."""

    rounds: int = 0
    pairs: int = 0
    suppositions: int = 0

    def after(self, method: Method, most: "RoundCounts") -> "RoundCounts":
        """Return the tally after one more round, counting no further than some figures."""
        return RoundCounts(
            min(most.rounds, self.rounds + 1),
            min(most.pairs, self.pairs + (method >= Method.PAIR)),
            min(most.suppositions, self.suppositions + (method >= Method.SUPPOSITION)),
        )

    @property
    def hardness(self) -> int:
        """One for each round that takes a pair, and two for each that takes a supposition."""
        return self.pairs + self.suppositions

    @property
    def progress(self) -> int:
        """How much has been achieved. Hard rounds are rare, so they weigh more."""
        return self.rounds + _WORTH_OF_A_HARD_ROUND * self.hardness


class Demands(NamedTuple):
    """The tally to ``aim`` for, whose rounds are a must, and the ``hardest`` method allowed."""

    aim: RoundCounts
    hardest: Method


class WonLayout(NamedTuple):
    """A layout that takes the rounds demanded, and how hard they are."""

    hardness: int
    layout: Layout


class ChainSearch:
    """Searches one `PaperGame`. ``best`` is the hardest find that is above ``to_beat``."""

    def __init__(self, game: PaperGame, demands: Demands, dice: Dice, to_beat: int) -> None:
        self._game = game
        self._demands = demands
        self._dice = dice
        self._to_beat = to_beat
        self._most = demands.aim._replace(rounds=demands.aim.rounds + _SPARE_ROUNDS)
        self._seen: set[PaperPosition] = set()
        self._queues: dict[RoundCounts, list[tuple[int, int, Round]]] = {}
        """For each tally, the games that have it: each with its cost, its number and its round."""
        self._add(RoundCounts(), game.opening())

    def draw(self) -> WonLayout | None:
        """Play one round of one layout. Return it if it is won, and harder than any before."""
        tally, last = self._take_up()
        game = self._game
        layout = tuple(each.layout(self._dice) or 0 for each in last.position.evidence)
        if not game.is_open(layout):
            return None
        position = game.play(last, layout)
        if game.is_won(position):
            return self._judge(tally, layout)
        # A hunt that ends in its first half is an anticlimax.
        is_too_soon = position.has_killed and tally.rounds < self._demands.aim.rounds // 2
        if not is_too_soon and position not in self._seen:
            self._seen.add(position)
            if found := game.easiest_round(position, layout, self._demands.hardest, self._dice):
                self._add(tally.after(found.method, self._most), found)
        return None

    def _take_up(self) -> tuple[RoundCounts, Round]:
        tallies = list(self._queues)
        contestants = [self._dice.pick(tallies) for _ in range(_CONTESTANTS)]
        tally = max(contestants, key=lambda each: each.progress)
        cost, number, last = self._queues[tally][0]
        heapq.heapreplace(self._queues[tally], (cost + 1, number, last))
        return tally, last

    def _judge(self, tally: RoundCounts, layout: Layout) -> WonLayout | None:
        fewest = self._demands.aim.rounds
        if tally.hardness <= self._to_beat or tally.rounds < fewest:
            return None
        if self._game.fewest_rounds(layout, self._dice) < fewest:
            return None
        self._to_beat = tally.hardness
        return WonLayout(tally.hardness, layout)

    def _add(self, tally: RoundCounts, next_round: Round) -> None:
        used = (next_round.position.visited | next_round.rooms).bit_count()
        entry = (used * _DRAWS_A_ROOM, len(self._seen), next_round)
        heapq.heappush(self._queues.setdefault(tally, []), entry)
