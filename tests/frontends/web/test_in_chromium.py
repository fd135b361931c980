"""The site, as a player meets it. Python takes seconds to start there, so the tests are long."""

import json
import re

from commands import wumpus_here
from playwright.sync_api import expect

from wumpus.core import Game, Log, LogWriter, load_pack

HOSTILE = "<img src=x onerror=alert(1)>"
LOOP = "class Stuck:\n    def act(self, frame):\n        while True:\n            pass\n"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def type_in(page, line):
    page.get_by_label("Command", exact=True).fill(line)
    page.keyboard.press("Enter")


def test_play_reload_download_verify_and_play_on_offline(page, server, tmp_path):
    game = Game(load_pack("yob"), 3)
    start, first = game.frame.at, next(iter(safe_exits(game)))
    words = page.get_by_role("log")
    page.goto(f"{server.address}index.html?pack=yob&seed=3")
    expect(words).to_contain_text(f"You are in room {start}.")
    page.locator(f'[data-place="{first}"]').click()
    expect(words).to_contain_text(f"You are in room {first}.")
    type_in(page, f"move {start}")
    expect(words).to_contain_text(f"2> move {start}")

    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    server.shutdown()
    server.server_close()
    page.reload()
    expect(words).to_contain_text(f"2> move {start}")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#panel")).to_contain_text("safe")
    page.get_by_role("group", name="Actions").get_by_role("button", name=str(first)).first.click()
    expect(words).to_contain_text(f"3> move {first}")
    type_in(page, "forfeit")
    expect(page.locator("#panel")).to_contain_text("won 0 of 1")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download log").click()
    download.value.save_as(tmp_path / "a.log")

    said = wumpus_here("replay", tmp_path / "a.log", "--verify").stdout
    assert "verified: 1 game, 4 turns, the same under the rules" in said
    commands = [f"move {first}", f"move {start}", f"move {first}", "forfeit"]
    frames = [game.frame, *map(game.step, commands)]
    assert [record.frame for record in Log(tmp_path / "a.log").records()] == frames

    page.goto(server.address)
    expect(page.locator("#menu")).to_contain_text("Won 0 of 1")


def safe_exits(game):
    world = game.reveal()
    return [room for room in game.frame.exits if not world.places[room].things]


def test_text_stays_text_and_a_dropped_log_is_replayed(page, server, site, tmp_path):
    notices, words = page.locator("#notices"), page.get_by_role("log")
    page.goto(f"{server.address}?pack={HOSTILE}")
    expect(notices).to_contain_text(f"there is no game '{HOSTILE}' here")
    page.get_by_role("button", name=f"Play {HOSTILE}").click()
    expect(words).to_contain_text(HOSTILE)
    type_in(page, "hint")
    type_in(page, HOSTILE)
    expect(words).to_contain_text("I do not know '<img'")
    assert page.locator("main img, #notices img").count() == 0

    game, path = Game(load_pack(site / "sly.toml"), 1), tmp_path / "a.log"
    with LogWriter.start(game, path):
        game.step("move", 11, reason=HOSTILE)
    page.evaluate(DROP, [HOSTILE, path.read_text(encoding="utf-8")])
    page.get_by_role("button", name="Turn 1: a gamble").click()
    expect(words).to_contain_text(f"Why: {HOSTILE}")
    expect(page.locator("#panel")).to_contain_text("You lost (pit).")
    page.get_by_role("slider", name="Turn").fill("0")
    expect(page.locator("#panel")).to_contain_text("Turn 0")
    assert page.locator("main img, #notices img").count() == 0

    path.write_bytes(path.read_bytes().replace(b'"verb":"move"', b"oops"))
    page.locator("#file").set_input_files(path)
    at_the_terminal = wumpus_here("replay", "a.log", status=2, cwd=tmp_path).stderr
    expect(notices).to_have_text(at_the_terminal.strip())


def test_a_phone_plays_the_daily_and_a_grid_by_clicks_and_keys(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(server.address)
    page.get_by_role("button", name="Play the daily puzzle").click()
    expect(page.locator("#panel")).to_contain_text("Par")
    assert "?daily=20" in page.url
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Options of Wumpus World", exact=True).click()
    page.locator("#menu").get_by_label("Seed").fill("1")
    page.locator('[name="pit_chance"]').fill("0")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_role("log")).to_contain_text("You are at [1,1], facing east.")
    assert page.url == f"{server.address}?pack=textbook&pit_chance=0.0&seed=1"
    assert page.evaluate("scrollY") == 0
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("log")).to_contain_text("facing north")
    page.locator('[data-place="2,1"]').click()
    expect(page.get_by_role("log")).to_contain_text("You are at [2,1], facing east.")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_lab_shows_errors_stops_a_loop_keeps_code_and_scores(page, server, tmp_path):
    code, result = page.get_by_label("Agent code"), page.locator("#lab-result")
    page.goto(f"{server.address}?lab")
    expect(code).to_have_value(re.compile("class MyAgent"))
    example = code.input_value()
    code.fill("class Clumsy:\n    def act(self, frame):\n        return 1 / 0\n")
    page.get_by_role("button", name="Watch").click()
    page.get_by_role("button", name="Step").click()
    expect(result).to_contain_text("Line 3: ZeroDivisionError")

    code.fill(LOOP)
    page.get_by_role("button", name="Score on 100 worlds").click()
    expect(page.locator("#lab-state")).to_have_text("Working…")
    page.get_by_role("button", name="Stop").click()
    assert LOOP in json.dumps(page.evaluate("Object.values(localStorage)")).replace("\\n", "\n")

    code.fill(example)
    page.get_by_role("button", name="Watch").click()
    page.get_by_role("button", name="Step").click()
    expect(page.get_by_role("log")).to_contain_text("1> ")
    page.get_by_role("button", name="Score on 100 worlds").click()
    expect(result.get_by_role("row", name="expert")).to_contain_text("±")
    (tmp_path / "agent.py").write_text(example, encoding="utf-8")
    said = wumpus_here("eval", tmp_path / "agent.py", "logic", "--games", 100, "--seed", 1).stdout
    for name in ("Your agent", "logic"):
        mean = result.get_by_role("row", name=name).get_by_role("cell").first.inner_text()
        assert f" {mean.split()[0]} " in said
