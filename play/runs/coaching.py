"""The coach, advisor and reviewer of a game in play. Each catches up only when it is asked."""

from collections.abc import Sequence

from wumpus.core import Advisor, Coach, Command, Frame, Game, Hint, Level, Record, Review, Reviewer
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


class Hints:
    """Asks each level's coach, and keeps it, so that it can follow a game from turn to turn."""

    def __init__(self) -> None:
        self._kept: dict[type, Coach] = {}

    def ask(self, level: Level, frames: Sequence[Frame]) -> Hint:
        """Return the coach's hint, or say plainly that there is no coach."""
        make = level.helper("coach")
        if make is None:
            note = f"{level.presentation.title} has no coach, so there are no hints."
            return Hint(note=note, complete=False)
        if make not in self._kept:
            self._kept[make] = make()
        return self._kept[make].hint(level, frames)


def review_of(
    level: Level, frames: Sequence[Frame], commands: Sequence[Command | None]
) -> Review | None:
    """Judge one game from its frames and the commands that led to them, unless in real time."""
    if not Reviewer.covers(level):
        return None
    reviewer = Reviewer(level, frames[0])
    for command, frame in zip(commands[1:], frames[1:], strict=True):
        if command:
            reviewer.judge(command, frame)
    return reviewer.review()
