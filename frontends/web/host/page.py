"""The page's host: it starts, resumes and replays runs, and says which files to keep."""

import datetime as dt
import os
from collections import Counter
from pathlib import Path
from typing import cast

from wumpus.core import Log, Session, WumpusError, load_pack, user_folder
from wumpus.frontends.web.host.links import Link
from wumpus.frontends.web.host.serving import Server
from wumpus.frontends.web.menu import cards_screen, options_screen
from wumpus.frontends.web.play import PagePlay
from wumpus.frontends.web.replay import PageReplay
from wumpus.frontends.web.update import Update
from wumpus.play.presenter.menu import Menu
from wumpus.play.presenter.responses import Show, SwitchSession
from wumpus.play.runs import GameHost, Run, recent

# The browser holds every log in memory, so older ones go.
_LOGS_KEPT_FOR_EACH_PACK = 10
_OWN_REQUESTS = ("open", "leave", "menu", "options", "way_in", "dropped", "download")


class Page(Server):
    """``folder`` holds the site's packs. The user's files are under ``WUMPUS_HOME``."""

    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        self._host = GameHost(say=self._hear, frontend_name="web")
        self._screen: PagePlay | PageReplay | None = None
        self._run: Run | None = None
        self._log: Path | None = None
        self._has_shown = False

    def _hear(self, line: str) -> None:
        self.notices += [line] if line.startswith("warning") else []

    def answer(self, word: str, *args: object) -> Update:
        if word in _OWN_REQUESTS:
            update: Update = getattr(self, f"_{word}")(*args)
        elif self._screen and word in self._screen.REQUESTS:
            update = self._follow(self._screen.answer(word, *args))
        else:
            update = Update()  # It was meant for a screen that has gone.
        if update.screen == "game" and self._run and self._log:
            update.link, update.log = self._link(self._run).written(), self._log.name
        self._has_shown = True
        return update

    def _follow(self, answer: Update | Show | SwitchSession) -> Update:
        """Change screens, if that is what a screen asks for."""
        match answer:
            case SwitchSession(session, notice):
                update = self._play(session)
                update.notices.append(notice)
                return update
            case Show("replay") if self._log:
                return self._replay(Log(self._log))
            case Show():
                return self._menu()
        return answer

    def after_an_error(self) -> Update:
        return Update() if self._has_shown else self.answer("menu")

    # Starting

    def _open(self, query: str, log: str = "") -> Update:
        """Follow a link; or after a reload, take up the ``log`` that was in hand."""
        if log and (path := user_folder("logs") / Path(log).name).is_file():
            return self._play(self._host.resume(path))
        link = Link.read(query)
        if link.daily:
            return self._daily(link.daily)
        if not link.pack:
            return self._menu()
        where, mods = self.entry(link.pack).name, [self.entry(mod).name for mod in link.mods]
        # Sites add keys of their own to a link that passes through them.
        settings = {k: v for k, v in link.settings.items() if not k.startswith(("utm_", "fbclid"))}
        pack = load_pack(where, mods, settings=settings)
        self._host.seed = link.seed
        return self._play(self._host.begin(pack, link.game or 1, link.layout))

    def _menu(self) -> Update:
        self._leave()
        return cards_screen(Menu(self._host, self.entries))

    def _options(self, name: str) -> Update:
        self.entry(name)
        return options_screen(Menu(self._host, self.entries), name)

    def _way_in(self, name: str, word: str) -> Update:
        """Do what a card's button says, or show the menu anew if that is no longer on offer."""
        self._host.seed = None
        cards = (card for card in Menu(self._host, self.entries).cards() if card.name == name)
        way = next((way for card in cards for way in card.ways_in() if way.word == word), None)
        return self._play(way.start()) if way else self._menu()

    def _daily(self, date: dt.date) -> Update:
        path = self._host.unfinished_daily(date)
        return self._play(self._host.resume(path) if path else self._host.daily(date))

    def _play(self, session: Session) -> Update:
        run = cast(Run, session)  # Our own host made it.
        self._run, self._log, self._screen = run, run.log_path, PagePlay(self._host, run)
        _forget_old_logs(self._log)
        return self._screen.update()

    def _leave(self) -> Update:
        self._host.close()
        self._run = self._screen = None
        return Update()

    def _link(self, run: Run) -> Link:
        names = {entry.name: name for name, entry in self.entries.items()}
        deal = run.deal()
        pack, mods = names.get(deal.pack, ""), tuple(names.get(mod, "") for mod in deal.mods)
        game = None if deal.game == 1 else deal.game
        return Link(pack, mods, deal.settings, deal.seed, game, deal.layout, run.daily)

    # Logs

    def _dropped(self, name: str, upload: str) -> Update:
        """Replay a file that has been put at ``upload``. Messages give only its own name."""
        os.chdir(Path(upload).parent)
        return self._replay(Log(Path(upload).replace(Path(name).name or "log")))

    def _replay(self, log: Log) -> Update:
        viewer = PageReplay(self._host, log)
        self._leave()
        self._screen, self._log = viewer, log.path
        update = viewer.update()
        update.link, update.notices = "", viewer.faults
        return update

    def _download(self) -> Update:
        if self._log is None:
            raise WumpusError("there is no log yet. Start a game first.")
        return Update(download=(self._log.name, str(self._log.resolve())))


def _forget_old_logs(in_hand: Path | None) -> None:
    counts: Counter[str] = Counter()
    paths = recent.logs()
    if len(paths) > _LOGS_KEPT_FOR_EACH_PACK:
        for path in paths:
            pack = recent.pack_of_file(path)
            counts[pack] += 1
            too_old = counts[pack] > _LOGS_KEPT_FOR_EACH_PACK and path != in_hand
            if too_old and path not in recent.unfinished(pack):
                path.unlink()
