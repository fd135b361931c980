"""Turn-based games, played with real keys and clicks."""

import resource
import signal

import pytest
from commands import BOOK_MOVES, BOOK_WORLD, wumpus

from wumpus.core import Game, Log, load_pack

pytestmark = pytest.mark.window

KEYS = {"forward": "Up", "left": "Left", "right": "Right", "grab": "g", "climb": "c"}


def commands_in(log):
    return [str(record.command) for record in Log(log).records() if record.command]


def route_to_wumpus(seed):
    """Return the shortest line of rooms from the hunter to the wumpus."""
    game = Game(load_pack("hunt"), seed)
    rooms, routes = game.reveal().places, [[game.frame.at]]
    while "wumpus" not in rooms[routes[0][-1]].things:
        route = routes.pop(0)
        routes += [[*route, to] for to in rooms[route[-1]].exits if to not in route]
    return routes[0][1:]


def seed_with_wumpus_at(distance):
    return next(seed for seed in range(200) if len(route_to_wumpus(seed)) == distance)


def test_the_books_example_scores_988(played, tmp_path):
    log = tmp_path / "book.log"
    with played("run", "textbook", "--world", BOOK_WORLD, "--log", log) as window:
        assert "Wumpus" in window.title()
        window.press(KEYS[BOOK_MOVES[0]], "h")
        assert "55.6%" not in window.until_shown("Look at what you sensed in [1,1]").text
        window.press("h", "h", "h")
        state = window.until_shown("pit 55.6%")
        assert state.hinted and "breeze" in state.text
        assert not state.revealed
        window.press(*(KEYS[move] for move in BOOK_MOVES[1:]))
        state = window.until_shown("You won")
        assert state.stats["score"] == 988 and "988" in state.points
        assert state.revealed
        window.until_flashed("♪ fanfare")
        window.quit()
    assert commands_in(log) == BOOK_MOVES
    assert "verified: 1 game, 12 turns" in wumpus("replay", log, "--verify").stdout


@pytest.mark.parametrize("by", ["mouse", "keys"])
def test_a_steered_arrow_kills_the_wumpus(played, tmp_path, by):
    seed, log = seed_with_wumpus_at(3), tmp_path / "hunt.log"
    route = route_to_wumpus(seed)
    with played("run", "hunt", "--seed", seed, "--log", log) as window:
        if by == "mouse":
            window.click_on("Steer an arrow")
            window.until_shown("Cancel")
            window.click_on("3")
            window.until_turn(1)
            window.click_place(route[0])
            window.until_turn(2)
            window.click_on(str(route[1]))
            window.until_turn(3)
            window.click_place(route[2])
        else:
            window.press("f", "3", *str(route[0]), "Return", *str(route[1]), "Return", "Tab")
            state = window.until_state(lambda state: state.view == "first-person")
            window.press(*["Right"] * (state.arrow_exits.index(route[2]) + 1), "Return")
        assert "hit" in [event["id"] for event in window.until_turn(4).events]
        window.quit()
    assert commands_in(log) == ["fire 3", *(f"steer {room}" for room in route)]
    wumpus("replay", log, "--verify")


def test_marks_refusals_and_a_path_cost_only_the_shot(played, tmp_path):
    seed, log = seed_with_wumpus_at(2), tmp_path / "hunt.log"
    near, far = route_to_wumpus(seed)
    with played("run", "hunt", "--seed", seed, "--log", log) as window:
        window.click_place(near, button=3)
        window.click_on("pit?")
        window.until_state(lambda state: state.marks == [[near, "pit?"]])
        window.press("x", "Right", "Escape", "9", "9", "Return")
        assert window.until_flashed("no room 99").screen == "TurnScreen"
        window.press("slash", *"hint", "space", *"all", "Return")
        assert f"{near}: " in window.until_shown("Hide hint").text
        window.press("s")
        window.click_place(near)
        window.until_shown(f"Shoot: {near}")
        window.press("7", "BackSpace", *str(far), "space", "Return")
        window.until_turn(1)
        window.quit()
    assert commands_in(log) == [f"shoot {near} {far}"]


def test_an_agent_is_watched_step_by_step_with_its_reasons(played, tmp_path):
    log = tmp_path / "agent.log"
    with played(
        "run", "textbook", "--world", BOOK_WORLD, "--agent", "logic", "--log", log
    ) as window:
        window.until_state(lambda state: state.turn >= 1)
        window.press("space")
        turn = window.until_state(lambda state: "Play" in state.points).turn
        window.press("Right")
        state = window.until_turn(turn + 1)
        reason = list(Log(log).records())[-1].command.reason
        assert reason and reason in state.text
        window.press("Up", "Up", "Up", "Up", "space")
        window.until_shown("You won")
        window.quit()


def test_a_log_that_cannot_grow_ends_the_run_and_can_be_resumed(played, tmp_path):
    log = tmp_path / "full.log"
    wumpus("run", "textbook", "--seed", 1, "--frontend", "jsonl", "--log", log)
    limit = log.stat().st_size + 400

    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    with played("run", "--resume", log, preexec_fn=fill_the_disk) as window:
        window.xdotool("key", *["Left"] * 20, check=False)
        assert f"{log}: cannot write the log" in window.finish(status=2)
    kept = len(commands_in(log))
    assert 0 < kept < 20
    with played("run", "--resume", log) as window:
        window.press("Left")
        window.until_turn(kept + 1)
        window.close()
        assert str(log) in window.finish()
    assert f"{kept + 1} turns" in wumpus("replay", log, "--verify").stdout


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_shown_turn_is_lost_to_a_signal(played, tmp_path, sent, status):
    log = tmp_path / "game.log"

    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with played("run", "textbook", "--log", log, preexec_fn=hear_ctrl_c) as window:
        window.press("Left", "Right")
        window.until_turn(2)
        window.process.send_signal(sent)
        window.finish(status)
    assert commands_in(log) == ["left", "right"]


def test_one_click_too_many_does_not_skip_the_result(played):
    with played("run", "textbook", "--world", BOOK_WORLD, "--no-log") as window:
        forward = window.until_shown("Forward").points["Forward"]
        window.click(*forward)
        window.click(*forward)
        window.until_shown("You lost")
        window.click(*forward)
        window.press("Tab")
        assert window.until_state(lambda state: state.view == "first-person").status == "lost"


def test_a_click_travels_and_a_death_can_be_gone_back_from(played, home):
    with played("run", "textbook", "--world", BOOK_WORLD) as window:
        window.click_place((1, 2), button=3)
        window.click_on("safe")
        window.click_place((2, 1))
        window.until_turn(1)
        window.click_place((1, 2))
        assert window.until_turn(6).at == [1, 2]
        window.press("F4")
        window.until_shown("Assist: proved")
        window.press("Up", "Up", "Up", "Right", "Up", "Up", "Right", "Up", "Up", "Up")
        state = window.until_shown("You lost")
        assert "known to be" in state.text and state.revealed
        window.press("b")
        back = window.until_state(lambda now: now.status == "playing")
        assert back.turn == state.turn - 1 and back.marks == [[[1, 2], "safe"]]
        window.quit()
    assert len(list((home / "logs").iterdir())) == 2
