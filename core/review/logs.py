"""Review the games of a log."""

from wumpus.core.extend.registry import Registry
from wumpus.core.log.reader import Log
from wumpus.core.log.rebuild import pack_of
from wumpus.core.review.judgement import Review
from wumpus.core.review.reviewer import Reviewer
from wumpus.core.support.errors import Fault, InputError


def review_log(log: Log, game: int | None = None, registry: Registry | None = None) -> list[Review]:
    """Review each game of a log, or one ``game``, under the pack that the log holds.

    Raises `WumpusError` if it is damaged, needs a missing plugin, or was played in real time.
    """
    levels = pack_of(log, registry=registry).levels
    reviews: list[Review] = []
    reviewer: Reviewer | None = None
    for record in log.records(game):
        try:
            if start := record.start:
                reviews += [reviewer.review()] if reviewer else []
                reviewer = Reviewer(levels[start.level], record.frame, start.game)
            elif reviewer and record.command:
                reviewer.judge(record.command, record.frame)
        except (ValueError, TypeError, LookupError) as error:
            # The reader checks a log's form, but an edited one may still tell of the impossible.
            cause = f"turn {record.frame.turn} of a game does not fit its rules ({error})"
            advice = "To find what was changed, run: wumpus replay --verify"
            raise InputError(Fault(f"{cause}. {advice}", str(log.path))) from error
    return [*reviews, reviewer.review()] if reviewer else reviews
