"""Hide the dangers round by round, so that each round leaves the next one something to prove.

Hardly any random layout makes a long chain. But what a player has not sensed can still be
changed. So the search takes up a game that is partly played, draws a layout that fits all its
warnings, and plays one more round. It favours the games that have come far on few rooms.
A round has few outcomes, so a game is dropped once its draws only repeat themselves.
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
_PATIENCE = 6
"""A game is dropped after so many draws in a row that led to nothing new."""
_CONTESTANTS = 3
_WORTH_OF_A_HARD_ROUND = 3


class RoundCounts(NamedTuple):
    """Some ``rounds``, and how many of them take at least each of the harder methods."""

    rounds: int = 0
    pairs: int = 0
    suppositions: int = 0
    cases: int = 0

    def after(self, method: Method, most: "RoundCounts") -> "RoundCounts":
        """Return the tally after one more round, counting no further than some figures."""
        return RoundCounts(
            min(most.rounds, self.rounds + 1),
            min(most.pairs, self.pairs + (method >= Method.PAIR)),
            min(most.suppositions, self.suppositions + (method >= Method.SUPPOSITION)),
            min(most.cases, self.cases + (method >= Method.CASES)),
        )

    @property
    def hardness(self) -> int:
        """One for each round that takes a pair, two for a supposition, and three for cases."""
        return self.pairs + self.suppositions + self.cases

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


class _PartlyPlayed(NamedTuple):
    """A game in a queue. That of the least ``cost`` is next, and ``misses`` are its vain draws."""

    cost: int
    number: int
    misses: int
    next_round: Round


class ChainSearch:
    """Searches one `PaperGame` for ever harder layouts, beginning above ``to_beat``."""

    def __init__(self, game: PaperGame, demands: Demands, dice: Dice, to_beat: int) -> None:
        self._game = game
        self._demands = demands
        self._dice = dice
        self._to_beat = to_beat
        self._most = demands.aim._replace(rounds=demands.aim.rounds + _SPARE_ROUNDS)
        self._seen: set[PaperPosition] = set()
        self._queues: dict[RoundCounts, list[_PartlyPlayed]] = {}
        self._add(RoundCounts(), game.opening())

    @property
    def is_exhausted(self) -> bool:
        return not self._queues

    def draw(self) -> WonLayout | None:
        """Play one round of one layout. Return it if it is won, and harder than any before."""
        tally = self._pick_a_tally()
        last = self._queues[tally][0].next_round
        game = self._game
        layout = tuple(each.layout(self._dice) or 0 for each in last.position.evidence)
        position = game.play(last, layout) if game.is_open(layout) else None
        if position is None or self._is_too_soon(position, tally):
            self._put_back(tally, has_missed=True)
            return None
        is_repeat = position in self._seen
        self._seen.add(position)
        self._put_back(tally, has_missed=is_repeat)
        if game.is_won(position):  # Even as a repeat, since this layout may have no short cut.
            return self._judge(tally, layout)
        if is_repeat:
            return None
        if found := game.easiest_round(position, layout, self._demands.hardest, self._dice):
            self._add(tally.after(found.method, self._most), found)
        return None

    def _is_too_soon(self, position: PaperPosition, tally: RoundCounts) -> bool:
        """A hunt that ends in its first half is an anticlimax, and so is a key that lies free."""
        if position.has_killed and tally.rounds < self._demands.aim.rounds // 2:
            return True
        return tally.rounds == 0 and self._game.has_a_key(position)

    def _pick_a_tally(self) -> RoundCounts:
        tallies = list(self._queues)
        contestants = [self._dice.pick(tallies) for _ in range(_CONTESTANTS)]
        return max(contestants, key=lambda each: each.progress)

    def _put_back(self, tally: RoundCounts, *, has_missed: bool) -> None:
        """Move the first game of a tally down its queue, or drop it."""
        queue = self._queues[tally]
        cost, number, misses, next_round = heapq.heappop(queue)
        misses = misses + 1 if has_missed else 0
        # A search for no hard step ends soon, and dropping games would change its deals.
        if misses < _PATIENCE or not self._demands.aim.hardness:
            heapq.heappush(queue, _PartlyPlayed(cost + 1, number, misses, next_round))
        elif not queue:
            del self._queues[tally]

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
        entry = _PartlyPlayed(used * _DRAWS_A_ROOM, len(self._seen), 0, next_round)
        heapq.heappush(self._queues.setdefault(tally, []), entry)
