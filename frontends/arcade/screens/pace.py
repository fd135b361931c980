"""Pause and speed, for the screens that play by themselves."""

from wumpus.frontends.arcade.ui.widgets import Button
from wumpus.play.presenter.keymap import Control

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_LONGEST_FRAME = 0.25


class Pace:
    CONTROLS: tuple[Control, ...] = (
        (["space"], "Pause, or go on."),
        (["up", "down"], "Faster and slower."),
    )

    def __init__(self, *, paused: bool = False) -> None:
        self.paused = paused
        self.speed: float = 1

    def scaled(self, seconds: float) -> float:
        """Return how much of the game's time passes in a drawn frame."""
        return 0 if self.paused else min(seconds, _LONGEST_FRAME) * self.speed

    def switch(self) -> None:
        self.paused = not self.paused

    def key(self, name: str) -> bool:
        """Act on a key for the speed, and return whether it is one."""
        if name in ("up", "down"):
            index = _SPEEDS.index(self.speed) + (1 if name == "up" else -1)
            self.speed = _SPEEDS[max(0, min(len(_SPEEDS) - 1, index))]
        return name in ("up", "down")

    def speed_button(self) -> Button:
        return Button(f"{self.speed:g}\N{MULTIPLICATION SIGN}", self._next_speed, "▲▼")

    def _next_speed(self) -> None:
        self.speed = _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)]
