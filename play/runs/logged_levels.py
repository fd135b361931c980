"""The claims and hints of logged levels, for a replay."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from wumpus.core import Claims, Frame, Hint, InputError, Level, Log, Pack, pack_of
from wumpus.play.runs.coaching import Hints


class LoggedLevels:
    """Rebuilds each log's pack once. That needs its rules, which may not be installed."""

    def __init__(self) -> None:
        self._packs: WeakKeyDictionary[Log, Pack] = WeakKeyDictionary()
        self._hints = Hints()

    def level(self, log: Log, number: int) -> Level:
        """Return a level of a log. Raises `InputError` if a rule of it is missing."""
        if log not in self._packs:
            self._packs[log] = pack_of(log)
        return self._packs[log].levels[number]

    def claims(self, log: Log, number: int) -> Claims:
        """Return a level's claims, or none if a rule of it is missing."""
        try:
            return self.level(log, number).claims
        except InputError:
            return Claims(())

    def hint(self, log: Log, number: int, frames: Sequence[Frame]) -> Hint:
        """Return the hint after some frames of a level, or a note that says why there is none."""
        try:
            return self._hints.ask(self.level(log, number), frames)
        except InputError as error:
            return Hint(note=f"There are no hints: {error.faults[0].message}", complete=False)
