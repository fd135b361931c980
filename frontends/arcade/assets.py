"""Read a pack's own pictures, sounds and font, or say why not. This needs no window."""

import importlib.util
import io
import struct
import wave
from array import array
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from wumpus.core import Presentation

if TYPE_CHECKING:
    from PIL import Image

_LONGEST_SIDE = 4096
_LARGEST_SOUND = 16 * 1024 * 1024
_WHOLE_NUMBERS = 1
_FLOATS = 3
_EXTENSIBLE = 0xFFFE
_RESAVE = "Save it as a 16-bit WAV, mono or stereo."


class Unreadable(Exception):
    """A file cannot be used. The message follows its name, and says what to do."""


def unusable(shown: Presentation, find: Callable[[str], Path | None]) -> Iterator[tuple[str, str]]:
    """Yield the dotted key of each file that the window cannot use, and why."""
    has_pillow = importlib.util.find_spec("PIL") is not None
    named: list[tuple[str, str, Callable[[Path], object]]]
    named = [(f"things.{k}.look.image", v.image, read_picture) for k, v in shown.looks.items()]
    named += [("display.font", shown.display.font, font_family)]
    named += [(f"cues.{k}.sound", v.sound, read_sound) for k, v in shown.cues.items()]
    for key, name, read in named:
        if not name or (read is read_sound and not is_file_name(name)):
            continue
        try:
            if (path := find(name)) is None:
                raise Unreadable("is missing. Put it in the pack's folder, and name it from there.")
            if has_pillow or read is read_sound:
                read(path)
        except Unreadable as error:
            yield key, f"{name!r} {error}"


def is_file_name(sound: str) -> bool:
    """Tell a sound's file from a stock sound."""
    return "." in sound or "/" in sound


def read_picture(path: Path) -> "Image.Image":
    """Return a picture with its opacity. Raises `Unreadable`."""
    from PIL import Image

    too_large = Unreadable(f"is over the limit of {_LONGEST_SIDE} pixels square. Shrink it.")
    try:
        with Image.open(path, formats=("PNG", "JPEG", "GIF", "BMP", "WEBP")) as file:
            if file.width * file.height > _LONGEST_SIDE**2:
                raise too_large
            image: Image.Image = file.convert("RGBA")
            return image
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        message = "cannot be read as a picture. Save it as PNG, JPEG, GIF, BMP or WebP."
        raise Unreadable(message) from error


def font_family(path: Path) -> str:
    """Return the name by which a font is asked for. Raises `Unreadable`."""
    from PIL import ImageFont

    try:
        with path.open("rb") as file:  # Given a path, Pillow would fall back on a system font.
            return ImageFont.truetype(file).getname()[0] or path.stem
    except (OSError, ValueError) as error:
        raise Unreadable("cannot be read as a font. Use a TrueType or OpenType file.") from error


def read_sound(path: Path) -> bytes:
    """Return a WAV file with 8 or 16 bits, which is all that pyglet plays. Raises `Unreadable`."""
    try:
        if path.stat().st_size > _LARGEST_SOUND:
            raise Unreadable("is over the limit of 16 MB. Shorten it.")
        chunks = dict(_chunks(path.read_bytes()))
        coding, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", chunks[b"fmt "])
        if coding == _EXTENSIBLE:
            [coding] = struct.unpack_from("<H", chunks[b"fmt "], 24)
        width, samples = bits // 8, chunks[b"data"]
        known = width in {_WHOLE_NUMBERS: (1, 2, 3, 4), _FLOATS: (4, 8)}.get(coding, ())
        if not (known and channels in (1, 2) and 1000 <= rate <= 384_000):
            raise Unreadable(f"is a kind of WAV that cannot be played. {_RESAVE}")
        samples = samples[: len(samples) - len(samples) % (width * channels)]
        if not samples:
            raise Unreadable(f"holds no sound. {_RESAVE}")
    except (OSError, KeyError, struct.error) as error:
        raise Unreadable(f"cannot be read as a sound. {_RESAVE}") from error
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((channels, min(width, 2), rate, 0, "NONE", ""))
        file.writeframes(_narrowed(samples, width, floats=coding == _FLOATS))
    return content.getvalue()


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    # Python's own `wave` reads neither floats nor, before 3.12, the header that editors write.
    at = 12 if data.startswith(b"RIFF") and data[8:12] == b"WAVE" else len(data)
    while at + 8 <= len(data):
        name, size = struct.unpack_from("<4sI", data, at)
        yield name, data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2


def _narrowed(samples: bytes, width: int, *, floats: bool) -> bytes:
    if floats:
        levels = array("f" if width == 4 else "d", samples)
        return array("h", (int(32767 * max(-1, min(1, level))) for level in levels)).tobytes()
    if width <= 2:
        return samples
    top = bytearray(len(samples) // width * 2)
    top[0::2], top[1::2] = samples[width - 2 :: width], samples[width - 1 :: width]
    return bytes(top)
