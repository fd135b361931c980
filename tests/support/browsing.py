"""Start Chromium so that it calls nobody, and do on the page what a player does."""

import datetime as dt
import shutil
import time

NOON = dt.datetime(2026, 6, 17, 12, tzinfo=dt.UTC)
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


def run_in_workers_first(host, script):
    [first_module] = [name for name in host.files if name.endswith("worker/archives.js")]
    host.files[first_module] = script.encode() + host.files[first_module]


def set_clock_to_noon(host):
    """Python reads the clock of its worker, which Playwright's own cannot set."""
    shift = round(1000 * (NOON.timestamp() - time.time()))
    run_in_workers_first(host, f"{{ const now = Date.now; Date.now = () => now() + {shift}; }}")


def leave_python_out(page):
    page.add_init_script("window.Worker = class { postMessage() {} terminate() {} }")


def box_of(page, selector):
    """Find and measure in one step, since the map may be drawn anew at any time."""
    measure = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"
    return page.evaluate(measure, selector)


def middle_of(page, selector):
    box = box_of(page, selector)
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def touch(page, *steps):
    """Put fingers down at the first step's points, move them through the rest, and lift them."""
    # With no timers, a busy machine cannot make a long press of it.
    timers = page.evaluate_handle(
        "() => { const own = setTimeout; setTimeout = () => 0; return own }"
    )
    fingers = page.context.new_cdp_session(page)

    def send(kind, points):
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    send("touchStart", steps[0])
    timers.evaluate("(own) => { window.setTimeout = own }")
    for points in steps[1:]:
        send("touchMove", points)
    send("touchEnd", [])
    fingers.detach()
    page.evaluate("new Promise(requestAnimationFrame)")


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
