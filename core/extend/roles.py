"""The plugins that are not rules: world formats, agents, coaches, imaginers and steppers.

Frontends, and what their host gives them, are in `wumpus.core.extend.frontend`.
"""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

import msgspec

from wumpus.core.claims.answers import Hint
from wumpus.core.claims.gathered import Claims
from wumpus.core.engine.facts import Fact
from wumpus.core.engine.frame import Frame
from wumpus.core.support.errors import Fault
from wumpus.core.view.presentation import VerbInfo

if TYPE_CHECKING:
    from wumpus.core.packs.level import Level


class WorldFile(msgspec.Struct, frozen=True):
    """A foreign file, read as an overlay for a pack.

    ``pack`` plays it unless the user names another. With a ``level`` number it can
    join that pack's campaign. ``lines`` gives the file's line for dotted keys of the
    overlay, so that later faults can point there. ``own_pack_overlay`` is added only when
    ``pack`` plays it. A file of many worlds gives the first, with the rest as ``others``.
    """

    pack: str
    overlay: dict[str, Any]
    level: int | None = None
    warnings: tuple[Fault, ...] = ()
    lines: Mapping[str, int] = {}
    own_pack_overlay: dict[str, Any] = {}
    others: tuple[WorldFile, ...] = ()


class WorldFormat(Protocol):
    """Reads one kind of world file. It is made with no arguments.

    The editor offers a format that also ``writes`` a ``"grid"`` or a ``"cave"``, and has a
    ``suffix`` and a method ``write``. That turns a `WorldFile`, whose things all have ``at``, into
    text. It need check nothing, and may raise `LookupError` for what the world lacks: a file is
    offered only if it reads back as the same world.
    """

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


class Coach(Protocol):
    """Answers ``hint`` in place of the reasoner, for a pack that names it.

    It is made with no arguments, and may be asked of many games and levels.
    """

    def hint(self, level: Level, frames: Sequence[Frame]) -> Hint:
        """Answer from the frames of one game, and from the odds that the level declares."""


class Imaginer(Protocol):
    """Draws worlds that fit one game's frames, for `imagine`. ``tick`` is the game's clock."""

    tick: int

    def __init__(self, level: Level, frames: Sequence[Frame]) -> None:
        """Take in every frame so far, or raise `WumpusError` with the reason why it cannot."""

    def draw(self, dice: random.Random) -> list[Fact]:
        """Return facts that build a whole state at the last frame, drawn with these dice."""


class FullStepper(Protocol):
    """Plays many games of one level at once, on NumPy arrays, without facts or frames.

    `gymnasium.make_vec` tries the one that a pack names, and then each that is installed.
    ``actions`` names its actions as an environment does, such as ``move exits[0]``, and
    ``percepts`` the columns of each observation. ``refused`` marks the games whose last action was
    refused, and so earned 0, or is None if none can be.

    To play with ``memory=True`` it needs one more method, ``keep_memory(features, places)``. That
    is given the names of the memory's columns and rows, and answers as `obstacle` does.
    """

    actions: tuple[str, ...]
    percepts: tuple[str, ...]
    refused: Any

    def __init__(
        self, level: Level, count: int, percepts: Sequence[str] = (), stats: Sequence[str] = ()
    ) -> None:
        """Make room for ``count`` games, in which these percepts and stats are observed."""

    @classmethod
    def obstacle(cls, level: Level) -> str:
        """Return a clause that says why it cannot play the level, or ``""`` if it can."""

    def deal(self, generator: Any, which: Any) -> Any:
        """Start new games at the indexes ``which``, and return their observations."""

    def step_or_deal(self, actions: Any, generator: Any, which: Any) -> tuple[Any, Any, Any]:
        """Play one action in each game. Return observations, rewards, and which games ended.

        At the indexes ``which``, start new games instead: those earn 0, and go on.
        """

    def accepted(self) -> Any:
        """Return a row of bools for each game: which actions it would accept."""

    def view(self, key: str) -> Any:
        """Return each game's ``at``, ``facing``, ``exits`` padded with 0, or a key of memory."""

    def stat(self, name: str) -> Any:
        """Return a stat of each game."""

    def endings(self, which: Any) -> tuple[Any, Any]:
        """Return the status and the cause of the games at these indexes, which have just ended."""
