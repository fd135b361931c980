"""What every screen that shows a game has in common: its layout, the views and help."""

from wumpus.core import Frame, Presentation
from wumpus.frontends.arcade.model.cursor import ARROWS
from wumpus.frontends.arcade.screens import hud
from wumpus.frontends.arcade.screens.dialogs import DocumentDialog, HelpDialog
from wumpus.frontends.arcade.screens.screen import Screen, Shell
from wumpus.frontends.arcade.screens.sidebar import paint_sidebar
from wumpus.frontends.arcade.screens.stage import FIRST_PERSON, MAP, Stage
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.frontends.arcade.ui.widgets import BUTTON_HEIGHT, Button, press
from wumpus.play.presenter.keymap import Control
from wumpus.play.presenter.panel import panel_of
from wumpus.play.presenter.play_or_replay import PlayOrReplay
from wumpus.play.presenter.responses import Document
from wumpus.play.words import wording

_SIDEBAR_WIDTH = 320
_BAR_HEIGHT = 2 * BUTTON_HEIGHT + 28
_ZOOM_STEP = 1.2
_PAN_STEP = 40
_PAN_KEYS = frozenset(f"shift+{arrow}" for arrow in ARROWS)
_SPARE_KEYS = {"f1": "escape", "f2": "h", "f3": "x"}
"""For when a pack has taken the usual key."""


