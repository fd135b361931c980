"""Run the real command in a real window, and read what that window shows.

Input goes only through the X server. As a script, this is ``wumpus`` with one addition:
between frames it answers each line of standard input with a line about the window.
"""

import json
import select
import subprocess
import sys
from types import SimpleNamespace

from xvfb import Driver

_ever_shown = {}


class Played(Driver):
    """A run of ``wumpus`` with these arguments."""

    def __init__(self, display, *args, **options):
        command = [sys.executable, __file__, *args, "--frontend", "arcade"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        super().__init__(display, command, **pipes, **options)

    def look(self, **question):
        """Return the window's state now."""
        print(json.dumps(question), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        assert answer, f"the window has gone: {self.process.stderr.read()}"
        return SimpleNamespace(**json.loads(answer))

    def until_state(self, condition, what="the window to change"):
        """Wait until a function of the state is true, and return that state."""
        return self.until(lambda: state if condition(state := self.look()) else None, what)

    def until_shown(self, text):
        """Wait until some text is in the window."""
        return self.until_state(lambda state: text in state.text, f"the text {text!r}")

    def until_flashed(self, text):
        """Wait until a message that fades has been in the window, however briefly."""
        return self.until_state(lambda state: text in state.ever, f"the message {text!r}")

    def until_turn(self, turn):
        return self.until_state(lambda state: state.turn == turn, f"turn {turn}")

    def click_on(self, line):
        """Click the last line of text that is exactly this, once there is one."""
        state = self.until_state(lambda state: line in state.points, f"the line {line!r}")
        self.click(*state.points[line])

    def click_place(self, place, button=1):
        """Click a place in the view, once it has stopped moving."""
        seen = [None]

        def steady():
            seen.append(self.look(place=place).point)
            return seen[-1] if seen[-3:] == [seen[-1]] * 3 else None

        self.click(*self.until(steady, f"place {place} to be in view"), button)

    def resize(self, width, height):
        super().resize(width, height)
        self.until_state(lambda state: state.window_size == [width, height], "the new size")

    def quit(self):
        """Leave as a user would, and return what was written to standard error."""
        self.press("ctrl+q")
        return self.finish()


def _describe(window, place=None, picture=None):
    from wumpus.frontends.arcade.pictures import picture as take_picture

    if picture:
        take_picture(window).save(picture)
    words = window.panels.words()
    state = {
        "screen": type(window.front).__name__,
        "text": " ".join(line.text for line in words),
        "points": {line.text: (line.x + 3, window.height - line.y - 3) for line in words},
        "ever": " ".join(_ever_shown),
        "captured": window.mouse_captured,
        "window_size": window.size,
        "turn": None,
    }
    state["pages"] = [page.label for page in getattr(window.base, "pages", ())]
    if stage := getattr(window.base, "stage", None):
        frame, scene = stage.frame, stage.scene
        state |= frame.as_dict() | {
            "view": stage.view_name,
            "area": (stage.area.width, stage.area.height),
            "revealed": scene.revealed is not None,
            "hinted": window.base.game.hinting,
            "cursor": scene.cursor,
            "marks": [(at, note.mark) for at, note in scene.notes.items() if note.mark],
            "look": scene.pose and (scene.pose.heading, scene.pose.pitch),
            "mode": frame.get("mode"),
            "point": place and _point_of(stage, tuple(place) if isinstance(place, list) else place),
        }
        if state["point"]:
            state["point"] = (state["point"][0], window.height - state["point"][1])
    return state


def _point_of(stage, place):
    area = stage.area
    hits = [
        (x, y)
        for x in range(int(area.left), int(area.right), 12)
        for y in range(int(area.bottom), int(area.top), 12)
        if stage.view.place_at(x, y) == place
    ]
    middle = [sum(axis) / len(hits) for axis in zip(*hits, strict=True)]
    return min(
        hits, key=lambda hit: abs(hit[0] - middle[0]) + abs(hit[1] - middle[1]), default=None
    )


def _answer(_seconds):
    import arcade
    import msgspec

    window = arcade.get_window()
    _ever_shown[" ".join(line.text for line in window.panels.words())] = None
    if select.select([sys.stdin], [], [], 0)[0] and (line := sys.stdin.readline()):
        window.lay_out()
        print(msgspec.json.encode(_describe(window, **json.loads(line))).decode(), flush=True)


if __name__ == "__main__":
    import pyglet.clock

    from wumpus.cli.app import main

    pyglet.clock.schedule_interval(_answer, 0.01)
    main()
