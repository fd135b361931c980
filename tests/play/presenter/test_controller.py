"""A run in play, with no screen: clicks, typed lines, questions and the panel."""

import pytest

from wumpus.core import Refused
from wumpus.play.presenter import actions, keymap
from wumpus.play.presenter.panel import panel_of
from wumpus.play.presenter.responses import Show, StartTyping, Walk
from wumpus.play.presenter.typed import obey


def played(play):
    return [str(command) for command in play.session.commands[1:]]


def labels(play, *groups):
    return [offer.label for offer in actions.offers(play, *groups)]


def choose(play, label):
    return play.answer(next(c for c in play.question.choices if c.label == label))


def test_a_click_is_a_step_an_answer_or_a_journey(start):
    play = start("yob")
    home, near = play.frame.at, 2
    assert play.click(home) is None and played(play) == []
    play.click(near)
    obey(play, "shoot")
    play.click(3)
    assert (played(play), play.builder.aim) == (["move 2"], (3,))
    play.cancel()
    far = next(room for room in play.knowledge.exits(home) if room != near)
    assert isinstance(play.click(far), Walk) and played(play) == ["move 2"]


def test_a_journey_turns_and_walks_and_says_when_there_is_no_way(book):
    play = book()
    play.send(play.click((1, 2)).commands)
    assert played(play) == ["left", "forward"]
    with pytest.raises(Refused, match="no way to square"):
        play.send(play.click((4, 4)).commands)


def test_a_mark_is_chosen_by_question_and_a_click_moves_it(book):
    play = book()
    actions.press(play, "mark")
    play.click((3, 3))
    assert play.question.text == "Mark [3,3]"
    assert choose(play, "Other") == StartTyping("mark 3,3 ")
    play.ask_for_mark((3, 3))
    choose(play, "pit?")
    assert (play.notes()[3, 3].mark, play.question, played(play)) == ("pit?", None, [])


def test_a_hint_lasts_for_its_turn(book):
    play = book("forward")
    assert panel_of(play, None).hint is None and not play.notes()
    assert obey(play, "hint all") == Show("hint")
    rows = panel_of(play, None, focus=(3, 1)).hint.rows
    assert (rows[0].headline, "Hide hint" in labels(play, "tools")) == ("[3,1]: pit 55.6%", True)
    assert play.notes()[1, 2].safe
    obey(play, "left")
    assert panel_of(play, None).hint is None


def test_a_loss_offers_the_way_back_to_before_it(book):
    play = book("forward", "forward")
    assert labels(play, "tools") == []
    assert labels(play, "ways on")[0] == "Back to turn 1"
    outcome = panel_of(play, play.session.reveal()).outcome
    assert (outcome.status, outcome.score) == ("lost", ("Score", "-1002"))
    back = obey(play, "b").session.frames[-1]
    assert (back.turn, back.at, back.status) == (1, (2, 1), "playing")


def test_a_new_game_has_nothing_of_the_last(book):
    play = book("mark 2,2 pit?", "forward", "forward", "y")
    assert (play.playing, play.notes(), play.aftermath.verdict) == (True, {}, "")
    assert play.knowledge is play.session.knowledge


def test_no_shot_is_offered_with_nothing_to_shoot(book):
    play = book()
    assert "shoot" in [move.verb for move in keymap.moves(play)]
    obey(play, "shoot")
    assert "shoot" in play.frame.verbs
    assert "shoot" not in [move.verb for move in keymap.moves(play)]


def test_a_try_at_the_daily_is_not_given_up_without_a_question(start):
    play = start("daily")
    obey(play, str(play.frame.exits[0]))
    obey(play, "again")
    assert "gives up" in play.question.text
    obey(play, "no")
    assert (play.question, play.frame.turn) == (None, 1)
    obey(play, "again")
    obey(play, "y")
    assert play.frame.turn == 0
