"""Take the manual's picture of the browser: a laptop and a phone, in the descent."""

import io
import shutil
import threading
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from wumpus.core import Command, Game, installed, load_pack
from wumpus.frontends.web.builder import building, downloads, packs, serving

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "browser.png"
LEVEL, SEED, MOVES = 6, 2, 9
HEIGHT, WIDTHS, GAP = 720, (1100, 370), 24


def _moves() -> list[Command]:
    game = Game(load_pack("descent", settings={"level": LEVEL}), SEED)
    agent, moves = installed().find("agent", "logic").load()(), []
    agent.study(game.level.claims)
    agent.begin(game.level.presentation.verbs)
    for _ in range(MOVES):
        moves.append(Command.of(agent.act(game.frame)))
        game.step(moves[-1])
    return moves


def main() -> None:
    wheels = [downloads.wheel(requirement) for requirement in downloads.WHEELS]
    files = building.site_files(packs.gather([]), downloads.pyodide(None), wheels)
    picture = Image.new("RGBA", (sum(WIDTHS) + GAP, HEIGHT))
    with serving.server(files, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(300_000)
        page.goto(f"http://127.0.0.1:{server.server_port}/?pack=descent&level={LEVEL}&seed={SEED}")
        for line in ("assist odds", *map(str, _moves())):
            page.get_by_label("Command", exact=True).fill(line)
            page.keyboard.press("Enter")
        page.get_by_text(f"Turn {MOVES}").wait_for()
        for left, width in zip((0, WIDTHS[0] + GAP), WIDTHS, strict=True):
            page.set_viewport_size({"width": width, "height": HEIGHT})
            page.get_by_role("log").evaluate("log => log.scrollTo(0, log.scrollHeight)")
            picture.paste(Image.open(io.BytesIO(page.screenshot(animations="disabled"))), (left, 0))
        server.shutdown()
    picture.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
