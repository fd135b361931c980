"""The menu: a list at the left, and a card for the item in focus at the right."""

import time
from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import arcade

from wumpus.core import Log, PackEntry, Session, WumpusError
from wumpus.frontends.arcade.model.replay_cursor import LoggedGames
from wumpus.frontends.arcade.model.setup import Setup
from wumpus.frontends.arcade.screens.dialogs import preference_rows
from wumpus.frontends.arcade.screens.screen import ARROW_KEYS, Screen, Shell
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.backdrop import tunnel
from wumpus.frontends.arcade.ui.box import Box
from wumpus.frontends.arcade.ui.canvas import Action, Canvas
from wumpus.frontends.arcade.ui.form import ROW_HEIGHT, Form, Row
from wumpus.frontends.arcade.ui.widgets import BUTTON_HEIGHT, Button, button_row, key_cap
from wumpus.frontends.shared import wording

_LOGS_LISTED, _LOGS_SEARCHED = 20, 60
_QUICK_TO_READ = 200_000


class Page(NamedTuple):
    """One item of the list, and its card. Enter does ``action``, or else goes to the ``form``."""

    label: str
    description: str
    form: Form
    action: Action | None = None
    action_label: str = "Play"


class MenuScreen(Screen):
    """Packs are loaded only when their card is first shown."""

    repeats = ARROW_KEYS | {"backspace"}

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        host = window.host
        entries = host.packs()
        self._mods = [entry for entry in entries if entry.mod]
        self._setup = cache(partial(Setup, host))
        self._problem = ""
        self._in_card = False
        self._focal_point = Box(0, 0, 0, 0)
        self.pages = [
            *self._continue_page(),
            *(self._pack_page(entry) for entry in entries if not entry.mod),
            Page("Replays", "Your recent games, newest first.", Form(cache(self._replay_rows))),
            Page("Settings", "These are remembered.", Form(partial(preference_rows, window))),
            Page("Quit", "The wumpus will wait.", Form(list), window.quit, "Quit"),
        ]
        rows = [Row(page.label) for page in self.pages]
        self.list = Form(lambda: rows)

    @property
    def page(self) -> Page:
        return self.pages[self.list.index]

    # The pages

    def _continue_page(self) -> list[Page]:
        host = self.window.host
        try:
            if (path := host.unfinished()) is None:
                return []
            logged_games = LoggedGames(Log(path))
        except WumpusError:
            return []
        shown, frame = (
            logged_games.log.presentations[logged_games.levels[logged_games.last]],
            logged_games.endings[logged_games.last],
        )
        stands = f"Turn {frame.turn}." if frame.status == "playing" else wording.result_line(frame)
        description = "\n".join((shown.title, wording.level_name(shown), stands))
        resume = partial(self._play, partial(host.resume, path))
        return [Page("Continue", description, Form(list), resume, "Continue")]

    def _pack_page(self, entry: PackEntry) -> Page:
        start = partial(self._play, lambda: self._setup(entry).start())
        form = Form(partial(self._pack_rows, entry))
        return Page(entry.title or entry.name, entry.problem or entry.description, form, start)

    def _pack_rows(self, entry: PackEntry) -> list[Row]:
        setup = self._setup(entry)
        rows = [
            Row(
                setting.label or name.replace("_", " ").capitalize(),
                setup.text(name),
                setup.problem or setting.help,
                step=partial(setup.step, name),
                edit=partial(setup.edit, name) if setup.is_typed(name) else None,
                # "Arrows: Off" would mislead: a switch's name does not say what it switches.
                aside=setting.help if setting.value_type == "bool" and not setting.label else "",
            )
            for name, setting in sorted(setup.settings.items(), key=lambda item: item[0] != "level")
        ]
        for mod in self._mods:
            state = "On" if mod.name in setup.mods else "Off"
            switch = partial(setup.switch_mod, mod.name)
            help = setup.problem or mod.description
            rows.append(Row(f"Mod: {mod.title}", state, help, step=switch))
        return rows

    def _replay_rows(self) -> list[Row]:
        logs = self.window.host.recent_logs()[:_LOGS_SEARCHED]
        rows = list(islice(filter(None, map(self._replay_row, logs)), _LOGS_LISTED))
        return rows or [Row("None yet", help="Every game that you play is logged, and shows here.")]

    def _replay_row(self, path: Path) -> Row | None:
        """Describe a log, unless nothing was played in it."""
        watch = partial(self._watch, path)
        try:
            log, stat = Log(path), path.stat()
            title = next(iter(log.presentations.values())).title
        except (WumpusError, OSError, StopIteration):
            return Row(path.name, "unreadable", path.name, act=watch)
        outcome = _outcome(log) if stat.st_size < _QUICK_TO_READ else ""
        played = time.strftime("%d %b, %H:%M", time.localtime(stat.st_mtime))
        return None if outcome is None else Row(title, played, path.name, watch, aside=outcome)

    def _play(self, start: Callable[[], Session]) -> None:
        try:
            session = start()
        except WumpusError as error:
            # If the player leaves now, the exit status must tell of it too.
            self._problem, self.window.failure = str(error), error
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
        self._in_card, self._problem = False, ""

    def key(self, name: str) -> None:
        page, self._problem = self.page, ""
        if name == "enter" and page.action:
            page.action()
        elif not self._in_card:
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

    def paint(self, canvas: Canvas) -> None:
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

    def _paint_card(self, canvas: Canvas, space: Box) -> None:
        page, width = self.page, space.width - 48
        rows = len(page.form.rows())
        words = min(7, len(canvas.wrap(page.description, theme.BODY, width))) * theme.BODY.leading
        notes = (6 if self._problem else 3 if rows else 0) * theme.SMALL.leading
        button = BUTTON_HEIGHT + 6 if page.action else 0
        card = space.centred(space.width, 102 + words + rows * ROW_HEIGHT + notes + button)
        canvas.plate(card, theme.faded(theme.PANEL, 0.94), 12, theme.LINE)
        row, box = card.inset(24, 20).cut_top(32, 6)
        canvas.text(row, page.label, theme.HEADING, theme.GOLD)
        row, box = box.cut_top(words + 1, 12)
        canvas.paragraph(row, page.description)
        if page.action:
            row, box = box.cut_bottom(BUTTON_HEIGHT, 6)
            button_row(
                canvas, row, [Button(page.action_label, page.action, "enter", True)], "right"
            )
        row, box = box.cut_bottom(notes + 1, 8)
        help = page.form.row.help if self._in_card else ""
        canvas.paragraph(
            row, self._problem or help, theme.SMALL, theme.RED if self._problem else theme.MUTED
        )
        page.form.paint(canvas, box.inset(-10, 0), active=self._in_card, on_click=self._enter_card)

    def _enter_card(self) -> None:
        self._in_card, self._problem = True, ""

    def _paint_keys(self, canvas: Canvas, row: Box) -> None:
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


def _outcome(log: Log) -> str | None:
    """Say how the game that a log opens at has gone, if it was begun."""
    try:
        logged_games = LoggedGames(log)
    except WumpusError:
        return "damaged"
    frame = logged_games.endings[logged_games.last_played]
    if frame.status == "playing":
        return f"left at turn {frame.turn}" if frame.turn else None
    return f"{frame.status}, score {frame.stats.get('score', 0)}"
