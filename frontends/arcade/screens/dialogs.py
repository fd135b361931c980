"""The dialogs that pause a screen: help, a document, a line to type, and the settings."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial

import attrs

from wumpus.frontends.arcade.screens.screen import ARROW_KEYS, Screen, Shell
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.frontends.arcade.ui.form import ROW_HEIGHT, Form, FormRow
from wumpus.frontends.arcade.ui.widgets import (
    BUTTON_HEIGHT,
    Button,
    button_row,
    key_cap,
    laid_out_line,
    press,
    scroll_bar,
    section,
)
from wumpus.play.presenter.keymap import Control
from wumpus.play.presenter.notebook import ASSISTANCE
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.responses import Document

_CONTROL_LINE = 23
_KEY_COLUMN = 112
_LONGEST_LINE = 200


def paint_frame(
    canvas: WindowCanvas, width: float, height: float, title: str, aside: str = ""
) -> ScreenBox:
    """Paint a dialog's card and its title, and return the room inside."""
    card = canvas.box.inset(12).centred(width, height)
    canvas.plate(card, theme.PANEL, 12, theme.LINE)
    row, box = card.inset(24, 18).cut_top(32, 10)
    note, row = row.cut_right(canvas.width(aside, theme.BODY), 12)
    canvas.text(row, title, theme.HEADING, theme.GOLD)
    canvas.text(note, aside, theme.BODY, theme.MUTED, "right")
    return box


