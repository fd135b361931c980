"""The event bus: all that comes of each command, to every listener in one order."""

from collections import deque
from collections.abc import Callable
from typing import Any, Protocol, TypeVar, get_args

from wumpus.core.engine.facts import Fact
from wumpus.core.engine.frame import Event, Frame
from wumpus.core.engine.record import Record
from wumpus.core.support.errors import Refused, RuleError, WumpusError

Message = TypeVar("Message")
Told = TypeVar("Told", Frame, Event)

_KINDS = frozenset((Record, Event, Frame, *get_args(Fact)))


class RecordSink(Protocol):
    """What a bus needs of a log."""

    def write(self, record: Record) -> None:
        """Append a record."""

    def take_back(self) -> None:
        """Remove the record that was last written."""


class Listening:
    """One listener's place on a bus."""

    def __init__(self, bus: "Bus", kind: type, listener: Callable[[Any], object]) -> None:
        """Private."""
        self._bus = bus
        self._kind = kind
        self._listener = listener
        self._cancelled = False

    def cancel(self) -> None:
        """Hear no more, not even what is already on its way."""
        self._cancelled = True
        self._bus._drop(self)


class Bus:
    """For each command, listeners get its `Record`, its facts, its events and then its `Frame`.

    A listener may send a command. That is played and logged at once, but its messages
    wait their turn, so that all listeners hear one order.
    """

    # Nothing is made until somebody listens, since many games are short and unheard.
    _logs: tuple[RecordSink, ...] = ()
    _listenings: tuple[Listening, ...] = ()
    _waiting: deque[tuple[Listening, object]]
    _delivering = False
    wanted = False
    """False while nobody listens, so that a game need make no records."""

    def on(self, kind: type[Message], listener: Callable[[Message], object]) -> Listening:
        """Call a function with every later `Record`, `Event`, `Frame`, or fact of one class."""
        if kind not in _KINDS:
            raise TypeError(f"a bus carries Record, Event, Frame and the facts, not {kind!r}")
        if not callable(listener):
            raise TypeError(f"a listener must be a function, not {listener!r}")
        listening = Listening(self, kind, listener)
        self._listenings += (listening,)
        vars(self).setdefault("_waiting", deque())
        self.wanted = True
        return listening

    def _drop(self, gone: Listening) -> None:
        self._listenings = tuple(other for other in self._listenings if other is not gone)
        self.wanted = bool(self._listenings or self._logs)

    def add_log(self, log: RecordSink) -> None:
        """Private. Let a log hear of each command before anybody else."""
        self._logs += (log,)
        self.wanted = True

    def remove_log(self, log: RecordSink) -> None:
        """Private."""
        self._logs = tuple(other for other in self._logs if other is not log)
        self.wanted = bool(self._listenings or self._logs)

    def log(self, record: Record) -> None:
        """Private. Write a record at once. If this raises, it must not be published."""
        for index, log in enumerate(self._logs):
            try:
                log.write(record)
            except Exception:
                for earlier in self._logs[:index]:
                    earlier.take_back()
                raise

    def publish(self, record: Record) -> None:
        """Deliver all that a record holds. Games call this, and so may a host that replays a log.

        If a listener raises, the others still hear; then the first error is raised again.
        A `Refused` or a `RuleError` becomes a plain `WumpusError`, since this turn stands.
        """
        if not self._listenings:
            return
        for message in (record, *record.facts, *record.frame.events, record.frame):
            for listening in self._listenings:
                if listening._kind is type(message):
                    self._waiting.append((listening, message))
        if not self._delivering:
            self._deliver()

    def _deliver(self) -> None:
        failure: Exception | None = None
        self._delivering = True
        try:
            while self._waiting:
                listening, message = self._waiting.popleft()
                try:
                    if not listening._cancelled:
                        listening._listener(message)
                except Exception as error:
                    failure = failure or error
        finally:
            self._delivering = False
        if isinstance(failure, Refused | RuleError):  # Both would promise that nothing changed.
            message = f"the command was played, but then a listener's own failed: {failure}"
            raise WumpusError(message) from failure
        if failure:
            raise failure


class PlayerBus:
    """A bus narrowed to what the player is told, for frontends and agents."""

    def __init__(self, bus: Bus) -> None:
        self._on = bus.on

    def on(self, kind: type[Told], listener: Callable[[Told], object]) -> Listening:
        """Call a function with every later `Frame`, or every later `Event`."""
        if kind not in (Frame, Event):
            raise TypeError(f"a player is told only of Frame and Event, not of {kind!r}")
        return self._on(kind, listener)
