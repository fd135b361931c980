"""An agent in the player's seat, for ``wumpus run --agent``. It plays as it would in ``eval``."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

import attrs
import click

from wumpus.cli.common import warn
from wumpus.core import Command, Dice, Frame, Game, Pack, Refused, WumpusError, printable
from wumpus.grading.agents.failures import Failure, Limits, Unable
from wumpus.grading.agents.players import player_for
from wumpus.grading.agents.scratch import scratch_folder
from wumpus.grading.agents.turns import for_agent, forfeit, play_turn
from wumpus.grading.submissions.agent_argument import agent_named
from wumpus.grading.submissions.choice import Chooser
from wumpus.play.words.stdin import piped_lines

# One agent has the machine to itself here, and a person who can stop it.
_LIMITS = Limits(megabytes=4096)
# Enough to vary an agent's chances from game to game, and too few to give the seed away.
_KINDS_OF_LUCK = 1000


class Seat:
    """Lets the agent that a user named play a game, one command at a time.

    ``pack`` is the pack to play if the user names none. The agent has ``seconds`` for each move.
    With ``echo``, what it prints goes to standard error. Raises `WumpusError` if it cannot be
    loaded.
    """

    def __init__(
        self,
        name: str,
        *,
        echo: bool = False,
        seconds: float | None = None,
        percepts: str | None = None,
    ) -> None:
        self.name = name
        self._terminal = _Terminal(echo)
        self._first_frame: Frame | None = None
        self._frames_shown = 0
        with ExitStack() as cleanup:
            agent = agent_named(name, Chooser(cleanup.enter_context(scratch_folder())))
            agent = attrs.evolve(agent, percepts=percepts or agent.percepts)
            limits = attrs.evolve(_LIMITS, seconds=seconds or _LIMITS.seconds)
            self._player = player_for(agent, limits, self._terminal)
            cleanup.callback(self._player.close)
            if agent.kind == "folder":
                for note in agent.label.notes:
                    self._terminal.show(f"note: {note}\n")
            try:
                self.pack = self._player.load()
            except Failure as failure:
                self._show_trace(failure)
                raise WumpusError(f"{name} cannot be loaded: {failure}") from None
            self._cleanup = cleanup.pop_all()

    def check_can_play(self, pack: Pack) -> None:
        """Raise `WumpusError` if the agent says that it cannot play a pack."""
        try:
            self._player.study(pack.levels[pack.first_level])
        except Unable as why:
            reason = str(why).rstrip(".")
            raise WumpusError(f"{self.name} cannot play {pack.name}: {reason}.") from None
        except Failure:
            pass  # It will fail again in the game, and forfeit it.

    def play(self, game: Game, frames: Sequence[Frame]) -> Command:
        """Play one command for the agent, and return it. ``frames`` is the game so far."""
        if game.frame.status != "playing":
            raise Refused("the game is over", "game-over")
        try:
            self._catch_up(game, frames)
            self._player.reset_clock()
            command = play_turn(game, self._player)
        except Failure as failure:
            self._show_trace(failure)
            command = forfeit(game, failure.cause, str(failure))
        if command.verb == "forfeit":
            warn(f"{self.name} forfeits the game ({command.args[0]}): {command.reason}")
        if game.frame.status != "playing":
            self._first_frame = None
            try:
                self._player.end(for_agent(game.frame), last_try=True)
            except Failure as failure:
                self._show_trace(failure)
                warn(f"{self.name} failed after the game's end: {failure}")
            self._player.leave_world(from_file=bool(game.pack.choice.world))
        return command

    def _catch_up(self, game: Game, frames: Sequence[Frame]) -> None:
        """Begin a game if it is new, and show the agent the turns that it missed in a resume."""
        if frames[0] is not self._first_frame:
            self._first_frame = frames[0]
            self._frames_shown = 0
            self._player.dice = Dice(f"agent/{game.seed}/{game.start.game}").below(_KINDS_OF_LUCK)
            self._player.begin(game.level, new_world=True, reseed=True)
        for frame in frames[self._frames_shown : -1]:
            self._player.reset_clock()
            with suppress(Refused):
                self._player.act(for_agent(frame))
        self._frames_shown = len(frames)

    def _show_trace(self, failure: Failure) -> None:
        if failure.trace:
            self._terminal.show(f"{failure.trace}\n")

    def close(self) -> None:
        """End the agent's process, and delete what was built of it."""
        self._cleanup.close()


@attrs.frozen
class _Terminal:
    """The person who watches, as a `players.Watcher`."""

    echo: bool

    def show(self, text: str) -> None:
        click.echo(printable(text), err=True, nl=False)

    def ask(self) -> str | None:
        with _whole_lines():
            return next(piped_lines(), None)


@contextmanager
def _whole_lines() -> Iterator[None]:
    """Let a line be typed and seen, although the frontend may be taking single keys."""
    if sys.platform == "win32" or not (sys.stdin and sys.stdin.isatty()):
        yield
        return
    import termios

    before = termios.tcgetattr(sys.stdin)
    mode = termios.tcgetattr(sys.stdin)
    mode[3] |= termios.ICANON | termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSANOW, mode)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
