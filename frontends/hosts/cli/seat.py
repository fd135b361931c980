"""An agent in the player's seat, for ``wumpus run --agent``. It plays as it would in ``eval``."""

from collections.abc import Sequence
from contextlib import suppress

from wumpus.core import Command, Dice, Frame, Game, Refused, WumpusError
from wumpus.frontends.hosts.arena.entrants import entrant
from wumpus.frontends.hosts.arena.players import Failure, Limits, player_for
from wumpus.frontends.hosts.arena.turns import for_agent, forfeit, play_turn
from wumpus.frontends.hosts.cli.common import warn

# One agent has the machine to itself here, and a person who can stop it.
_LIMITS = Limits(megabytes=4096)
# Enough to vary an agent's chances from game to game, and too few to give the seed away.
_KINDS_OF_LUCK = 1000


class Seat:
    """Lets the agent that a user named play a game, one command at a time.

    ``pack`` is the pack to play if the user names none. With ``echo``, what the agent
    prints goes to standard error. Raises `WumpusError` if the agent cannot be loaded.
    """

    def __init__(self, name: str, *, echo: bool = False) -> None:
        self.name = name
        self._player = player_for(entrant(name), _LIMITS, echo=echo)
        self._first_frame: Frame | None = None
        self._frames_shown = 0
        try:
            self.pack = self._player.load()
        except Failure as failure:
            raise WumpusError(f"{name} cannot be loaded: {failure}") from None

    def play(self, game: Game, frames: Sequence[Frame]) -> Command:
        """Play one command for the agent, and return it. ``frames`` is the game so far."""
        if game.frame.status != "playing":
            raise Refused("the game is over", "game-over")
        try:
            self._catch_up(game, frames)
            self._player.wind_clock()
            command = play_turn(game, self._player)
        except Failure as failure:
            command = forfeit(game, failure.cause, str(failure))
        if command.verb == "forfeit":
            warn(f"{self.name} forfeits the game ({command.args[0]}): {command.reason}")
        if game.frame.status != "playing":
            self._first_frame = None
            try:
                self._player.end(for_agent(game.frame), last_try=True)
            except Failure as failure:
                warn(f"{self.name} failed after the game's end: {failure}")
        return command

    def _catch_up(self, game: Game, frames: Sequence[Frame]) -> None:
        """Begin a game if it is new, and show the agent the turns that it missed in a resume."""
        if frames[0] is not self._first_frame:
            self._first_frame, self._frames_shown = frames[0], 0
            self._player.dice = Dice(f"agent/{game.seed}/{game.start.game}").below(_KINDS_OF_LUCK)
            self._player.begin(game.level.presentation.verbs, new_world=True, reseed=True)
        for frame in frames[self._frames_shown : -1]:
            self._player.wind_clock()
            with suppress(Refused):
                self._player.act(for_agent(frame))
        self._frames_shown = len(frames)

    def close(self) -> None:
        """End the agent's process."""
        self._player.close()
