"""Nothing that a player or a student makes in the page is lost, whatever tabs and hosts do."""

import json
import os
import re
import subprocess
import sys

import pytest
from browsing import (
    NOON,
    downloaded,
    follow,
    press,
    set_clock_to_noon,
    settle,
    type_in,
    visit,
    wait_until_kept_offline,
)
from commands import ROOT, run, wumpus_here
from hosts import files_of
from playwright.sync_api import expect

from wumpus.core import user_folder

# What the site of release 1.1.0 stored, after `play_on_the_released_site`.
FROZEN = ROOT / "tests" / "frozen" / "browser-store.json"
RELEASE = "092b170"
MY_CODE = "class Mine:\n    def act(self, frame):\n        return 'climb'  # né\n"
LOOP = "class Stuck:\n    def act(self, frame):\n        while True:\n            pass\n"
FILL_THE_STORE = """() => {
    const put = IDBObjectStore.prototype.put;
    self.makeRoom = () => { IDBObjectStore.prototype.put = put };
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
}"""
STORED_LOG = """async () => {
    const answer = (request) =>
        new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await answer(indexedDB.open("wumpus"));
    const files = await answer(database.transaction("files").objectStore("files").getAll());
    const { bytes } = files.find(({ path }) => path.endsWith(`logs/${history.state.request[1]}`));
    return new TextDecoder().decode(bytes);
}"""
RESTORE = """async ({ name, files, local }) => {
    Object.assign(localStorage, local);
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("files", { keyPath: "path" });
        for (const file of files) {
            store.put({ ...file, bytes: Uint8Array.from(atob(file.bytes), (c) => c.charCodeAt()) });
        }
    };
    await new Promise((done) => (opening.onsuccess = done));
    opening.result.close();
}"""


def test_tabs_share_one_game_and_it_moves_to_the_terminal_and_to_another_browser(
    page, another_profile, host, tmp_path
):
    set_clock_to_noon(host)
    visit(page, f"{host.address}?pack=textbook&seed=1")
    type_in(page, "left", "mark 2,1 hole?")
    other = page.context.new_page()
    visit(other, host.address)
    press(other, "Continue")
    type_in(other, "right")
    expect(page.get_by_role("log")).to_contain_text("2> right")
    type_in(page, "climb")
    expect(other.locator("#panel .result")).to_be_visible()
    press(other, "Menu")
    expect(other.locator("#menu")).to_contain_text("won 0 of 1")

    press(page, "Menu")
    press(page, "Play: Daily puzzle")
    assert page.url.endswith(f"?daily={NOON.date()}")
    press(other, "Play: Daily puzzle")
    type_in(other, page.locator("#bar .choice").first.inner_text(), "forfeit")
    press(page, "Menu")
    expect(page.locator("#menu")).to_contain_text("Practise")
    other.close()

    page.evaluate("localStorage['wumpus draft mine'] = 'kept = True'")
    press(page, "Your games")
    export = downloaded(page, "Export", tmp_path / "export.zip")
    assert "Added 2 logs" in wumpus_here("records", "--import", export).stdout
    assert json.loads(wumpus_here("records", "--json").stdout)["textbook"]["played"] == 1
    assert (user_folder("agents") / "mine.py").read_text() == "kept = True"

    wumpus_here("records", "--export", tmp_path / "back.zip")
    visit(another_profile, f"{host.address}?games")
    with another_profile.expect_file_chooser() as chooser:
        press(another_profile, "Import")
    chooser.value.set_files(tmp_path / "back.zip")
    expect(another_profile.locator(".saved li")).to_have_count(2)
    assert another_profile.evaluate("localStorage['wumpus draft mine']") == "kept = True"
    press(another_profile, "Delete: The Daily", exact=False)
    press(another_profile, "Open: Wumpus World", exact=False)
    expect(another_profile.locator("#map")).to_contain_text("hole?")


def test_a_full_store_is_told_of_until_it_has_room_and_then_nothing_is_missing(laptop):
    warning = laptop.locator("#notices .warning")
    follow(laptop, "?pack=textbook&seed=9")
    [worker] = laptop.workers
    worker.evaluate(FILL_THE_STORE)
    try:
        for line in ("left", "right", "climb"):
            type_in(laptop, line)
            expect(warning).to_contain_text("not keeping your games (it has no room left)")
    finally:
        worker.evaluate("makeRoom()")
    type_in(laptop, "help")
    expect(warning).to_have_count(0)
    log = laptop.evaluate(STORED_LOG)
    assert re.findall('"verb":"([a-z]+)"', log)[-3:] == ["left", "right", "climb"]


