"""An agent in the player's seat, for ``wumpus run --agent``."""

from collections.abc import Sequence

from wumpus.core import Command, Frame, Game, installed


class Seat:
    """Lets the agent that a user named play a game, one command at a time."""

    pack = "textbook"
    """The pack to play if the user names none."""

    def __init__(self, name: str) -> None:
        self._agent = installed().find("agent", name).load()()

    def play(self, game: Game, frames: Sequence[Frame]) -> Command:
        """Play one command for the agent, and return it. ``frames`` is the game so far."""
        if len(frames) == 1:
            self._agent.begin(game.level.presentation.verbs)
        command = Command.of(self._agent.act(game.frame))
        game.step(command.verb, *command.args, reason=command.reason)
        return command

    def close(self) -> None:
        """Free whatever the agent holds."""
