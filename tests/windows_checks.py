"""Play in a real console and a real window, on Windows. `portable.txt` names this file."""

import ctypes
import os
import subprocess
import sys
from ctypes import wintypes
from pathlib import Path

import pytest
from commands import BOOK_WORLD, ROOT, WUMPUS, run, wait_for, wumpus
from PIL import Image

from wumpus.core import Log

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="this needs Windows")

_DISPLAY = {"DISPLAY": os.environ.get("DISPLAY", "")}  # For Wine.
_KEY_DOWN, _KEY_UP, _CLOSE, _LEFT = 0x100, 0x101, 0x10, 0x25
# Runs in a console of its own: starts the game there, types, and saves what the console shows.
_TYPIST = r"""
import ctypes, msvcrt, os, struct, subprocess, sys, time
kernel = ctypes.windll.kernel32
keys, screen = os.open("CONIN$", os.O_RDWR), os.open("CONOUT$", os.O_RDWR)
handle = lambda file: ctypes.c_void_p(msvcrt.get_osfhandle(file))
count = ctypes.byref(ctypes.c_ulong())

def until(words):
    text, deadline = ctypes.create_unicode_buffer(20_000), time.monotonic() + 90
    while words not in text.value and time.monotonic() < deadline:
        time.sleep(0.1)
        kernel.ReadConsoleOutputCharacterW(handle(screen), text, 19_999, 0, count)
    open("shown.txt", "w", encoding="utf-8").write(text.value)

def enter(line):
    for letter in line + "\r":
        key = 13 if letter == "\r" else 0
        event = struct.pack("<HxxiHHHHI", 1, 1, 1, key, 0, ord(letter), 0)
        kernel.WriteConsoleInputW(handle(keys), event, 1, count)

game = subprocess.Popen(sys.argv[1:], stdin=keys, stdout=screen, stderr=screen)
until("climb >")
enter("forward")
until("Score -1")
enter("exit")
try:
    sys.exit(game.wait(60))
finally:
    game.kill()
"""


def commands_in(log):
    return [str(record.command) for record in Log(log).records() if record.command]


def test_a_game_is_played_in_a_console(tmp_path):
    game = [*WUMPUS, "run", "--world", BOOK_WORLD, "--log", "a.log"]
    apart = {"cwd": tmp_path, "creationflags": subprocess.CREATE_NO_WINDOW}
    run(sys.executable, "-c", _TYPIST, *game, **apart)
    shown = (tmp_path / "shown.txt").read_text(encoding="utf-8")
    assert "You feel a breeze" in shown
    assert "\u2500\u2500" in shown and "[0m" not in shown
    assert commands_in(tmp_path / "a.log") == ["forward"]


@pytest.mark.window
@pytest.mark.parametrize("view", ["map", "first-person"])
def test_a_game_is_played_in_a_window_that_fits_the_screen(tmp_path, view):
    user, log = ctypes.windll.user32, tmp_path / "a.log"
    user.SetProcessDPIAware()
    user.FindWindowW.restype = wintypes.HWND
    title = f"Wumpus: {Log(ROOT / 'tests/frozen/textbook.log').presentations[1].title}"
    command = [*WUMPUS, "run", "textbook", "--frontend", "arcade", "--view", view, "--log", log]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=os.environ | _DISPLAY, **pipes) as game:
        try:
            found = wait_for(lambda: user.FindWindowW(None, title) or game.poll(), "the window")
            assert game.poll() is None, game.stderr.read()
            window, box = wintypes.HWND(found), wintypes.RECT()
            user.GetWindowRect(window, ctypes.byref(box))
            assert 0 <= box.left < box.right <= user.GetSystemMetrics(0)
            assert 0 <= box.top < box.bottom <= user.GetSystemMetrics(1)
            user.PostMessageW(window, _KEY_DOWN, _LEFT, 0)
            user.PostMessageW(window, _KEY_UP, _LEFT, 1 << 30)
            wait_for(lambda: commands_in(log) == ["left"], "the key")
            user.PostMessageW(window, _CLOSE, 0, 0)
            assert game.wait(60) == 0, game.stderr.read()
        finally:
            game.kill()


@pytest.mark.window
def test_a_screenshot_is_taken(tmp_path):
    log, picture = Path(ROOT, "tests/frozen/hunt.log"), tmp_path / "a.png"
    wumpus("replay", log, "--screenshot", picture, env=os.environ | _DISPLAY)
    with Image.open(picture) as image:
        assert image.size == (1280, 720)
        assert len(image.getcolors(1280 * 720)) > 100
