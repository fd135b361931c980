"""Find out whether a window can open here, and open one. Only that imports arcade."""

import ctypes
import importlib.util
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from wumpus.core import Host, WumpusError
from wumpus.frontends.arcade.model.sizes import parse_size

if TYPE_CHECKING:
    from wumpus.frontends.arcade.window import Window

_USES_X = sys.platform not in ("win32", "darwin")
_REMEDY = "Run it on a desktop, or stay in the terminal with --frontend text."
_PACKAGES = "libgl1 libegl1 libgl1-mesa-dri libfontconfig1 libxrender1"


def missing_library() -> str:
    """Return what to do about arcade not being installed, or nothing."""
    if importlib.util.find_spec("arcade"):
        return ""
    return (
        "the window needs the arcade library, which is not installed. On Python 3.11 to 3.13, "
        'run: pip install "arcade>=3.3,<4". That needs a C compiler on Arm, except on a Mac. '
        "Or stay in the terminal with --frontend text."
    )


def missing_display() -> str:
    """Return what to do about there being no display that answers, or nothing."""
    if not _USES_X:
        return ""
    name = os.environ.get("DISPLAY")
    if not name:
        return f"there is no display for the window. {_REMEDY}"
    try:
        xlib = ctypes.CDLL("libX11.so.6")
    except OSError:
        return f"the display cannot be reached without libX11. Install it. {_REMEDY}"
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    xlib.XInitThreads()  # pyglet wants this to be the first call that Xlib gets.
    connection = xlib.XOpenDisplay(None)
    if not connection:
        return f"the display {name} does not answer. Check DISPLAY. {_REMEDY}"
    xlib.XCloseDisplay(ctypes.c_void_p(connection))
    return ""


@contextmanager
def open_window(host: Host, *, hidden: bool = False) -> Iterator["Window"]:
    """Open the window, and close it afterwards. A ``hidden`` one needs no display."""
    size = parse_size(host.options["size"]) if host.options.get("size") else None
    if hidden and missing_display():
        os.environ["ARCADE_HEADLESS"] = "1"  # Read once, on import: draw through EGL.
    try:
        from wumpus.frontends.arcade.window import Window

        window = Window(host, size, hidden=hidden)
    except Exception as error:  # Each platform and driver fails with a class of its own.
        advice = f"On Debian or Ubuntu, install {_PACKAGES}." if _USES_X else "Update its driver."
        raise WumpusError(
            f"the display cannot draw with OpenGL 3.3 ({error or type(error).__name__}). {advice} "
            "Or stay in the terminal with --frontend text."
        ) from error
    try:
        yield window
    finally:
        window.close()
