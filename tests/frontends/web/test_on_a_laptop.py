"""Every kind of game plays in the page as it does on the desktop, by mouse or by keyboard."""

import itertools

import pytest
import site_packs
from browsing import downloaded, follow, press, settle, type_in
from commands import EXAMPLES, wumpus_here
from playwright.sync_api import expect
from site_packs import HOSTILE

from wumpus.core import Game, Log, LogWriter, RuleError, load_pack
from wumpus.core.testing import play_randomly

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
TYPE_ALL = """(lines) => {
    for (const line of lines) {
        document.getElementById("command").value = line;
        document.getElementById("typing").requestSubmit();
    }
}"""


@pytest.mark.parametrize(
    ("query", "pack", "mods"),
    [
        ("super", "super", []),
        ("museum", EXAMPLES / "packs" / "museum", []),
        ("yob&mod=mimic", "yob", [EXAMPLES / "packs" / "mimic"]),
    ],
    ids=["super", "museum", "mimic"],
)
def test_a_pack_with_lua_gives_the_frames_of_the_desktop(laptop, tmp_path, query, pack, mods):
    loaded = load_pack(pack, mods)
    follow(laptop, f"?pack={query}&seed=4")
    commands = itertools.islice(play_randomly(Game(loaded, 4), 200), 25)
    # A rash shot is asked about. Where nothing is asked, "yes" plays nothing.
    laptop.evaluate(TYPE_ALL, [line for command in commands for line in (str(command), "yes")])
    settle(laptop)
    log = downloaded(laptop, "Download log", tmp_path / "a.log")
    first, *records = Log(log).records()
    game = Game(loaded, 4)
    assert first.frame == game.frame
    assert len(records) >= 15
    assert [record.frame for record in records] == [game.step(r.command) for r in records]
    named = [word for mod in mods for word in ("--mod", mod)]
    wumpus_here("replay", log, "--verify", "--pack", pack, *named)


@pytest.mark.parametrize("trick", site_packs.TRICKS)
def test_a_script_meets_the_limits_and_the_values_of_the_desktop(laptop, tmp_path, trick):
    with pytest.raises(RuleError) as on_the_desktop:
        Game(load_pack(site_packs.write_trick(tmp_path, trick)), 1).step("wait")
    follow(laptop, f"?pack={trick}&seed=1")
    type_in(laptop, "wait")
    assert laptop.locator("#notices p").inner_text().lower() == str(on_the_desktop.value).lower()
    assert "Turn 0" in laptop.locator("#status").inner_text()


def test_a_plugin_that_the_builder_named_plays(laptop):
    expect(laptop.get_by_role("button", name="Play: The Honeycomb")).to_be_visible()
    follow(laptop, "?pack=honeycomb&seed=1")
    laptop.locator("#bar button").first.click()
    expect(laptop.get_by_role("log")).to_contain_text("1> ")


def test_a_packs_picture_sound_and_font_are_shown_and_played(laptop):
    laptop.evaluate("""() => {
        const start = AudioBufferSourceNode.prototype.start;
        window.heard = [];
        AudioBufferSourceNode.prototype.start = function () {
            heard.push(this.buffer.duration);
            start.call(this);
        };
        // A caption soon goes again.
        window.captions = [];
        new MutationObserver((changes) => {
            for (const { addedNodes } of changes) captions.push(addedNodes[0]?.textContent ?? "");
        }).observe(document.getElementById("captions"), { childList: true });
    }""")
    follow(laptop, "?pack=painted&seed=3")
    picture = laptop.locator("#map image").get_attribute("href")
    is_drawn = (
        "async (src) => { const i = new Image(); i.src = src; await i.decode(); return i.width }"
    )
    assert laptop.evaluate(is_drawn, picture) == 32
    laptop.wait_for_function("() => [...document.fonts].some((font) => font.status === 'loaded')")
    press(laptop, "15")
    assert "♪ gong" in laptop.evaluate("captions.join()")
    laptop.wait_for_function("() => heard.some((seconds) => Math.abs(seconds - 0.04) < 0.002)")

    press(laptop, "Sound")
    follow(laptop, "?pack=painted&seed=3")
    laptop.evaluate("heard.length = captions.length = 0")
    press(laptop, "15")
    assert "♪ gong" in laptop.evaluate("captions.join()")
    assert laptop.evaluate("heard") == []
    press(laptop, "Sound")


