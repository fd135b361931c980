"""The bus: what it carries, in what order, and what listeners may do."""

import os

import pytest
from commands import BOOK_WORLD

from wumpus.core import (
    Command,
    Ended,
    Event,
    Frame,
    Game,
    InputError,
    Log,
    LogWriter,
    Moved,
    PlayerBus,
    Record,
    Refused,
    Set,
    load_pack,
    verify,
)


@pytest.fixture
def game():
    return Game(load_pack("textbook", world=BOOK_WORLD), 1)


def listen(bus, *kinds):
    heard = []
    for kind in kinds:
        bus.on(kind, heard.append)
    return heard


def test_a_command_gives_its_record_then_facts_then_events_then_frame(game):
    game.step("forward")
    heard = listen(game.bus, Frame, Event, Set, Ended, Moved, Record)
    frame = game.step("forward")
    record = heard[0]
    assert (record.command, record.frame) == (Command("forward"), frame)
    assert {Moved, Ended} <= {type(fact) for fact in record.facts}
    assert frame.events
    assert heard == [record, *record.facts, *frame.events, frame]


def test_a_new_game_is_delivered_like_any_command(game):
    heard = listen(game.bus, Record, Frame)
    frame = game.step("again")
    assert (heard[0].start.game, heard[0].command, heard[1]) == (2, Command("again"), frame)


def test_a_refusal_is_not_delivered(game):
    heard = listen(game.bus, Record, Frame)
    with pytest.raises(Refused):
        game.step("jump")
    assert heard == []


def test_a_listeners_command_is_played_and_logged_at_once_but_heard_in_turn(game, tmp_path):
    inner, lines = [], []

    def answer(frame):
        if frame.turn == 1:
            inner.append(game.step("right"))
            lines.append(len((tmp_path / "a.log").read_bytes().splitlines()))

    early = listen(game.bus, Frame)
    game.subscribe(answer)
    late = listen(game.bus, Record, Frame)
    with LogWriter.start(game, tmp_path / "a.log"):
        outer = game.step("left")
    assert (outer.turn, inner[0].turn, game.frame.turn, lines) == (1, 2, 2, [4])
    assert early == [outer, inner[0]]
    assert [type(message) for message in late] == [Record, Frame] * 2
    assert late[1::2] == early
    assert verify(Log(tmp_path / "a.log")).difference == ""


def test_a_long_chain_of_listeners_commands_does_not_recurse(game):
    game.subscribe(lambda frame: frame.turn < 3000 and game.step("left"))
    assert (game.step("left").turn, game.frame.turn) == (1, 3000)


def test_a_cancelled_listener_hears_nothing_more_even_of_the_command_in_hand(game):
    heard = []
    game.bus.on(Record, lambda _: listening.cancel())
    listening = game.bus.on(Frame, heard.append)
    game.step("left")
    listening.cancel()
    game.step("left")
    assert heard == []


def test_a_listener_can_cancel_itself_and_the_others_still_hear(game):
    once = []
    listening = game.bus.on(Frame, lambda frame: (once.append(frame), listening.cancel()))
    always = listen(game.bus, Frame)
    frames = [game.step("left"), game.step("left")]
    assert (once, always) == (frames[:1], frames)


def test_one_who_joins_during_a_command_hears_only_later_ones(game):
    heard = []
    game.bus.on(Record, lambda record: record.frame.turn == 1 and game.subscribe(heard.append))
    game.step("left")
    assert heard == []
    assert [game.step("left")] == heard


def test_a_listener_that_raises_does_not_rob_the_others(game):
    game.subscribe(lambda frame: 1 / (frame.turn - 1))
    heard = listen(game.bus, Frame)
    with pytest.raises(ZeroDivisionError):
        game.step("left")
    game.step("left")
    assert [frame.turn for frame in heard] == [1, 2]


def test_if_the_log_cannot_write_nobody_hears_and_the_turn_is_undone(game, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    untouched, heard = game.fork(), listen(game.bus, Record, Frame)
    with LogWriter.start(game, tmp_path / "a.log"), monkeypatch.context() as patch:
        patch.setattr(os, "write", full)
        for verb in ("forward", "forfeit", "again"):
            with pytest.raises(InputError, match="No space left"):
                game.step(verb)
    assert (heard, game.frame.turn) == ([], 0)
    assert game.step("forward") == untouched.step("forward")


def test_a_game_goes_on_unlogged_once_its_log_is_closed(game, tmp_path):
    with LogWriter.start(game, tmp_path / "a.log"):
        game.step("left")
    assert game.step("left").turn == game.frame.turn == 2
    assert len(list(Log(tmp_path / "a.log").records())) == 2


def test_a_players_bus_carries_no_record_or_fact(game):
    narrow = PlayerBus(game.bus)
    for secret in (Record, Moved, Set, object):
        with pytest.raises(TypeError, match="only of Frame and Event"):
            narrow.on(secret, print)
    heard = listen(narrow, Frame, Event)
    frame = game.step("shoot")
    assert heard == [*frame.events, frame]


def test_a_kind_that_the_bus_never_carries_is_refused(game):
    with pytest.raises(TypeError, match="Record, Event, Frame and the facts"):
        game.bus.on(Command, print)


def test_a_fork_has_no_listeners(game):
    heard = listen(game.bus, Frame)
    twin = game.fork()
    twins = listen(twin.bus, Frame)
    assert ([twin.step("left")], []) == (twins, heard)


def test_watch_gives_the_start_only_of_a_game_that_has_just_begun(game):
    from_start, not_asked, too_late, order = [], [], [], []
    game.subscribe(lambda _: order.append("frame"))
    game.watch(from_start.append)
    game.watch(not_asked.append, from_start=False)
    game.watch(lambda _: order.append("record"), from_start=False)
    game.step("left")
    game.watch(too_late.append)
    assert [(r.command, r.start, r.frame.turn) for r in from_start] == [
        (None, game.start, 0),
        (Command("left"), None, 1),
    ]
    assert (not_asked, too_late, order) == (from_start[1:], [], ["record", "frame"])


@pytest.mark.parametrize(
    "command",
    ["move 2", " move  2\n", Command("move", (2,)), ("move", 2), {"verb": "move", "args": [2]}],
)
def test_step_takes_what_an_agent_may_return(command):
    assert Game(load_pack("yob"), 1).step(command) == Game(load_pack("yob"), 1).step("move", 2)


def test_a_commands_reason_is_recorded_and_its_verb_is_never_split(game):
    heard = listen(game.bus, Record)
    game.step(Command("left", (), "to look"))
    assert heard[0].command.reason == "to look"
    for bad in (Command("forfeit crash"), None, [], ""):
        with pytest.raises(Refused):
            game.step(bad)


@pytest.mark.parametrize("seed", ["abc", "1", 1.5, True])
def test_a_seed_must_be_a_whole_number(game, seed):
    for make in (lambda: Game(game.pack, seed), lambda: game.fork(seed)):
        with pytest.raises(InputError, match="seed must be a whole number"):
            make()


def test_a_fork_with_a_seed_has_the_same_state_and_other_dice():
    game = Game(load_pack("yob"), 1, debug=True)
    miss = ("shoot", game.frame.exits[0])

    def lair_after_a_miss(seed):
        return game.fork(seed=seed).step(*miss).things["wumpus"]

    assert game.fork(seed=5).reveal().places == game.reveal().places
    assert len({lair_after_a_miss(seed) for seed in range(30)}) == 4
    assert lair_after_a_miss(5) == lair_after_a_miss(5)
    assert lair_after_a_miss(None) == lair_after_a_miss(1) == game.step(*miss).things["wumpus"]
