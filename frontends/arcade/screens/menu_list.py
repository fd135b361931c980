"""The menu's list. Packs stand under their groups, of which only the one in focus is open."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from wumpus.frontends.arcade.screens.menu_pages import MenuPage
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import Action, WindowCanvas
from wumpus.frontends.arcade.ui.form import Form, FormRow

_ROW_HEIGHT = 32


class MenuList:
    """Up and Down go through every page, and open each group as they come to it."""

    def __init__(self, pages: Sequence[MenuPage]) -> None:
        self._pages = pages
        self._index = 0
        self._sizes = Counter(page.group for page in pages)
        self._form = Form(lambda: [row for _, row in self._rows()], _ROW_HEIGHT)

    @property
    def page(self) -> MenuPage:
        """The page in focus."""
        return self._pages[self._index]

    def key(self, name: str) -> None:
        if name in ("up", "down"):
            self._index = (self._index + (1 if name == "down" else -1)) % len(self._pages)

    def scroll(self, notches: float) -> None:
        self._index = max(0, min(len(self._pages) - 1, self._index - round(notches)))

    def _focus(self, index: int) -> None:
        self._index = index

    def _rows(self) -> list[tuple[int | None, FormRow]]:
        """Return the rows in view, each with the index of its page, which a heading lacks."""
        rows: list[tuple[int | None, FormRow]] = []
        group = ""
        for index, page in enumerate(self._pages):
            focus = partial(self._focus, index)
            is_open = not page.group or page.group == self.page.group
            if page.group and page.group != group:
                size = "" if is_open else f"{self._sizes[page.group]} ►"
                rows.append((None, FormRow(page.group, size, act=focus, role="heading")))
            if is_open:
                row = FormRow(
                    page.label, page.badge, act=focus, role="member" if page.group else ""
                )
                rows.append((index, row))
            group = page.group
        return rows

    def paint(
        self, canvas: WindowCanvas, box: ScreenBox, *, active: bool, on_click: Action
    ) -> None:
        self._form.index = [index for index, _ in self._rows()].index(self._index)
        self._form.paint(canvas, box, active=active, on_click=on_click)
