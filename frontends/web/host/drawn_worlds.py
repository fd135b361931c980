"""Drawn worlds on the site: their links, and the drawings that the editor opens."""

from collections.abc import Mapping
from contextlib import chdir, suppress
from pathlib import Path
from urllib.parse import urlencode

from wumpus.core import (
    Game,
    InputError,
    Pack,
    PackEntry,
    WumpusError,
    installed,
    read_text,
    user_folder,
    write_whole,
)
from wumpus.frontends.web.host.links import Link, pairs_of
from wumpus.play.editing import codes, starts
from wumpus.play.editing.drawing import Drawing
from wumpus.play.editing.drawing_files import DrawingFile, Version, kept_drawings
from wumpus.play.editing.editor import Editor
from wumpus.play.editing.ruleset import UNTITLED, BaseGame, Ruleset
from wumpus.play.words.pack_text import pack_text

_FIRST_GAME = "yob"
_LARGEST_WORLD_FILE = 1_000_000


def without_world(query: str) -> tuple[Link, Drawing | None]:
    """Read a link, and apart from that its world. Raises `WumpusError`."""
    pairs = pairs_of(query)
    code = dict(pairs).get("world")
    drawing = None if code is None else codes.drawing_in(code)
    link = Link.read(urlencode([pair for pair in pairs if pair[0] not in ("world", "edit")]))
    if drawing and not link.pack:
        raise WumpusError("this link has a world, but names no pack. Ask for the whole link again.")
    return link, drawing


def is_world_file(name: str, upload: Path, *, is_expected: bool) -> bool:
    """Tell a world or a pack from a log. What is neither is taken for what ``is_expected``."""
    with upload.open("rb") as file:
        if name.lower().endswith(".log") or b"wumpus_log" in file.read(4000):
            return False
    if is_expected or name.lower().endswith(".toml"):
        return True
    with suppress(InputError):
        text = read_text(upload)
        return any(offer.load()().recognises(text) for offer in installed().of("format"))
    return False


class DrawnWorlds:
    """Opens editors, and makes packs, for the site's ``entries``, which lie in a ``folder``.

    All here may raise `WumpusError`.
    """

    def __init__(self, entries: Mapping[str, PackEntry], folder: Path) -> None:
        self.entries = entries
        self._folder = folder / ".drawn"

    def game_of(self, ruleset: Ruleset) -> BaseGame:
        return BaseGame(ruleset, self.entries, self._folder)

    def base_of(self, name: str, pack: Pack) -> BaseGame:
        """Return the game for a drawing, given the pack as a link has loaded it."""
        settings = {key: starts.as_text(value) for key, value in pack.choice.settings.items()}
        return self.game_of(Ruleset(name, settings)).simplified()

    # Links

    def to_play(self, base: BaseGame, drawing: Drawing) -> Pack:
        """Return the pack of a link, and keep the link for whenever its game is taken up again."""
        pack = base.pack_to_share(drawing)
        write_whole(_link_file(pack.name), codes.query_of(base.ruleset, drawing))
        return pack

    def link_of(self, pack_name: str) -> str:
        """Return the link of a drawn world that was played here, or nothing."""
        file = _link_file(pack_name)
        return read_text(file) if file.is_file() else ""

    def title_of(self, pack_name: str) -> str:
        """Return the title of a drawn world that was played here, or nothing."""
        with suppress(WumpusError):
            link, drawing = without_world(self.link_of(pack_name))
            if drawing:
                game = self.entries[link.pack].title if link.pack in self.entries else link.pack
                return f"{drawing.title or UNTITLED} · {game}"
        return ""

    # Editors

    def kept(self, name: str) -> Editor:
        return Editor(DrawingFile(name), self.game_of)

    def latest(self) -> Editor:
        """Open the drawing that was last changed, or else a blank one."""
        for file in kept_drawings():
            with suppress(WumpusError):  # Its game may have left the site.
                return Editor(file, self.game_of)
        return self.blank(self.game_of(Ruleset(_FIRST_GAME)))

    def blank(self, base: BaseGame) -> Editor:
        return self.started(base, starts.blank(base))

    def dealt(self, base: BaseGame, game: Game) -> Editor:
        return self.started(base, starts.fitted(starts.of_game(game), base))

    def from_file(self, name: str, upload: Path) -> Editor:
        name = Path(name).name.lstrip(".") or "world"
        if upload.stat().st_size > _LARGEST_WORLD_FILE:
            raise WumpusError(f"{name} is over 1 MB, which is too large for the editor.")
        folder = self._folder.with_name(".opened")
        write_whole(folder / name, self._with_sites_paths(upload.read_bytes()))
        with chdir(folder):  # So that messages give the file's own name alone.
            ruleset, drawing = starts.of_file(Path(name))
        names = {entry.name: name for name, entry in self.entries.items()}
        pack = names.get(ruleset.pack, ruleset.pack)
        base = self.game_of(Ruleset(pack, ruleset.settings)).simplified()
        return self.started(base, starts.fitted(drawing, base))

    def _with_sites_paths(self, pack: bytes) -> bytes:
        """Let a downloaded pack find the one that it extends, if that is the site's own."""
        for name, entry in self.entries.items():
            if not entry.distribution:
                by_name, by_path = (pack_text({"extends": to}).strip() for to in (name, entry.name))
                pack = pack.replace(by_name.encode(), by_path.encode(), 1)
        return pack

    def started(self, base: BaseGame, drawing: Drawing) -> Editor:
        """Keep a new drawing, and open it."""
        base.check_fit(drawing)
        file = DrawingFile.create(Version(base.ruleset, drawing))
        return Editor(file, lambda rules: base if rules == base.ruleset else self.game_of(rules))


def _link_file(pack_name: str) -> Path:
    return user_folder("drawings") / f"{Path(pack_name).name}.link"
