"""What the menu offers: games to continue or begin, the daily, replays, records and settings."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from wumpus.core import ENGINE, Command, Log, PackEntry, Session, WumpusError
from wumpus.frontends.arcade.model.replay_cursor import LoggedGames
from wumpus.frontends.arcade.screens.dialogs import preference_rows
from wumpus.frontends.arcade.screens.screen import Shell
from wumpus.frontends.arcade.ui.form import Form, Row
from wumpus.frontends.arcade.ui.widgets import Button
from wumpus.play.presenter.aftermath import DAILY, unfinished_daily
from wumpus.play.presenter.setup import Setup
from wumpus.play.runs import daily, records
from wumpus.play.words import wording

_LOGS_LISTED, _LOGS_SEARCHED = 20, 60
_QUICK_TO_READ = 200_000
_TODAY = {"won": "won", "lost": "lost", "over": "given up", "playing": "under way"}


class Page(NamedTuple):
    """One item of the list, and its card. Enter does the last button, or else goes to the form.

    ``facts`` are names with values, and ``badge`` stands beside the label in the list.
    """

    label: str
    description: str
    form: Form
    buttons: Callable[[], Sequence[Button]] = list
    facts: Sequence[tuple[str, str]] = ()
    badge: str = ""


class MenuPages:
    """A pack is loaded only when its card is first shown. The menu can ``play`` and ``watch``."""

    def __init__(
        self,
        window: Shell,
        play: Callable[[Callable[[], Session]], object],
        watch: Callable[[Path], object],
    ) -> None:
        self._window, self._host, self._play, self._watch = window, window.host, play, watch
        self._entries = self._host.packs()
        self._records = self._host.records()
        self._setup = cache(partial(Setup, self._host))
        self._unfinished = cache(self._host.unfinished)
        self._games = cache(lambda path: LoggedGames(Log(path)))
        self._continuing = cache(self._label_to_continue)

    def all(self) -> list[Page]:
        window, puzzle = self._window, daily.puzzle_of(daily.today())
        own = (e for e in self._entries if (e.name, e.distribution) == (DAILY, ENGINE))
        puzzles = next(own, None)
        games = [e for e in self._entries if not (e.mod or e == puzzles)]
        first, *others = map(self._pack_page, games)
        leave = [Button("Quit", window.quit)]
        return [
            *self._continue_page(),
            first,
            self._daily_page(puzzle),
            *others,
            Page("Replays", "Your recent games, newest first.", Form(cache(self._replay_rows))),
            Page(
                "Records",
                "Games that you finished with no agent or aid.",
                Form(cache(self._record_rows)),
            ),
            Page("Settings", "These are remembered.", Form(partial(preference_rows, window))),
            Page("Quit", "The wumpus will wait.", Form(list), lambda: leave),
        ]

    def _button(self, label: str, start: Callable[[], Session], key: str = "") -> Button:
        return Button(label, partial(self._play, start), key)

    def _label_to_continue(self, path: Path) -> str:
        with suppress(WumpusError):
            if len(levels := Log(path).presentations) > 1:
                games = self._games(path)
                level, won = games.levels[games.last], games.endings[games.last].status == "won"
                onward = min((number for number in levels if number > level), default=level)
                return f"Continue level {onward if won else level}"
        return "Continue"

    def _go_on(self, path: Path) -> Session:
        """Take up a log; at the next level, if it stops at a win."""
        session = self._host.resume(path)
        if session.frames[-1].status == "won":
            session.send(Command("again"))
        return session

    def _continue_page(self) -> list[Page]:
        try:
            if (path := self._unfinished()) is None:
                return []
            games = self._games(path)
        except WumpusError:
            return []
        shown, frame = games.log.presentations[games.levels[games.last]], games.endings[games.last]
        stands = f"Turn {frame.turn}." if frame.turn else "Just begun."
        stands = stands if frame.status == "playing" else wording.result_line(frame)
        description = "\n".join((shown.title, wording.level_name(shown), stands))
        buttons = [self._button(self._continuing(path), partial(self._go_on, path))]
        return [Page("Continue", description, Form(list), lambda: buttons)]

    def _daily_page(self, puzzle: daily.Puzzle) -> Page:
        record = self._records.get(DAILY, {})
        today = _TODAY.get(record.get("today") or "", "")
        description = (
            f"{puzzle.date:%A}, {puzzle.date.day} {puzzle.date:%B}: {puzzle.difficulty}.\n"
            "One cave, the same for everyone, that can be won without a guess. "
            "Only your first try counts toward your streak."
        )

        @cache
        def buttons() -> list[Button]:
            if path := unfinished_daily(self._host, puzzle.date):
                return [self._button("Continue", partial(self._host.resume, path))]
            label = "Practise" if today else "Play"
            return [self._button(label, partial(self._host.daily, puzzle.date))]

        facts = [
            ("Today", today or "not played yet"),
            *(records.described(record) if record else ()),
        ]
        return Page("Daily puzzle", description, Form(list), buttons, facts, today)

    def _pack_page(self, entry: PackEntry) -> Page:
        record = self._records.get(entry.name, {})
        facts = [("Record", records.in_brief(record))] if record else []
        facts += [("Level reached", str(level))] if (level := record.get("level_reached")) else []
        return Page(
            entry.title or entry.name,
            entry.problem or entry.description,
            Form(partial(self._pack_rows, entry)),
            partial(self._pack_buttons, entry),
            facts,
            "start here" if entry is self._entries[0] and not self._records else "",
        )

    def _pack_buttons(self, entry: PackEntry) -> list[Button]:
        setup, path = self._setup(entry), self._unfinished(entry.name)
        if path is None:
            return [self._button("Play", setup.start)]
        resume = self._button(self._continuing(path), partial(self._go_on, path), "f2")
        begin = self._button("New game", setup.start, "f2")
        # Whoever has changed a setting means to play with it.
        return [resume, begin] if setup.values or setup.mods else [begin, resume]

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
        for mod in (entry for entry in self._entries if entry.mod):
            state = "On" if mod.name in setup.mods else "Off"
            switch = partial(setup.switch_mod, mod.name)
            help = setup.problem or mod.description
            rows.append(Row(f"Mod: {mod.title}", state, help, step=switch))
        return rows

    def _record_rows(self) -> list[Row]:
        titles = {entry.name: entry.title for entry in self._entries}
        rows = [
            Row(
                titles.get(name) or name,
                records.in_brief(record),
                " · ".join(f"{what}: {value}" for what, value in records.described(record)),
            )
            for name, record in self._records.items()
        ]
        return rows or [Row("None yet", help="Finish a game, and it shows here.")]

    def _replay_rows(self) -> list[Row]:
        logs = self._host.recent_logs()[:_LOGS_SEARCHED]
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
