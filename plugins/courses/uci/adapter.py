"""Calls a Python ``MyAI`` as UCI's simulator does. It runs in the agent's process."""

from __future__ import annotations

from importlib import import_module

TYPE_CHECKING = False  # Importing `typing` would slow the start of every process.
if TYPE_CHECKING:
    from typing import Any


class Adapter:
    @staticmethod
    def fits(module: Any) -> bool:
        return hasattr(getattr(module, "MyAI", None), "getAction")

    def __init__(self, module: Any) -> None:
        action = import_module("Agent").Agent.Action
        self.verbs = {
            action.FORWARD: "forward",
            action.TURN_LEFT: "left",
            action.TURN_RIGHT: "right",
            action.GRAB: "grab",
            action.SHOOT: "shoot",
            action.CLIMB: "climb",
        }
        self.agent = module.MyAI()

    def act(self, told: str) -> object:
        return self.agent.getAction(*[digit == "1" for digit in told])
