"""Find a font for each letter: the pack's own, the window's, or else one of the system's."""

import ctypes
import functools
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import arcade
import pyglet
from PIL import ImageFont

from wumpus.frontends.arcade.assets import Unreadable, font_family

_OWN = str(arcade.resources.resolve(":system:fonts/ttf/Liberation/Liberation_Sans_Bold.ttf"))
# Pillow looks for a bare name in the system's folders of fonts.
_SHIPPED_WITH = {
    "win32": ("msyh.ttc", "simsun.ttc", "YuGothM.ttc", "malgun.ttf", "seguisym.ttf", "segoeui.ttf"),
    "darwin": ("Hiragino Sans GB.ttc", "Arial Unicode.ttf", "Apple Symbols.ttf"),
}
_HAS_FONTCONFIG = sys.platform not in _SHIPPED_WITH
_NO_LETTER = "\U0010ffff"
_BLOCK = 64

_packs_fonts: dict[str, str] = {}
_system_fonts = list(_SHIPPED_WITH.get(sys.platform, ()))
_searched_blocks: set[int] = set()


def add_font(path: Path) -> str:
    """Make a pack's font known, and return its family, or nothing if it is unreadable."""
    try:
        family = font_family(path)
    except Unreadable:
        return ""
    if family not in _packs_fonts:
        _packs_fonts[family] = str(path)
        _file_for.cache_clear()
        if _HAS_FONTCONFIG:  # pyglet's own list would give the font only at its exact weight.
            ctypes.CDLL("libfontconfig.so.1").FcConfigAppFontAddFile(None, bytes(path))
    return _family_in(str(path))


def family_for(letter: str, wanted: str) -> str:
    """Return the family in which pyglet should draw a letter: the one ``wanted``, if it can."""
    if _has(_packs_fonts.get(wanted, _OWN), letter) or not _has(_file_for(letter), letter):
        return wanted  # Windows and macOS may yet find it themselves.
    return _family_in(_file_for(letter)) or wanted


@functools.cache
def _family_in(file: str) -> str:
    """Return a font's family, or nothing if pyglet cannot be made to know it by that name."""
    font = _sized(file, 24)
    family = font.getname()[0] or ""
    if _HAS_FONTCONFIG or pyglet.font.have_font(family):
        return family
    with suppress(Exception):  # Each platform refuses a font in a way of its own.
        pyglet.font.add_file(Path(str(font.path)).read_bytes())
    # On Windows, asking for an unknown family would raise.
    return family if pyglet.font.have_font(family) else ""


def font_for(text: str, size: float) -> ImageFont.FreeTypeFont:
    """Return the font in which Pillow should draw a letter, or a few words."""
    files = dict.fromkeys(map(_file_for, text or " "))
    return _sized(max(files, key=lambda file: sum(_has(file, letter) for letter in text)), size)


@functools.lru_cache(maxsize=8192)
def _file_for(letter: str) -> str:
    for file in (_OWN, *reversed(_packs_fonts.values()), *_system_fonts):
        if _has(file, letter):
            return file
    # Each search starts a process, so after one that fails its neighbours are spared theirs.
    if _HAS_FONTCONFIG and ord(letter) // _BLOCK not in _searched_blocks:
        pattern = f"sans:scalable=true:color=false:charset={ord(letter):x}"
        with suppress(OSError, ValueError, subprocess.SubprocessError):
            found = subprocess.check_output(
                ["fc-match", "-f%{file}", pattern], text=True, timeout=9
            )
            if _has(found, letter):
                _system_fonts.append(found)
                return found
        _searched_blocks.add(ord(letter) // _BLOCK)
    return _OWN


@functools.lru_cache(maxsize=16384)
def _has(file: str, letter: str) -> bool:
    if letter == " " or (file == _OWN and letter.isascii()):
        return True
    font = _opened(file)
    return font is not None and bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER))


@functools.cache
def _opened(file: str) -> ImageFont.FreeTypeFont | None:
    try:
        return _sized(file, 24)
    except (OSError, ValueError):
        return None


@functools.lru_cache(maxsize=96)
def _sized(file: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, max(size, 1))
