"""``text=True``: observe what a player at the terminal reads, and act by a free reply."""

from typing import Any

from gymnasium import spaces

from wumpus.core import Frame, Game, Level, WumpusError
from wumpus.frontends.gym.observations import Observing
from wumpus.play.narration.conversation import LONGEST_MESSAGE, Conversation, alphabet
from wumpus.play.runs import Run


class Prose(Observing):
    """``replies`` is the space of actions, though any string at all is read."""

    def __init__(self, level: Level) -> None:
        if level.claims.real_time:
            raise WumpusError(f"{level.presentation.title} runs in real time. Leave out text.")
        letters = "".join(sorted(alphabet(level)))
        self.space = spaces.Text(LONGEST_MESSAGE, charset=letters)
        self.replies = spaces.Text(LONGEST_MESSAGE, min_length=0, charset=letters)

    def begin(self, game: Game) -> None:
        run = Run(game, None, (), None, warn=lambda *faults: None)
        self._conversation = Conversation(run, game.level, game.start.game)
        self._text = self._conversation.opening()

    def hear(self, reply: object) -> tuple[bool, dict[str, Any]]:
        """Return whether a reply played a command, and what ``info`` says of it."""
        if not isinstance(reply, str):
            raise TypeError(f"with text=True an action is a string, not {reply!r:.40}.")
        answer = self._conversation.hear(reply)
        self._text = answer.text
        info: dict[str, Any] = {}
        if answer.refusal:
            info |= {"refused": answer.refusal, "unreadable": answer.unreadable}
        if judgement := answer.judgement:
            info |= {"verdict": judgement.verdict, "why": judgement.why}
            info |= {} if judgement.risk is None else {"risk": float(judgement.risk)}
        return answer.played, info

    def observe(self, frame: Frame) -> str:
        return self._text
