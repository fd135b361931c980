"""The editor by finger, mouse and keyboard, and the whole way from a drawing to a verified log."""

from browsing import box_of, downloaded, follow, middle_of, press, settle, touch, type_in, visit
from commands import wumpus_here
from playwright.sync_api import expect
from site_packs import HOSTILE

from wumpus.core import Game, load_pack, play_safely


def spot(page, name):
    return page.locator(f'#map [data-place="{name}"]')


def middle(page, name):
    return middle_of(page, f'#map [data-place="{name}"]')


def draw(page, tool, *names):
    press(page, tool)
    for name in names:
        spot(page, name).click()
        settle(page)


def expect_at(page, name, words):
    expect(spot(page, name).locator("title")).to_contain_text(words)


def test_a_world_is_drawn_shared_won_elsewhere_downloaded_and_verified(
    page, another_profile, host, tmp_path
):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, f"{host.address}?edit&pack=textbook")
    draw(page, "Wumpus", "1,3")
    draw(page, "Gold", "2,3")
    draw(page, "Pit", "3,1", "3,3", "4,4", "2,1")
    expect(page.locator("#status")).to_contain_text("Not fair")
    expect(page.locator("#map .guess")).to_have_count(2)
    press(page, "World")
    page.get_by_label("Title").press_sequentially(HOSTILE)
    settle(page)
    page.reload()
    expect(page.locator("#heading h2")).to_have_text(HOSTILE)
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+Shift+z")
    spot(page, "2,1").click(button="right")
    expect(page.locator("#status")).to_contain_text("Fair: par")
    press(page, "Share")
    press(page, "Copy link")
    link = page.evaluate("navigator.clipboard.readText()")
    pack = downloaded(page, "Download pack", tmp_path / "drawn.toml")
    world = downloaded(page, "Download world file (holder)", tmp_path / "drawn.txt")
    commands = list(map(str, play_safely(Game(load_pack(pack), 1)).commands))
    expect(page.locator("#status")).to_contain_text(f"par {len(commands)},")

    friend = another_profile
    visit(friend, link)
    expect(friend.locator("#heading h2")).to_have_text(HOSTILE)
    type_in(friend, *commands)
    expect(friend.locator("#panel .result")).to_contain_text("all the reasoning was yours")
    log = downloaded(friend, "Download log", tmp_path / "won.log")

    wumpus_here("replay", log, "--verify", "--pack", pack)
    wumpus_here("check", pack)
    typed = "\n".join(commands) + "\n"
    for game in ([pack], ["textbook", "--world", world]):
        said = wumpus_here("run", *game, "--frontend", "text", typed=typed).stdout
        assert "You won" in said


def test_a_cave_is_dug_by_finger_and_nothing_leaves_a_phones_screen(phone):
    follow(phone, "?edit&pack=yob")
    for name in ("0,0", "14,0", "14,14"):
        spot(phone, name).tap()
        settle(phone)
    expect_at(phone, "14,0", "leads to 1 and 3")
    phone.get_by_role("button", name="One way").tap()
    settle(phone)
    touch(phone, [middle(phone, "14,14")], [middle(phone, "0,0")])
    expect_at(phone, "14,14", "leads to 1 and 2")
    expect_at(phone, "0,0", "room 1: you; leads to 2")
    for panel in ("World", "Open", "Share", "Share"):
        press(phone, panel)
        size = phone.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
        assert size == [390, 720]
    for button in phone.locator("#controls button:visible").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44


def test_two_fingers_zoom_and_draw_nothing(phone):
    follow(phone, "?edit&pack=textbook&width=12&height=12&seed=1")
    square = '#map [data-place="6,6"]'
    width = box_of(phone, square)["width"]
    touch(phone, *([{"x": 195 + side * gap, "y": 350} for side in (-1, 1)] for gap in (20, 50, 90)))
    settle(phone)
    assert box_of(phone, square)["width"] > 1.5 * width
    expect(phone.get_by_role("button", name="Undo")).to_have_attribute("aria-disabled", "true")


def test_walls_are_dragged_by_mouse_and_things_placed_by_keyboard(laptop):
    follow(laptop, "?edit&pack=hcmus")
    press(laptop, "Wall")
    laptop.mouse.move(**middle(laptop, "1,4"))
    laptop.mouse.down()
    laptop.mouse.move(**middle(laptop, "4,4"))
    laptop.mouse.up()
    expect_at(laptop, "3,4", "wall")
    for key in ("1", "ArrowDown", "Space", "]", "ArrowLeft", "Enter", "ArrowUp", "Delete"):
        laptop.keyboard.press(key)
    expect(laptop.locator("#edit-news")).to_contain_text("Fair")
    for name, words in (("4,3", "wumpus"), ("3,3", "pit"), ("3,4", "empty"), ("2,4", "wall")):
        expect_at(laptop, name, words)


def test_a_game_in_play_opens_in_the_editor_and_back_returns_from_trying_it(laptop):
    follow(laptop, "?pack=sly&seed=1")
    press(laptop, "Edit this world")
    expect(laptop.locator("#bar")).to_contain_text(HOSTILE[1:])
    press(laptop, "Play")
    expect(laptop.locator("body")).to_have_attribute("data-screen", "game")
    assert "?pack=sly&world=" in laptop.url
    laptop.go_back()
    expect(laptop.locator("body")).to_have_attribute("data-screen", "edit")
