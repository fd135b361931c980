"""Send a real window the events that pyglet sends on macOS and Windows. Run as a script."""

import json
import traceback
from unittest import mock

import arcade
from arcade import MOUSE_BUTTON_LEFT as LEFT
from pyglet.event import EventDispatcher

from wumpus.frontends.arcade.model.pointer import Pointer
from wumpus.frontends.arcade.window import Window
from wumpus.play.runs import GameHost

host = GameHost({"view": None}, logging=False, seed=1)
window = Window(host, (800, 500), hidden=True)


def send(*event):
    EventDispatcher.dispatch_event(window, *event)


def begin(platform, scale, pack, view):
    window.pointer, window._dpi = Pointer(platform), 96 * scale
    window.play(host.start(pack), view)


def capture():
    send("on_mouse_press", 400, 250, LEFT, 0)
    send("on_mouse_release", 400, 250, LEFT, 0)
    assert window.mouse_captured and window._mouse_exclusive


def check_the_pointer_is_free_after_cmd_tab():
    begin("darwin", 2, "world3d", "first-person")
    capture()
    window.set_exclusive_mouse(False)  # windowDidResignKey_
    send("on_deactivate")
    window.set_exclusive_mouse(True)  # windowDidBecomeKey_
    send("on_activate")
    assert not (window.mouse_captured or window._mouse_exclusive)
    capture()


def check_a_key_let_go_under_cmd_does_not_stick():
    begin("darwin", 2, "world3d", "first-person")
    send("on_key_press", arcade.key.W, 0)
    send("on_key_press", arcade.key.LCOMMAND, arcade.key.MOD_COMMAND)
    before = window.base.session.frames[-1].get("pos")
    send("on_update", 0.2)
    send("on_update", 0.2)
    assert window.base.session.frames[-1].get("pos") == before


def check_the_mouse_turns_the_head_as_far_on_any_screen():
    turns = set()
    for platform, scale, *event in [
        ("linux", 1, "on_mouse_motion", 0, 0, 30, 0),
        ("darwin", 2, "on_mouse_motion", 0, 0, 60, 0),
        ("darwin", 2, "on_mouse_drag", 0, 0, 30, 0, LEFT, 0),
        ("win32", 1.5, "on_mouse_motion", 0, 0, 30, 0),
        ("win32", 1.5, "on_mouse_drag", 0, 0, 45, 0, LEFT, 0),
    ]:
        begin(platform, scale, "world3d", "first-person")
        capture()
        send("on_mouse_press", 0, 0, LEFT, 0)
        before = window.base.realtime_input.pose.heading
        send(*event)
        turns.add(round((window.base.realtime_input.pose.heading - before) % 360, 3))
    assert len(turns) == 1 and turns != {0}, turns


def check_the_wheel_zooms_under_the_pointer():
    for platform, scale, x, y, turn in [
        ("win32", 1.5, 300, 375, 0.25),
        ("darwin", 2, 200, 250, -0.25),
    ]:
        begin(platform, 1, "yob", "map")
        stage = window.base.stage
        with (
            mock.patch.object(type(stage.view), "zoom") as zoom,
            mock.patch.object(Window, "scale", scale),
        ):
            send("on_mouse_scroll", x, y, 0, turn)
        factor, *point = zoom.call_args.args
        assert point == [200, 250] and factor > 1


def check_a_trackpads_fractions_add_up():
    begin("darwin", 1, "yob", "map")
    stage = window.base.stage
    stage.journal_scroll = 0
    for _ in range(20):
        send("on_mouse_scroll", 790, 100, 0, -0.1)
    assert stage.journal_scroll == 2


failures = {}
for name, check in [item for item in globals().items() if item[0].startswith("check_")]:
    try:
        failures[name] = check() or ""
    except Exception:
        failures[name] = traceback.format_exc()
print(json.dumps(failures))