class HelpDialog(Screen):
    """How to play and the controls, side by side, over ways to leave the game."""

    repeats = ARROW_KEYS

    def __init__(
        self,
        window: Shell,
        heading: str,
        text: str,
        controls: Sequence[Control],
        extras: Sequence[Button] = (),
    ) -> None:
        super().__init__(window)
        self._heading = heading
        self._text = text
        self._controls = controls
        self._buttons = [
            Button("Resume", window.close_dialog, "escape"),
            Button("Settings", lambda: window.open_dialog(SettingsDialog(window))),
            *extras,
            Button("Menu", window.show_menu),
            Button("Quit", window.quit),
        ]
        self._focus = self._first = self._furthest = 0

    def paint(self, canvas: WindowCanvas) -> None:
        box = paint_frame(canvas, 1000, 640, self._heading, "Paused")
        row, box = box.cut_bottom(BUTTON_HEIGHT, 12)
        lit = [b._replace(lit=index == self._focus) for index, b in enumerate(self._buttons)]
        row = button_row(canvas, row, lit)
        advice = "◄ ► choose" + (", ▲ ▼ scroll" if self._furthest else "")
        canvas.text(row, advice, theme.SMALL, theme.MUTED, "right")
        left, right = box.cut_left(box.width * 0.46, 30)
        self._furthest = max(
            self._paint_text(canvas, section(canvas, left, "How to play")),
            self._paint_controls(canvas, section(canvas, right, "Controls")),
        )

    def _window_on(self, canvas: WindowCanvas, box: ScreenBox, count: int, height: float) -> range:
        room = int(box.height // height)
        first = max(0, min(self._first, count - room))
        scroll_bar(canvas, box, first, room, count)
        return range(first, min(count, first + room))

    def _paint_text(self, canvas: WindowCanvas, box: ScreenBox) -> int:
        lines: list[str] = []
        for paragraph in filter(str.strip, self._text.splitlines()[:200]):
            lines += [*canvas.wrap(paragraph, theme.BODY, box.width), ""]
        visible = self._window_on(canvas, box, len(lines) - 1, theme.BODY.leading)
        for index in visible:
            row, box = box.cut_top(theme.BODY.leading if lines[index] else 10)
            canvas.text(row, lines[index])
        return len(lines) - 1 - len(visible)

    def _paint_controls(self, canvas: WindowCanvas, box: ScreenBox) -> int:
        lines = [
            (() if number else keys, line)
            for keys, meaning in self._controls
            for number, line in enumerate(
                canvas.wrap(meaning, theme.SMALL, box.width - _KEY_COLUMN)
            )
        ]
        visible = self._window_on(canvas, box, len(lines), _CONTROL_LINE)
        for index in visible:
            row, box = box.cut_top(_CONTROL_LINE)
            keys, line = lines[index]
            caps = row
            for key in keys:
                caps = key_cap(canvas, caps, key, theme.INK)
            canvas.text(row.cut_left(max(_KEY_COLUMN, caps.x - row.x))[1], line, theme.SMALL)
        return len(lines) - len(visible)

    def key(self, name: str) -> None:
        if name in ("left", "right", "tab"):
            self._focus = (self._focus + (-1 if name == "left" else 1)) % len(self._buttons)
        elif name in ("up", "down"):
            self.scroll(0, 0, 1 if name == "up" else -1)
        elif name in ("enter", "space"):
            self._buttons[self._focus].action()
        else:
            press(self._buttons, "escape" if name == "f1" else name)

    def scroll(self, x: float, y: float, notches: float) -> None:
        self._first = max(0, min(self._furthest, self._first - round(notches * 2)))


class DocumentDialog(Screen):
    """A long answer, such as a review, to scroll through."""

    repeats = ARROW_KEYS | {"pageup", "pagedown"}

    def __init__(self, window: Shell, document: Document, extras: Sequence[Button] = ()) -> None:
        super().__init__(window)
        self._document = document
        self._buttons = [*extras, Button("Close", window.close_dialog, "escape", lit=True)]
        self._first = self._furthest = 0

    def paint(self, canvas: WindowCanvas) -> None:
        document = self._document
        leading = theme.BODY.leading
        width = min(900 if document.verbatim else 760, canvas.box.width - 24)
        lines = self._lines(canvas, width - 48)
        box = paint_frame(canvas, width, len(lines) * leading + 126, document.title)
        row, box = box.cut_bottom(BUTTON_HEIGHT, 12)
        button_row(canvas, row, self._buttons, "right")
        room = int(box.height // leading)
        self._furthest = max(0, len(lines) - room)
        scroll_bar(canvas, box, self._first, room, len(lines))
        for line, is_laid_out in lines[self._first : self._first + room]:
            row, box = box.cut_top(leading)
            if is_laid_out:
                laid_out_line(canvas, row, line)
            else:
                canvas.text(row, line)

    def _lines(self, canvas: WindowCanvas, width: float) -> list[tuple[str, bool]]:
        """Wrap the text. Say of each line whether its spaces matter, as in a row of a table."""
        columns = max(20, int(100 * width / canvas.width("0" * 100, theme.CODE)))
        lines: list[tuple[str, bool]] = []
        for paragraph in self._document.paragraphs:
            if self._document.verbatim or paragraph.startswith("  "):
                pieces = textwrap.wrap(paragraph, columns, subsequent_indent="    ") or [""]
                lines += [(piece, True) for piece in pieces]
            else:
                gap = [""] if lines else []
                pieces = [*gap, *canvas.wrap(paragraph, theme.BODY, width)]
                lines += [(piece, False) for piece in pieces]
        return lines

    def key(self, name: str) -> None:
        if press(self._buttons, name):
            return
        if name == "enter":
            self.window.close_dialog()
        else:
            self.scroll(0, 0, {"up": 1, "down": -1, "pageup": 8, "pagedown": -8}.get(name, 0))

    def scroll(self, x: float, y: float, notches: float) -> None:
        self._first = max(0, min(self._furthest, self._first - round(notches * 2)))


class CommandLineDialog(Screen):
    """One line to type, which begins as ``text`` and goes to ``obey``."""

    repeats = frozenset({"backspace"})

    def __init__(self, window: Shell, text: str, obey: Callable[[str], object]) -> None:
        super().__init__(window)
        self._text = text
        self._obey = obey

    def paint(self, canvas: WindowCanvas) -> None:
        box = paint_frame(canvas, 620, 172, "Type a command")
        field, box = box.cut_top(BUTTON_HEIGHT)
        canvas.plate(field, theme.NIGHT, 7, theme.GOLD)
        visible = f"{self._text}_"
        while len(visible) > 1 and canvas.width(visible, theme.STRONG) > field.width - 20:
            visible = visible[1:]
        canvas.text(field.inset(10, 0), visible, theme.STRONG)
        button_row(canvas, box.cut_bottom(BUTTON_HEIGHT)[0], self._buttons(), "right")

    def _buttons(self) -> list[Button]:
        cancel = Button("Cancel", self.window.close_dialog, "escape")
        return [Button("Send", self._send, "enter", lit=True), cancel]

    def _send(self) -> None:
        self.window.close_dialog()
        self._obey(self._text)

    def key(self, name: str) -> None:
        if name == "backspace":
            self._text = self._text[:-1]
        else:
            press(self._buttons(), name)

    def typed(self, text: str) -> None:
        self._text = (self._text + text)[:_LONGEST_LINE]


def preference_rows(window: Shell) -> list[FormRow]:
    """Return a row for each comfort setting, which takes effect and is saved at once."""

    def step(name: str, direction: int) -> None:
        window.preferences.step(name, direction)
        window.save_preferences()
        if name == "volume":
            window.sounds.play("chime")

    rows = []
    for field in attrs.fields(Preferences):
        value = getattr(window.preferences, field.name)
        text = ("On" if value else "Off") if isinstance(value, bool) else f"{value}%"
        label = field.name.replace("_", " ").capitalize()
        help = field.metadata["help"]
        if value in ASSISTANCE:
            text = value.capitalize()
            help = ASSISTANCE[value]
        rows.append(
            FormRow(label, text, window.preferences_fault or help, step=partial(step, field.name))
        )
    return rows


class SettingsDialog(Screen):
    """The comfort settings, in the middle of a game."""

    repeats = frozenset({"up", "down"})

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._form = Form(partial(preference_rows, window))

    def paint(self, canvas: WindowCanvas) -> None:
        height = len(self._form.rows()) * ROW_HEIGHT
        rows, box = paint_frame(canvas, 520, height + 180, "Settings").cut_top(height, 10)
        self._form.paint(canvas, rows)
        row, box = box.cut_bottom(BUTTON_HEIGHT)
        canvas.paragraph(box.inset(12, 0), self._form.row.help, theme.SMALL, theme.MUTED)
        button_row(canvas, row, [Button("Done", self.window.close_dialog, "escape")], "right")

    def key(self, name: str) -> None:
        if name == "escape":
            self.window.close_dialog()
        else:
            self._form.key(name)
