"""Keep the player's own marks through a resume. They are no part of play, so no log holds them."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from wumpus.core import InputError, Place, read_text, user_folder, write_whole


def _file(log: Path, seed: int, game: int) -> Path:
    # By the log's name alone, so that it may be moved to another folder.
    key = f"{log.name} {seed} {game}".encode(errors="backslashreplace")
    return user_folder("marks") / f"{hashlib.sha256(key).hexdigest()[:24]}.json"


def load(log: Path, seed: int, game: int) -> dict[Place, str]:
    """Return the marks of a logged game. A game does not depend on this working."""
    with suppress(InputError, msgspec.DecodeError, RecursionError):
        text = read_text(_file(log, seed, game))
        return dict(msgspec.json.decode(text, type=list[tuple[Place, str]]))
    return {}


def save(log: Path, seed: int, game: int, marks: Mapping[Place, str]) -> None:
    """Remember the marks of a logged game. Raises `InputError`."""
    path = _file(log, seed, game)
    if marks:
        write_whole(path, msgspec.json.encode(list(marks.items())))
    else:
        with suppress(OSError):
            path.unlink()
