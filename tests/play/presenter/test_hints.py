"""Hints in steps, the knowledge base, and the question before a rash shot."""

import pytest

from wumpus.core import Log, Refused
from wumpus.play.presenter import actions
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.panel import panel_of
from wumpus.play.presenter.replay import ReplayCursor
from wumpus.play.presenter.typed import obey


@pytest.fixture
def two_stenches(start):
    return start("descent", 1, "3", "15", "9", "15", "11", "12", level=3)


def words(game):
    hint = panel_of(game, None).hint
    return " ".join([*hint.lines, hint.advice, *(row.headline for row in hint.rows)])


def drawn(game):
    return {at: [(d.kind, d.holds) for d in n.proof] for at, n in game.notes().items() if n.proof}


def test_each_press_gives_only_a_little_more_away(two_stenches):
    play = two_stenches
    actions.press(play, "hint")
    assert {at: note.lit for at, note in play.notes().items()} == {9: True, 12: True}
    assert words(play).strip() == "Look at what you sensed in 9 and 12."
    actions.press(play, "hint")
    assert "Where two warnings meet" in words(play) and " 2" not in words(play)
    assert not drawn(play)
    actions.press(play, "hint")
    assert "Only 2 is next to both" in words(play) and "Next: shoot 2." in words(play)
    assert drawn(play) == {2: [("wumpus", True)]}
    actions.press(play, "hint")
    assert "1: pit 100%" in words(play) and play.notes()[1].dangers == ("pit",)
    actions.press(play, "hint")
    assert panel_of(play, None).hint is None and not play.notes()


def test_the_table_is_one_command_away(two_stenches):
    obey(two_stenches, "hint all")
    assert "2: wumpus 100%" in words(two_stenches)
    with pytest.raises(Refused, match="hint all"):
        obey(two_stenches, "hint please")


def test_on_the_way_to_a_place_its_hint_need_not_be_asked_for_again(book):
    play = book("f", "l", "l", "f", "r", "f", "hint", "hint", "hint", "r", "hint")
    assert drawn(play) == {(2, 2): [("pit", False), ("wumpus", False)]}
    obey(play, "f")
    obey(play, "hint")
    assert not drawn(play)


def test_a_watcher_gets_the_proof_at_once_and_it_follows_the_replay(two_stenches):
    play = two_stenches
    games = LoggedGames(Log(play.session.log_path))
    cursor = ReplayCursor(play.host, games, 1, play.preferences)
    cursor.press("hint")
    for turn in (6, 1, 6):
        cursor.seek(turn)
        assert ("Only 2 is next to both" in words(cursor)) == (turn == 6)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("ask wumpus_2", "wumpus_2 is entailed."),
        ("ask~wumpus_2", "is refuted"),
        ("ask 'wumpus_1 | wumpus_2' by Resolution", "is entailed"),
        ("ask wumpus_2 &", "Column"),
        ("kb", "stench_12 <=>"),
    ],
)
def test_the_knowledge_base_answers_at_any_prompt(two_stenches, line, answer):
    obey(two_stenches, "shoot")
    assert answer in "\n".join(obey(two_stenches, line).paragraphs)
    assert two_stenches.builder.begun == "shoot"


@pytest.mark.parametrize("shot", ["s 13 1", "s 7"])
def test_a_person_is_asked_before_a_shot_through_their_own_room_or_rock(start, shot):
    play = start("descent", 2, "1", shot, level=12)
    assert play.question.text.endswith("Shoot all the same?")
    obey(play, "no")
    assert (play.question, play.frame.turn) == (None, 1)
    obey(play, shot)
    obey(play, "yes")
    assert play.frame.turn == 2
    assert start("descent", 2, "1", shot, level=12, asks_first=False).frame.turn == 2


def test_a_plain_shot_is_not_asked_about(two_stenches):
    obey(two_stenches, "s 2")
    assert two_stenches.frame.status == "won"


@pytest.mark.parametrize(("pack", "lines"), [("hunt", "5 17 9"), ("descent", ""), ("super", "")])
def test_the_table_the_map_and_the_reasoner_agree_on_what_is_safe(start, pack, lines):
    play = start(pack, 7, *lines.split())
    reasoner = play.session.game.level.reasoner()
    for frame, command in zip(play.frames, play.session.commands, strict=True):
        reasoner.learn(frame, command)
    while play.playing and play.frame.turn < 25:
        obey(play, "hint all")
        for row in panel_of(play, None).hint.rows:
            is_clear = reasoner.is_clear(row.place)
            assert row.headline.endswith(": safe") == play.notes()[row.place].safe == is_clear
        known = len(play.frames)
        play.send([play.hint().best.command])
        for turn in range(known, len(play.frames)):
            reasoner.learn(play.frames[turn], play.session.commands[turn])
