"""Remember whose pictures, sounds and font a host's frontends may ask for."""

from collections.abc import Sequence
from pathlib import Path

from wumpus.core import find_asset


class Assets:
    """Packs are known by the names that the user gave, as those are what a log holds."""

    def __init__(self) -> None:
        self._packs: dict[str, None] = {}
        self._found: dict[str, Path | None] = {}

    def look_in(self, pack: str, mods: Sequence[str] = ()) -> None:
        """Have a pack and its mods searched before all others."""
        for name in (pack, *mods):
            self._packs.pop(name, None)
            self._packs[name] = None
        self._found.clear()

    def find(self, name: str) -> Path | None:
        """Return the file with a name that a presentation gives."""
        if name not in self._found:
            self._found[name] = find_asset(name, list(self._packs))
        return self._found[name]
