"""Take the manual's pictures of the page, on a laptop and on a phone."""

import io
import shutil
import threading
from collections.abc import Iterable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from wumpus.core import Game, load_pack, play_safely
from wumpus.frontends.web.builder import building, downloads, packs, serving

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
HEIGHT = 720
LAPTOP = 1100
PHONE = 390
GAP = 24
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def _open(page: Page, address: str, lines: Iterable[str] = ()) -> None:
    page.set_viewport_size({"width": LAPTOP, "height": HEIGHT})
    page.goto(address)
    _settle(page)
    for line in lines:
        page.get_by_label("Command", exact=True).fill(line)
        page.keyboard.press("Enter")
    _settle(page)


def _settle(page: Page) -> None:
    page.locator("body[data-answered]").wait_for(state="attached")


def _photograph(page: Page, width: int) -> Image.Image:
    _settle(page)
    page.set_viewport_size({"width": width, "height": HEIGHT})
    page.mouse.move(0, 0)
    page.locator("#captions:empty").wait_for(state="attached")
    page.wait_for_timeout(500)  # The map glides to its place.
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def _save(name: str, *photographs: Image.Image) -> None:
    """Save some photographs side by side."""
    picture = Image.new("RGBA", (sum(each.width + GAP for each in photographs) - GAP, HEIGHT))
    left = 0
    for photograph in photographs:
        picture.paste(photograph, (left, 0))
        left += photograph.width + GAP
    picture.save(IMAGES / name, optimize=True)


def _photograph_a_proof(page: Page, site: str) -> None:
    walk = ["3", "15", "9", "15", "11", "12"]
    _open(page, f"{site}?pack=descent&level=3&seed=1", [*walk, "hint", "hint", "hint"])
    _save("browser.png", _photograph(page, LAPTOP), _photograph(page, PHONE))


def _photograph_a_phone(page: Page, site: str) -> None:
    _open(page, site)
    menu = _photograph(page, PHONE)

    _open(page, f"{site}?pack=textbook&seed=1")
    page.get_by_role("button", name="Logic").click()
    page.get_by_role("button", name="Forward").click()
    page.get_by_label("Sentence").fill("pit_2_2 | pit_3_1")
    page.get_by_role("button", name="Ask").click()
    logic = _photograph(page, PHONE)

    game = Game(load_pack("descent"), 1)
    lines = []
    for level in range(1, 6):
        commands = [*map(str, play_safely(game).commands), "again"]
        for command in commands:
            game.step(command)
        lines += ["hint", *commands] if level == 3 else commands
    _open(page, f"{site}?pack=descent&seed=1", lines)
    _open(page, f"{site}?medals=descent")
    _save("browser-phone.png", menu, logic, _photograph(page, PHONE))


def main() -> None:
    files = building.site_files(packs.gather([]), downloads.fetch())
    with serving.server(files, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for photograph in (_photograph_a_proof, _photograph_a_phone):
            page = browser.new_page()
            page.set_default_timeout(300_000)
            photograph(page, f"http://127.0.0.1:{server.server_port}/")
            page.close()
        server.shutdown()


if __name__ == "__main__":
    main()
