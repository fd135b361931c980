"""Review the games of a log."""

from collections.abc import Sequence

from wumpus.core.engine.game import Game
from wumpus.core.engine.record import Record
from wumpus.core.extend.registry import Registry
from wumpus.core.log.reader import Log
from wumpus.core.log.rebuild import pack_of
from wumpus.core.packs.pack import Pack
from wumpus.core.review.judgement import Review
from wumpus.core.review.reviewer import Reviewer
from wumpus.core.support.errors import Fault, InputError


def review_log(log: Log, game: int | None = None, registry: Registry | None = None) -> list[Review]:
    """Review each game of a log, or one ``game``, under the pack that the log holds.

    Raises `WumpusError` if it is damaged, needs a missing plugin, or was played in real time.
    """
    pack = pack_of(log, registry=registry)
    reviews: list[Review] = []
    records: list[Record] = []
    for record in log.records(game):
        if record.start and records:
            reviews.append(_review_game(log, pack, records))
            records = []
        records.append(record)
    return [*reviews, _review_game(log, pack, records)] if records else reviews


def _review_game(log: Log, pack: Pack, records: Sequence[Record]) -> Review:
    record = records[0]
    try:
        reviewer = reviewer_of_records(pack, log.seed, records)
        for record in records[1:]:
            if record.command:
                reviewer.judge(record.command, record.frame)
        return reviewer.review()
    except (ValueError, TypeError, LookupError) as error:
        # The reader checks a log's form, but an edited one may still tell of the impossible.
        cause = f"turn {record.frame.turn} of a game does not fit its rules ({error})"
        advice = "To find what was changed, run: wumpus replay --verify"
        raise InputError(Fault(f"{cause}. {advice}", str(log.path))) from error


def reviewer_of_records(pack: Pack, seed: int, records: Sequence[Record]) -> Reviewer:
    """Return a reviewer that has seen only the first of a game's records, and forks from them."""
    start = records[0].start
    if start is None:
        raise ValueError("the first record must be a game's start")

    def game_at(turn: int) -> Game:
        return Game.restored(pack, seed, records[: turn + 1])

    return Reviewer(pack.levels[start.level], records[0].frame, start.game, game_at)
