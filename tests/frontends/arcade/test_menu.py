"""From the menu, through games, to their replays."""

import datetime as dt
import shutil
import tomllib

import pytest
from commands import BOOK_MOVES, BOOK_WORLD, GAS, jsonl, wumpus
from PIL import Image
from solving import daily_game, winning

from wumpus.core import Game, Log, list_packs, load_pack
from wumpus.play.runs.daily import today

pytestmark = pytest.mark.window


def test_from_the_menu_through_a_game_to_its_replay(played, home):
    shutil.copytree(GAS, home / "packs" / "gas")
    with played("run", "--seed", 1) as window:
        window.click_on("Courses")
        window.click_on("Wumpus World")
        window.until_shown("Chance of a pit")
        window.press("Right", "6", "Down", "Right", "Up", "Up", "Right")
        window.until_state(lambda state: {"6", "5", "On"} <= set(state.points))
        window.click_on("Play")
        window.until_turn(0)
        window.press("Left", "Right", "c")
        assert window.until_shown("The game is over").revealed

        window.click_on("Watch replay")
        window.until_state(lambda state: state.screen == "ReplayScreen" and state.turn == 3)
        window.press("Left", "Left")
        assert not window.until_turn(1).revealed
        window.press("s")
        window.until_state(lambda state: state.revealed)
        window.press("Escape", "Return", "Left")
        window.until_state(lambda state: (state.screen, state.turn) == ("TurnScreen", 1))

        window.press("Escape")
        window.click_on("Menu")
        window.until_shown("Continue")
        window.press("Return")
        assert window.until_state(lambda state: state.screen == "TurnScreen").turn == 1
        window.press("Escape", "Left", "Left", "Return")
        window.click_on("Replays")
        window.until_shown("left at turn 1")
        window.press("Return", "Return")
        window.until_shown("Game 2/2")
        window.press("n")
        window.until_shown("Game 1/2")
        window.quit()

    (log,) = (home / "logs").glob("*.log")
    assert next(Log(log).records()).frame.size == (6, 5)
    assert "gas" in Log(log).presentations[1].looks
    assert "verified: 2 games" in wumpus("replay", log, "--verify").stdout


def test_a_campaign_that_was_left_at_a_win_continues_at_the_next_level(played):
    jsonl("descent", "--seed", 1, commands=winning(Game(load_pack("descent"), 1)))
    with played("run") as window:
        window.click_on("Continue level 2")
        assert window.until_shown("The Last Suspect").turn == 0


def test_the_replays_say_how_each_game_went_and_leave_out_those_never_begun(played):
    jsonl("textbook", "--world", BOOK_WORLD, commands=BOOK_MOVES)
    jsonl("yob")
    with played("run") as window:
        window.click_on("Replays")
        assert window.until_shown("won, score 988").text.count("(1973)") == 0


def test_the_timeline_is_dragged_and_play_goes_on_in_a_new_log(played, home, tmp_path):
    log = tmp_path / "book.log"
    jsonl("textbook", "--world", BOOK_WORLD, "--log", log, commands=BOOK_MOVES)
    whole = log.read_bytes()
    with played("replay", log, "--to", 1, "--size", "1000x600") as window:
        window.press("h", "h")
        state = window.until_shown("pit 55.6%")
        x, y = state.points["1 / 12"]
        window.drag((x - 100, y), (x + 20, y))
        window.until_turn(12)
        window.press("5", "Left")
        window.until_turn(5)
        window.click_on("Play on")
        assert window.until_flashed("The game is yours").screen == "TurnScreen"
        window.press("Right")
        window.until_turn(6)
        window.quit()
    (branch,) = (home / "logs").glob("*.log")
    assert [str(r.command) for r in Log(branch).records()][1:] == [*BOOK_MOVES[:5], "right"]
    assert log.read_bytes() == whole


def test_settings_are_remembered_and_a_bad_choice_is_explained(played, home):
    with played("run") as window:
        window.until_shown("start here")
        window.click_on("Adventures")
        window.click_on("Hunt the Wumpus")
        assert "Wump3" not in window.until_shown("Endless arrows").text
        window.click_on("Settings")
        window.until_shown("Mouse speed")
        window.press("Right", "Left", "Down", "Down", "Right", "Down", "Down", "Return")
        window.until_state(lambda state: "On" in state.points)
        window.click_on("Courses")
        window.click_on("Wumpus World")
        window.until_shown("Chance of a pit")
        window.press("Right", "1", "Return")
        assert window.until_shown("2 or more").screen == "MenuScreen"
        window.press("0", "Return")
        window.until_turn(0)
        window.quit()
    saved = tomllib.loads((home / "config" / "window.toml").read_text())
    assert saved == {
        "volume": 60, "mouse_speed": 100, "text_size": 110,
        "full_screen": False, "reduced_motion": True, "assistance": "none",
    }  # fmt: skip


