"""The main path, in a second browser."""

import shutil

import pytest
from commands import wait_for, wumpus_here
from firefox import running_firefox

ANSWERED = "body[data-answered]"
ENTER = "\ue007"


def test_a_game_with_lua_is_played_reloaded_offline_and_verified(host, tmp_path):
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
    assert "2 turns, the same under the rules" in wumpus_here("replay", log, "--verify").stdout
