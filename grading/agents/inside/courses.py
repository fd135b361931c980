"""Drive agents that were written for a course's simulator, with the calls that it makes.

They are told what their course tells them: five bits a turn and, under Holder, the score.
"""

from __future__ import annotations

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PERCEPTS = ("stench", "breeze", "glitter", "bump", "scream")
NO_ACTION = "which is not an action."
_HOLDER_VERBS = dict(enumerate(("forward", "left", "right", "grab", "shoot", "climb")))
_UCI_VERBS = {
    "TURN_LEFT": "left", "TURN_RIGHT": "right", "FORWARD": "forward",
    "SHOOT": "shoot", "GRAB": "grab", "CLIMB": "climb",
}  # fmt: skip


class Style:
    """One way to write an agent. Arguments and answers are the text that the pipes carry."""

    name: str
    studies = False

    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make
        self.agent: Any = None

    def answer(self, word: str, rest: str) -> str:
        """Do what a line asks of the agent. The arena's `players` describes the lines."""
        if word == "act":
            return f"do {self.act(rest)}"
        if word == "study":
            return f"done {self.study(rest)}"
        if word == "world":
            self.forget()
        elif word == "begin":
            self.begin(rest)
        elif self.agent is not None:
            self.end(rest)
            if word == "last":
                self.leave()
        return "done"

    def forget(self) -> None:
        """Drop the agent of the last world."""
        self.agent = None

    def study(self, claims: str) -> str:
        """Take in a level's claims, if it `studies`. Return why it cannot play, or nothing."""
        return ""

    def begin(self, verbs: str) -> None:
        """Start a game, with a new agent unless this is another try at the same world."""
        if self.agent is None:
            self.agent = self._make()

    def act(self, frame: str) -> str:
        """Return the agent's command."""
        raise NotImplementedError

    def end(self, frame: str) -> None:
        """End a game."""

    def leave(self) -> None:
        """End the last try at a world."""
        self.forget()


class Uci(Style):
    """``MyAI().getAction(stench, breeze, glitter, bump, scream)``."""

    name = "uci"

    def __init__(self, make: Callable[[], Any]) -> None:
        super().__init__(make)
        self._actions = import_module("Agent").Agent.Action

    def act(self, frame: str) -> str:
        action = self.agent.getAction(*_bits(frame))
        return _UCI_VERBS[action.name] if isinstance(action, self._actions) else _unknown(action)


class HolderClass(Style):
    """A class ``Agent`` with ``Initialize``, ``Process`` and ``GameOver``."""

    name = "holder"

    def __init__(self, make: Callable[[], Any]) -> None:
        super().__init__(make)
        self._percept = import_module("Percept").Percept

    def begin(self, verbs: str) -> None:
        super().begin(verbs)
        _call(self.agent, "Initialize")

    def act(self, frame: str) -> str:
        percept = self._percept()
        for name, sensed in zip(PERCEPTS, _bits(frame), strict=True):
            setattr(percept, name, sensed)
        return _holder_verb(self.agent.Process(percept))

    def end(self, frame: str) -> None:
        _call(self.agent, "GameOver", int(frame))


class HolderFunctions(Style):
    """A module with the five ``PyAgent_`` functions, which keeps its state in globals."""

    name = "holder"

    def __init__(self, module: object, *, ints: bool) -> None:
        def construct() -> object:
            _call(module, "PyAgent_Constructor")
            return module

        super().__init__(construct)
        self._ints = ints

    def begin(self, verbs: str) -> None:
        super().begin(verbs)
        _call(self.agent, "PyAgent_Initialize")

    def act(self, frame: str) -> str:
        percepts = map(int, frame) if self._ints else _bits(frame)
        return _holder_verb(self.agent.PyAgent_Process(*percepts))

    def end(self, frame: str) -> None:
        _call(self.agent, "PyAgent_GameOver", int(frame))

    def leave(self) -> None:
        _call(self.agent, "PyAgent_Destructor")
        self.forget()


def _bits(frame: str) -> list[bool]:
    return [bit == "1" for bit in frame]


def _call(owner: object, name: str, *args: object) -> None:
    if function := getattr(owner, name, None):
        function(*args)


def _holder_verb(action: Any) -> str:
    number = action.__index__() if hasattr(action, "__index__") else -1
    return _HOLDER_VERBS.get(number) or _unknown(action)


def _unknown(answer: object) -> str:
    """Return the verb for an answer that is no action, and after it the reason."""
    # Another object's repr may hold its address, which would differ from run to run.
    plain = answer is None or type(answer) in (bool, int, float, str)
    shown = f"{answer!r:.40}" if plain else f"an object of type {type(answer).__name__}"
    return f"wait it answered {shown}, {NO_ACTION}"