def test_a_log_that_cannot_be_begun_is_named_in_the_menu_and_on_leaving(played, home):
    home.mkdir()
    (home / "logs").write_text("not a folder")
    with played("run") as window:
        window.press("Return")
        assert window.until_shown("cannot write a log here").screen == "MenuScreen"
        window.press("ctrl+q")
        assert str(home / "logs") in window.finish(status=2)


def test_full_screen_is_switched_and_remembered(played):
    with played("run", "textbook", "--no-log") as window:
        window.press("F11")
        window.until_state(lambda state: state.window_size == [2560, 1440])
    with played("run", "textbook", "--no-log", title="Wumpus: ") as window:
        window.until_state(lambda state: state.window_size == [2560, 1440])
        window.press("F11")
        window.until_state(lambda state: state.window_size == [1280, 720])


def test_every_installed_pack_is_drawn_in_both_views(played, tmp_path):
    packs = [entry for entry in list_packs() if not entry.mod and entry.name != "daily"]
    assert {"hunt", "textbook", "world3d"} <= {entry.name for entry in packs}
    with played("run", "--seed", 1, "--no-log", "--view", "map") as window:
        window.resize(800, 600)
        for entry in packs:
            # A long list scrolls, so the keys find each pack.
            window.until_state(lambda state: state.screen == "MenuScreen")
            window.press(*["Down"] * window.look().pages.index(entry.title), "Return")
            pictures = []
            for view in ("map", "first-person"):
                area = window.until_state(lambda s, v=view: vars(s).get("view") == v).area
                window.look(picture=str(tmp_path / "view.png"))
                with Image.open(tmp_path / "view.png") as picture:
                    pictures.append(picture.crop((0, 130, area[0], area[1] - 130)))
                assert len(pictures[-1].getcolors(1 << 24)) > 100, f"{entry.name}: a blank {view}"
                window.press("Tab")
            assert pictures[0] != pictures[1]
            window.press("Escape")
            window.click_on("Menu")
            window.until_state(lambda state: state.screen == "MenuScreen")
        window.quit()


def test_the_daily_is_played_from_the_menu_and_recorded_there(played):
    *moves, last = winning(daily_game(today()))
    wumpus("daily", typed="".join(f"{move}\n" for move in moves))
    with played("run") as window:
        window.click_on("Puzzles")
        window.click_on("Daily puzzle")
        window.press("Return")
        window.until_turn(len(moves))
        verb, *rooms = last.split()
        keys = [key for room in rooms for key in (*room, "Return")]
        window.press(*(["s", *keys, *["Return"] * (len(rooms) < 5)] if verb == "shoot" else keys))
        state = window.until_shown(f"Wumpus daily {today()}")
        assert "Streak: 1 day" in state.text and ", practice)" not in state.text
        window.press("c")
        window.until_flashed("Copied")
        window.press("Escape")
        window.click_on("Records")
        window.until_shown("won 1 of 1")
        window.quit()


def test_the_replay_goes_to_each_risk_and_says_why(played):
    jsonl("textbook", "--world", BOOK_WORLD, commands=["left", "right", "forward", "forward"])
    with played("replay", "--to", 0) as window:
        window.click_on("Next risk")
        assert "A blunder, with a risk of 55.6%" in window.until_turn(4).text


def test_a_level_is_explored_to_a_medal_and_the_next_chosen_on_the_map(played):
    with played("run", "descent", "--seed", 1) as window:
        window.press("slash", *"explore", "Return")  # The first cave has no button for it.
        window.until_shown("Unaided")
        window.press("m")
        window.until_shown("1 of 12 won: 1 unaided.")
        window.click_on("The Crooked Arrow")
        window.until_shown("Level 5 of 12")
        window.press("e")
        window.until_state(lambda state: state.turn, "a step of exploring")
        window.press("Escape")
        window.click_on("Menu")
        window.click_on("Puzzles")
        window.click_on("Daily puzzle")
        window.click_on("Calendar")
        window.press("Left", "Return")
        window.until_shown(f"The puzzle of {today() - dt.timedelta(days=1)}")
