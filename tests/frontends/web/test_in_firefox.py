"""The main path, in a second browser."""

import shutil

import pytest
from commands import wait_for, wumpus_here
from firefox import running_firefox

ANSWERED = "body[data-answered]"
ENTER = "\ue007"


def draw_and_play(firefox):
    def choose(selector):
        # In one step, since a verdict draws the map anew at any time.
        box = firefox.evaluate(
            f"document.querySelector('{selector}').getBoundingClientRect().toJSON()"
        )
        point = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        steps = [{"type": "pointerMove", **point}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        firefox.send("WebDriver:PerformActions", actions=[mouse])

    firefox.click('header [data-go="?edit"]')
    firefox.find('body[data-screen="edit"][data-answered]')
    choose('#map [data-place="0,0"]')
    firefox.find("#map .held")
    choose('#map [data-place="14,0"]')
    firefox.find('#map [data-place="14,0"].held')
    firefox.type("#map", "4 ")
    firefox.find("#status .headline:is(.fair, .dicey)")
    firefox.click("#tools .play")
    firefox.find('body[data-screen="game"][data-answered]')
    firefox.type("#command", f"shoot 2{ENTER}")
    assert "You won" in firefox.text("#panel .result")


def test_a_game_with_lua_is_played_reloaded_offline_and_verified_and_a_cave_drawn(host, tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("this needs Firefox")
    with running_firefox(program, tmp_path) as firefox:
        firefox.send("WebDriver:SetWindowRect", width=1280, height=800)
        firefox.send("WebDriver:Navigate", url=f"{host.address}?pack=super&seed=1")
        firefox.click('#map [data-place="18"]')
        firefox.find(ANSWERED)
        assert "1> move 18" in firefox.text("#log")
        firefox.evaluate("navigator.serviceWorker.ready.then(() => true)")
        wait_for(lambda: firefox.evaluate("navigator.serviceWorker.controller !== null"))

        host.close()
        # Marionette's own Refresh is a hard one, which passes the service worker by.
        firefox.evaluate("[document.body.classList.add('old'), location.reload()] && true")
        firefox.find("body:not(.old)")
        firefox.find(ANSWERED)
        assert "1> move 18" in firefox.text("#log")
        firefox.type("#command", f"forfeit{ENTER}")
        firefox.find("#panel .result")
        firefox.click("#to-more")
        firefox.click('#more [data-request*="download"]')
        [log] = wait_for(lambda: [path for path in tmp_path.glob("*.log") if path.stat().st_size])
        firefox.click("#to-menu")
        firefox.find('body[data-screen="menu"][data-answered]')
        assert "won 0 of 1" in firefox.text("#menu")
        draw_and_play(firefox)
    assert "2 turns, the same under the rules" in wumpus_here("replay", log, "--verify").stdout
