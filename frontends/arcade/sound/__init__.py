"""Sound for the window: stock sounds made in code, and a pack's own WAV files."""

from wumpus.frontends.arcade.sound.player import Sounds

__all__ = ["Sounds"]
