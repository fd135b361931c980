"""What every screen that shows a game has in common: its layout, the views, hints and help."""

from collections.abc import Mapping

from wumpus.core import Frame, Hint, Place, Presentation
from wumpus.frontends.arcade.model.cursor import ARROWS
from wumpus.frontends.arcade.screens import hud
from wumpus.frontends.arcade.screens.dialogs import HelpDialog
from wumpus.frontends.arcade.screens.screen import Screen, Shell
from wumpus.frontends.arcade.screens.sidebar import paint_sidebar
from wumpus.frontends.arcade.screens.stage import FIRST_PERSON, MAP, Stage
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import Box
from wumpus.frontends.arcade.ui.canvas import Canvas
from wumpus.frontends.arcade.ui.widgets import BUTTON_HEIGHT, Button, press
from wumpus.play.presenter.keymap import Control
from wumpus.play.presenter.notebook import ASSISTANCE
from wumpus.play.words import wording

_SIDEBAR_WIDTH = 320
_BAR_HEIGHT = 2 * BUTTON_HEIGHT + 28
_ZOOM_STEP = 1.2
_PAN_STEP = 40
_PAN_KEYS = frozenset(f"shift+{arrow}" for arrow in ARROWS)
_SPARE_KEYS = {"f1": "escape", "f2": "h"}
_COACH_CONTROLS: tuple[Control, ...] = (
    (["h"], "Hint: the chance of each danger, and why."),
    (["f4"], "Assistance: none, marks for what is proved, or the odds."),
)


class GameScreen(Screen):
    """A view with a bar under it, and a sidebar or else a display over it."""

    repeats = _PAN_KEYS | {"pageup", "pagedown"}

    def __init__(self, window: Shell, stage: Stage, first: Frame) -> None:
        super().__init__(window)
        self.stage, self._first = stage, first
        self.hinting = False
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

    def paint_bar(self, canvas: Canvas, upper: Box, lower: Box) -> None:
        """Paint the two rows under the view."""

    def hint(self) -> Hint:
        raise NotImplementedError

    def marks(self) -> Mapping[Place, str]:
        return {}

    def controls(self) -> list[Control]:
        """Return what help lists."""
        return [
            (["tab"], "Switch between the map and first person."),
            *(_COACH_CONTROLS if self.stage.shown.coached else ()),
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

    def buttons(self) -> list[Button]:
        """Return the buttons whose keys work now."""
        return [self.view_button(), *self.hint_buttons(), Button("Help", self.open_help, "escape")]

    # What they share

    @property
    def title(self) -> str:
        shown, frame = self.stage.shown, self.stage.frame
        result = "" if frame.status == "playing" else wording.result_line(frame)
        return " - ".join(filter(None, (shown.title, wording.level_name(shown), result)))

    def view_button(self) -> Button:
        label = "Map" if self.stage.view_name == FIRST_PERSON else "3D view"
        return Button(label, self.switch_view, "tab")

    def hint_buttons(self) -> list[Button]:
        label = "Hide hint" if self.hinting else "Hint"
        return [Button(label, self.switch_hint, "h")] if self.stage.shown.coached else []

    def switch_view(self) -> None:
        self.stage.switch_view()

    def show_map(self) -> None:
        if self.stage.view_name != MAP:
            self.stage.switch_view()

    def switch_hint(self) -> None:
        self.hinting = not self.hinting
        self.refresh_notes()

    def assist_buttons(self) -> list[Button]:
        label = f"Assist: {self.window.preferences.assistance}"
        return [Button(label, self._switch_assistance, "f4")] if self.stage.shown.coached else []

    def _switch_assistance(self) -> None:
        self.window.preferences.step("assistance", 1)
        self.window.save_preferences()
        self.stage.notices.clear()
        self.stage.notify(ASSISTANCE[self.window.preferences.assistance], theme.BLUE)
        self.refresh_notes()

    def refresh_notes(self) -> None:
        """Bring the scene's hint and notes up to date."""
        stage, assistance = self.stage, self.window.preferences.assistance
        wanted = self.hinting or (assistance != "none" and stage.shown.coached)
        hint = self.hint() if wanted and stage.frame.status == "playing" else None
        if self.hinting and hint and not hint.risks:
            stage.notify(hint.note or "There is nothing left to explore.", theme.BLUE)
            self.hinting = False
        odds = self.hinting or assistance == "odds"
        scene, self._noted_with = stage.scene, assistance
        scene.hint = hint if self.hinting else None
        scene.notes = stage.notebook.notes(scene.knowledge, hint, odds=odds, marks=self.marks())

    def open_help(self) -> None:
        text, buttons = self.help_text(), self.help_buttons()
        heading = self.stage.shown.title
        self.window.open_dialog(HelpDialog(self.window, heading, text, self.controls(), buttons))

    def update(self, seconds: float) -> None:
        if self._noted_with != self.window.preferences.assistance:
            self.refresh_notes()
        self.stage.update(seconds)

    def paint(self, canvas: Canvas) -> None:
        box = canvas.box
        if self.has_sidebar:
            panel, box = box.cut_right(min(_SIDEBAR_WIDTH, box.width * 0.33))
            paint_sidebar(canvas, panel, self.stage)
        if self.has_bar:
            bar, box = box.cut_bottom(_BAR_HEIGHT)
            canvas.plate(bar, theme.PANEL)
            canvas.plate(bar._replace(height=1), theme.LINE)
            self.paint_bar(canvas, *bar.inset(14, 10).cut_top(BUTTON_HEIGHT, 8))
        if self.stage.shown.display.teaches and self.has_sidebar:
            box = hud.paint_lesson(canvas, box, self.stage.shown)
        self.stage.area = canvas.to_window(box)
        self.paint_over_view(canvas, box)

    def paint_over_view(self, canvas: Canvas, box: Box) -> None:
        if not self.has_sidebar:
            hud.paint_hud(canvas, box, self.stage, self._first)
            box = box.inset(hud.CARD_WIDTH + 8, 0)
        hud.paint_notices(canvas, box, self.stage)

    def draw(self) -> None:
        self.stage.draw()

    def key(self, name: str) -> None:
        name = _SPARE_KEYS.get(name, name)
        if press(self.buttons(), name):
            return
        if name == "h":
            self.switch_hint()  # With no coach there is no button, but the key gets an answer.
        elif name == "f4":
            press(self.assist_buttons(), name)
        elif name in _PAN_KEYS:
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
