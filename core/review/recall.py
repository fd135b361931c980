"""Recall what the player of a logged game knew at some turn."""

from wumpus.core.claims.answers import Reasoner
from wumpus.core.extend.registry import Registry
from wumpus.core.log.reader import Log
from wumpus.core.log.rebuild import pack_of
from wumpus.core.support.errors import Fault, InputError


def reasoner_of_log(
    log: Log, game: int | None = None, turn: int | None = None, registry: Registry | None = None
) -> Reasoner:
    """Return a reasoner that has followed a ``game`` of a log, by default the last one played.

    It stops after a ``turn``, or else at the last before the game ended. Raises `WumpusError` if
    the log is damaged, needs a missing plugin, or was played in real time.
    """
    records = list(log.records(game or _last_played(log), turn))
    assert records[0].start is not None
    level = pack_of(log, registry=registry).levels[records[0].start.level]
    if level.claims.real_time:
        raise InputError(Fault("a game in real time is not reasoned about.", str(log.path)))
    reasoner = level.reasoner()
    for record in records:
        try:
            reasoner.learn(record.frame, None if record.start else record.command)
        except (ValueError, TypeError, LookupError) as error:
            # The reader checks a log's form, but an edited one may still tell of the impossible.
            cause = f"turn {record.frame.turn} of a game does not fit its rules ({error})"
            advice = "To find what was changed, run: wumpus replay --verify"
            raise InputError(Fault(f"{cause}. {advice}", str(log.path))) from error
    return reasoner


def _last_played(log: Log) -> int:
    """Return the last game with a turn in it. A run often ends on one that was only dealt."""
    dealt = 1
    played = None
    for record in log.records():
        if record.start:
            dealt = record.start.game
        else:
            played = dealt
    return played or dealt
