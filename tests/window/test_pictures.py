"""What the frontend does with no display."""

import os
import subprocess
import sys

import pytest
from commands import BOOK_MOVES, BOOK_WORLD, jsonl, wumpus
from PIL import Image

needs_graphics = pytest.mark.usefixtures("xvfb")


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "book.log"
    jsonl("textbook", "--world", BOOK_WORLD, "--log", path, commands=BOOK_MOVES)
    return path


@pytest.mark.window
@needs_graphics
@pytest.mark.parametrize("display", [{}, {"DISPLAY": "unix:54321"}])
def test_the_window_needs_a_display_that_answers(display, home):
    done = wumpus("run", "--frontend", "arcade", status=2, env=os.environ | display)
    assert "display" in done.stderr and "--frontend text" in done.stderr
    assert not (home / "logs").exists()


def test_asking_for_the_obstacle_loads_no_graphics_library():
    code = (
        "import sys; from wumpus.frontends.arcade import ArcadeFrontend\n"
        "assert ArcadeFrontend(None).obstacle()\n"
        "assert not {'arcade', 'pyglet', 'PIL'} & set(sys.modules)\n"
        "sys.modules['arcade'] = None\n"
        "assert 'pip install' in ArcadeFrontend(None).obstacle()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.window
@needs_graphics
def test_a_screenshot_and_an_animation_need_no_display(log, tmp_path, xvfb):
    png, gif, hidden = tmp_path / "a.png", tmp_path / "a.gif", tmp_path / "b.png"
    wumpus("replay", log, "--to", 2, "--size", "640x400", "--screenshot", png, "--gif", gif)
    with Image.open(png) as picture, Image.open(gif) as animation:
        assert picture.size == animation.size == (640, 400)
        assert len(picture.getcolors(1 << 24)) > 100
        assert animation.n_frames > 5
    env = os.environ | {"DISPLAY": xvfb}
    wumpus("replay", log, "--size", "640x400", "--screenshot", hidden, env=env)
    with Image.open(hidden) as last, Image.open(png) as earlier:
        assert len(last.getcolors(1 << 24)) > 100 and last.tobytes() != earlier.tobytes()


@pytest.mark.window
@needs_graphics
@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--size", "big"], "--size takes"),
        (["--to", 99], "no turn 99"),
        (["--game", 2], "no game 2"),
    ],
)
def test_a_wrong_request_for_a_picture_is_explained(log, tmp_path, flags, message):
    done = wumpus("replay", log, "--screenshot", tmp_path / "a.png", *flags, status=2)
    assert message in done.stderr
