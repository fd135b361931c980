"""What the page's two workers share: the site's packs, and how a request is answered."""

from pathlib import Path

import msgspec

from wumpus.core import (
    InputError,
    PackEntry,
    WumpusError,
    describe_pack,
    printable,
    read_text,
    suggest,
)
from wumpus.frontends.web.update import Update

CATALOGUE = "packs.json"
"""Beside the site's own packs: where each pack is, by the name that links use."""


class Server:
    """Answers requests, each a word and its arguments, as JSON."""

    def __init__(self, folder: str) -> None:
        listed = msgspec.json.decode(read_text(Path(folder, CATALOGUE)), type=dict[str, str])
        self.entries = {
            name: describe_pack(where if ":" in where else str(Path(folder, where)))
            for name, where in listed.items()
        }
        self.notices: list[str] = []

    def entry(self, name: str) -> PackEntry:
        """Return one of the site's packs. A link can name no other, and no file."""
        if name not in self.entries:
            raise WumpusError(f"there is no game {name[:40]!r} here. {suggest(name, self.entries)}")
        return self.entries[name]

    def handle(self, request: str) -> str:
        """Return the `Update` that answers a request."""
        word, *args = msgspec.json.decode(request)
        try:
            update = self.answer(word, *args)
        except WumpusError as error:
            faults = error.faults if isinstance(error, InputError) else (error,)
            self.notices += [f"error: {printable(fault)}" for fault in faults]
            update = self.after_an_error()
        update.notices, self.notices = [*self.notices, *update.notices], []
        return msgspec.json.encode(update).decode()

    def answer(self, word: str, *args: object) -> Update:
        """Do what is asked. Raises `WumpusError`."""
        raise NotImplementedError

    def after_an_error(self) -> Update:
        """Return what to show beside an error."""
        return Update()
