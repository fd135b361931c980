"""Hold what an agent believes against the hint, turn by turn.

These games are played apart from the scored ones, so that ``beliefs()`` cannot change a score.
"""

from contextlib import suppress

import attrs

from wumpus.core import Command, Game, Hint, Place
from wumpus.grading.agents.failures import Failure
from wumpus.grading.agents.players import KindAt, Player
from wumpus.grading.agents.turns import forfeit, play_turn

_MOST_COSTLY_FAILURES = 3


@attrs.frozen
class JudgedBelief:
    """What an agent ``stated``, if anything, of a ``kind`` at a place, and the true ``chance``.

    It was asked in a ``world``, after the ``commands``.
    """

    world: int
    attempt: int
    commands: tuple[Command, ...]
    kind: str
    at: Place
    stated: float | None
    chance: float


@attrs.define
class BeliefTally:
    """What came of the ``turns`` in which an agent was asked, of which some had ``exact`` hints.

    ``judged`` counts the chances of the kinds that it spoke of, ``stated`` those that it gave, and
    ``distance`` adds up how far they were from the true ones.
    """

    turns: int = 0
    exact: int = 0
    judged: int = 0
    stated: int = 0
    distance: float = 0.0
    unsound: int = 0
    missed: int = 0
    failed_games: int = 0
    first_unsound: JudgedBelief | None = None
    first_missed: JudgedBelief | None = None
    first_error: str = ""

    @property
    def mean_error(self) -> float | None:
        """The mean distance of its chances from the true ones."""
        return self.distance / self.stated if self.stated else None

    def count(self, belief: JudgedBelief) -> None:
        """Take in one chance of one turn."""
        self.judged += 1
        if belief.stated is not None:
            self.stated += 1
            self.distance += abs(belief.stated - belief.chance)
        if belief.stated == belief.chance:
            return
        if belief.stated in (0, 1):
            self.unsound += 1
            self.first_unsound = self.first_unsound or belief
        if belief.chance in (0, 1):
            self.missed += 1
            self.first_missed = self.first_missed or belief

    def __add__(self, later: "BeliefTally") -> "BeliefTally":
        return BeliefTally(
            self.turns + later.turns,
            self.exact + later.exact,
            self.judged + later.judged,
            self.stated + later.stated,
            self.distance + later.distance,
            self.unsound + later.unsound,
            self.missed + later.missed,
            self.failed_games + later.failed_games,
            self.first_unsound or later.first_unsound,
            self.first_missed or later.first_missed,
            self.first_error or later.first_error,
        )


class BeliefCheck:
    """Plays games with a ``player``, and fills a ``tally``.

    It ``is_over`` once the agent turns out to have no ``beliefs()``, or has often run out of time
    or memory.
    """

    def __init__(self, player: Player) -> None:
        self._player = player
        self.tally = BeliefTally()
        self.is_over = False
        self._costly_failures = 0

    def play(self, game: Game, attempt: int = 1, tries: int = 1) -> None:
        """Play one game that has just been dealt."""
        if game.frame.status != "playing":
            return
        try:
            self._player.begin(game.level, new_world=attempt == 1)
            self._play_turns(game, attempt)
        except Failure as failure:
            if failure.costly:
                self._costly_failures += 1
            self.is_over = self._costly_failures >= _MOST_COSTLY_FAILURES
            if game.frame.status == "playing":
                forfeit(game, failure.cause, str(failure))
        if self.is_over:
            return
        with suppress(Failure):  # The scored games tell of it.
            self._player.end(game.frame, last_try=attempt == tries)

    def _play_turns(self, game: Game, attempt: int) -> None:
        reasoner = game.level.reasoner()
        reasoner.learn(game.frame)
        world = game.start.game
        commands: tuple[Command, ...] = ()
        while game.frame.status == "playing":
            command = play_turn(game, self._player)
            if command.verb == "forfeit":
                return
            # The agent has not seen what came of its command, and nor has the reasoner.
            chances = true_chances(reasoner.hint())
            stated = self._ask(list(chances))
            if stated is None:
                self.is_over = True
                return
            self.tally.turns += 1
            if chances:
                self.tally.exact += 1
            for (kind, at), said in stated.items():
                belief = JudgedBelief(world, attempt, commands, kind, at, said, chances[kind, at])
                self.tally.count(belief)
            commands += (command,)
            reasoner.learn(game.frame, command)

    def _ask(self, asked: list[KindAt]) -> dict[KindAt, float | None] | None:
        try:
            return self._player.beliefs(asked)
        except Failure as failure:
            self.tally.failed_games += 1
            self.tally.first_error = self.tally.first_error or str(failure)
            raise


def true_chances(hint: Hint) -> dict[KindAt, float]:
    """Return the hint's chances by kind and place, or none if they are only estimates."""
    rows = hint.risks.items() if hint.exact else ()
    return {(kind, at): chance for at, row in rows for kind, chance in row.items()}
