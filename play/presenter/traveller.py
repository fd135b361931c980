"""Take a journey at a pace that the eye can follow."""

from collections.abc import Iterator

from wumpus.core import Command, Place, Session
from wumpus.play.presenter.travel import journey

_SECONDS_A_STEP = 0.25


class Traveller:
    """Its methods raise `Refused` where there is no safe way, and the journey is then over."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._commands: Iterator[Command] | None = None
        self._next_in = 0.0

    def set_out(self, goal: Place) -> None:
        self._commands = journey(self._session, goal)
        self._step()

    def stop(self) -> None:
        self._commands = None

    def update(self, seconds: float) -> None:
        self._next_in -= seconds
        if self._next_in <= 0:
            self._step()

    def _step(self) -> None:
        commands, self._commands = self._commands, None
        if commands and (command := next(commands, None)):
            self._session.send(command)
            self._commands, self._next_in = commands, _SECONDS_A_STEP
