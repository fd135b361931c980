import functools
import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from commands import wumpus

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A site under a path of its own, with a pack whose every text is markup."""
    if not shutil.which("npm"):
        pytest.skip("the site needs npm")
    folder = tmp_path_factory.mktemp("host")
    (folder / "sly.toml").write_text(
        f'extends = "yob"\ntitle = "{HOSTILE}"\ndescription = "{HOSTILE}"\n'
        f'text.intro = "{HOSTILE}"\ndisplay.place = "{HOSTILE}"\n'
        f'things.pit.look.name = "{HOSTILE}"\ntopology.names = [["{HOSTILE}"]]\n',
        encoding="utf-8",
    )
    environment = os.environ | {"WUMPUS_HOME": str(folder / "home")}
    wumpus("web", folder / "sly.toml", "-o", folder / "some" / "path", env=environment, timeout=600)
    return folder


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def server(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        server.address = f"http://127.0.0.1:{server.server_port}/some/path/"
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def chromium():
    if not (program := shutil.which("chromium")):
        pytest.skip("the page's tests need Chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium, server):
    """A page that may raise nothing, open no dialog, and ask nothing of another host."""
    context = chromium.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(120_000)
    wrongs = []
    context.on("weberror", lambda error: wrongs.append(error.error))
    context.on("dialog", lambda dialog: (wrongs.append(dialog.message), dialog.dismiss()))
    context.on("request", lambda r: server.address in r.url or wrongs.append(r.url))
    yield context.new_page()
    context.close()
    assert wrongs == []
