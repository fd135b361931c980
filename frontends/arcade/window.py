"""The window: it holds one screen and its dialogs, and hands them time and input."""

import math
import sys
from typing import Any

import arcade
import pyglet

from wumpus.core import Host, Presentation, Session, WumpusError, printable
from wumpus.frontends.arcade.assets import unusable
from wumpus.frontends.arcade.fonts import add_font
from wumpus.frontends.arcade.model.pointer import Pointer
from wumpus.frontends.arcade.model.sizes import SMALLEST
from wumpus.frontends.arcade.screens.agent import AgentScreen
from wumpus.frontends.arcade.screens.live import LiveScreen
from wumpus.frontends.arcade.screens.menu import MenuScreen
from wumpus.frontends.arcade.screens.real_time import RealTimeScreen
from wumpus.frontends.arcade.screens.replay import ReplayScreen
from wumpus.frontends.arcade.screens.screen import Screen
from wumpus.frontends.arcade.screens.turns import TurnScreen
from wumpus.frontends.arcade.sound import Sounds
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.frontends.arcade.ui.widgets import alert, progress_bar
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.reloading import POLL_SECONDS, reloaded, was_saved
from wumpus.play.runs.dealing import progress_text

_USUAL_SIZE = (1280, 720)
_CLICK_SLACK = 5
_REPEAT_AFTER = 0.4
_REPEAT_EVERY = 0.07
_SYNONYMS = {"return": "enter"}


def key_name(symbol: int) -> str:
    """Return a key's name as packs write it: ``up``, ``space``, ``g``, ``1``."""
    name = pyglet.window.key.symbol_string(symbol).lower().removeprefix("num_").lstrip("_")
    return _SYNONYMS.get(name, name)


