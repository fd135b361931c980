"""The menu: a list at the left, and a card for the item in focus at the right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import arcade

from wumpus.core import Log, Session, WumpusError
from wumpus.frontends.arcade.screens.menu_list import MenuList
from wumpus.frontends.arcade.screens.menu_pages import MenuPage, MenuPages
from wumpus.frontends.arcade.screens.screen import ARROW_KEYS, Screen, Shell
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.backdrop import tunnel
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.frontends.arcade.ui.form import ROW_HEIGHT
from wumpus.frontends.arcade.ui.widgets import (
    BUTTON_HEIGHT,
    Button,
    button_row,
    key_cap,
    paint_medal,
    pair,
    press,
)
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.medal_boards import LevelMap

_FACT_ROW = 22
_MEDAL_SIZE = 22
_MOST_MEDALS = 14


class MenuScreen(Screen):
    """Shows `MenuPages`, and starts what is chosen there."""

    repeats = ARROW_KEYS | {"backspace"}

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._problem = ""
        self._in_card = False
        self._focal_point = ScreenBox(0, 0, 0, 0)
        self.pages = MenuPages(window, self._play, self._watch).all()
        self.list = MenuList(self.pages)

    @property
    def page(self) -> MenuPage:
        return self.list.page

    def _buttons(self) -> list[Button]:
        """Return the card's buttons, with Enter on the last."""
        buttons = list(self.page.buttons())
        return buttons and [*buttons[:-1], buttons[-1]._replace(key="enter", lit=True)]

    def _play(self, start: Callable[[], Session]) -> None:
        try:
            session = start()
        except WumpusError as error:
            # If the player leaves now, the exit status must tell of it too.
            self._problem = str(error)
            self.window.failure = error
        else:
            self.window.play(session)

    def _watch(self, path: Path) -> None:
        try:
            logged_games = LoggedGames(Log(path))
            self.window.replay(logged_games, logged_games.last_played, back=self)
        except WumpusError as error:
            self._problem = str(error)

    # Input

    def _leave_card(self) -> None:
        self._in_card = False
        self._problem = ""

    def key(self, name: str) -> None:
        page = self.page
        self._problem = ""
        if press(self._buttons(), name):
            return
        if not self._in_card:
            if name in ("right", "tab", "enter"):
                self._in_card = bool(page.form.rows())
            else:
                self.list.key(name)
        elif not page.form.key(name) and name in ("left", "tab", "escape"):
            self._in_card = False

    def typed(self, text: str) -> None:
        if self._in_card:
            self.page.form.typed(text)

    def scroll(self, x: float, y: float, notches: float) -> None:
        self._in_card = x > self.window.rect.x and bool(self.page.form.rows())
        (self.page.form if self._in_card else self.list).scroll(notches)

    # Painting

    def paint(self, canvas: WindowCanvas) -> None:
        box = canvas.box.inset(30, 20).centred(1160, 680)
        foot, box = box.cut_bottom(22, 8)
        left, box = box.cut_left(250)
        right, self._focal_point = box.cut_right(min(450, box.width - 130))
        logo, left = left.cut_top(58)
        canvas.text(logo.cut_left(10)[1], "WUMPUS", theme.LOGO, theme.GOLD)
        motto, left = left.cut_top(20, 16)
        canvas.text(motto.inset(12, 0), "Something down here smells.", theme.BODY, theme.MUTED)
        self.list.paint(canvas, left, active=not self._in_card, on_click=self._leave_card)
        self._paint_card(canvas, right)
        self._paint_keys(canvas, foot.inset(12, 0))

    def _paint_card(self, canvas: WindowCanvas, space: ScreenBox) -> None:
        page = self.page
        width = space.width - 48
        rows = len(page.form.rows())
        words = min(7, len(canvas.wrap(page.description, theme.BODY, width))) * theme.BODY.leading
        notes = 3 * theme.SMALL.leading if rows else 0
        if self._problem:
            notes = 6 * theme.SMALL.leading
        buttons = self._buttons()
        facts = len(page.facts) * _FACT_ROW + 10 if page.facts else 0
        button = BUTTON_HEIGHT + 6 if buttons else 0
        medals = self._medals()
        strip = _MEDAL_SIZE + 12 if medals else 0
        words += strip
        card = space.centred(space.width, 102 + words + facts + rows * ROW_HEIGHT + notes + button)
        canvas.plate(card, theme.faded(theme.PANEL, 0.94), 12, theme.LINE)
        row, box = card.inset(24, 20).cut_top(32, 6)
        canvas.text(row, page.label, theme.HEADING, theme.GOLD)
        row, box = box.cut_top(words + 1, 12)
        discs, row = row.cut_bottom(strip)
        canvas.paragraph(row, page.description)
        discs = discs.cut_bottom(_MEDAL_SIZE)[0]
        if medals:
            canvas.hotspot(discs, partial(press, buttons, "f5"))
        for medal in medals:
            disc, discs = discs.cut_left(_MEDAL_SIZE, 6)
            if discs.width >= -6:
                paint_medal(canvas, disc, medal)
        lines, box = box.cut_top(facts)
        for name, value in page.facts:
            row, lines = lines.cut_top(_FACT_ROW)
            pair(canvas, row, name, value)
        if buttons:
            row, box = box.cut_bottom(BUTTON_HEIGHT, 6)
            button_row(canvas, row, buttons, "right")
        row, box = box.cut_bottom(notes + 1, 8)
        help = page.form.row.help if self._in_card else ""
        canvas.paragraph(
            row, self._problem or help, theme.SMALL, theme.RED if self._problem else theme.MUTED
        )
        page.form.paint(canvas, box.inset(-10, 0), active=self._in_card, on_click=self._enter_card)

    def _medals(self) -> list[str]:
        """Return the medal of each of the card's last few levels, once one has been won."""
        board = self.page.board()
        if not isinstance(board, LevelMap) or not any(tile.medal for tile in board.tiles):
            return []
        return [tile.medal or "" for tile in board.tiles[-_MOST_MEDALS:]]

    def _enter_card(self) -> None:
        self._in_card = True
        self._problem = ""

    def _paint_keys(self, canvas: WindowCanvas, row: ScreenBox) -> None:
        keys = [(("up", "down"), "choose"), (("right",), "options"), (("enter",), "go")]
        if not self.page.form.rows():
            del keys[1]
        elif self._in_card:
            change = [(("left", "right"), "change")] if self.page.form.row.step else []
            keys[1:] = [*change, (("enter",), "go"), (("escape",), "back")]
        for names, meaning in keys:
            for name in names:
                row = key_cap(canvas, row, name)
            words, row = row.cut_left(canvas.width(meaning, theme.SMALL), 18)
            canvas.text(words, meaning, theme.SMALL, theme.MUTED)

    def draw(self) -> None:
        centre = self.window.panels.to_window(self._focal_point)
        side = self.window.rect.height * 1.55
        arcade.draw_texture_rect(tunnel(), arcade.XYWH(centre.x, centre.y, side, side), blend=False)
