"""Start Chromium so that it calls nobody, and do on the page what a player does."""

import shutil

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# The page takes a second tap on one spot within a third of a second for a slip.
MILLISECONDS_BETWEEN_TAPS = 400


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_FLAGS)


def settle(page):
    """Wait until Python has started, and has answered all that it was asked."""
    page.locator("body[data-answered]").wait_for(state="attached")


def visit(page, address):
    page.goto(address)
    settle(page)


def type_in(page, *lines):
    box = page.get_by_label("Command", exact=True)
    if not box.is_visible():
        page.get_by_role("button", name="Type", exact=True).click()
    for line in lines:
        box.fill(line)
        box.press("Enter")
    settle(page)


def press(page, name, *, exact=True):
    """Press a button, be it on the screen or under More."""
    button = page.get_by_role("button", name=name, exact=exact)
    if not button.count():
        page.get_by_role("button", name="More", exact=True).click()
        button = page.get_by_role("dialog").get_by_role("button", name=name, exact=exact)
    if button.first.evaluate("button => Boolean(button.closest('#bar, .offer'))"):
        page.wait_for_timeout(MILLISECONDS_BETWEEN_TAPS)
    button.first.click()
    settle(page)


def downloaded(page, button, path):
    with page.expect_download() as download:
        press(page, button)
    download.value.save_as(path)
    return path


def wait_until_kept_offline(page):
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


def follow(page, query):
    """Go to another address of the site as the browser's Forward would, with no new start."""
    page.evaluate(
        """(query) => {
            history.pushState(null, "", query || location.pathname);
            dispatchEvent(new PopStateEvent("popstate"));
        }""",
        query,
    )
    settle(page)
    page.wait_for_timeout(MILLISECONDS_BETWEEN_TAPS)
