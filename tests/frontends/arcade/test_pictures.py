"""What the frontend does with no display: refuse to play, or draw in a hidden window."""

import json
import os
import subprocess
import sys

import pytest
from commands import BOOK_MOVES, BOOK_WORLD, ROOT, jsonl, wumpus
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


@pytest.mark.window
@needs_graphics
def test_no_run_of_keys_and_clicks_breaks_the_window():
    command = [sys.executable, ROOT / "tests" / "support" / "monkey.py", "1", "1000"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "TurnScreen" in done.stdout


@pytest.mark.window
@needs_graphics
@pytest.mark.parametrize("pack", ["hunt", "world3d"])
def test_a_strangers_log_with_odd_values_is_still_drawn(pack, tmp_path):
    path = tmp_path / "odd.log"
    jsonl(pack, "--seed", 1, "--log", path, commands=["forfeit"])
    header, start, end = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    shown = header["pack"]["public"]["1"]
    shown["title"] = shown["level_title"] = "{color (1,2,3,4)}<b>\x1b[31m\0\u202e\U0001f987" * 900
    odd = {"pos": "here", "missile": [1e300, None], "terms": [1], "aided": {}, "arrow_at": "x"}
    start["frame"] |= odd | {"events": [{"id": "shot", "text": "W" * 50_000}]}
    start["frame"]["stats"] |= {f"stat{number}": 10**18 for number in range(200)}
    end["frame"] |= odd
    path.write_text("".join(f"{json.dumps(line)}\n" for line in (header, start, end)))
    wumpus("replay", path, "--size", "640x400", "--gif", tmp_path / "odd.gif")
    assert (tmp_path / "odd.gif").stat().st_size
