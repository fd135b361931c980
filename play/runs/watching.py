"""For ``--watch``: notice that a pack was saved, and bring the game in hand up to it."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import attrs

from wumpus.core import Command, Game, InputError, Pack, Refused, find_asset, load_pack
from wumpus.play.words.wording import counted

_QUIET_SECONDS = 0.05
_MOST_WAITS = 10


class ReloadedGame(NamedTuple):
    """A game dealt from the saved pack, the commands that it will accept, and words on that."""

    game: Game
    commands: Sequence[Command]
    news: str


class PackWatcher:
    """Watches the files of one game's pack, mods and world."""

    def __init__(self, pack: Pack) -> None:
        self._choice = pack.choice
        self._stamps: dict[Path, object] = {}
        self._accepted: Sequence[Command] = ()
        self._all_commands: Sequence[Command] = ()
        self._last_start: object = None
        self._watch(_files(pack))
        if not pack.files:  # It came from a log.
            with suppress(InputError):
                self._load()

    def saved(self) -> bool:
        """Say whether a file has changed since it was last read."""
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def reload(self, old: Game, commands: Sequence[Command]) -> ReloadedGame:
        """Try a game's commands on the saved pack. Raises `WumpusError` if that is at fault."""
        self._wait_for_the_editor()
        pack = self._load()
        if old.start.level in pack.levels:
            pack = attrs.evolve(pack, first_level=old.start.level)
        # Commands that one save cut off come back with the next, unless the player has moved on.
        if (old.start, list(commands)) == (self._last_start, list(self._accepted)):
            commands = self._all_commands
        game = Game(pack, old.seed, number=old.start.game, layout=old.start.layout, debug=old.debug)
        trial = game.fork()
        count = len(commands)
        news = f"Reloaded, and played {counted(count, 'command')} again." if count else "Reloaded."
        for index, command in enumerate(commands):
            try:
                trial.step(command)
            except Refused as refusal:
                played = f"{index} of {counted(count, 'command')}"
                news = f"Reloaded, and played {played} again. `{command}` was refused: {refusal}."
                count = index
                break
        self._last_start = game.start
        self._all_commands = commands
        self._accepted = commands[:count]
        return ReloadedGame(game, self._accepted, news)

    def _wait_for_the_editor(self) -> None:
        """Wait for an editor that saves in several steps."""
        for _ in range(_MOST_WAITS):
            self._stamps = {path: _stamp(path) for path in self._stamps}
            time.sleep(_QUIET_SECONDS)
            if not self.saved():
                return

    def _load(self) -> Pack:
        choice = self._choice
        try:
            pack = load_pack(choice.pack, choice.mods, choice.world, choice.settings)
        except InputError as error:
            # The cure may be in a file that no good pack has read, or one that is yet to be made.
            files = [Path(fault.file) for fault in error.faults if fault.file]
            self._watch([*files, *(file.parent for file in files)])
            raise
        known = self._stamps
        self._stamps = {path: known.get(path) or _stamp(path) for path in _files(pack)}
        return pack

    def _watch(self, paths: Iterable[Path]) -> None:
        self._stamps = {path: _stamp(path) for path in paths} | self._stamps


def _files(pack: Pack) -> list[Path]:
    names = set()
    for shown in (level.presentation for level in pack.levels.values()):
        names |= {shown.display.font, *(look.image for look in shown.looks.values())}
        names |= {cue.sound for cue in shown.cues.values()}
    packs = (pack.choice.pack, *pack.choice.mods)
    return [*pack.files, *filter(None, (find_asset(name, packs) for name in names if "." in name))]


def _stamp(path: Path) -> object:
    try:
        if path.is_dir():
            return sorted(each.name for each in path.glob("[!.]*"))
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino
