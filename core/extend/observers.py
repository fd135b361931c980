"""Observers: plugins that listen to a whole run, secrets included, and cannot stop it."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from wumpus.core.engine.bus import Bus, Listening, Message
from wumpus.core.engine.record import Record
from wumpus.core.extend.registry import Registry, installed
from wumpus.core.support.diagnostics import note
from wumpus.core.support.errors import Fault, described

if TYPE_CHECKING:
    from wumpus.core.packs.level import Level
    from wumpus.core.review.judgement import Review
    from wumpus.core.view.presentation import Presentation


@attrs.frozen(kw_only=True, slots=False, eq=False, repr=False)
class RunInfo:
    """What an observer is told of the run that it hears.

    ``pack`` is the name that the pack gives itself, and ``presentations`` are by level.
    ``frontend`` and ``agent`` are as the user named them. After a resume, ``earlier`` holds
    the records so far of the game in hand, which the bus does not deliver again. ``levels`` are
    the levels themselves, with their claims, except in a replay. ``warn`` tells the user of
    something that does not stop the observer. ``name`` tells the run from all others, and stays
    the same through a resume. ``review`` gives the player's own review of the game in hand, so
    that no turn is judged twice; or nothing, in a replay or in real time.
    """

    pack: str
    seed: int
    presentations: Mapping[int, "Presentation"]
    mods: tuple[str, ...] = ()
    world: str | None = None
    settings: Mapping[str, Any] = attrs.Factory(dict)
    debug: bool = False
    log: Path | None = None
    frontend: str = ""
    agent: str = ""
    replay: bool = False
    earlier: tuple[Record, ...] = ()
    levels: Mapping[int, "Level"] = attrs.Factory(dict)
    warn: Callable[[object], object] = lambda _warning: None
    name: str = ""
    review: Callable[[], "Review | None"] = lambda: None


class Observer:
    """Listens to one run. It is made with no arguments, and ``run`` is set before `attach`."""

    run: RunInfo

    def attach(self, bus: Bus) -> None:
        """Choose what to hear, with ``bus.on``."""

    def close(self) -> None:
        """Finish. This is called once, however the run ends."""


class Observers:
    """Some installed observers, for a host to attach to each of its runs in turn.

    Raises `InputError` if one is not installed. One that raises is detached, and
    ``warn`` is told once.
    """

    def __init__(
        self,
        names: Iterable[str],
        warn: Callable[[Fault], object],
        registry: Registry | None = None,
    ) -> None:
        offers = {name: (registry or installed()).find("observer", name) for name in names}
        once_each = {str(offer): name for name, offer in offers.items()}
        self._classes = {name: offers[name].load() for name in once_each.values()}
        self._warn = warn
        self._attached: list[_GuardedBus] = []

    def attach(self, bus: Bus, run: RunInfo) -> None:
        """Make each observer anew for a run, having closed those of the run before."""
        self.close()
        for name, cls in self._classes.items():
            self._attached.append(guard := _GuardedBus(name, bus, self._warn))
            guard.call(guard.begin, cls, run)

    def close(self) -> None:
        """Close the observers of the run in hand."""
        while self._attached:
            self._attached.pop(0).end()


class _GuardedBus(Bus):
    """The bus as one observer sees it, which keeps that observer's failures from the game."""

    def __init__(self, name: str, bus: Bus, warn: Callable[[Fault], object]) -> None:
        self._name = name
        self._bus = bus
        self._warn = warn
        self._listenings_made: list[Listening] = []
        self._observer: Observer | None = None
        self._failed = False

    def on(self, kind: type[Message], listener: Callable[[Message], object]) -> Listening:
        listening = self._bus.on(kind, lambda message: self.call(listener, message))
        self._listenings_made.append(listening)
        return listening

    def begin(self, cls: type[Observer], run: RunInfo) -> None:
        self._observer = cls()
        vars(self._observer).setdefault("run", run)
        self._observer.attach(self)

    def end(self) -> None:
        self._detach()
        if close := getattr(self._observer, "close", None):
            self.call(close)

    def call(self, function: Callable[..., object], *args: object) -> None:
        try:
            function(*args)
        except (Exception, SystemExit) as error:
            self._detach()
            if not self._failed:
                self._failed = True
                self._report(error)

    def _detach(self) -> None:
        while self._listenings_made:
            self._listenings_made.pop().cancel()

    def _report(self, error: BaseException) -> None:
        import traceback  # Only a failure needs it.

        calls = traceback.extract_tb(error.__traceback__)
        note("observer failed", name=self._name, traceback=traceback.format_exception(error))
        message = f"the observer {self._name} failed, and was detached. {described(error)}"
        self._warn(Fault(message, calls[-1].filename, calls[-1].lineno))