def play_on_the_released_site(page, address):
    box = page.get_by_label("Command", exact=True)
    page.goto(f"{address}?pack=textbook&seed=1")
    for line in ("climb", "again", "left", "mark 2,1 hole?", "assist odds"):
        box.fill(line)
        box.press("Enter")
    expect(page.get_by_role("button", name="Assist: odds")).to_be_visible()
    wait_until_kept_offline(page)
    page.get_by_role("button", name="Agent lab").click()
    page.get_by_label("Agent code").evaluate(
        "(box, code) => { box.value = code; box.dispatchEvent(new Event('input')) }", MY_CODE
    )
    page.goto(f"{address}site.json")


def has_history():
    git = ["git", "cat-file", "-e", f"{RELEASE}^{{commit}}"]
    return (ROOT / ".git").exists() and subprocess.run(git, cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize("source", ["frozen", "built"] if has_history() else ["frozen"])
def test_what_the_released_site_stored_still_opens(request, host, builder_home, source):
    """The built site is replaced where it stands. The frozen store is of another path."""
    page = request.getfixturevalue("page_with_offline_copy" if source == "built" else "page")
    if source == "built":
        folder = builder_home / f"site-{RELEASE}"
        if not (folder / "site.json").exists():
            environment = os.environ | {"WUMPUS_HOME": str(builder_home)}
            run(sys.executable, ROOT / "benchmarks" / "released_site.py", folder, env=environment)
        todays, host.files = host.files, files_of(folder)
        play_on_the_released_site(page, host.address)
        host.files = todays
    else:
        host.path = "/uploaded/again/"
        page.goto(f"{host.address}site.json")
        page.evaluate(RESTORE, json.loads(FROZEN.read_text(encoding="utf-8")))
    visit(page, host.address)
    expect(page.locator("#menu")).to_contain_text("won 0 of 1")
    press(page, "Continue")
    assert page.url.endswith("?pack=textbook&seed=1&game=2")
    expect(page.locator("#map")).to_contain_text("hole?")
    expect(page.get_by_role("button", name="Assist: odds")).to_be_visible()
    type_in(page, "right")
    expect(page.get_by_role("log")).to_contain_text("2> right")
    host.fault = lambda name: "hang"  # The code needs no Python.
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Agent lab").click()
    expect(page.get_by_label("Agent code")).to_have_value(MY_CODE)
    if source == "built":
        page.wait_for_function("async () => (await caches.keys()).length === 2")


def test_no_step_in_the_lab_loses_code(page, host):
    code, drafts = page.get_by_label("Agent code"), page.get_by_label("Your agents")
    result = page.locator("#lab-result")
    visit(page, f"{host.address}?lab")
    code.fill(MY_CODE)
    for example in ("uci", "holder", "ours"):
        page.get_by_label("Start a new agent").select_option(example)
        settle(page)
    assert drafts.locator("option").count() == 4
    assert "class MyAgent" in code.input_value()

    code.fill("class Clumsy:\n    def act(self, frame):\n        return 1 / 0\n")
    press(page, "Watch")
    press(page, "Step")
    expect(result).to_contain_text("Line 3: ZeroDivisionError")
    code.fill(LOOP)
    page.get_by_role("button", name="Score on 100 worlds").click()
    expect(page.locator("#lab-state")).to_have_text("Working…")
    page.context.route("**/python/*", lambda route: None)  # The rest needs no Python.
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#lab-state")).to_have_text("Stopped.")

    page.reload()
    expect(code).to_have_value(LOOP)
    drafts.select_option("agent")
    expect(code).to_have_value(MY_CODE)
    other = page.context.new_page()
    other.goto(f"{host.address}?lab")
    other.get_by_label("Your agents").select_option("agent")
    code.fill(MY_CODE + "# More.")
    expect(other.get_by_label("Agent code")).to_have_value(MY_CODE + "# More.")
    # A tab that was asleep has not heard of a change.
    other.evaluate("localStorage['wumpus draft agent'] = 'unheard = 1'")
    other.get_by_label("Agent code").fill("mine = 2")
    assert {"unheard = 1", "mine = 2", LOOP} <= set(other.evaluate("Object.values(localStorage)"))
