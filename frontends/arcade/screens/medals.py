"""Medals in the window: one by itself, a map of levels, and a calendar of daily puzzles."""

import datetime as dt
from collections.abc import Callable
from functools import partial

from wumpus.frontends.arcade.screens.dialogs import paint_frame
from wumpus.frontends.arcade.screens.screen import ARROW_KEYS, Screen, Shell
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.frontends.arcade.ui.widgets import BUTTON_HEIGHT, Button, button_row, paint_medal, press
from wumpus.play.presenter.medal_boards import WEEKDAYS, Calendar, Day, LevelMap, LevelTile
from wumpus.play.runs.medals import MEDALS

_WIDTH = 860
_AROUND_BOARD = 200
_GAP = 14
_MOST_ROWS = 4
_NOT_WON = {"lost": "lost", "over": "given up", "playing": "under way"}


def _paint_sheet(
    canvas: WindowCanvas, height: float, title: str, summary: str, buttons: list[Button]
) -> ScreenBox:
    """Paint all but the board, and return the room for that."""
    box = paint_frame(canvas, _WIDTH, height + _AROUND_BOARD, title, summary)
    row, box = box.cut_bottom(BUTTON_HEIGHT, 6)
    button_row(canvas, row, buttons, "right")
    key, box = box.cut_bottom(22 * len(MEDALS), 12)
    for medal, meaning in MEDALS.items():
        row, key = key.cut_top(22)
        disc, words = row.cut_left(18, 8)
        paint_medal(canvas, disc.centred(18, 18), medal)
        canvas.text(words, f"{medal.capitalize()}: {meaning}", theme.SMALL, theme.MUTED)
    return box


