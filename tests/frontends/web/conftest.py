"""One site and one browser serve all the tests here, since each is costly to start.

Python takes seconds to start in a page. So use `phone` or `laptop`, where it is running already,
and go from screen to screen with `browsing.follow`. Take a `page` of your own only to test a start,
a reload or what is stored. In a browser, give each link a seed.
"""

import datetime as dt
import itertools
import os
import random
import shutil
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import site_packs
from browsing import LAPTOP, NOON, PHONE, follow, launch_chromium, visit
from commands import wumpus
from hosts import StaticHost, files_of

from wumpus.core.log.locking import lock


@pytest.fixture(autouse=True)
def fixed_day_and_seeds(monkeypatch):
    """For the page's Python where it runs with no browser, and its menu picks the deal."""
    times = (NOON + dt.timedelta(seconds=n) for n in itertools.count())
    monkeypatch.setattr("wumpus.play.runs.record_keeper._now", times.__next__)
    monkeypatch.setattr("wumpus.play.runs.daily.today", NOON.date)
    monkeypatch.setattr("wumpus.play.runs.host.today", NOON.date)
    seeds = SimpleNamespace(urandom=random.Random(1).randbytes)
    monkeypatch.setattr("wumpus.core.engine.game.os", seeds)


@contextmanager
def one_worker_at_a_time(path):
    with path.open("a") as file:
        while not lock(file.fileno()):
            time.sleep(0.2)
        yield


@pytest.fixture(scope="session")
def builder_home(request):
    """The folders of whoever builds a site. Downloads and bytecode stay there from run to run."""
    if not shutil.which("npm"):
        pytest.skip("the site needs npm")
    return request.config.cache.mkdir("site-builder")


@pytest.fixture(scope="session")
def site(tmp_path_factory, builder_home):
    """The folder of a site that holds `site_packs` too."""
    folder = tmp_path_factory.mktemp("site")
    arguments, python_path = site_packs.write_all(folder)
    environment = os.environ | {"WUMPUS_HOME": str(builder_home), "PYTHONPATH": python_path}
    with one_worker_at_a_time(builder_home / "lock"):
        wumpus("web", *arguments, "-o", folder / "out", env=environment, timeout=900)
    return folder / "out"


@pytest.fixture
def host(site):
    with StaticHost(files_of(site)) as host:
        yield host


@pytest.fixture(scope="package")
def chromium():
    if not shutil.which("chromium"):
        pytest.skip("the page's tests need Chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=45_000)
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield browser
        browser.close()


@contextmanager
def watched_page(chromium, host, device, service_workers="block"):
    """A page in a new profile. It may raise nothing, alert nothing, and ask no other host."""
    context = chromium.new_context(**device, service_workers=service_workers)
    context.set_default_timeout(90_000)
    wrongs = []

    def answer(dialog):
        if dialog.type != "confirm":
            wrongs.append(dialog.message)
        dialog.accept()

    context.on("weberror", lambda error: wrongs.append(error.error))
    context.on("dialog", answer)
    context.on("request", lambda r: host.origin in r.url or wrongs.append(r.url))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert wrongs == []


@pytest.fixture
def page(chromium, host):
    with watched_page(chromium, host, LAPTOP) as page:
        yield page


@pytest.fixture
def page_with_offline_copy(chromium, host):
    """Only here is the site's service worker let run, since it copies the whole site."""
    with watched_page(chromium, host, LAPTOP, service_workers="allow") as page:
        yield page


@pytest.fixture
def another_profile(chromium, host):
    with watched_page(chromium, host, LAPTOP) as page:
        yield page


def started_page(chromium, site, device):
    with StaticHost(files_of(site)) as host, watched_page(chromium, host, device) as page:
        visit(page, host.address)
        yield page


@pytest.fixture(scope="package")
def started_phone(chromium, site):
    yield from started_page(chromium, site, PHONE)


@pytest.fixture(scope="package")
def started_laptop(chromium, site):
    yield from started_page(chromium, site, LAPTOP)


def put_in_order(page):
    """Shut what the last test left open, since any test may have been the last."""
    page.keyboard.press("Escape")
    page.evaluate("""() => document.querySelector('#to-typing[aria-pressed="true"]')?.click()""")
    follow(page, "")
    return page


@pytest.fixture
def phone(started_phone):
    return put_in_order(started_phone)


@pytest.fixture
def laptop(started_laptop):
    return put_in_order(started_laptop)
