"""Watching an agent play, with its reasons."""

from wumpus.core import Refused
from wumpus.frontends.arcade.screens.live import LiveScreen
from wumpus.frontends.arcade.screens.pace import Pace
from wumpus.frontends.arcade.screens.screen import Shell
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.frontends.arcade.ui.widgets import Button, button_row
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.keymap import Control
from wumpus.play.presenter.replay import seconds_to_show


class AgentScreen(LiveScreen):
    """Each action stays long enough to read its reason, which the journal keeps."""

    repeats = LiveScreen.repeats | {"right"}

    def __init__(self, window: Shell, play: PlayController, view: str | None) -> None:
        super().__init__(window, play, view)
        self.pace = Pace()
        self._next_in = seconds_to_show(None)

    @property
    def has_sidebar(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._next_in -= self.pace.scaled(seconds)
        if self._next_in <= 0 and not self.pace.paused:
            self._step()

    def _step(self) -> None:
        if not self.playing:
            return
        try:
            command = self.session.agent_step()
        except Refused as refusal:
            self.pace.paused = True
            self.complain(refusal)
            return
        self._next_in = seconds_to_show(command)

    def _step_once(self) -> None:
        self.pace.paused = True
        self._step()

    def _transport(self) -> list[Button]:
        return [
            Button("Play" if self.pace.paused else "Pause", self.pace.switch, "space", lit=True),
            Button("Step", self._step_once, "right"),
            self.pace.speed_button(),
        ]

    def buttons(self) -> list[Button]:
        return (self._transport() if self.playing else []) + super().buttons()

    def key(self, name: str) -> None:
        if not self.pace.key(name):
            super().key(name)

    def paint_bar(self, canvas: WindowCanvas, upper: ScreenBox, lower: ScreenBox) -> None:
        if not self.playing:
            super().paint_bar(canvas, upper, lower)
            return
        upper = button_row(canvas, upper, self._transport())
        canvas.text(upper, "An agent is playing", theme.SMALL, theme.MUTED, "right")
        button_row(canvas, lower, super().buttons())

    def controls(self) -> list[Control]:
        return [*Pace.CONTROLS, (["right"], "Let the agent take one step."), *super().controls()]