class GameScreen(Screen):
    """A view with a bar under it, and a sidebar or else a display over it."""

    repeats = _PAN_KEYS | {"pageup", "pagedown"}

    def __init__(self, window: Shell, game: PlayOrReplay, first: Frame, view: str | None) -> None:
        super().__init__(window)
        self.game = game
        self.stage = Stage(window, game.shown, game.knowledge, view)
        self._first = first
        self._dragging_view = False
        self._noted_with = window.preferences.assistance

    # What each kind of screen decides

    @property
    def presentation(self) -> Presentation:
        return self.stage.shown

    @property
    def has_bar(self) -> bool:
        return True

    @property
    def has_sidebar(self) -> bool:
        stage = self.stage
        immersed = stage.shown.controls.real_time and stage.view_name == FIRST_PERSON
        return not (immersed and stage.frame.status == "playing")

    def paint_bar(self, canvas: WindowCanvas, upper: ScreenBox, lower: ScreenBox) -> None:
        """Paint the two rows under the view."""

    def controls(self) -> list[Control]:
        """Return what help lists."""
        return [
            (["tab"], "Switch between the map and first person."),
            (["+", "-", "home"], "Zoom, and put the view back. The wheel zooms too."),
            (["shift", "arrows"], "Pan, or look around. So does dragging."),
            (["pageup", "pagedown"], "Scroll the journal."),
            (["f11"], "Full screen."),
        ]

    def help_text(self) -> str:
        shown = self.stage.shown
        return shown.help or shown.intro

    def help_buttons(self) -> list[Button]:
        return []

    def tools(self) -> list[Button]:
        return []

    def buttons(self) -> list[Button]:
        """Return the buttons whose keys work now."""
        return [self.view_button(), *self.tools(), Button("Help", self.open_help, "escape")]

    # What they share

    @property
    def title(self) -> str:
        shown, frame = self.stage.shown, self.stage.frame
        result = "" if frame.status == "playing" else wording.result_line(frame, shown)
        return " - ".join(filter(None, (shown.title, wording.level_name(shown), result)))

    def view_button(self) -> Button:
        label = "Map" if self.stage.view_name == FIRST_PERSON else "3D view"
        return Button(label, self.switch_view, "tab")

    def switch_view(self) -> None:
        self.stage.switch_view()

    def show_map(self) -> None:
        if self.stage.view_name != MAP:
            self.stage.switch_view()

    def refresh_notes(self) -> None:
        """Bring the scene's notes up to date."""
        self._noted_with = self.game.preferences.assistance
        self.stage.scene.notes = self.game.notes()

    def _read_hint_button(self) -> Button:
        return Button("Read all of it", self._read_hint, "f5")

    def _read_hint(self) -> None:
        if (hint := panel_of(self.game, None).hint) and hint.lines:
            document = Document(hint.title, [*hint.lines, hint.advice or hint.caveat])
            self.window.open_dialog(DocumentDialog(self.window, document))

    def open_help(self) -> None:
        text, buttons = self.help_text(), self.help_buttons()
        heading = self.stage.shown.title
        self.window.open_dialog(HelpDialog(self.window, heading, text, self.controls(), buttons))

    def update(self, seconds: float) -> None:
        if self._noted_with != self.window.preferences.assistance:
            self.refresh_notes()
        self.stage.update(seconds)

    def paint(self, canvas: WindowCanvas) -> None:
        box = canvas.box
        scene = self.stage.scene
        panel = None
        if self.has_sidebar:
            side, box = box.cut_right(min(_SIDEBAR_WIDTH, box.width * 0.33))
            panel = panel_of(self.game, scene.revealed, scene.cursor)
            paint_sidebar(canvas, side, panel, self.stage, self._read_hint_button())
        if self.has_bar:
            bar, box = box.cut_bottom(_BAR_HEIGHT)
            canvas.plate(bar, theme.PANEL)
            canvas.plate(bar._replace(height=1), theme.LINE)
            self.paint_bar(canvas, *bar.inset(14, 10).cut_top(BUTTON_HEIGHT, 8))
        if panel and panel.lesson:
            box = hud.paint_lesson(canvas, box, panel.lesson)
        if panel and panel.outcome and panel.outcome.finale:
            box = hud.paint_finale(canvas, box, panel.title, panel.outcome.finale)
        self.stage.area = canvas.to_window(box)
        self.paint_over_view(canvas, box)

    def paint_over_view(self, canvas: WindowCanvas, box: ScreenBox) -> None:
        if not self.has_sidebar:
            hud.paint_hud(canvas, box, self.stage, self._first)
            box = box.inset(hud.CARD_WIDTH + 8, 0)
        hud.paint_notices(canvas, box, self.stage, captions=not self.has_sidebar)

    def draw(self) -> None:
        self.stage.draw()

    def key(self, name: str) -> None:
        name = _SPARE_KEYS.get(name, name)
        if press([*self.buttons(), self._read_hint_button()], name):
            return
        if name in _PAN_KEYS:
            dx, dy = ARROWS[name.removeprefix("shift+")]
            self.stage.view.drag(-dx * _PAN_STEP, -dy * _PAN_STEP)
        elif name in ("pageup", "pagedown"):
            self.stage.journal_scroll += 3 if name == "pageup" else -3
        elif name == "home":
            self.stage.view.recentre()

    def typed(self, text: str) -> None:
        if text in ("+", "=", "-"):
            self.scroll(self.stage.area.x, self.stage.area.y, -1 if text == "-" else 1)

    def over_view(self, x: float, y: float) -> bool:
        return self.stage.area.point_in_rect((x, y))

    def press(self, x: float, y: float) -> None:
        self._dragging_view = self.over_view(x, y)

    def drag(self, x: float, y: float, dx: float, dy: float) -> None:
        if self._dragging_view:
            looking = self.stage.view_name == FIRST_PERSON
            speed = self.window.preferences.mouse_speed / 100 if looking else 1
            self.stage.view.drag(dx * speed, dy * speed)

    def zoom(self, x: float, y: float, notches: float) -> bool:
        if over := self.over_view(x, y):
            self.stage.view.zoom(_ZOOM_STEP ** max(-3, min(3, notches)), x, y)
        return over

    def scroll(self, x: float, y: float, notches: float) -> None:
        self.stage.journal_scroll += round(notches)

    def leave(self) -> None:
        self.stage.close()
