"""What the page's two workers share: the site's packs, and how a request is answered."""

import re
import sys
from pathlib import Path
from typing import Any

import msgspec

from wumpus.core import InputError, PackEntry, WumpusError, printable, suggest
from wumpus.frontends.web.host.catalogue import SiteCatalogue
from wumpus.frontends.web.update import Update
from wumpus.play.runs.dealing import progress_text

# The reader of logs advises flags of the command, which a page does not have.
_ADVICE_FOR_THE_TERMINAL = re.compile(r": add --game \d+ --to \d+, or delete from this line on")


class Server:
    """Answers requests, each a word and its arguments, as JSON. ``folder`` holds the packs."""

    def __init__(self, folder: str) -> None:
        catalogue = SiteCatalogue.read(Path(folder))
        self.entries = catalogue.entries(Path(folder))
        self.assets = catalogue.assets
        self.campaigns = catalogue.campaigns
        self.notices: list[str] = []
        self.changed_elsewhere: list[Path] = []
        self._keys: dict[str, list[Any]] = {}

    def entry(self, name: str) -> PackEntry:
        """Return one of the site's packs. A link can name no other, and no file."""
        if name not in self.entries:
            raise WumpusError(f"there is no game {name[:40]!r} here. {suggest(name, self.entries)}")
        return self.entries[name]

    def handle(self, request: str, changed: str = "[]") -> str:
        """Return the `Update` for a request. ``changed`` lists the files that other tabs wrote."""
        word, *args = msgspec.json.decode(request)
        if word == "key":
            # The page cannot look it up: the key before it may just have changed what it means.
            word, *args = self._keys.get(args[0], ["nothing"])
        self.changed_elsewhere = list(map(Path, msgspec.json.decode(changed)))
        try:
            update = self.answer(word, *args)
        except WumpusError as error:
            faults = error.faults if isinstance(error, InputError) else (error,)
            self.notices += [f"error: {printable(fault)}" for fault in faults]
            update = self.after_an_error(word)
        if update.screen:
            self._keys = update.keys
        notices = filter(None, (*self.notices, *update.notices))
        update.notices = [_ADVICE_FOR_THE_TERMINAL.sub("", notice) for notice in notices]
        self.notices.clear()
        return msgspec.json.encode(update).decode()

    def answer(self, word: str, *args: object) -> Update:
        """Do what is asked. Raises `WumpusError`."""
        raise NotImplementedError

    def after_an_error(self, word: str) -> Update:
        """Return what to show beside the error of a request."""
        return Update()


def show_dealing(share: float | None) -> None:
    """Show at once how far a slow deal has come, though its request is not yet answered."""
    if page := sys.modules.get("wumpus_page"):
        page.working("" if share is None else progress_text(share), share or 0)
