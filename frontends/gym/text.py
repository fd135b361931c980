"""``text=True``: observe what a player at the terminal reads, and act by a free reply."""

from collections.abc import Sequence
from typing import Any

from gymnasium import spaces
from gymnasium.vector.utils import read_from_shared_memory

from wumpus.core import Frame, Game, Level, WumpusError
from wumpus.frontends.gym.observations import Encoder
from wumpus.play.narration.language_model_chat import LONGEST_MESSAGE, LanguageModelChat, alphabet
from wumpus.play.runs import Run


class _MessageSpace(spaces.Text):
    """A `Text` space that works in the shared memory of an `AsyncVectorEnv`.

    That vector reads its shared memory once, before anything is written, and expects a live view.
    Gymnasium's reader for `Text` returns strings, which stay blank for ever.
    """


class _SharedMessages(Sequence[str]):
    """A live view of the messages in shared memory. A copy is a tuple of them as they are now."""

    def __init__(self, space: spaces.Text, shared_memory: Any, n: int = 1) -> None:
        self._space = space
        self._memory = shared_memory
        self._count = n

    def _read(self) -> Any:
        read_text = read_from_shared_memory.dispatch(spaces.Text)
        return read_text(self._space, self._memory, self._count)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return self._read()[index]

    def __deepcopy__(self, memo: object) -> Any:
        return self._read()


read_from_shared_memory.register(_MessageSpace, _SharedMessages)  # type: ignore[arg-type]


class TextEncoder(Encoder):
    """``replies`` is the space of actions, though any string at all is read."""

    def __init__(self, level: Level) -> None:
        if level.claims.real_time:
            raise WumpusError(f"{level.presentation.title} runs in real time. Leave out text.")
        letters = "".join(sorted(alphabet(level)))
        self.space = _MessageSpace(LONGEST_MESSAGE, charset=letters)
        self.replies = spaces.Text(LONGEST_MESSAGE, min_length=0, charset=letters)

    def begin(self, game: Game) -> None:
        run = Run(game, None, (), None, warn=lambda *faults: None)
        self._conversation = LanguageModelChat(run, game.level, game.start.game)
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
            info["cut_off"] = answer.cut_off
        if judgement := answer.judgement:
            info |= {"verdict": judgement.verdict, "why": judgement.why}
            info |= {} if judgement.risk is None else {"risk": float(judgement.risk)}
        return answer.played, info

    def observe(self, frame: Frame) -> str:
        return self._text
