"""A list of rows to walk with the arrow keys or to click: menus and settings."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import attrs

from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import Action, WindowCanvas
from wumpus.frontends.arcade.ui.widgets import scroll_bar

ROW_HEIGHT = 36
_LEAST_ASIDE = 40
_INDENT = 16


@attrs.frozen
class FormRow:
    """``act`` answers Enter or a click, ``step`` Left and Right, and ``edit`` typing.

    ``edit`` is given a character, or an empty string for Backspace.
    ``aside`` follows the label in small type, as far as there is room.
    A ``heading`` is bold, and its ``member`` rows are indented.
    """

    label: str
    value: str = ""
    help: str = ""
    act: Action | None = None
    step: Callable[[int], object] | None = None
    edit: Callable[[str], object] | None = None
    aside: str = ""
    role: Literal["", "heading", "member"] = ""


class Form:
    """``rows`` is called whenever they are needed, so that they are never stale."""

    def __init__(self, rows: Callable[[], list[FormRow]], row_height: int = ROW_HEIGHT) -> None:
        self.rows = rows
        self._row_height = row_height
        self.index = 0
        self._first = 0
        self._on_click: Action | None = None

    @property
    def row(self) -> FormRow:
        """The row in focus."""
        rows = self.rows()
        return rows[min(self.index, len(rows) - 1)] if rows else FormRow("")

    def key(self, name: str) -> bool:
        """Act on a key, and return whether it meant anything."""
        row = self.row
        if name in ("up", "down"):
            self.index = (self.index + (1 if name == "down" else -1)) % max(1, len(self.rows()))
        elif name in ("left", "right") and row.step:
            row.step(1 if name == "right" else -1)
        elif name in ("enter", "space") and row.act:
            row.act()
        elif name in ("enter", "space") and row.step and not row.edit:
            row.step(1)
        elif name == "backspace" and row.edit:
            row.edit("")
        else:
            return False
        return True

    def typed(self, text: str) -> None:
        if edit := self.row.edit:
            edit(text)

    def scroll(self, notches: float) -> None:
        self.index = max(0, min(len(self.rows()) - 1, self.index - round(notches)))

    def paint(
        self,
        canvas: WindowCanvas,
        box: ScreenBox,
        *,
        active: bool = True,
        on_click: Action | None = None,
    ) -> None:
        """Paint the rows that fit. ``on_click`` is called before a clicked row acts."""
        self._on_click = on_click
        rows = self.rows()
        room = max(1, int(box.height // self._row_height))
        self._first = max(0, min(self._first, self.index, len(rows) - room), self.index - room + 1)
        scroll_bar(canvas, box, self._first, room, len(rows))
        for index, row in enumerate(rows[self._first : self._first + room], self._first):
            line, box = box.cut_top(self._row_height - 2, 2)
            if row.role == "member":
                line = line.cut_left(_INDENT)[1]
            hovered = canvas.hotspot(line, partial(self._click, index, "enter"))
            focused = index == self.index
            if focused or hovered:
                edge = theme.GOLD if focused and active else None
                canvas.plate(line, theme.RAISED, 7, edge)
            self._paint_row(canvas, line.inset(12, 0), row, index, focused and active)

    def _paint_row(
        self, canvas: WindowCanvas, line: ScreenBox, row: FormRow, index: int, lit: bool
    ) -> None:
        if row.step or row.edit:
            spare = line.width - canvas.width(row.label, theme.BODY) - 10
            width = 84 if row.aside else min(250, max(spare, 130))
            field, line = line.cut_right(min(width, line.width * 0.6), 8)
            less, field = field.cut_left(24)
            more, field = field.cut_right(24)
            if row.step:
                for box, sign, key in ((less, "◄", "left"), (more, "►", "right")):
                    hovered = canvas.hotspot(box, partial(self._click, index, key))
                    colour = theme.GOLD if hovered or lit else theme.MUTED
                    canvas.text(box, sign, theme.LABEL, colour, "centre")
            canvas.text(field, row.value, theme.STRONG, theme.INK, "centre")
        elif row.value:
            width = min(line.width / 2, canvas.width(row.value, theme.SMALL))
            field, line = line.cut_right(width, 8)
            canvas.text(field, row.value, theme.SMALL, theme.MUTED, "right")
        style = theme.STRONG if row.role == "heading" else theme.BODY
        canvas.text(line, row.label, style, theme.GOLD if lit else theme.INK)
        rest = line.cut_left(canvas.width(row.label, theme.BODY), 10)[1]
        if row.aside and rest.width > _LEAST_ASIDE:
            canvas.text(rest, row.aside, theme.SMALL, theme.MUTED)

    def _click(self, index: int, key: str) -> None:
        self.index = index
        if self._on_click:
            self._on_click()
        self.key(key)
