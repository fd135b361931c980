"""The site on hosts that cache, redirect, fail, hang and send wrong types, and in old browsers."""

import os
import re

import pytest
import site_packs
from browsing import (
    downloaded,
    leave_python_out,
    press,
    run_in_workers_first,
    settle,
    type_in,
    visit,
    wait_until_kept_offline,
)
from commands import wumpus, wumpus_here
from hosts import files_of
from playwright.sync_api import expect
from toy import write

A_YEAR = "max-age=31536000"


def refusing(part, answer):
    return lambda name: answer if part in name else None


def test_after_one_visit_the_site_plays_whatever_its_host_does(
    page_with_offline_copy, host, tmp_path
):
    page = page_with_offline_copy
    host.redirects_index = True
    host.types = {suffix: host.types[suffix] for suffix in (".html", ".css", ".js")}
    words = page.get_by_role("log")
    visit(page, f"{host.address}index.html?pack=textbook&seed=1")
    type_in(page, "left", "forfeit")
    press(page, "Watch replay")
    press(page, "On")
    wait_until_kept_offline(page)

    for fault in (503, "hang"):
        host.fault = refusing("", fault)
        other = page.context.new_page()
        leave_python_out(other)
        other.goto(f"{host.address}index.html")
        expect(other.get_by_role("button", name="Play: The Descent")).to_be_visible()
        other.close()

    host.close()
    page.reload()
    expect(page.locator("#status")).to_contain_text("Turn 1")
    press(page, "Play on")
    type_in(page, "right")
    expect(words).to_contain_text("2> right")
    log = downloaded(page, "Download log", tmp_path / "a.log")
    assert "2 turns, the same under the rules" in wumpus_here("replay", log, "--verify").stdout


@pytest.fixture
def rebuilt(site, tmp_path, builder_home):
    """The files of a site that differs from the usual one in one pack's words."""
    arguments, python_path = site_packs.write_all(tmp_path)
    pack = site_packs.PAINTED.replace("Painted", "Repainted") + 'text.intro = "New words."'
    write(tmp_path, pack, "painted/pack.toml")
    environment = os.environ | {"WUMPUS_HOME": str(builder_home), "PYTHONPATH": python_path}
    wumpus("web", *arguments, "-o", tmp_path / "out", env=environment, timeout=900)
    return files_of(tmp_path / "out")


def test_a_rebuilt_site_reaches_its_visitors_through_a_cache(
    page_with_offline_copy, another_profile, host, rebuilt
):
    page = page_with_offline_copy
    host.cache_control = A_YEAR
    # On a busy machine the host could pass for one that hangs, and the kept copy be shown.
    patience = rb"(MILLISECONDS_FOR_THE_HOST = )\d+"
    host.files["offline.js"] = re.sub(patience, rb"\g<1>90000", host.files["offline.js"])
    visit(page, f"{host.address}?pack=painted&seed=1")
    wait_until_kept_offline(page)
    # This visitor leaves before any service worker is there.
    leave_python_out(another_profile)
    another_profile.goto(host.address)
    expect(another_profile.locator("#menu")).to_contain_text("Painted")
    another_profile.goto("about:blank")

    host.files = rebuilt
    host.asked = []
    visit(page, f"{host.address}?pack=painted&seed=1")
    expect(page.get_by_role("log")).to_contain_text("New words.")
    page.wait_for_function("async () => (await caches.keys()).length === 2")
    fetched_again = {name for name in host.asked if "/" in name}
    assert {re.sub(r"-.*", "", name) for name in fetched_again} == {"assets/banner", "python/packs"}
    another_profile.goto(host.address)
    expect(another_profile.locator("#menu")).to_contain_text("Repainted")


def test_the_menu_can_be_used_before_python_has_come(page, host):
    host.fault = refusing("stdlib", "hang")
    page.clock.install()
    page.goto(host.address)
    page.get_by_role("button", name="Play: The Descent").click()

    def is_named():
        page.clock.fast_forward(20_000)
        page.wait_for_timeout(100)
        return "sent nothing of python/stdlib" in page.locator("#loading").inner_text()

    assert any(is_named() for _ in range(1000))
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


@pytest.mark.parametrize(
    ("part", "answer", "cause"),
    [
        ("asm.wasm", 404, "pyodide.asm.wasm.bin could not be fetched: the host answered 404"),
        ("engine", b"<!doctype html>", "the host sent something else in its place"),
        ("glue.wasm", 503, "glue.wasm could not be fetched: the host answered 503"),
        ("pyodide.js", 404, "The host answered 404 for pyodide-"),
        ("worker/store.js", 404, "worker/store.js"),
        ("camera.js", 403, "The host answered 403 for page-"),
        ("boot.js", 404, "The page's script has not run"),
    ],
)
def test_a_file_that_does_not_come_is_named(page, host, part, answer, cause):
    host.fault = refusing(part, answer)
    page.goto(f"{host.address}?pack=yob&seed=1")
    expect(page.locator("#loading").get_by_text(cause)).to_be_visible()


def test_a_host_with_the_wrong_type_for_scripts_is_told_so(page, host):
    host.types[".js"] = "text/plain"
    page.goto(host.address)
    expect(page.locator("#loading")).to_contain_text("as text/plain. It must be text/javascript.")


def test_a_browser_that_lacks_something_or_a_page_opened_as_a_file_is_told_so(chromium, host, site):
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto((site / "index.html").as_uri())
        expect(page.locator("#loading")).to_contain_text("will not run it from a file")
        page.add_init_script("delete window.WebAssembly")
        page.goto(host.address)
        expect(page.locator("#loading")).to_contain_text("This browser has no WebAssembly")


def test_a_browser_with_no_with_resolvers_and_no_storage_plays_and_warns(page, host):
    lacks = "delete Promise.withResolvers; indexedDB.open = () => { throw new Error('denied') };"
    page.add_init_script(lacks)
    run_in_workers_first(host, lacks)
    page.goto(f"{host.address}?pack=textbook&seed=1")
    settle(page)
    expect(page.locator("#notices")).to_contain_text("not keeping your games (denied)")
    type_in(page, "left")
    expect(page.locator("#status")).to_contain_text("Facing north")


def test_it_can_be_installed(page, host):
    host.fault = refusing("stdlib", "hang")
    page.goto(host.address)
    browser = page.context.new_cdp_session(page)
    assert browser.send("Page.getAppManifest")["errors"] == []
    errors = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
