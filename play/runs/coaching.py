"""The advisor and the reviewer of a game in play. Each catches up only when it is asked."""

from collections.abc import Sequence

from wumpus.core import Advisor, Game, Record, Reviewer
from wumpus.core.review.logs import reviewer_of_records


class Coaching:
    """Follows the game that is being played, from its ``records`` so far."""

    def __init__(self, game: Game, records: Sequence[Record]) -> None:
        self._pack = game.pack
        self._seed = game.seed
        self._level = game.pack.levels[records[0].start.level] if records[0].start else game.level
        self._records = list(records)
        self._advisor: Advisor | None = None
        self._advised = 0
        self._reviewer: Reviewer | None = None
        self._reviewed = 1

    def learn(self, record: Record) -> None:
        """Take in the game's next record."""
        self._records.append(record)

    def advisor(self) -> Advisor:
        """Return the advisor, which has been told of every turn."""
        if self._advisor is None:
            self._advisor = self._level.advisor()
        for record in self._records[self._advised :]:
            self._advisor.learn(record.frame, None if record.start else record.command)
            self._advised += 1
        return self._advisor

    def reviewer(self) -> Reviewer:
        """Return the reviewer, which has judged every turn."""
        if self._reviewer is None:
            self._reviewer = reviewer_of_records(self._pack, self._seed, self._records)
        for record in self._records[self._reviewed :]:
            assert record.command is not None
            self._reviewer.judge(record.command, record.frame)
            self._reviewed += 1
        return self._reviewer
