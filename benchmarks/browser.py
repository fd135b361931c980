"""The site's size, the time to its first move, and the time of a move, in Chromium."""

import shutil
import statistics
import threading
import time
from typing import Any

from wumpus.core import Game, load_pack
from wumpus.core.testing import play_randomly
from wumpus.frontends.web.builder import building, downloads, packs, serving

MOVES = 100
# From the command to the frame that is painted after its answer, in milliseconds.
_TIME_A_MOVE = """(line) => new Promise((done) => {
    const began = performance.now();
    const seen = new MutationObserver(() => {
        seen.disconnect();
        requestAnimationFrame(() => done(performance.now() - began));
    });
    seen.observe(document.getElementById("map"), { childList: true });
    document.getElementById("command").value = line;
    document.getElementById("typing").requestSubmit();
})"""


def _seconds_to_open(page: Any, address: str) -> float:
    began = time.perf_counter()
    page.goto(address)
    page.locator("#map svg").wait_for(timeout=300_000)
    return time.perf_counter() - began


def main() -> None:
    from playwright.sync_api import sync_playwright

    wheels = [downloads.wheel(requirement) for requirement in downloads.WHEELS]
    files = building.site_files(packs.gather([]), downloads.pyodide(None), wheels)
    print(f"The site: {sum(map(len, files.values())) / 1e6:.1f} MB (target: under 20)")
    with serving.server(files, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name in ("hunt", "descent", "textbook"):
            address = f"http://127.0.0.1:{server.server_port}/?pack={name}&seed=1"
            seconds = _seconds_to_open(page, address)
            page.evaluate("navigator.serviceWorker.ready.then(() => true)")
            commands = play_randomly(Game(load_pack(name), 1), MOVES)
            times = sorted(page.evaluate(_TIME_A_MOVE, str(command)) for command in commands)
            print(
                f"{name}: first move after {seconds:.1f} s; a move takes "
                f"{statistics.median(times):.0f} ms, 9 in 10 under "
                f"{times[len(times) * 9 // 10]:.0f}, the slowest {times[-1]:.0f}",
                flush=True,
            )
        server.shutdown()


if __name__ == "__main__":
    main()
