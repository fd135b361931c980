"""Drive an agent of our own kind: a class with ``act``, and perhaps other methods."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

import msgspec

from wumpus.core import Agent, Claims, Command, Frame, Refused, VerbInfo
from wumpus.grading.agents.inside.drivers import Driver

_LONGEST_REASON = 2000
_decode_verbs = msgspec.json.Decoder(dict[str, VerbInfo]).decode


class Native(Driver):
    """A ``lasting`` agent plays every world of its process, and so keeps what it has worked out."""

    name = "native"

    def __init__(self, make: Callable[[], Any], *, lasting: bool) -> None:
        super().__init__(make)
        self._lasting = lasting
        self._claims: Claims | None = None
        # By its argument's name, since an older agent may have a `study` for its own use.
        code = getattr(getattr(make, "study", None), "__code__", None)
        asks = code is not None and code.co_varnames[1 : code.co_argcount] == ("claims",)
        self.studies = asks and code is not Agent.study.__code__

    def forget(self) -> None:
        if not self._lasting:
            super().forget()

    def study(self, claims: str) -> str:
        self._claims = Claims.from_json(claims.encode())
        if self.agent is None:
            self.agent = self._make()
        return " ".join(str(self.agent.study(self._claims) or "").split())[:_LONGEST_REASON]

    def begin(self, verbs: str) -> None:
        is_new = self.agent is None
        super().begin(verbs)
        if is_new and self._claims is not None:
            self.agent.study(self._claims)
        if hasattr(self.agent, "begin"):
            self.agent.begin(_decode_verbs(verbs))

    def act(self, frame: str) -> str:
        answer = self.agent.act(_frame(frame))
        try:
            command = Command.of(answer)
            command = Command(command.verb, command.args, command.reason[:_LONGEST_REASON])
            return msgspec.json.encode(command, enc_hook=_plain).decode()
        except (Refused, TypeError, ValueError, RecursionError):
            return f"?{answer!r:.80}"

    def end(self, frame: str) -> None:
        if hasattr(self.agent, "end"):
            self.agent.end(_frame(frame))


def _frame(line: str) -> Frame:
    return Frame.from_dict(msgspec.json.decode(line))


def _plain(value: Any) -> Any:
    """Let NumPy's numbers and arrays be arguments."""
    if not hasattr(value, "tolist"):
        raise TypeError(type(value).__name__)
    return value.tolist()


def agent_class(module: ModuleType) -> type | None:
    """Pick a file's agent: its own before one it imports, ``...Agent`` first, and else the last."""
    classes = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and getattr(value, "act", Agent.act) is not Agent.act
    ]
    leaves = [cls for cls in classes if not any(cls in other.__mro__[1:] for other in classes)]
    return max(
        reversed(leaves),
        key=lambda cls: (cls.__module__ == module.__name__, cls.__name__.endswith("Agent")),
        default=None,
    )
