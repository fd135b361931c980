"""The pages of the menu: the presenter's cards, then replays, records and settings."""

import datetime as dt
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wumpus.core import Log, Session, WumpusError
from wumpus.frontends.arcade.screens.dialogs import DocumentDialog, preference_rows
from wumpus.frontends.arcade.screens.medals import CalendarDialog, LevelMapDialog
from wumpus.frontends.arcade.screens.screen import Shell
from wumpus.frontends.arcade.ui.form import Form, FormRow
from wumpus.frontends.arcade.ui.widgets import Button
from wumpus.play.presenter.aftermath import Aftermath
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.medal_boards import Calendar, MedalBoard
from wumpus.play.presenter.menu import Card, Menu
from wumpus.play.presenter.responses import Document
from wumpus.play.runs import records

_LOGS_LISTED = 20
_LOGS_SEARCHED = 60
_QUICK_TO_READ = 200_000


class MenuPage(NamedTuple):
    """One item of the list, and its card. Enter does the last button, or else goes to the form.

    ``facts`` are names with values, and ``badge`` stands beside the label in the list.
    """

    label: str
    description: str
    form: Form
    buttons: Callable[[], Sequence[Button]] = list
    facts: Sequence[tuple[str, str]] = ()
    badge: str = ""
    group: str = ""
    board: Callable[[], MedalBoard | None] = lambda: None


class MenuPages:
    """A pack is loaded only when its card is first shown. The menu can ``play`` and ``watch``."""

    def __init__(
        self,
        window: Shell,
        play: Callable[[Callable[[], Session]], object],
        watch: Callable[[Path], object],
    ) -> None:
        self._window = window
        self._play = play
        self._watch = watch
        self._menu = Menu(window.host)

    def all(self) -> list[MenuPage]:
        window = self._window
        leave = [Button("Quit", window.quit)]
        return [
            *map(self._card_page, self._menu.cards()),
            MenuPage("Replays", "Your recent games, newest first.", Form(cache(self._replay_rows))),
            MenuPage(
                "Records",
                "Games that you finished with no agent or secret shown.",
                Form(cache(self._record_rows)),
            ),
            MenuPage("Settings", "These are remembered.", Form(partial(preference_rows, window))),
            MenuPage("Quit", "The wumpus will wait.", Form(list), lambda: leave),
        ]

    def _card_page(self, card: Card) -> MenuPage:
        form = Form(partial(self._setting_rows, card.name) if card.has_settings else list)
        buttons = partial(self._card_buttons, card)
        return MenuPage(
            card.title,
            card.description,
            form,
            buttons,
            card.facts,
            card.badge,
            card.group,
            card.board,
        )

    def _card_buttons(self, card: Card) -> list[Button]:
        first, *others = card.ways_in()
        buttons = [Button(first.label, partial(self._play, first.start))]
        for number, way in enumerate(others, 2):
            buttons.insert(0, Button(way.label, partial(self._play, way.start), f"f{number}"))
        if card.result:
            buttons.insert(0, Button("See result", partial(self._show_result, card.result), "f4"))
        if board := card.board():
            label = "Calendar" if isinstance(board, Calendar) else "Medals"
            buttons.insert(0, Button(label, partial(self._show_board, card, board), "f5"))
        return buttons

    def _show_board(self, card: Card, board: MedalBoard) -> None:
        window = self._window

        def start_level(level: int) -> None:
            self._play(partial(self._menu.start_level, card.name, level))

        def start_daily(date: dt.date) -> None:
            self._play(partial(window.host.daily, date))

        if isinstance(board, Calendar):
            window.open_dialog(CalendarDialog(window, board, start_daily))
        else:
            window.open_dialog(LevelMapDialog(window, card.title, board, start_level))

    def _show_result(self, result: Callable[[], Aftermath]) -> None:
        window = self._window
        after = result()
        document = Document("Your result", [after.share, f"{after.verdict} {after.why}"])

        def share() -> None:
            window.set_clipboard_text(after.to_copy)
            window.close_dialog()

        window.open_dialog(DocumentDialog(window, document, [Button("Copy", share, "c")]))

    def _setting_rows(self, pack: str) -> list[FormRow]:
        form = self._menu.form(pack)
        rows = [
            FormRow(
                field.label,
                field.text,
                form.problem or field.help,
                step=partial(form.step, field.name),
                edit=None if field.choices else partial(form.edit, field.name),
                aside=field.aside,
            )
            for field in form.fields()
        ]
        for mod in form.mod_fields():
            state = "On" if mod.is_on else "Off"
            switch = partial(form.switch_mod, mod.name)
            rows.append(FormRow(mod.label, state, form.problem or mod.help, step=switch))
        return rows

    def _record_rows(self) -> list[FormRow]:
        rows = [
            FormRow(
                self._menu.title_of(name),
                records.in_brief(record),
                " · ".join(f"{what}: {value}" for what, value in records.described(record)),
            )
            for name, record in self._menu.records.items()
        ]
        return rows or [FormRow("None yet", help="Finish a game, and it shows here.")]

    def _replay_rows(self) -> list[FormRow]:
        logs = self._window.host.recent_logs()[:_LOGS_SEARCHED]
        rows = list(islice(filter(None, map(self._replay_row, logs)), _LOGS_LISTED))
        return rows or [
            FormRow("None yet", help="Every game that you play is logged, and shows here.")
        ]

    def _replay_row(self, path: Path) -> FormRow | None:
        """Describe a log, unless nothing was played in it."""
        watch = partial(self._watch, path)
        try:
            log, stat = Log(path), path.stat()
            title = next(iter(log.presentations.values())).title
        except (WumpusError, OSError, StopIteration):
            return FormRow(path.name, "unreadable", path.name, act=watch)
        outcome = _outcome(log) if stat.st_size < _QUICK_TO_READ else ""
        played = time.strftime("%d %b, %H:%M", time.localtime(stat.st_mtime))
        return None if outcome is None else FormRow(title, played, path.name, watch, aside=outcome)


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
