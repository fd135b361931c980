"""The base class of an agent for UCI's simulator."""

# ruff: noqa: N802, N999
from abc import ABC, abstractmethod
from enum import Enum


class Agent(ABC):
    """Subclass it as ``MyAI``."""

    class Action(Enum):
        TURN_LEFT = 1
        TURN_RIGHT = 2
        FORWARD = 3
        SHOOT = 4
        GRAB = 5
        CLIMB = 6

    @abstractmethod
    def getAction(
        self, stench: bool, breeze: bool, glitter: bool, bump: bool, scream: bool
    ) -> "Agent.Action":
        """Choose the next action."""