class LevelMapDialog(Screen):
    """A pack's levels with their medals. Choosing one gives its number to ``start``."""

    repeats = ARROW_KEYS

    def __init__(
        self, window: Shell, title: str, levels: LevelMap, start: Callable[[int], object]
    ) -> None:
        super().__init__(window)
        self._title = title
        self._levels = levels
        self._start = start
        self._columns = 4 if any(tile.title for tile in levels.tiles) else 6
        self._index = next((n for n, tile in enumerate(levels.tiles) if tile.is_next), 0)

    def _play(self, number: int) -> None:
        self.window.close_dialog()
        self._start(number)

    def _buttons(self) -> list[Button]:
        number = self._levels.tiles[self._index].number
        return [
            Button(
                f"Play {self._levels.noun} {number}", partial(self._play, number), "enter", True
            ),
            Button("Close", self.window.close_dialog, "escape"),
        ]

    def paint(self, canvas: WindowCanvas) -> None:
        tiles = self._levels.tiles
        columns = self._columns
        rows = min(_MOST_ROWS, -(-len(tiles) // columns))
        box = _paint_sheet(canvas, rows * 96, self._title, self._levels.summary, self._buttons())
        width, height = (box.width + _GAP) / columns, (box.height + _GAP) / rows
        first = self._index - self._index % (rows * columns)
        for offset, tile in enumerate(tiles[first : first + rows * columns]):
            row, column = divmod(offset, columns)
            x, y = box.x + column * width, box.y + row * height
            cell = ScreenBox(x, y, width - _GAP, height - _GAP)
            if column:
                is_reached = tile.medal or tile.is_next
                way = ScreenBox(x - _GAP, cell.centre[1] - 2, _GAP, 4)
                canvas.plate(way, theme.GOLD if is_reached else theme.LINE)
            self._paint_tile(canvas, cell, tile, in_focus=first + offset == self._index)

    def _paint_tile(
        self, canvas: WindowCanvas, cell: ScreenBox, tile: LevelTile, *, in_focus: bool
    ) -> None:
        hovered = canvas.hotspot(cell, partial(self._play, tile.number))
        is_reached = tile.medal or tile.is_next
        fill = theme.RAISED if is_reached else theme.PANEL
        canvas.plate(
            cell, theme.HOVER if hovered else fill, 9, theme.GOLD if in_focus else theme.LINE
        )
        top, words = cell.inset(10, 8).cut_top(28, 2)
        disc, number = top.cut_right(28)
        paint_medal(canvas, disc, tile.medal or "")
        ink = theme.INK if is_reached else theme.MUTED
        canvas.text(number, str(tile.number), theme.FIGURE, theme.GOLD if tile.is_next else ink)
        caption = tile.title or tile.medal or ("next" if tile.is_next else "")
        canvas.paragraph(words, caption, theme.SMALL, ink)

    def key(self, name: str) -> None:
        if not press(self._buttons(), name):
            steps = {"left": -1, "right": 1, "up": -self._columns, "down": self._columns}
            self._move(steps.get(name, 0))

    def scroll(self, x: float, y: float, notches: float) -> None:
        self._move(-round(notches) * self._columns)

    def _move(self, step: int) -> None:
        self._index = max(0, min(len(self._levels.tiles) - 1, self._index + step))


class CalendarDialog(Screen):
    """The daily puzzles, a month at a time. Choosing a day gives it to ``start``."""

    repeats = ARROW_KEYS

    def __init__(self, window: Shell, month: Calendar, start: Callable[[dt.date], object]) -> None:
        super().__init__(window)
        self._month = month
        self._start = start
        self._date = month.today

    def _play(self, date: dt.date) -> None:
        self.window.close_dialog()
        self._start(date)

    def _go_to(self, date: dt.date) -> None:
        self._date = min(date, self._month.today)
        self._month = self._month._replace(first=self._date.replace(day=1))

    def _buttons(self) -> list[Button]:
        buttons = [Button("Earlier", partial(self._go_to, self._month.earlier().first), "pageup")]
        if later := self._month.later():
            buttons.append(Button("Later", partial(self._go_to, later.first), "pagedown"))
        label = f"Play {self._date.day} {self._date:%B}"
        play = Button(label, partial(self._play, self._date), "enter", lit=True)
        return [*buttons, play, Button("Close", self.window.close_dialog, "escape")]

    def paint(self, canvas: WindowCanvas) -> None:
        month = self._month
        weeks = month.weeks
        box = _paint_sheet(
            canvas, len(weeks) * 58 + 24, month.title, month.summary, self._buttons()
        )
        heads, box = box.cut_top(22, 2)
        width, height = box.width / len(WEEKDAYS), box.height / len(weeks)
        for name in WEEKDAYS:
            head, heads = heads.cut_left(width)
            canvas.text(head, name, theme.LABEL, theme.MUTED, "centre")
        for row, week in enumerate(weeks):
            for column, day in enumerate(week):
                cell = ScreenBox(box.x + column * width, box.y + row * height, width, height)
                if day:
                    self._paint_day(canvas, cell.inset(3), day)

    def _paint_day(self, canvas: WindowCanvas, cell: ScreenBox, day: Day) -> None:
        has_come = day.date <= self._month.today
        hovered = has_come and canvas.hotspot(cell, partial(self._play, day.date))
        fill = theme.RAISED if has_come else theme.PANEL
        canvas.plate(
            cell,
            theme.HOVER if hovered else fill,
            7,
            theme.GOLD if day.date == self._date else None,
        )
        disc, words = cell.inset(8, 4).cut_right(26, 2)
        number, note = words.cut_top(words.height / 2)
        canvas.text(number, str(day.date.day), theme.STRONG, theme.INK if has_come else theme.LINE)
        is_practice = bool(day.medal) and day.medal != day.result
        if day.medal:
            paint_medal(canvas, disc.centred(26, 26), day.medal, hollow=is_practice)
        if day.result in _NOT_WON:
            canvas.text(note, _NOT_WON[day.result], theme.SMALL, theme.RED)
        elif is_practice:
            canvas.text(note, "practice", theme.SMALL, theme.MUTED)

    def key(self, name: str) -> None:
        if not press(self._buttons(), name):
            days = {"left": -1, "right": 1, "up": -7, "down": 7}.get(name, 0)
            self._go_to(self._date + dt.timedelta(days=days))
