"""At 390 by 720, with fingers: all that a turn needs is in view, and axe-core finds no fault."""

import pytest
from browsing import box_of, follow, middle_of, press, settle, touch, type_in
from playwright.sync_api import expect

from wumpus.frontends.web.builder.downloads import NpmPackage, from_npm

AXE = NpmPackage("axe-core", "4.14.1", ("axe.min.js",))
OUT_OF_REACH = """() => [...document.querySelectorAll("header button, #controls button")]
    .filter((button) => button.offsetParent)
    .filter((button) => {
        const box = button.getBoundingClientRect();
        const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        const isWhole = box.x >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
        return !(isWhole && button.contains(top) && Math.min(box.width, box.height) >= 44);
    })
    .map((button) => button.textContent)"""


def commands_given(page):
    settle(page)
    return page.locator("#log .command").count()


@pytest.mark.parametrize(
    "query",
    ["hunt&seed=7", "descent&level=12&seed=1", "textbook&seed=1", "ti99&seed=1", "world3d&seed=1"],
)
def test_all_that_a_turn_needs_is_in_view_and_large_enough(phone, query):
    follow(phone, f"?pack={query}")
    assert phone.evaluate(OUT_OF_REACH) == []
    page_size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert phone.evaluate(page_size) == [390, 720]
    assert phone.locator("#map").bounding_box()["height"] > 280
    assert phone.locator("#map .here").bounding_box()["width"] >= 44
    expect(phone.locator("#map .here")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".senses")).to_be_in_viewport(ratio=1)


def test_the_lesson_is_shown_once_and_a_deaths_verdict_is_in_view(phone):
    follow(phone, "?pack=descent&level=6&seed=2")
    lesson = phone.get_by_text("This cave has exactly two pits").all()
    shown = [each for each in lesson if not each.evaluate("e => Boolean(e.closest('.aloud'))")]
    assert len(shown) == 1
    follow(phone, "?pack=yob&seed=1")
    phone.locator('[data-place="11"]').tap()
    expect(phone.locator(".result .bold")).to_contain_text("gamble")
    expect(phone.locator(".result .bold")).to_be_in_viewport(ratio=1)
    assert phone.evaluate(OUT_OF_REACH) == []


def test_a_proof_is_in_view_with_the_places_that_it_speaks_of(phone):
    follow(phone, "?pack=descent&level=3&seed=1")
    type_in(phone, "3", "15", "9", "15", "11", "12")
    for button in ("Type", "Hint", "The idea", "The proof"):
        press(phone, button)
    expect(phone.locator(".hint .good")).to_be_in_viewport(ratio=1)
    for room in (9, 12, 2):
        expect(phone.locator(f'[data-place="{room}"]')).to_be_in_viewport(ratio=1)
    assert phone.evaluate(OUT_OF_REACH) == []


def test_a_double_tap_is_one_move_but_two_turns_to_the_left_are_two(phone):
    # With the times given, a busy machine cannot stretch the gap.
    fingers = phone.context.new_cdp_session(phone)

    def tap_twice(selector):
        point, now = middle_of(phone, selector), phone.evaluate("Date.now() / 1000")
        for delay in (0, 0.2):
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": now + delay}
                fingers.send("Input.dispatchTouchEvent", event)
            phone.wait_for_timeout(200)
            settle(phone)

    follow(phone, "?pack=hunt&seed=7")
    tap_twice("#bar .choice")
    assert commands_given(phone) == 1
    follow(phone, "?pack=descent&level=3&seed=1")
    tap_twice("""[data-request='["action","hint"]']""")
    expect(phone.locator(".hint h3")).to_have_text("Hint: where to look")
    follow(phone, "?pack=textbook&seed=1")
    tap_twice("""[data-request='["begin","left"]']""")
    assert commands_given(phone) == 2


def test_the_map_is_pinched_and_dragged_with_no_move_made(phone):
    follow(phone, "?pack=textbook&seed=1")
    square = '[data-place="2,2"]'
    before = box_of(phone, square)
    at = middle_of(phone, square)
    touch(phone, *([at | {"x": at["x"] + side * gap} for side in (-1, 1)] for gap in (30, 45, 60)))
    assert box_of(phone, square)["width"] == pytest.approx(2 * before["width"], rel=0.05)
    at = middle_of(phone, square)
    touch(phone, *([at | {"x": at["x"] - shift}] for shift in (0, 30, 60)))
    assert middle_of(phone, square)["x"] == pytest.approx(at["x"] - 60, abs=2)
    press(phone, "Whole map")
    expect(phone.locator('[data-place="1,4"]')).to_be_in_viewport(ratio=1)
    assert commands_given(phone) == 0


def test_a_map_that_does_not_fit_says_on_which_sides_there_is_more(phone):
    words = phone.locator("#zoom-whole span")
    follow(phone, "?pack=textbook&width=12&height=12&seed=1")
    expect(phone.locator("#map")).to_have_attribute("data-cut", "right top")
    expect(words).to_be_visible()
    press(phone, "Whole map")
    expect(phone.locator("#map")).to_have_attribute("data-cut", "")
    expect(words).to_be_hidden()


def test_a_place_is_marked_by_touch_alone(phone):
    follow(phone, "?pack=hunt&seed=7")
    press(phone, "Mark")
    phone.locator('[data-place="9"]').tap()
    expect(phone.locator("#bar")).to_contain_text("Mark 9")
    press(phone, "pit?")
    expect(phone.locator("#map")).to_contain_text("pit?")

    phone.wait_for_timeout(400)
    fingers = phone.context.new_cdp_session(phone)
    points = [middle_of(phone, '[data-place="20"]')]
    fingers.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
    expect(phone.locator("#bar")).to_contain_text("Mark 20")
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    press(phone, "bats?")
    expect(phone.locator("#map")).to_contain_text("bats?")
    assert commands_given(phone) == 0


@pytest.mark.parametrize("device", ["phone", "laptop"])
def test_axe_finds_no_fault_on_any_screen(request, builder_home, monkeypatch, device):
    page = request.getfixturevalue(device)
    monkeypatch.setenv("WUMPUS_HOME", str(builder_home))
    page.evaluate((from_npm(AXE) / "axe.min.js").read_text(encoding="utf-8"))
    faults = {}

    def check(screen):
        for fault in page.evaluate("async () => (await axe.run({ preload: false })).violations"):
            faults[screen, fault["id"]] = [node["html"][:150] for node in fault["nodes"]]

    for query in (
        "",
        "?options=hunt",
        "?medals=descent",
        "?medals=daily",
        "?pack=descent&level=6&seed=2&odd=1",
    ):
        follow(page, query)
        check(query)
    type_in(page, "hint all")
    check("hint")
    press(page, "Logic")
    page.get_by_label("Sentence").fill("pit_1")
    press(page, "Ask")
    expect(page.locator("#answer")).to_contain_text("pit_1 is refuted")
    check("logic")
    press(page, "Help")
    check("help")
    follow(page, "?pack=yob&seed=1")
    type_in(page, "11")
    check("lost")
    press(page, "Watch replay")
    check("replay")
    follow(page, "?games")
    check("games")
    press(page, "More")
    check("more")
    page.keyboard.press("Escape")
    assert faults == {}
