"""A run of one game after another: commands in, frames and records out."""

import copy
import os
from collections.abc import Callable, Sequence
from typing import Any, Self

from wumpus.core.engine.frame import Command, Frame
from wumpus.core.engine.record import Record, Start
from wumpus.core.engine.rule import CORE_VERBS
from wumpus.core.engine.turn import Referee
from wumpus.core.packs.level import Level
from wumpus.core.packs.pack import Pack
from wumpus.core.support.errors import Fault, Refused, either
from wumpus.core.view.knowledge import Knowledge


class Game:
    """Plays a pack. ``frame`` is the latest frame, and ``start`` says which game this is.

    ``number`` and ``layout`` begin the run at a later game, as ``--game`` and
    ``--layout`` do. With ``debug``, frames show hidden things. To keep a log, see
    `LogWriter`.
    """

    pack: Pack
    seed: int
    debug: bool
    frame: Frame
    start: Start
    _referee: Referee

    def __init__(
        self,
        pack: Pack,
        seed: int | None = None,
        *,
        number: int = 1,
        layout: int | None = None,
        debug: bool = False,
    ) -> None:
        self._join(pack, int.from_bytes(os.urandom(4)) % 1_000_000 if seed is None else seed, debug)
        self._begin(Start(number, pack.first_level, layout or number), None)

    def _join(self, pack: Pack, seed: int, debug: bool) -> None:
        self.pack = pack
        self.seed = seed
        self.debug = debug
        self._subscribers: tuple[Callable[[Frame], object], ...] = ()
        self._watchers: tuple[Callable[[Record], object], ...] = ()

    @classmethod
    def restored(
        cls, pack: Pack, seed: int, records: Sequence[Record], *, debug: bool = False
    ) -> Self:
        """Private. Take up a game from its records, the first being its start. No rule runs."""
        start, last = records[0].start, records[-1]
        if start is None:
            raise ValueError("the first record must be a game's start")
        game = cls.__new__(cls)
        game._join(pack, seed, debug)
        game.start, game.frame, game._referee = start, last.frame, game._new_referee(start)
        game._referee.restore(
            (fact for record in records for fact in record.facts),
            (sighting for record in records for sighting in record.frame.seen),
            last.frame.turn,
            last.tick,
        )
        # Whether hidden things show depends on this run, not on the one that was logged.
        kinds = game.level.presentation.listed if debug else None
        game.frame = game._referee.state.disclosed_in(last.frame, kinds)
        return game

    @property
    def level(self) -> Level:
        """The level being played."""
        return self._referee.level

    @property
    def warnings(self) -> list[Fault]:
        """What the rules have warned of in this game."""
        return [self.level.fault(key, message) for key, message in self._referee.warnings]

    def review(self) -> list[Fault]:
        """Ask the rules what is doubtful about this layout, as ``wumpus check`` does."""
        doubts = self._referee.fork().review()
        return self.warnings + [self.level.fault(key, doubt) for key, doubt in doubts]

    def reveal(self) -> Knowledge:
        """Return the whole world, hidden things included."""
        return Knowledge.of_everything(self._referee.state, self.frame)

    def subscribe(self, subscriber: Callable[[Frame], object]) -> None:
        """Call a function with every frame from now on."""
        self._subscribers += (subscriber,)

    def watch(self, watcher: Callable[[Record], object], *, from_start: bool = True) -> None:
        """Call a function with every record, before any subscriber sees its frame.

        If the game has just begun, ``from_start`` gives it the record of that start at once.
        """
        self._watchers += (watcher,)
        if from_start and self.frame.turn == 0:
            watcher(Record(None, self.start, list(self._referee.state.facts), self.frame, 0))

    def fork(self) -> Self:
        """Return a copy to try things on. It has the same dice, and no subscribers or log."""
        twin = copy.copy(self)
        twin._join(self.pack, self.seed, self.debug)
        twin._referee = self._referee.fork()
        return twin

    def step(self, verb: str, *args: Any, reason: str = "") -> Frame:
        """Play a command and return its frame, or raise `Refused` and change nothing."""
        referee = self._referee
        action = referee.offered.get(verb)
        before = len(referee.state.facts) if self._watchers else 0
        if action is not None:
            frame = referee.play(verb, action, args)
        elif verb == "forfeit":
            frame = referee.forfeit(self._cause_of_forfeit(args))
        else:
            return self._begin(self._next_start(verb, args), Command(verb, args, reason))
        if self._watchers:
            command = Command(verb, args, reason)
            self._record(Record(command, None, referee.state.facts[before:], frame, referee.tick))
        self.frame = frame
        if self._subscribers:
            self._publish(frame)
        return frame

    def _publish(self, frame: Frame) -> None:
        for subscriber in self._subscribers:
            subscriber(frame)

    def _record(self, record: Record) -> None:
        for watcher in self._watchers:
            watcher(record)

    def _new_referee(self, start: Start) -> Referee:
        referee = Referee(self.pack.levels[start.level], self.seed, start.game, start.layout)
        referee.debug, referee.finale = self.debug, start.level == self.pack.finale
        return referee

    def _begin(self, start: Start, command: Command | None) -> Frame:
        referee = self._new_referee(start)
        frame = referee.deal()
        if self._watchers:
            self._record(Record(command, start, list(referee.state.facts), frame, 0))
        self.start, self.frame, self._referee = start, frame, referee
        if self._subscribers:
            self._publish(frame)
        return frame

    def _next_start(self, verb: str, args: tuple[Any, ...]) -> Start:
        if verb not in CORE_VERBS or (verb == "same" and not self.level.same):
            raise self._no_such_verb(verb)
        if args:
            raise Refused(f"{verb} takes no arguments", "arguments")
        number, level = self.start.game + 1, self.start.level
        if verb == "same":
            return Start(number, level, self.start.layout)
        if verb == "reset":
            level = min(self.pack.levels)
        elif self.frame.status == "won":
            level = self.pack.level_after(level)
        return Start(number, level, number)

    def _cause_of_forfeit(self, args: tuple[Any, ...]) -> str:
        if self.frame.status != "playing":
            raise self._no_such_verb("forfeit")
        match args:
            case ():
                return "forfeit"
            case (str(cause),) if 0 < len(cause) <= 40 and cause.replace("-", "").isalnum():
                return cause
        raise Refused("the form is: forfeit CAUSE, where the cause is one word", "arguments")

    def _no_such_verb(self, verb: str) -> Refused:
        advice = f"try {either(self.frame.verbs)}"
        if self.frame.status != "playing":
            return Refused(f"the game is over; {advice}", "game-over")
        if verb in self.level.params:
            return Refused(f"you cannot {verb} just now; {advice}", "not-now")
        return Refused(f"there is no verb {str(verb)[:40]!r} here; {advice}", "no-such-verb")
