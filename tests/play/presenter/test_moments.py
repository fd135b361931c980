"""What the panel, the journal and the map's notes make of a game's moments."""

import random

import pytest
from solving import winning

from wumpus.core import Command, Game, load_pack
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.journal import newly_sensed
from wumpus.play.presenter.panel import panel_of
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.runs import GameHost


def after(pack, seed, commands, **settings):
    host = GameHost(seed=seed, logging=False)
    play = PlayController(host, host.start(pack, settings=settings), Preferences())
    play.send(map(Command.of, commands))
    return play


def won(level, seed=1):
    return winning(Game(load_pack("descent", settings={"level": level}), seed))


def test_a_room_just_left_says_what_has_moved_since():
    play = after("hunt", 7, ["move 5", "move 17", "move 9"])
    assert play.notes()[17].moved == ("pits moved since",)


def test_a_loss_is_named_in_the_packs_words():
    play = after("descent", 2, ["move 1", "shoot 13 1"], level=12)
    assert panel_of(play, None).outcome.headline == "You lost: you shot yourself."


def test_only_a_campaigns_last_win_has_a_finale():
    assert panel_of(after("descent", 1, won(2), level=2), None).outcome.finale == ""
    assert "morning" in panel_of(after("descent", 1, won(12), level=12), None).outcome.finale


def test_the_notebook_says_that_the_wumpus_died_and_does_not_quote_the_bellow():
    commands = won(10)
    turn = next(n for n, command in enumerate(commands, 1) if command.startswith("shoot"))
    (change,) = panel_of(after("descent", 1, commands[:turn], level=10), None).situation.out_of_date
    assert change.startswith(f"The wumpus died in turn {turn}")


@pytest.mark.parametrize("pack", ["descent", "hunt", "yob"])
def test_a_body_is_shown_only_where_the_wumpus_was(pack):
    shown = 0
    for seed in range(25):
        dice, play = (
            random.Random(seed),
            after(pack, seed, [], **{"level": 3} if pack == "descent" else {}),
        )
        while play.playing and play.frame.turn < 15:
            truth = play.session.game.reveal().places
            lair = next(at for at, place in truth.items() if "wumpus" in place.things)
            exits = play.frame.exits
            via = next((to for to in exits if lair in (to, *truth[to].exits)), None)
            if via is None or dice.random() < 0.5:
                play.send([Command("move", (dice.choice(exits),))])
                continue
            play.send([Command("shoot", tuple(dict.fromkeys((via, lair))))])
            bodies = [at for at, note in play.notes().items() if note.body]
            assert bodies in ([], [lair])
            shown += len(bodies)
            break
    assert shown >= 3


def test_the_journal_keeps_what_was_sensed_once_for_each_arrival():
    play = after("textbook", 1, ["forward", "left"])
    frames = play.session.frames
    said = [newly_sensed(play.shown, frames[:turns]) for turns in (1, 2, 3)]
    assert said == ["In [1,1]: nothing sensed.", "In [2,1]: breeze.", ""]
