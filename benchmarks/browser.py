"""The site in Chromium: its size, its start against that of release 1.1.0, and its moves."""

import shutil
import statistics
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from benchmarks import released_site
from benchmarks.timing import report
from wumpus.core import Game, load_pack, play_safely, user_folder
from wumpus.core.testing import play_randomly

PACKS = ("hunt", "descent", "textbook")
MOVES = 100
VISITS = 5
_SEED_OF_A_LONG_WIN = 3
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Notes when the page first holds each of these, in milliseconds since it was asked for.
_WATCH_THE_START = """
    window.times = {};
    const awaited = { menu: "#menu button", python: "[data-answered]", map: "#map svg" };
    new MutationObserver(() => {
        for (const [name, selector] of Object.entries(awaited)) {
            if (!times[name] && document.querySelector(selector)) times[name] = performance.now();
        }
    }).observe(document, { subtree: true, childList: true, attributes: true });
"""
# Returns the milliseconds from a command to the frame that is painted after its map has come,
# to that after a result has come, if one does, and to that after all its answers.
_TIME_A_MOVE = """async (line) => {
    const painted = (target, changes, selector = "body") => new Promise((done) => {
        new MutationObserver((_, observer) => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            requestAnimationFrame(() => done(performance.now()));
        }).observe(target, changes);
    });
    const map = painted(document.getElementById("map"), { childList: true });
    const all = painted(document.body, { attributeFilter: ["data-answered"] }, "[data-answered]");
    const result = painted(document.getElementById("panel"), { childList: true }, ".result");
    document.getElementById("command").value = line;
    const began = performance.now();
    document.getElementById("typing").requestSubmit();
    return [await map, await Promise.race([result, all]), await all].map((time) => time - began);
}"""


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Requests are of no interest."""


@contextmanager
def _visitor(browser: Any, folder: Path) -> Iterator[tuple[Any, str]]:
    """Serve a site. Yield a page in a new profile, and the site's address."""
    handler = partial(_QuietHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, browser.new_context() as context:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        context.set_default_timeout(300_000)
        context.add_init_script(_WATCH_THE_START)
        yield context.new_page(), f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def _seconds_until(what: str, page: Any, address: str) -> float:
    page.goto(address)
    page.wait_for_function(f"() => times.{what}", polling=100)
    return float(page.evaluate(f"times.{what}")) / 1000


def _seconds_to_a_game(page: Any, address: str) -> float:
    """Visit, let the browser finish keeping the site, and leave."""
    seconds = _seconds_until("map", page, f"{address}?pack=hunt&seed=1")
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
    page.goto("about:blank")
    return seconds


def _time_starts(today: tuple[Any, str], released: tuple[Any, str]) -> None:
    """The two sites take turns, so that a slow spell of the machine falls on both."""
    first, *later = (
        (_seconds_to_a_game(*today), _seconds_to_a_game(*released)) for _ in range(1 + VISITS)
    )
    ours, theirs = map(statistics.median, zip(*later, strict=True))
    print(f"A first visit, to the first move: {first[0]:.1f} s, and {first[1]:.1f} s in 1.1.0")
    detail = f"{ours:.1f} s against {theirs:.1f} s"
    report("A later visit, to the first move, against 1.1.0", ours / theirs, "0.55", detail)
    python = _seconds_until("python", *today)
    menu = today[0].evaluate("times.menu") / 1000
    print(f"The menu after {menu:.2f} s, and Python after {python:.1f} s (target: the menu first)")


def _open_game(page: Any, link: str) -> None:
    _seconds_until("map", page, link)
    page.wait_for_timeout(1000)  # A player looks at the map first.
    page.locator("[data-answered]").wait_for(state="attached")


def _time_a_move(page: Any, line: str) -> list[float]:
    times: list[float] = page.evaluate(_TIME_A_MOVE, line)
    is_asked_about = page.get_by_role("button", name="Yes", exact=True).count()
    return _time_a_move(page, "yes") if is_asked_about else times


def _time_a_long_win(page: Any, address: str) -> None:
    """Random play seldom wins, and a win is reviewed for the records before it is shown."""
    _open_game(page, f"{address}?pack=hcmus&seed={_SEED_OF_A_LONG_WIN}")
    commands = play_safely(Game(load_pack("hcmus"), _SEED_OF_A_LONG_WIN)).commands
    *_, (shown, verdict, _) = (_time_a_move(page, str(command)) for command in commands)
    print(
        f"hcmus: the last of {len(commands)} moves to a win takes {shown:.0f} ms (target: 150), "
        f"and its verdict {verdict:.0f}"
    )


def _time_moves(page: Any, address: str, pack: str) -> None:
    _open_game(page, f"{address}?pack={pack}&seed=1")
    game = Game(load_pack(pack), 1)
    moves = []
    verdicts = []
    whole_maps = []
    for command in play_randomly(game, MOVES):
        shown, verdict, answered = _time_a_move(page, str(command))
        moves.append(shown)
        if game.frame.status != "playing":
            verdicts.append(verdict)
            whole_maps.append(answered)
    moves.sort()
    print(
        f"{pack}: a move takes {statistics.median(moves):.0f} ms, 9 in 10 under "
        f"{moves[len(moves) * 9 // 10]:.0f}, the slowest {moves[-1]:.0f} (target: 150); "
        f"a game's verdict {statistics.median(verdicts):.0f}, the slowest {max(verdicts):.0f}; "
        f"its whole map {statistics.median(whole_maps):.0f}, the slowest {max(whole_maps):.0f}",
        flush=True,
    )


def _built_sites() -> tuple[Path, Path]:
    """Return the folders of today's site and the released one, which is built only once."""
    today = user_folder("cache") / "site-today"
    released = user_folder("cache") / f"site-{released_site.COMMIT[:7]}"
    if not (released / "site.json").exists():
        released_site.build(released)
    subprocess.run([sys.executable, "-m", "wumpus", "web", "-o", today, "--force"], check=True)
    return today, released


def main() -> None:
    from playwright.sync_api import sync_playwright

    site, released_folder = _built_sites()
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    print(f"The site: {size / 1e6:.1f} MB (target: under 20)", flush=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        with _visitor(browser, site) as today:
            with _visitor(browser, released_folder) as released:
                _time_starts(today, released)
            for pack in PACKS:
                _time_moves(*today, pack)
            _time_a_long_win(*today)


if __name__ == "__main__":
    main()
