"""Calls a Python agent as Holder's simulator does. It runs in the agent's process.

The agent is a class ``Agent``, or a module with the five ``PyAgent_`` functions.
"""

from __future__ import annotations

import os
from importlib import import_module

TYPE_CHECKING = False  # Importing `typing` would slow the start of every process.
if TYPE_CHECKING:
    from typing import Any

_PERCEPTS = ("stench", "breeze", "glitter", "bump", "scream")


class Adapter:
    verbs = dict(enumerate(("forward", "left", "right", "grab", "shoot", "climb")))

    @staticmethod
    def fits(module: Any) -> bool:
        has_class = hasattr(getattr(module, "Agent", None), "Process")
        return has_class or hasattr(module, "PyAgent_Process")

    def __init__(self, module: Any) -> None:
        self._prefix = "PyAgent_" if hasattr(module, "PyAgent_Process") else ""
        if self._prefix:
            self._digit_type = int if os.environ.get("WUMPUS_PERCEPTS") == "ints" else bool
            self.agent = module
            self._call("Constructor")
        else:
            self._percept_class = import_module("Percept").Percept
            self.agent = module.Agent()

    def begin(self) -> None:
        self._call("Initialize")

    def act(self, told: str) -> object:
        if self._prefix:
            action = self.agent.PyAgent_Process(*[self._digit_type(d == "1") for d in told])
        else:
            percept = self._percept_class()
            for name, digit in zip(_PERCEPTS, told, strict=True):
                setattr(percept, name, digit == "1")
            action = self.agent.Process(percept)
        return action.__index__() if hasattr(action, "__index__") else action

    def end(self, told: str) -> None:
        self._call("GameOver", int(told))

    def close(self) -> None:
        if self._prefix:
            self._call("Destructor")

    def _call(self, name: str, *args: object) -> None:
        if function := getattr(self.agent, self._prefix + name, None):
            function(*args)