class Window(arcade.Window):
    """``base`` is the screen. It lies under ``dialogs``, the last of which has the input.

    ``failure`` is raised once the window has closed: what stopped it, or kept a game from starting.
    """

    def __init__(self, host: Host, size: tuple[int, int] | None, *, hidden: bool = False) -> None:
        self.host = host
        self.base = Screen(self)
        self.dialogs: list[Screen] = []
        self.failure: BaseException | None = None
        self.preferences_fault = ""
        self.mouse_captured = False
        self.pointer = Pointer()
        self._look_in = 0.0
        self._pack_fault = ""
        self._assets_of: Presentation | None = None
        self._travel: float | None = None
        self._repeating = ""
        self._repeat_in = 0.0
        super().__init__(
            *(size or (_USUAL_SIZE if hidden else self._fitting_size())),
            "Wumpus",
            resizable=True,
            antialiasing=False,
            visible=not hidden,
            vsync=not hidden,
            enable_polling=False,
        )
        self.background_color = theme.NIGHT
        self.panels = WindowCanvas(self)
        self.sounds = Sounds(host.asset)
        # A picture must not depend on who takes it.
        self.preferences = Preferences(volume=0)
        if not hidden:
            self.set_minimum_size(*self.pointer.in_pixels(SMALLEST, self.scale))
            if sys.platform == "win32":  # It would open wherever the last window left off.
                width, height = self.get_framebuffer_size()
                left, top = (self.screen.width - width) // 2, (self.screen.height - height) // 2
                self.set_location(max(left, 0), max(top, round(32 * self.scale)))
            self.preferences, faults = Preferences.load()
            for fault in faults:
                print(f"warning: {printable(fault)}", file=sys.stderr)
            host.show_progress(self._show_progress)
        self.sounds.volume = self.preferences.volume / 100

    def _show_progress(self, share: float | None) -> None:
        """Draw a frame at once, since the loop does not run during a deal."""
        if share is not None:
            self.panels.begin(self.preferences.text_size / 100)
            progress_bar(self.panels, progress_text(share), share)
            self.clear()
            self.panels.draw()
            self.flip()

    def _fitting_size(self) -> tuple[int, int]:
        screen = pyglet.display.get_display().get_default_screen()
        room = self.pointer.room((screen.width, screen.height), screen.get_scale())
        width, height = map(max, SMALLEST, map(min, _USUAL_SIZE, room))
        return width, height

    @property
    def front(self) -> Screen:
        """The screen or dialog that has the input."""
        return self.dialogs[-1] if self.dialogs else self.base

    def show(self, screen: Screen) -> None:
        """Put a screen in place of the last one and its dialogs."""
        self._let_go()
        self.base.leave()
        self.base = screen
        self.dialogs = []
        self._take_assets(screen.presentation)
        screen.enter()
        self.lay_out()

    def _take_assets(self, shown: Presentation | None) -> None:
        if shown is self._assets_of:
            return
        self._assets_of = shown
        self.sounds.forget()
        font = self.host.asset(shown.display.font) if shown and shown.display.font else None
        self.panels.face = add_font(font) if font else ""
        if shown:
            for key, why in unusable(shown, self.host.asset):
                print(printable(f"warning: {key}: {why}"), file=sys.stderr)

    def is_showing(self, screen: Screen) -> bool:
        return screen is self.base

    def show_menu(self) -> None:
        self.show(MenuScreen(self))

    def play(self, session: Session, view: str | None = None, notice: str = "") -> None:
        """Take up a run."""
        self.show_game(PlayController(self.host, session, self.preferences), view, notice)

    def show_game(self, play: PlayController, view: str | None, notice: str = "") -> None:
        """Show a run's present game on the screen that suits it."""
        self.failure = None
        self._pack_fault = ""
        screen: LiveScreen
        if play.session.has_agent:
            screen = AgentScreen(self, play, view)
        elif play.shown.controls.real_time:
            screen = RealTimeScreen(self, play, view)
        else:
            screen = TurnScreen(self, play, view)
        self.show(screen)
        if notice:
            screen.stage.notify(notice)

    def replay(
        self,
        logged_games: LoggedGames,
        game: int | None,
        turn: int | None = None,
        back: Screen | None = None,
    ) -> None:
        """Show a logged game, by default the first. Leaving it goes ``back``, or to the menu."""
        self.show(
            ReplayScreen(self, logged_games, game or logged_games.numbers[0], turn, back=back)
        )

    def open_dialog(self, dialog: Screen) -> None:
        """Pause what is showing under a dialog."""
        self._let_go()
        self.dialogs.append(dialog)

    def close_dialog(self) -> None:
        self.dialogs.pop()

    def capture_mouse(self, captured: bool) -> None:
        if captured != self.mouse_captured:
            self.mouse_captured = captured
            self.set_exclusive_mouse(captured)

    def save_preferences(self) -> None:
        """Apply the settings and remember them, or say in ``preferences_fault`` why not."""
        self.sounds.volume = self.preferences.volume / 100
        try:
            self.preferences.save()
            self.preferences_fault = ""
        except WumpusError as error:
            self.preferences_fault = str(error)

    def _let_go(self) -> None:
        self._repeating = ""
        self._travel = None
        self.capture_mouse(False)
        self.front.let_go()

    # The loop

    def run_until_closed(self) -> None:
        """Run, and raise whatever stopped the window."""
        arcade.run()
        if self.failure:
            raise self.failure

    def quit(self) -> None:
        pyglet.app.exit()

    def dispatch_event(self, *args: Any) -> None:
        if pyglet.app.event_loop.has_exit:
            return
        try:
            super().dispatch_event(*args)
        except BaseException as error:
            # Some platforms call this from C, which would swallow the error and go on.
            self.failure = error
            self.quit()

    def on_close(self) -> None:
        self.quit()

    def on_update(self, delta_time: float) -> None:
        if self.preferences.full_screen != self.fullscreen:
            # Some platforms make a new window for this, so it waits until no event is in hand.
            self.on_deactivate()
            self.set_fullscreen(self.preferences.full_screen)
        if self._repeating:
            # A long frame must not turn one press into several.
            self._repeat_in -= min(delta_time, _REPEAT_EVERY)
            if self._repeat_in <= 0:
                self._repeat_in = _REPEAT_EVERY
                self.front.key(self._repeating)
        self._watch(delta_time)
        self.front.update(delta_time)

    def _watch(self, seconds: float) -> None:
        self._look_in -= seconds
        if self._look_in > 0 or not isinstance(screen := self.base, LiveScreen):
            return
        self._look_in = POLL_SECONDS
        if was_saved(self.host):
            session, news = reloaded(self.host)
            if session:
                self.play(session, screen.stage.view_name if screen.playing else None, news)
            else:
                self._pack_fault = news

    def on_draw(self) -> None:
        title = printable(self.base.title)[:200]
        title = f"Wumpus: {title}" if title else "Wumpus"
        if title != self.caption:
            self.set_caption(title)
        self.lay_out()
        self.clear()
        self.default_camera.use()
        self.base.draw()
        self.panels.draw()

    def lay_out(self) -> None:
        """Paint the canvas for the next frame, without drawing it."""
        self.panels.begin(self.preferences.text_size / 100)
        self.base.paint(self.panels)
        if self._pack_fault and isinstance(self.base, LiveScreen):
            alert(self.panels, f"{self._pack_fault}\nThe last good pack goes on.")
        if self.dialogs:
            self.panels.cover()
            self.front.paint(self.panels)

    # Input

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        name = key_name(symbol)
        keys = arcade.key
        if modifiers & (keys.MOD_CTRL | keys.MOD_COMMAND):
            if modifiers & keys.MOD_COMMAND:  # macOS tells of no key that comes up under it.
                self.front.let_go()
            if name == "q":
                self.quit()
        elif name == "f11" or (name == "enter" and modifiers & keys.MOD_ALT):
            self.preferences.full_screen = not self.preferences.full_screen
            self.save_preferences()
        elif not (name == "tab" and modifiers & keys.MOD_ALT):
            front = self.front
            if modifiers & keys.MOD_SHIFT and f"shift+{name}" in front.repeats:
                name = f"shift+{name}"
            self._repeating = name if name in front.repeats else ""
            self._repeat_in = _REPEAT_AFTER
            front.key(name)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._repeating = ""
        self.front.key_up(key_name(symbol))

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self.front.typed(text)

    def on_activate(self) -> None:
        # On macOS pyglet captures the mouse again by itself, though the game has let it go.
        self.set_exclusive_mouse(self.mouse_captured)

    def on_deactivate(self) -> None:
        # On X11 pyglet would take the next press of a key released elsewhere for a repeat.
        getattr(self, "pressed_keys", set()).clear()
        self._let_go()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if self.mouse_captured:
            self.front.drag(x, y, *self.pointer.look(dx, dy, self.scale, held=False))
        else:
            self.panels.point_at(x, y)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.panels.point_at(x, y)
        self._travel = None
        self.lay_out()  # Input since the last frame may have changed the buttons.
        action = None if self.mouse_captured else self.panels.action_under_pointer()
        if action is None:
            self._travel = 0
            self.front.press(x, y)
        elif button == arcade.MOUSE_BUTTON_LEFT:
            action()

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        if self._travel is not None:
            self._travel += math.hypot(dx, dy)
            if self.mouse_captured:
                self.front.drag(x, y, *self.pointer.look(dx, dy, self.scale, held=True))
            elif self._travel > _CLICK_SLACK:
                self.front.drag(x, y, dx, dy)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        travel = self._travel
        self._travel = None
        if travel is not None and travel <= _CLICK_SLACK:
            # Control and a click is a Mac's other button.
            other = button != arcade.MOUSE_BUTTON_LEFT or bool(modifiers & arcade.key.MOD_CTRL)
            self.front.click(x, y, secondary=other)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        across, up, notches = self.pointer.wheel(x, y, scroll_y, self.scale)
        if not self.front.zoom(across, up, notches) and (
            whole := self.pointer.whole_notches(notches)
        ):
            self.front.scroll(across, up, whole)
