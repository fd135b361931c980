"""The plugins that are not rules: world formats, agents, coaches and steppers.

Frontends, and what their host gives them, are in `wumpus.core.extend.frontend`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

import msgspec

from wumpus.core.claims.gathered import Claims
from wumpus.core.engine.frame import Command, Frame, Place
from wumpus.core.support.errors import Fault
from wumpus.core.view.presentation import VerbInfo

if TYPE_CHECKING:
    from wumpus.core.packs.level import Level


class WorldFile(msgspec.Struct, frozen=True):
    """A foreign file, read as an overlay for a pack.

    ``pack`` plays it unless the user names another. With a ``level`` number it can
    join that pack's campaign. ``lines`` gives the file's line for dotted keys of the
    overlay, so that later faults can point there.
    """

    pack: str
    overlay: dict[str, Any]
    level: int | None = None
    warnings: tuple[Fault, ...] = ()
    lines: Mapping[str, int] = {}


class WorldFormat(Protocol):
    """Reads one kind of world file. It is made with no arguments."""

    def recognises(self, text: str) -> bool:
        """Say whether the text is meant to be in this format, even if it has faults."""

    def read(self, text: str, name: str) -> WorldFile:
        """Read the text of the file ``name``, or raise `InputError` with every fault."""


class Agent:
    """Plays from frames alone. It is made with no arguments, and only `act` is required."""

    def study(self, claims: Claims) -> str:
        """Read a level's claims, before `begin`. Return why the agent cannot play it, or ``""``."""
        return ""

    def begin(self, verbs: Mapping[str, VerbInfo]) -> None:
        """Get ready for a new game, in which these verbs are declared."""

    def act(self, frame: Frame) -> object:
        """Return a command, in any form that `Command.of` reads."""
        raise NotImplementedError

    def end(self, frame: Frame) -> None:
        """See a game's last frame."""


class Hint(msgspec.Struct, frozen=True):
    """The chance of each kind of danger, by place. ``note`` qualifies it, or says why not.

    A chance is 0 or 1 only if that is proved, and ``reasons`` says why for each place. If
    the hint is not ``complete``, a rule without claims may hide a danger that no row names.
    ``counts`` says how many of a kind there are now, where that is known. ``moved`` gives
    the last turn in which a kind may have moved, and the id of the event that told of it.
    """

    risks: Mapping[Place, Mapping[str, float]] = {}
    note: str = ""
    exact: bool = True
    reasons: Mapping[Place, str] = {}
    complete: bool = True
    counts: Mapping[str, int] = {}
    moved: Mapping[str, tuple[int, str]] = {}


class Coach(Protocol):
    """Works out risks for the games that it understands. It is made with no arguments."""

    def hint(self, level: Level, frames: Sequence[Frame]) -> Hint:
        """Answer from the frames of one game, and from the odds that the level declares."""


class Reasoner(Protocol):
    """Follows one game from its frames and claims alone. `Level.reasoner` makes one.

    A chance is 0 or 1 only if that is proved. It is None if a rule without claims leaves it open.
    """

    def __init__(self, claims: Claims) -> None:
        """Get ready for a game's first frame."""

    def learn(self, frame: Frame) -> None:
        """Fold in the next frame. One that ends the game teaches nothing."""

    def hint(self) -> Hint:
        """Return the answer to ``hint``."""

    def chance(self, kind: str, place: Place) -> float | None:
        """Return the chance that a thing of any one kind is in any one place now."""

    def risk(self, place: Place) -> float | None:
        """Return the chance that a place holds something that could kill or carry off the player.

        What is proved harmless just now, by a guard in hand, sleep or health, does not count.
        """

    def death(self, place: Place) -> float | None:
        """Return the chance that what a place holds would kill the player who went there now."""

    def any_in(self, kind: str, places: Sequence[Place]) -> float | None:
        """Return the chance that at least one of some places holds a thing of a kind."""

    def kills(self, command: Command) -> float | None:
        """Return the chance that a shot, played now, kills something other than the player."""

    def kills_along(self, path: Sequence[Place]) -> float | None:
        """Return the same for a missile that is steered from the player through these places."""

    def target(self, command: Command) -> Place | None:
        """Return the other place toward which a command would take the player, if it would."""

    def exits(self, place: Place) -> tuple[Place, ...]:
        """Return the ways out of a place, as far as they are known."""

    def safe_places(self) -> list[Place]:
        """List the unvisited places that can be reached with no risk at any step, nearest first."""

    def reason(self, place: Place) -> str:
        """Say what is known of the dangers in a place, and why."""


class Stepper(Protocol):
    """Plays many games of one level at once, on NumPy arrays, without facts or frames.

    ``actions`` are indexes into the level's verbs, and ``percepts`` names the columns
    of each observation.
    """

    percepts: tuple[str, ...]

    def __init__(self, level: Level, count: int) -> None:
        """Make room for ``count`` games."""

    @classmethod
    def covers(cls, level: Level) -> bool:
        """Say whether it plays exactly the game that the level describes."""

    def deal(self, generator: Any, which: Any) -> Any:
        """Start new games at the indexes ``which``, and return their observations."""

    def step(self, actions: Any) -> tuple[Any, Any, Any]:
        """Play one action in each game. Return observations, rewards, and which games ended."""
