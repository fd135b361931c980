"""The real-time game, played with real keys and a real mouse."""

from itertools import groupby

import pytest
from commands import wumpus

from wumpus.core import Log

pytestmark = pytest.mark.window

CORNER = "4, 3\n1XXX\n-XXX\nS-5G\n"
SMALL = (640, 480)


@pytest.fixture
def corner(tmp_path):
    """A minion lies north of the start, and a wumpus east of it, before the gold."""
    path = tmp_path / "corner.map"
    path.write_text(CORNER)
    return path


def test_a_map_is_won(played, corner, tmp_path):
    log = tmp_path / "game.log"
    with played("run", "--world", corner, "--log", log) as window:
        window.resize(800, 500)
        state = window.until_shown("You feel safe...")
        assert state.area == [800, 500] and state.view == "first-person"
        for label in ("Life", "Movement cost", "Arrows shot", "0° N", "Distance to goal"):
            assert label in state.points
        window.press("x", "x", "space")
        assert window.until_flashed("You hear a shriek!").marks == [[[1, 2], "minion?"]]
        window.drag((150, 300), (600, 100))
        assert window.until_state(lambda state: state.facing == 90).look == [90, 15]
        window.press("space")
        window.until_flashed("You hear a loud roar!")

        window.press("Escape")
        paused_at = window.until_shown("Walk forward.").turn
        window.click_on("Settings")
        assert window.until_shown("Mouse speed").turn == paused_at
        window.press("Escape", "Escape", "m")
        window.until_flashed("Demo mode is on")
        window.press("m")
        window.hold("w")
        state = window.until_shown("You won")
        window.release("w")
        assert "demo mode was used" in state.text
        assert {"+5000", "-200", "+4000", str(state.stats["score"])} <= set(state.points)
        window.quit()

    assert "verified: 1 game" in wumpus("replay", log, "--verify").stdout
    commands = [record.command for record in Log(log).records() if record.command]
    assert {c.args[-1] for c in commands if c.verb in ("walk", "wait")} == {1, 2}
    assert all(
        len(list(run)) == 1 for verb, run in groupby(c.verb for c in commands) if verb == "face"
    )


def test_losing_focus_releases_the_keys_and_the_mouse(played, corner):
    with played("run", "--world", corner, "--no-log") as window:
        window.resize(*SMALL)
        window.click(320, 300)
        window.until_state(lambda state: state.captured)
        window.until(lambda: window.xdotool("mousemove_relative", 50, 0) or window.look().facing)
        window.hold("e")
        window.until_state(lambda state: state.facing % 10)

        window.blur()
        before = window.until_state(lambda state: not state.captured)
        window.release("e")
        after = window.until_state(lambda state: state.turn > before.turn + 5)
        assert after.look == before.look

        window.focus()
        window.press("e")
        window.until_state(lambda state: state.look != before.look, "the key to work again")
        for free_the_mouse in (lambda: window.click(320, 300), lambda: window.press("Escape")):
            window.click(320, 300)
            window.until_state(lambda state: state.captured)
            free_the_mouse()
            window.until_state(lambda state: not state.captured)
        window.quit()


def test_a_question_stops_time_until_it_is_answered(played, corner, tmp_path):
    mod = tmp_path / "mod.toml"
    mod.write_text('[verbs.use.choices]\nrope.text = "Tied."\nlamp.text = "Lit."')
    with played("run", "--world", corner, "--mod", mod) as window:
        window.resize(*SMALL)
        window.until_shown("You feel safe...")
        window.press("u")
        asked_at = window.until_shown("Use: which item?").turn
        window.press("Right")
        assert window.until_state(lambda state: "Enter" in state.points).turn == asked_at
        window.press("2")
        window.until_flashed("Lit.")
