"""A private X display, and a driver that sends a window real keys, clicks and drags.

Import the fixture where it is needed: ``from xvfb import xvfb``. A child process gets
the display through ``env=display_env(xvfb)``.
"""

import ctypes
import importlib.util
import os
import shutil
import subprocess
from contextlib import suppress

import pytest
from commands import PATIENCE, wait_for

PACKAGES = "xvfb xdotool libgl1 libegl1 libgl1-mesa-dri libfontconfig1 libxrender1"
_CLIENT_MESSAGE = 33
_CLOSE_ATOMS = (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")


@pytest.fixture(scope="session")
def xvfb():
    """The name of a running display, such as ``:3``, with a screen of 2560 by 1440."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip(f"the window tests need Xvfb and xdotool: apt-get install {PACKAGES}")
    if importlib.util.find_spec("arcade") is None:
        pytest.skip("the window tests need arcade, which installs on Python 3.11 to 3.13")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2560x1440x24", "-nolisten", "tcp"]
    with subprocess.Popen(
        [*command, "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()


def display_env(display):
    """Return the environment for a child process that is to use a display."""
    return os.environ | {"DISPLAY": display}


class Driver:
    """Starts a program and works its window. Points are in pixels from the top left.

    Use it in a ``with`` block, which ends the program if it is still running.
    """

    def __init__(self, display, command, title="Wumpus", **options):
        self.env = display_env(display)
        self.process = subprocess.Popen(
            list(map(str, command)),
            env=self.env,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **{"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL} | options,
        )
        try:
            self.window = self.until(lambda: self._find(title), "the window")
            self.focus()
        except BaseException:
            self.__exit__()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        with suppress(BrokenPipeError), self.process:
            self.process.kill()

    def _find(self, title):
        found = self.xdotool("search", "--onlyvisible", "--name", title, check=False).split()
        return found[0] if found else None

    def xdotool(self, *args, check=True):
        """Run xdotool on this display, and return what it printed."""
        command = ["xdotool", *map(str, args)]
        return subprocess.run(
            command, env=self.env, capture_output=True, text=True, check=check, timeout=PATIENCE
        ).stdout

    def until(self, condition, what="the condition"):
        """Wait for something, and fail at once if the program ends first."""

        def met():
            ended = self.process.poll() is not None
            result = condition()
            assert result or not ended, f"ended before {what}: {self.process.stderr.read()}"
            return result

        return wait_for(met, what)

    def title(self):
        return self.xdotool("getwindowname", self.window, check=False).strip()

    def until_titled(self, words):
        self.until(lambda: words in self.title(), f"a title with {words!r}")

    def size(self):
        lines = self.xdotool("getwindowgeometry", "--shell", self.window).split()
        geometry = dict(line.split("=") for line in lines)
        return int(geometry["WIDTH"]), int(geometry["HEIGHT"])

    def focus(self):
        """Give the window the keyboard, since there is no window manager to do so."""
        self.xdotool("windowfocus", "--sync", self.window)

    def blur(self):
        """Take the keyboard away, as switching to another program does."""
        root = self.xdotool("search", "--maxdepth", 0, "--name", "").split()[0]
        self.xdotool("windowfocus", root)

    def close(self):
        """Send what a window manager sends for the close button."""
        xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(xlib.XOpenDisplay(self.env["DISPLAY"].encode()))
        kind, request = (xlib.XInternAtom(display, name, 0) for name in _CLOSE_ATOMS)
        window = int(self.window)
        # An XClientMessageEvent: each of its fields is padded to the size of a long.
        event = (ctypes.c_long * 24)(_CLIENT_MESSAGE, 0, 0, 0, window, kind, 32, request)
        xlib.XSendEvent(display, ctypes.c_ulong(window), 0, ctypes.c_long(0), event)
        xlib.XCloseDisplay(display)

    def press(self, *keys):
        """Press and release each key, by its X name: ``Up``, ``space``, ``Return``, ``g``."""
        self.xdotool("key", *keys)

    def hold(self, key):
        self.xdotool("keydown", key)

    def release(self, key):
        self.xdotool("keyup", key)

    def click(self, x, y, button=1):
        self.xdotool(*self._move(x, y), "click", button)

    def drag(self, start, end):
        self.xdotool(*self._move(*start), "mousedown", 1, *self._move(*end), "mouseup", 1)

    def _move(self, x, y):
        return "mousemove", "--window", self.window, round(x), round(y)

    def resize(self, width, height):
        self.xdotool("windowsize", "--sync", self.window, width, height)

    def finish(self, status=0):
        """Wait for the program to end, check its status, and return its standard error."""
        _, errors = self.process.communicate(timeout=PATIENCE)
        assert "Traceback" not in errors, errors
        assert self.process.returncode == status, errors
        return errors
