"""A person playing a pack in which time runs by itself."""

from wumpus.core import Command, Frame, Place, Refused, place_name
from wumpus.frontends.arcade.model.realtime_input import RealtimeInput
from wumpus.frontends.arcade.screens.command_bar import CommandBar
from wumpus.frontends.arcade.screens.live import LiveScreen
from wumpus.frontends.arcade.screens.screen import Shell
from wumpus.frontends.arcade.screens.stage import FIRST_PERSON
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.frontends.arcade.ui.widgets import BUTTON_HEIGHT, button_row
from wumpus.frontends.arcade.view import DEGREES_A_PIXEL
from wumpus.play.presenter import marks
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.keymap import Control, described


class RealTimeScreen(LiveScreen):
    """In first person, the view fills the window until the game ends. A question stops time."""

    def __init__(self, window: Shell, play: PlayController, view: str | None) -> None:
        super().__init__(window, play, view)
        self.realtime_input = RealtimeInput(self.stage.shown, self.stage.frame, self._send_now)
        self.stage.scene.pose = self.realtime_input.pose
        self._command_bar = CommandBar(self)
        play.builder.send = self._send_in_time
        if self._looking:
            if self.stage.frame.turn == 0:
                for entry in self.stage.journal:
                    self.stage.notify(entry.text)
            self.stage.notify("Click to look with the mouse. Esc lists the keys.", theme.MUTED)

    def _send_in_time(self, command: Command) -> None:
        """A pack's verb waits for the next tick. A new game does not."""
        if command.verb in self.stage.shown.verbs and self.playing:
            self.realtime_input.order(command)
        else:
            self._send_now(command)

    def _send_now(self, command: Command) -> Frame | None:
        try:
            return self.session.send(command)
        except Refused as refusal:
            self.complain(refusal)
            return None

    @property
    def has_bar(self) -> bool:
        return self._asking or not self._looking

    @property
    def _looking(self) -> bool:
        return self.playing and self.stage.view_name == FIRST_PERSON

    @property
    def _asking(self) -> bool:
        return self.playing and bool(self.play.builder.begun)

    def update(self, seconds: float) -> None:
        self._command_bar.show_in_view()
        if not self._asking:
            self.realtime_input.advance(seconds)
        if self.window.is_showing(self):  # A key of the pack's may have begun another game.
            self.stage.scene.pose = self.realtime_input.pose
            super().update(seconds)

    def paint_over_view(self, canvas: WindowCanvas, box: ScreenBox) -> None:
        super().paint_over_view(canvas, box)
        if not (self.has_bar or self.window.mouse_captured):
            row = box.inset(14).cut_bottom(BUTTON_HEIGHT)[0]
            button_row(canvas, row, self.buttons(), "right")

    def paint_bar(self, canvas: WindowCanvas, upper: ScreenBox, lower: ScreenBox) -> None:
        if self._asking:
            self._command_bar.paint(canvas, upper, lower)
        elif self.playing:
            canvas.text(
                upper, "The game goes on, and its keys still work.", theme.BODY, theme.MUTED
            )
            button_row(canvas, lower, self.buttons())
        else:
            super().paint_bar(canvas, upper, lower)

    def switch_view(self) -> None:
        super().switch_view()
        self.window.capture_mouse(False)

    def key(self, name: str) -> None:
        if not self.playing:
            super().key(name)
        elif self._asking or name in self._command_bar.bindings:
            if not self._command_bar.key(name):
                super().key(name)
            if self._asking:
                self.let_go()
                self.window.capture_mouse(False)
        elif self.realtime_input.press(name.removeprefix("shift+") if self._looking else name):
            return
        elif name in ("x", "f3"):
            self._mark_ahead()
        else:
            super().key(name)

    def _mark_ahead(self) -> None:
        frame = self.stage.frame
        if frame.size is not None:
            ahead = self.session.knowledge.ahead(
                frame.at, round(self.realtime_input.pose.heading / 90) * 90 % 360
            )
            if ahead is not None:
                self._next_mark(ahead)

    def _next_mark(self, place: Place) -> None:
        """Give a place the next of the usual marks, since there is no time to ask."""
        if not marks.is_wall(self.play.knowledge, place):
            text = marks.next_text(self.play.shown, self.play.marks.get(place, ""))
            self.attempt(self.session.mark, place, text)
            self.stage.notify(f"{place_name(place)}: {text or 'no mark'}")

    def typed(self, text: str) -> None:
        if self._asking:
            self._command_bar.typed(text)
        else:
            super().typed(text)

    def key_up(self, name: str) -> None:
        self.realtime_input.release(name)

    def let_go(self) -> None:
        super().let_go()
        self.realtime_input.release_all()

    def click(self, x: float, y: float, *, secondary: bool) -> None:
        if self._asking:
            if self.over_view(x, y) and (place := self.stage.view.place_at(x, y)) is not None:
                self.attempt(self.play.click, place)
        elif self._looking:
            self.window.capture_mouse(not (secondary or self.window.mouse_captured))
        elif self.playing and secondary and (place := self.stage.view.place_at(x, y)):
            self._next_mark(place)

    def drag(self, x: float, y: float, dx: float, dy: float) -> None:
        if self._looking:
            speed = DEGREES_A_PIXEL * self.window.preferences.mouse_speed / 100
            self.realtime_input.look(dx * speed, dy * speed)
        else:
            super().drag(x, y, dx, dy)

    def controls(self) -> list[Control]:
        return [
            *described(self.stage.shown, self._command_bar.bindings),
            (["mouse"], "Look. Drag, or click to capture it; click again to free it."),
            (["x"], "Mark the place ahead. Or right-click one on the map."),
            *super().controls(),
        ]
