"""The page's host: it goes from screen to screen, and keeps in step with other tabs."""

import datetime as dt
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, cast

from wumpus.core import (
    Game,
    InputError,
    Log,
    Pack,
    Session,
    WumpusError,
    load_pack,
    pack_of,
    user_folder,
)
from wumpus.frontends.web.editor import PageEditor
from wumpus.frontends.web.host import kept_files
from wumpus.frontends.web.host.drawn_worlds import DrawnWorlds, is_world_file, without_world
from wumpus.frontends.web.host.links import Link, pairs_of
from wumpus.frontends.web.host.serving import Server, show_dealing
from wumpus.frontends.web.medals import board_screen
from wumpus.frontends.web.menu import cards_screen, options_screen, result_screen
from wumpus.frontends.web.play import PagePlay
from wumpus.frontends.web.replay import PageReplay
from wumpus.frontends.web.saved_games import LOGS_AT_A_TIME, saved_games_screen
from wumpus.frontends.web.update import Address, PageScreen, Update
from wumpus.play.editing.drawing import Drawing
from wumpus.play.editing.editor import Editor
from wumpus.play.editing.ruleset import SEED
from wumpus.play.presenter.medal_boards import Calendar
from wumpus.play.presenter.menu import DAILY, Menu
from wumpus.play.presenter.responses import Show, SwitchSession
from wumpus.play.runs import GameHost, Run, backup

# The method `_menu` answers the request "menu", and so on.
_OWN_REQUESTS = (
    "open", "menu", "options", "games", "way_in", "start", "resume", "watch", "watch_opened",
    "dropped", "download", "delete", "export", "import", "result", "copy", "medals", "level",
    "edit", "edit_game",
)  # fmt: skip
# A link with such a key, as `?options=hunt` is, makes the request of that name.
_SCREENS_OF_A_PACK = ("options", "medals")
_SCREENS_BY_LINK = ("games", *_SCREENS_OF_A_PACK)
# These bring a screen back. If they fail, the one in view no longer fits the address.
_REQUESTS_OF_ADDRESSES = ("open", "resume", "watch", "watch_opened", "edit")
_LISTS = ("menu", "games", "medals")


