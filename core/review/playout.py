"""Ask the engine whether a game can be won without a guess: let the advisor play on, on a fork."""

from collections.abc import Iterable
from typing import Protocol, Self

import msgspec

from wumpus.core import claims
from wumpus.core.claims.advice import Advice
from wumpus.core.engine.frame import Command, Frame
from wumpus.core.packs.level import Level
from wumpus.core.support.errors import Refused

_PATIENCE = 40
"""So many commands may pass with nothing gained, and a few more for each place visited."""
_PATIENCE_PER_PLACE = 4


class Forkable(Protocol):
    """A `Game`, or the `Trial` of a deal."""

    frame: Frame

    @property
    def level(self) -> Level:
        """The level being played."""

    def fork(self) -> Self:
        """Return a copy with the same dice."""

    def step(self, command: Command, /) -> Frame:
        """Play a command."""


class SafePlay(msgspec.Struct, frozen=True):
    """How far a game went with every command safe.

    ``steps`` is the advice that was followed, and ``frames`` has the frame before each and the
    last. If the game did not end, ``stuck`` is what the advisor would do there for want of
    anything safe, such as a guess.
    """

    steps: tuple[Advice, ...]
    frames: tuple[Frame, ...]
    stuck: Advice | None = None

    @property
    def won(self) -> bool:
        """True if it ended in a win."""
        return self.frames[-1].status == "won"

    @property
    def commands(self) -> list[Command]:
        """The commands that were played. For a win, their number is its par."""
        return [step.command for step in self.steps]


def play_safely(
    game: Forkable,
    history: Iterable[tuple[Command | None, Frame]] | None = None,
    *,
    explain: bool = True,
) -> SafePlay:
    """Follow the advisor on a fork, for as long as a safe command leads on.

    The game itself is left as it is. Unless it has just begun, give its ``history``: each frame
    so far, the present one too, after the command that led to it. It is quicker if the advice
    need not ``explain`` itself.
    """
    advisor = game.level.advisor()
    visited = set()
    if history is None:
        history = [(None, game.frame)]
    for command, frame in history:
        advisor.learn(frame, command)
        visited.add(frame.at)
    game = game.fork()
    steps: list[Advice] = []
    frames = [game.frame]
    wins = [end for end in game.level.claims.of(claims.Ends) if end.status == "won"]
    # Among things that move, safe steps can go round for ever.
    patience = _PATIENCE + max((end.turns for end in wins), default=0)
    idle = 0
    while game.frame.status == "playing":
        advice = advisor.advise(explain=explain)
        gives_up = idle > patience + _PATIENCE_PER_PLACE * len(visited)
        if advice is None or not advice.leads_on or gives_up:
            return SafePlay(tuple(steps), tuple(frames), advice)
        idle += 1
        try:
            frame = game.step(advice.command)
        except Refused:
            advisor.refused(advice.command)
            continue
        advisor.learn(frame, advice.command)
        steps.append(advice)
        frames.append(frame)
        if frame.at not in visited:
            visited.add(frame.at)
            idle = 0
    return SafePlay(tuple(steps), tuple(frames))
