"""Play sounds by name. Whatever goes wrong, the game goes on in silence."""

import io
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from wumpus.core import note
from wumpus.frontends.arcade.assets import read_sound
from wumpus.frontends.arcade.sound.stereo import panned
from wumpus.play.sounds import synth

if TYPE_CHECKING:
    from pyglet.media import Player, Source

_MOST_VOICES = 8
# A sound is made for so many places on each side.
_SIDES = 3


class Sounds:
    """``volume`` runs from 0 to 1. Each sound is made or read when it is first played."""

    def __init__(self, asset: Callable[[str], Path | None] = lambda _name: None) -> None:
        self.volume = 1.0
        self._asset = asset
        self._sources: dict[tuple[str, int], Source | None] = {}
        self._voices: list[tuple[float, Player]] = []

    def play(self, name: str, loudness: float = 1, side: float = 0) -> None:
        """Start a stock sound, or ``pack/file.wav``, and return at once. Left is side -1."""
        if not name or self.volume <= 0:
            return
        key = name, round(side * _SIDES)
        try:
            if key not in self._sources:
                self._sources[key] = self._load(*key)
            if source := self._sources[key]:
                self._start(source, loudness)
        # Each platform's audio driver fails in ways of its own.
        except Exception as error:
            self._sources[key] = None
            note("sound failed", name=name, error=repr(error))

    def forget(self) -> None:
        """Have packs' files read again, as another pack may give their names to others."""
        self._sources = {key: made for key, made in self._sources.items() if key[0] in synth.STOCK}

    def _load(self, name: str, side: int = 0) -> "Source | None":
        from pyglet.media import StaticSource
        from pyglet.media.codecs.wave import WaveSource

        if name in synth.STOCK:
            content = synth.wav(name)
        elif path := self._asset(name):
            content = read_sound(path)
        else:
            return None
        content = panned(content, side / _SIDES) if side else content
        return StaticSource(WaveSource(name, io.BytesIO(content)))  # type: ignore[no-untyped-call]

    def _start(self, source: "Source", loudness: float) -> None:
        from pyglet.media import Player

        now = time.monotonic()
        voices = self._voices
        self._voices = []
        for index, (end, voice) in enumerate(voices):
            if end < now or index <= len(voices) - _MOST_VOICES:
                voice.delete()
            else:
                self._voices.append((end, voice))
        player = Player()
        player.volume = min(self.volume, 1) * loudness
        player.queue(source)
        player.play()
        self._voices.append((now + (source.duration or 0) + 0.5, player))