class Page(Server):
    """Answers its own requests, and passes others to the screen in hand.

    The player's files are under ``WUMPUS_HOME``.
    """

    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        self._host = GameHost(say=self._hear, frontend_name="web")
        self._host.show_progress(show_dealing)
        self._worlds = DrawnWorlds(self.entries, Path(folder))
        self._screen: PageScreen | None = None
        self._run: Run | None = None
        self._log: Path | None = None
        self._shown: Update | None = None

    def _hear(self, line: str) -> None:
        if line.startswith("warning"):
            self.notices.append(line)

    def answer(self, word: str, *args: object) -> Update:
        if self._shown is None:
            kept_files.remove_old_unplayed_logs()
        caught_up = self._catch_up() if self.changed_elsewhere else None
        if word in _OWN_REQUESTS:
            update = self._own(word, *args)
        elif caught_up:
            update = caught_up  # What was asked was chosen on a screen that is out of date.
        elif self._screen and word in self._screen.REQUESTS:
            update = self._follow(self._screen.answer(word, *args))
        else:
            update = Update()  # It was meant for a screen that has gone.
        if caught_up and not update.screen:
            caught_up.download = update.download
            update = caught_up
        if update.screen == "game" and self._run:
            update.address = self._address_of(self._run)
            update.worth_keeping = self._run.frames[-1].turn > 0
        if update.screen:
            self._shown = update
        return update

    def _own(self, word: str, *args: object) -> Update:
        method: Callable[..., Update] = getattr(self, f"_{word}")
        return method(*args)

    def _follow(self, answer: Update | Show | SwitchSession) -> Update:
        """Change screens, if that is what a screen asks for."""
        match answer:
            case SwitchSession(session, notice):
                update = self._play(session)
                update.notices.append(notice)
                return update
            case Show("replay") if self._log:
                return self._watch(self._log.name)
            case Show():
                return self._menu()
        return answer

    def after_an_error(self, word: str) -> Update:
        has_lost_its_run = self._run is not None and self._screen is None
        if self._shown is None or word in _REQUESTS_OF_ADDRESSES or has_lost_its_run:
            self.changed_elsewhere = []
            return self.answer("menu")
        return Update()

    def _address_of(self, run: Run) -> Address:
        link = Link.of_run(run, self.entries)
        query = link.written() if link else self._worlds.link_of(run.game.pack.name)
        return Address(query, ["resume", run.log_path.name if run.log_path else "", query])

    # Other tabs

    def _catch_up(self) -> Update | None:
        """Show the screen anew, if what other tabs have stored has put it out of date."""
        shown = self._shown
        run = self._run
        if shown is None or shown.address is None:
            return None
        if shown.screen in _LISTS:
            return self._own(*shown.address.request)
        if isinstance(self._screen, PageEditor):
            return self._screen.catch_up(self.changed_elsewhere)
        if run is None or run.log_path is None:
            return None
        folders = {path.parent for path in self.changed_elsewhere}
        if run.log_path in self.changed_elsewhere:
            self.notices.append("This game was changed in another tab. Here is how it stands.")
            self._run = self._screen = None
            return self._own(*shown.address.request)
        if run.daily and len(run.frames) == 1 and user_folder("records") in folders:
            # It was dealt before the other tab's try, and must not pass for the first.
            return self._daily(run.daily)
        if user_folder("marks") in folders and isinstance(self._screen, PagePlay):
            marks = run.marks
            run.take_up_marks(run.log_path)
            if run.marks != marks:
                return self._screen.update()
        return None

    # Screens

    def _open(self, query: str) -> Update:
        """Follow a link, and say what of it is not understood."""
        for key, value in pairs_of(query):
            if key in _SCREENS_BY_LINK:
                return self._own(key, value) if key in _SCREENS_OF_A_PACK else self._own(key)
        link, drawing = without_world(query)
        if "edit" in dict(pairs_of(query)):
            return self._edit_link(link, drawing)
        return self._deal_drawn(link, drawing) if drawing else self._deal(link)

    def _menu(self) -> Update:
        self._leave()
        return cards_screen(Menu(self._host, self.entries), self.assets, self.campaigns)

    def _options(self, name: str) -> Update:
        self.entry(name)
        self._leave()
        return options_screen(Menu(self._host, self.entries), name)

    def _medals(self, name: str, month: str = "") -> Update:
        """Show a pack's levels, or the calendar of the ``month`` that begins on some date."""
        self.entry(name)
        menu = Menu(self._host, self.entries)
        card = menu.daily_card() if name == DAILY else menu.pack_card(name)
        if (board := card.board()) is None:
            raise WumpusError(f"{card.title} has no levels to show.")
        if month and isinstance(board, Calendar):
            board = board._replace(first=dt.date.fromisoformat(month))
        self._leave()
        return board_screen(name, card.title, board)

    def _games(self, count: int = LOGS_AT_A_TIME) -> Update:
        self._leave()
        menu = Menu(self._host, self.entries)
        titled = [
            (self._worlds.title_of(name) or menu.title_of(name), record)
            for name, record in menu.records.items()
        ]
        return saved_games_screen(titled, kept_files.played_logs(), count)

    def _result(self) -> Update:
        self._leave()
        return result_screen(Menu(self._host, self.entries)) or self._menu()

    def _copy(self, text: str) -> Update:
        return Update(copy=text)

    def _leave(self) -> None:
        self._host.close()
        self._forget_run()
        self._screen = self._log = None

    def _forget_run(self) -> None:
        run = self._run
        self._run = None
        if run and run.log_path and not run.marks:
            kept_files.remove_if_unplayed(run.log_path)

    # Starting a game

    def _way_in(self, name: str, word: str = "") -> Update:
        """Do what a card's button says, by default its first. It may be on offer no longer."""
        self._host.seed = None
        cards = (card for card in Menu(self._host, self.entries).cards() if card.name == name)
        ways = (way for card in cards for way in card.ways_in() if word in ("", way.word))
        way = next(ways, None)
        return self._play(way.start()) if way else self._menu()

    def _level(self, name: str, level: int) -> Update:
        self.entry(name)
        self._host.seed = None
        return self._play(Menu(self._host, self.entries).start_level(name, level))

    def _start(self, form: str) -> Update:
        """Deal what a form of options says. A field that is left empty keeps its default."""
        return self._deal(Link.read(form)._replace(blank=()))

    def _deal(self, link: Link) -> Update:
        if link.daily or not link.pack:
            self._host.warn(*link.ignored({}))
            return self._daily(link.daily) if link.daily else self._menu()
        pack = self._pack_of(link)
        self._host.warn(*link.ignored(pack.settings))
        self._host.seed = link.seed
        return self._play(self._host.begin(pack, link.game or 1, link.layout))

    def _pack_of(self, link: Link) -> Pack:
        where = self.entry(link.pack).name
        mods = [self.entry(mod).name for mod in link.mods]
        try:
            return load_pack(where, mods, settings=link.settings)
        except InputError:
            # Sites add keys of their own to a link that passes through them.
            known = self._host.settings(where, mods)
            settings = {key: value for key, value in link.settings.items() if key in known}
            return load_pack(where, mods, settings=settings)

    def _daily(self, date: dt.date) -> Update:
        path = self._host.unfinished_daily(date)
        return self._play(self._host.resume(path) if path else self._host.daily(date))

    def _resume(self, name: str, query: str = "") -> Update:
        """Take up a log; or if it has gone, as one with no move does, deal from its link."""
        path = kept_files.log_named(name)
        if path is None or self._is_outdated(path, query):
            return self._open(query)
        return self._play(self._host.resume(path))

    def _is_outdated(self, log: Path, query: str) -> bool:
        """Say whether a game has no move yet, and its pack has since been published anew."""
        link, drawing = without_world(query)
        if drawing or link.pack not in self.entries or kept_files.is_played(log):
            return False
        today = self._pack_of(link)
        logged = pack_of(Log(log)).levels.get(today.first_level)
        return logged is None or logged.table != today.levels[today.first_level].table

    def _play(self, session: Session) -> Update:
        run = cast(Run, session)  # Our own host made it.
        if self._run and self._run.log_path != run.log_path:
            self._forget_run()
        self._run = run
        self._log = run.log_path
        self._screen = None
        self._screen = screen = PagePlay(self._host, run, self.assets)
        return screen.update()

    # Drawn worlds

    def _deal_drawn(self, link: Link, drawing: Drawing) -> Update:
        pack = self._pack_of(link._replace(mods=()))
        self._host.warn(*link.ignored(pack.settings))
        if link.mods:
            self._host.warn("a drawn world is played without mods, so this link's are ignored.")
        drawn = self._worlds.to_play(self._worlds.base_of(link.pack, pack), drawing)
        self._host.seed = SEED if link.seed is None else link.seed
        return self._play(self._host.begin(drawn))

    def _edit(self, name: str) -> Update:
        return self._show_editor(self._worlds.kept(name))

    def _edit_link(self, link: Link, drawing: Drawing | None) -> Update:
        """Edit a link's world, or the one that its seed deals, or a blank one for its pack."""
        if not link.pack:
            return self._show_editor(self._worlds.latest())
        base = self._worlds.base_of(link.pack, self._pack_of(link._replace(mods=())))
        if link.mods:
            self._host.warn("a drawn world has no mods, so what they add is left out.")
        if drawing:
            return self._show_editor(self._worlds.started(base, drawing))
        if link.seed is None:
            return self._show_editor(self._worlds.blank(base))
        game = Game(self._pack_of(link), link.seed, number=link.game or 1, layout=link.layout)
        return self._show_editor(self._worlds.dealt(base, game))

    def _edit_game(self) -> Update:
        """Edit the world of the game in hand, as it was dealt."""
        if (run := self._run) is None:
            return Update()
        link, drawing = without_world(self._worlds.link_of(run.game.pack.name))
        link = Link.of_run(run, self.entries) or link
        if not link.pack:
            raise WumpusError("this game was not dealt from this site's packs.")
        if run.frames[-1].status == "playing":
            self._host.note_aid()
        return self._edit_link(link, drawing)

    def _show_editor(self, editor: Editor) -> Update:
        screen = PageEditor(editor, self._worlds, self.assets)
        self._leave()
        self._screen = screen
        return screen.update()

    # Logs

    def _kept_log(self, name: str) -> Path:
        if (path := kept_files.log_named(name)) is None:
            raise WumpusError("that game is no longer kept in this browser.")
        return path

    def _watch(self, name: str, *position: int) -> Update:
        return self._replay(Log(self._kept_log(name)), ["watch", name], position)

    def _watch_opened(self, name: str, *position: int) -> Update:
        return self._replay(kept_files.opened_again(name), ["watch_opened", name], position)

    def _dropped(self, name: str, upload: str) -> Update:
        """Take a file that has been put at ``upload``: a log, a world, or an export."""
        if name.lower().endswith(".zip") or zipfile.is_zipfile(upload):
            return self._import(name, upload)
        if is_world_file(name, Path(upload), is_expected=isinstance(self._screen, PageEditor)):
            return self._show_editor(self._worlds.from_file(name, Path(upload)))
        log = kept_files.keep_opened(Path(upload), name)
        return self._replay(log, ["watch_opened", log.path.name], ())

    def _replay(self, log: Log, request: list[Any], position: tuple[int, ...]) -> Update:
        viewer = PageReplay(self._host, log, self.assets, request, *position)
        self._leave()
        self._screen = viewer
        self._log = log.path.resolve()
        update = viewer.update()
        update.notices = viewer.faults
        return update

    def _download(self, name: str = "") -> Update:
        path = self._kept_log(name) if name else self._log
        if path is None:
            raise WumpusError("there is no log yet. Start a game first.")
        return Update(download=(path.name, str(path)))

    def _delete(self, name: str, count: int) -> Update:
        self._kept_log(name).unlink()
        return self._games(count)

    def _export(self, agents: Mapping[str, str]) -> Update:
        file = Path(tempfile.gettempdir(), "export.zip")
        file.write_bytes(backup.export_all(agents))
        return Update(download=(f"wumpus-{dt.date.today()}.zip", str(file)))

    def _import(self, name: str, upload: str) -> Update:
        self._leave()
        try:
            self.notices.append(str(backup.import_all(Path(upload))))
        except InputError as error:
            self.notices.append(f"error: {name}: {error.faults[0].message}")
        update = self._games()
        update.drafts = kept_files.take_agents()
        update.worth_keeping = True
        return update
