"""One line of a run's history: what the bus carries to those who may see everything."""

import msgspec

from wumpus.core.engine.facts import Fact
from wumpus.core.engine.frame import Command, Frame


class Start(msgspec.Struct, frozen=True):
    """Which game of the run began, at which level, and with which game's layout."""

    game: int
    level: int
    layout: int


class Record(msgspec.Struct, frozen=True):
    """A game's start or an accepted command, with all that came of it.

    Only a run's first record has no ``command``. ``tick`` is the game's clock afterwards.
    """

    command: Command | None
    start: Start | None
    facts: list[Fact]
    frame: Frame
    tick: int
