"""A run of one game after another: commands in, frames and records out."""

import copy
import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

import msgspec

from wumpus.core.engine.arguments import as_int
from wumpus.core.engine.bus import Bus
from wumpus.core.engine.frame import Command, Frame, detached
from wumpus.core.engine.record import Record, Start
from wumpus.core.engine.rule import CORE_VERBS
from wumpus.core.engine.turn import TurnRunner
from wumpus.core.support.diagnostics import diagnosing
from wumpus.core.support.errors import Fault, InputError, Refused, either
from wumpus.core.support.tracing import Tracer
from wumpus.core.view.knowledge import Knowledge

if TYPE_CHECKING:
    from wumpus.core.packs.level import Level
    from wumpus.core.packs.pack import Pack


class Game:
    """Plays a pack. ``frame`` is the latest frame, and ``start`` says which game this is.

    ``number`` and ``layout`` begin the run at a later game, as ``--game`` and
    ``--layout`` do. With ``debug``, frames show hidden things. ``bus`` carries all that
    comes of each command. To keep a log, see `LogWriter`.
    """

    pack: "Pack"
    seed: int
    debug: bool
    frame: Frame
    start: Start
    bus: Bus
    _world: TurnRunner
    _opening: Frame | None

    def __init__(
        self,
        pack: "Pack",
        seed: int | None = None,
        *,
        number: int = 1,
        layout: int | None = None,
        debug: bool = False,
    ) -> None:
        if seed is None:
            seed = int.from_bytes(os.urandom(4)) % 1_000_000
        layout = layout or number
        if not (type(seed) is type(number) is type(layout) is int):
            seed = _required_int("seed", seed)
            number = _required_int("number", number)
            layout = _required_int("layout", layout)
        self._set_up(pack, seed, debug)
        self._begin(Start(number, pack.first_level, layout), None)
        if diagnosing():
            self.bus.on(Record, Tracer(seed, number, self.opening))

    def _set_up(self, pack: "Pack", seed: int, debug: bool) -> None:
        self.pack = pack
        self.seed = seed
        self.debug = debug
        self.bus = Bus()

    @classmethod
    def restored(
        cls, pack: "Pack", seed: int, records: Sequence[Record], *, debug: bool = False
    ) -> Self:
        """Private. Take up a game from its records, the first being its start. No rule runs."""
        start = records[0].start
        last = records[-1]
        if start is None:
            raise ValueError("the first record must be a game's start")
        game = cls.__new__(cls)
        game._set_up(pack, seed, debug)
        game.start = start
        game._world = game._new_world(start)
        game._world.restore(records)
        # Whether hidden things show depends on this run, not on the one that was logged.
        kinds = game.level.presentation.listed if debug else None
        game.frame = game._world.state.disclosed_in(last.frame, kinds)
        game._opening = detached(game.frame)
        if diagnosing():
            game.bus.on(Record, Tracer(seed, start.game, None))
        return game

    @property
    def level(self) -> "Level":
        """The level being played."""
        return self._world.level

    @property
    def opening(self) -> Record | None:
        """The record of this game's start, until a command is played.

        A run's first game is dealt before anybody can listen, so a host publishes this.
        """
        if self._opening is None or self.frame.turn:
            return None
        state = self._world.state
        frame = detached(msgspec.structs.replace(self._opening, stats=state.stats))
        return Record(None, self.start, state.facts.copy(), frame, 0)

    @property
    def warnings(self) -> list[Fault]:
        """What the rules have warned of in this game."""
        return [self.level.fault(key, message) for key, message in self._world.warnings]

    def review(self) -> list[Fault]:
        """Ask the rules what is doubtful about this layout, as ``wumpus check`` does."""
        found = self._world.fork().review()
        return self.warnings + [self.level.fault(key, message) for key, message in found]

    def reveal(self) -> Knowledge:
        """Return the whole world, hidden things included."""
        return Knowledge.of_everything(self._world.state, self.frame)

    def knowledge(self) -> Knowledge:
        """Return what the player has learnt in this game."""
        earlier = (
            frame for frame in self._world.informative_frames() if frame.turn < self.frame.turn
        )
        return Knowledge([*earlier, self.frame])

    def subscribe(self, subscriber: Callable[[Frame], object]) -> None:
        """Call a function with every frame from now on, as ``bus.on(Frame, ...)`` does."""
        self.bus.on(Frame, subscriber)

    def watch(self, watcher: Callable[[Record], object], *, from_start: bool = True) -> None:
        """Call a function with every record, before any subscriber sees its frame.

        If the game has just begun, ``from_start`` gives it the record of that start at once.
        """
        self.bus.on(Record, watcher)
        if from_start and (opening := self.opening):
            watcher(opening)

    def fork(self, seed: int | None = None) -> Self:
        """Return a copy to try things on, with no listeners and no log.

        It has the same dice; or, given a ``seed``, that seed's dice from now on. Either way it
        keeps the true layout, so an agent that searches over forks is peeking: see `imagine`.
        """
        twin = copy.copy(self)
        twin._set_up(
            self.pack, self.seed if seed is None else _required_int("seed", seed), self.debug
        )
        twin._world = self._world.fork(twin.seed)
        if twin.seed != self.seed:
            twin._opening = None  # That seed would not have dealt this game.
        return twin

    def step(self, verb: object, *args: Any, reason: str = "") -> Frame:
        """Play a command and return its frame, or raise `Refused` and change nothing.

        Give a verb and its arguments, or one value that `Command.of` reads.
        """
        world = self._world
        if type(verb) is str and verb in world.offered:
            if self.bus.wanted:
                return self._play(Command(verb, args, reason))
            frame = self.frame = world.play(verb, args)
            return frame
        if isinstance(verb, str) and (args or verb.split() in ([verb], [])):
            return self._play(Command(str.__str__(verb), args, reason))
        if args:
            raise Refused("a verb is a word, such as move", "malformed")
        command = Command.of(verb)
        return self._play(Command(command.verb, command.args, reason) if reason else command)

    def _play(self, command: Command) -> Frame:
        world = self._world
        verb = command.verb
        args = command.args
        tick = world.tick
        if verb in world.offered:
            frame = world.play(verb, args)
        elif verb == "forfeit":
            frame = world.forfeit(self._cause_of_forfeit(args))
        else:
            return self._begin(self._next_start(verb, args), command)
        record = Record(command, None, world.facts_of_turn(), frame, world.tick)
        try:
            self.bus.log(record)
        except Exception:
            world.take_back(frame, tick)
            raise
        self.frame = frame
        self.bus.publish(record)
        return frame

    def _new_world(self, start: Start) -> TurnRunner:
        pack = self.pack
        level = start.level
        world = TurnRunner(
            pack.levels[level], pack.phases[level], self.seed, start.game, start.layout
        )
        world.debug = self.debug
        world.finale = level == pack.finale
        return world

    def _begin(self, start: Start, command: Command | None) -> Frame:
        world = self._new_world(start)
        frame = world.deal()
        if heard := self.bus.wanted:
            record = Record(command, start, world.facts_of_turn(), frame, 0)
            self.bus.log(record)
        self.start = start
        self.frame = frame
        self._world = world
        self._opening = detached(frame) if frame.events or frame.extra else frame
        if heard:
            self.bus.publish(record)
        return frame

    def _next_start(self, verb: str, args: tuple[Any, ...]) -> Start:
        if verb not in CORE_VERBS or (verb == "same" and not self.level.same):
            raise self._no_such_verb(verb)
        if args:
            raise Refused(f"{verb} takes no arguments", "arguments")
        number = self.start.game + 1
        level = self.start.level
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


def _required_int(name: str, value: SupportsIndex) -> int:
    number = as_int(value)
    if number is None:
        raise InputError(Fault(f"a game's {name} must be a whole number, not {value!r:.40}."))
    return number
