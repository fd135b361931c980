"""A log as something to wind through: its games, and a cursor in each."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from wumpus.core import (
    PLAYER,
    Command,
    Frame,
    InputError,
    Knowledge,
    Log,
    Moved,
    Presentation,
    Record,
    Set,
    Spawned,
    revealed,
)
from wumpus.frontends.arcade.model.realtime_input import pose_between
from wumpus.frontends.arcade.view import Pose

_SECONDS_A_TURN = 0.8
_SECONDS_TO_READ = 1.8
_SECONDS_TO_TURN = 0.3


def seconds_to_show(command: Command | None) -> float:
    """Return how long a turn should stay before the next, at the usual speed."""
    return _SECONDS_TO_READ if command and command.reason else _SECONDS_A_TURN


class LoggedGames:
    """The games of a log. Only the one being watched is held in memory.

    Raises `InputError` if ``game`` and ``turn`` are not there, or the log is damaged
    before them. ``endings`` holds each game's last frame.
    """

    def __init__(self, log: Log, game: int | None = None, turn: int | None = None) -> None:
        self.log = log
        self.endings: dict[int, Frame] = {}
        self.levels: dict[int, int] = {}
        whole = game is None and turn is None
        if not whole:
            deque(log.records(game, turn), maxlen=0)
        number = 0
        for record in log.records() if whole else self._undamaged(None):
            if record.start:
                number = record.start.game
                self.levels[number] = record.start.level
            self.endings[number] = record.frame
        self.games = list(self.endings)
        self.last = number

    @property
    def last_played(self) -> int:
        """The last game in which a command was given."""
        return next((n for n in reversed(self.games) if self.endings[n].turn), self.last)

    def replay_cursor(self, game: int) -> "ReplayCursor":
        records = list(self._undamaged(game)) or list(self.log.records(game))
        return ReplayCursor(self.log.presentations[self.levels[game]], records)

    def _undamaged(self, game: int | None) -> Iterator[Record]:
        with suppress(InputError):
            yield from self.log.records(game)


class ReplayCursor:
    """One game, standing at a ``turn``. ``knowledge`` is what the player knew then."""

    def __init__(self, shown: Presentation, records: list[Record]) -> None:
        self.shown, self.records = shown, records
        self.last_turn = len(records) - 1
        self.turn = 0
        self.knowledge = Knowledge([records[0].frame])
        self._elapsed = 0.0
        self._world: Knowledge | None = None
        spawned = (fact for fact in records[0].facts if isinstance(fact, Spawned))
        self._player = next((fact.thing for fact in spawned if fact.kind == PLAYER), None)

    @property
    def frames(self) -> list[Frame]:
        return [record.frame for record in self.records[: self.turn + 1]]

    @property
    def finished(self) -> bool:
        return self.turn == self.last_turn and self._elapsed >= self.duration(self.turn)

    def seek(self, turn: int) -> None:
        """Stand at the end of a turn. Going back makes a new ``knowledge``."""
        turn = max(0, min(self.last_turn, turn))
        if turn < self.turn:
            self.turn, self.knowledge, self._world = 0, Knowledge([self.records[0].frame]), None
        while self.turn < turn:
            self._step()
        self._elapsed = self.duration(turn) if turn else 0

    def advance(self, seconds: float) -> Iterator[Record]:
        """Let time pass, and yield each record as it is reached."""
        self._elapsed += seconds
        while self.turn < self.last_turn and self._elapsed >= self.duration(self.turn):
            self._elapsed -= self.duration(self.turn)
            yield self._step()

    def _step(self) -> Record:
        self.turn += 1
        record = self.records[self.turn]
        self.knowledge.learn(record.frame)
        for fact in record.facts:
            own_move = isinstance(fact, Moved) and fact.thing == self._player
            if not (own_move or isinstance(fact, Set)):
                self._world = None
        return record

    def duration(self, turn: int) -> float:
        """Return for how many seconds a turn is shown."""
        clock, command = self.shown.controls.real_time, self.records[turn].command
        if clock and turn:
            return self._ticks(turn) / clock.ticks_per_second
        return seconds_to_show(command)

    def _ticks(self, turn: int) -> int:
        return max(0, self.records[turn].tick - self.records[max(0, turn - 1)].tick)

    def world(self) -> Knowledge:
        """Return the whole world at this turn: the same object for as long as nothing moves."""
        if self._world is None:
            self._world = revealed(self.records[: self.turn + 1])
        self._world.frame = self.knowledge.frame
        return self._world

    def pose(self) -> Pose | None:
        """Return where the player of a real-time game is at this moment."""
        if not self.shown.controls.real_time:
            return None
        duration = self.duration(self.turn)
        share = min(1, self._elapsed / duration) if duration else 1
        before = self.records[max(0, self.turn - 1)].frame
        pose = pose_between(self.shown, before, self.knowledge.frame, share, self._ticks(self.turn))
        if self.turn > 1 and duration and not self._ticks(self.turn - 1):
            # A turn takes no time in the log, but the player's head did not jump.
            earlier = self.records[self.turn - 2].frame.facing or 0
            unturned = max(0, 1 - self._elapsed / min(duration, _SECONDS_TO_TURN))
            pose.heading -= ((pose.heading - earlier + 180) % 360 - 180) * unturned
        return pose
