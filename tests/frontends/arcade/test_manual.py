"""The commands and the settings of docs/window.md are as it says."""

import re
import shlex

import attrs
import pytest
from commands import WUMPUS, jsonl, wumpus
from guides import page
from PIL import Image
from xvfb import Driver

from wumpus.play.presenter.preferences import Preferences

MANUAL = page("window.md")
COMMANDS = [shlex.split(line, comments=True) for line in re.findall(r"(?m)^wumpus (.*)", MANUAL)]
PICTURES = [args for args in COMMANDS if {"--screenshot", "--gif"} & set(args)]
WINDOWS = [args for args in COMMANDS if args not in PICTURES]


def test_the_commands_were_found():
    assert len(WINDOWS) >= 4 and len(PICTURES) >= 2


@pytest.mark.window
@pytest.mark.parametrize("args", WINDOWS, ids=" ".join)
def test_a_command_opens_the_window(args, xvfb):
    if args[0] == "replay":
        jsonl("textbook", commands=["left"])
    with Driver(xvfb, [*WUMPUS, *args]) as window:
        window.press("ctrl+q")
        window.finish()


@pytest.mark.window
@pytest.mark.usefixtures("xvfb")
@pytest.mark.parametrize("args", PICTURES, ids=" ".join)
def test_a_command_makes_its_picture(args, tmp_path):
    jsonl("textbook", "--log", tmp_path / "game.log", commands=["climb", "again", *["left"] * 3])
    wumpus(*args, cwd=tmp_path)
    with Image.open(tmp_path / args[3]) as picture:
        assert f"{picture.width}x{picture.height}" == args[-1]


def test_the_settings_have_the_defaults_given():
    rows = re.findall(r"(?m)^\| `(\w+)` \| `?(\w+)", MANUAL.partition("## Settings")[2])
    assert dict(rows) == {
        key: str(value).lower() for key, value in attrs.asdict(Preferences()).items()
    }
