"""Scaled screens, and the mouse of macOS and Windows, as pyglet reports them."""

import json
import sys
from pathlib import Path

import pytest
from commands import run
from xvfb import display_env

from wumpus.frontends.arcade.model.pointer import Pointer


@pytest.mark.parametrize(
    ("platform", "screen", "scale", "room"),
    [
        ("win32", (1920, 1080), 1.5, (1264, 620)),
        ("linux", (2560, 1440), 2, (1264, 620)),
        ("darwin", (1440, 900), 2, (1424, 800)),
    ],
)
def test_the_room_for_a_window_is_counted_in_points(platform, screen, scale, room):
    assert Pointer(platform).room(screen, scale) == room


def test_a_turn_back_forgets_the_fraction_before_it():
    pointer = Pointer()
    assert [pointer.whole_notches(turn) for turn in (0.9, -1, 0.6, 0.6, 2)] == [0, -1, 0, 1, 2]


@pytest.mark.window
def test_a_window_answers_each_platforms_events(xvfb):
    checks = Path(__file__).with_name("platform_checks.py")
    failures = json.loads(run(sys.executable, checks, env=display_env(xvfb)).stdout)
    assert failures
    assert not any(failures.values()), "\n".join(failures.values())