def test_text_stays_text_and_a_dropped_log_is_replayed(laptop, tmp_path):
    notices, words = laptop.locator("#notices p"), laptop.get_by_role("log")
    follow(laptop, f"?pack={HOSTILE}")
    expect(notices).to_contain_text(f"There is no game '{HOSTILE}' here")
    expect(laptop.get_by_role("button", name=f"Play: {HOSTILE}")).to_be_visible()
    follow(laptop, "?pack=sly&seed=1")
    expect(words).to_contain_text(HOSTILE)
    type_in(laptop, "hint", HOSTILE)
    expect(words).to_contain_text("I do not know '<img'")
    assert laptop.locator("img[onerror]").count() == 0

    (tmp_path / "sly.toml").write_text(site_packs.SLY)
    game, path = Game(load_pack(tmp_path / "sly.toml"), 1), tmp_path / "a.log"
    with LogWriter.start(game, path):
        game.step("move", 11, reason=HOSTILE)
    laptop.evaluate(DROP, [HOSTILE, path.read_text(encoding="utf-8")])
    laptop.get_by_role("button", name="Turn 1: the turning point").click()
    expect(words).to_contain_text(f"Why: {HOSTILE}")
    expect(laptop.locator("#panel")).to_contain_text("You lost")
    laptop.get_by_role("slider", name="Turn").fill("0")
    expect(laptop.locator("#status")).to_contain_text("Turn 0")
    assert laptop.locator("img[onerror]").count() == 0

    path.write_bytes(path.read_bytes().replace(b'"verb":"move"', b"oops"))
    laptop.locator("#file").set_input_files(path)
    expect(notices).to_contain_text("a.log:3: this line is damaged")
    assert "--game" not in notices.inner_text()


def test_keys_that_come_before_an_answer_mean_what_they_would_after_it(laptop):
    follow(laptop, "?pack=ti99&seed=1")
    laptop.evaluate("""() => [" ", "ArrowUp"].forEach((key) =>
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))""")
    expect(laptop.locator("#log .command")).to_have_text("1> shoot north")


def test_a_notice_outlasts_what_the_page_asks_by_itself(laptop):
    follow(laptop, "?edit&pack=yob&mod=mimic&seed=3")
    expect(laptop.locator("#status")).to_contain_text("Not fair")
    expect(laptop.locator("#notices .warning")).to_contain_text("A drawn world has no mods")


def tab_to(page, name):
    focused = "(document.activeElement.ariaLabel ?? document.activeElement.textContent).trim()"
    for _ in range(120):
        page.keyboard.press("Tab")
        if page.evaluate(focused) == name:
            page.keyboard.press("Enter")
            settle(page)
            return
    raise AssertionError(f"Tab never reaches {name}")


def test_a_game_is_chosen_played_and_watched_by_keyboard_alone(laptop):
    tab_to(laptop, "Options: Wumpus World")
    for _ in range(40):
        laptop.keyboard.press("Tab")
        if laptop.evaluate("document.activeElement.name") == "seed":
            break
    laptop.keyboard.type("1\n")
    expect(laptop.get_by_label("Command", exact=True)).to_be_focused()
    assert laptop.url.endswith("?pack=textbook&seed=1")
    laptop.keyboard.press("ArrowLeft")
    expect(laptop.locator("#status")).to_contain_text("Facing north")
    tab_to(laptop, "Hint")
    laptop.keyboard.press("Enter")  # The same button now asks for the next step.
    expect(laptop.locator("#panel .hint")).to_contain_text("Hint: the idea")
    tab_to(laptop, "Mark")
    tab_to(laptop, "pit?")
    expect(laptop.locator("#map")).to_contain_text("pit?")
    laptop.keyboard.type("climb\n")
    expect(laptop.locator("#panel .result")).to_be_visible()
    tab_to(laptop, "Watch replay")
    laptop.keyboard.press("ArrowRight")
    expect(laptop.locator("#status")).to_contain_text("Turn 1")
    tab_to(laptop, "Menu")
    expect(laptop.locator("#menu")).to_be_visible()


def test_back_and_forward_go_from_screen_to_screen(laptop):
    press(laptop, "Options: Hunt the Wumpus (1973)")
    laptop.locator('#menu [name="seed"]').fill("2")
    laptop.keyboard.press("Enter")
    expect(laptop.locator("#map")).to_be_visible()
    type_in(laptop, "forfeit")
    press(laptop, "Watch replay")
    laptop.go_back()
    expect(laptop.get_by_role("button", name="Watch replay")).to_be_visible()
    laptop.go_back()
    expect(laptop.locator('#menu [name="seed"]')).to_be_visible()
    laptop.go_forward()
    expect(laptop.locator("#panel .result")).to_be_visible()
