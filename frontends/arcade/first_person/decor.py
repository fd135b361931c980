"""Give a cavern the character that its name suggests. The words are in `decor.toml`."""

import functools
import re
import tomllib
from importlib import resources
from typing import Any, Literal

import attrs
import msgspec

from wumpus.core import Look


@attrs.frozen
class Decor:
    """How a cavern differs from bare rock. It tells nothing of the game.

    ``tint`` colours the rock, ``wall`` and ``floor`` name textures, and ``pool`` is the colour of
    water on the floor. ``height``, ``spikes`` and ``rubble`` are shares of the usual. ``lean``
    tips the walls, ``pillars`` stand between the mouths, ``props`` and ``growth`` are stock
    shapes, and ``drift`` is what moves in the air. ``glow`` is the colour of the last two.
    """

    tint: str = ""
    wall: str = "rock"
    floor: str = "rock"
    pool: str = ""
    height: float = 1.0
    spikes: float = 1.0
    rubble: float = 1.0
    lean: float = 0.0
    pillars: bool = False
    props: str = ""
    growth: str | None = None
    glow: str = ""
    drift: Literal["", "drips", "flakes", "embers", "wisps", "glints"] = ""

    @property
    def is_built(self) -> bool:
        """True if its walls are masonry."""
        return self.wall == "bricks"


@functools.cache
def _words() -> dict[str, dict[str, Any]]:
    return tomllib.loads((resources.files(__package__) / "decor.toml").read_text(encoding="utf-8"))


@functools.lru_cache(512)
def decor_of(name: str) -> Decor:
    """Return the decor for a place's name. Where two words disagree, the earlier has its way."""
    words = reversed(re.findall(r"\w+", name.lower()))
    keys = {key: value for word in words for key, value in _words().get(word, {}).items()}
    return msgspec.convert(keys, Decor)


@functools.lru_cache(512)
def ornament(shape: str, colour: str) -> Look:
    """Return a look, and always the same object, so that its figure is made once."""
    return Look(shape=shape, colour=colour)
