"""What earns each medal, what costs one, and how medals are laid out."""

import datetime as dt
import json
import shutil

import pytest
from commands import BOOK_WORLD, ROOT, wumpus_here

from wumpus.core import Refused
from wumpus.play.presenter import actions
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.medal_boards import calendar_of, ladder_map
from wumpus.play.presenter.menu import Menu
from wumpus.play.presenter.panel import panel_of
from wumpus.play.presenter.typed import obey
from wumpus.play.runs import GameHost
from wumpus.play.runs.daily import today

PROOF = ["3", "15", "9", "15", "11", "12", "s 2"]
COIN_FLIP = ["3", "15", "9", "s 2"]
BACK_OVER_THE_PIT = ["3", "15", "8", "4", "14", "11", "6", "16", "6", "18", "6"]


@pytest.fixture
def cave(start):
    return lambda *lines, **options: start("descent", 1, *lines, level=3, **options)


def taken_up(play, session):
    return PlayController(play.host, session, play.preferences)


def win(play):
    """Play what the advisor would, which the presenter does not hear of."""
    while play.playing:
        play.send([play.session.hint().best.command])
    return play.aftermath


def medals(pack="descent"):
    return json.loads(wumpus_here("records", "--json").stdout)[pack]["medals"]


@pytest.mark.parametrize("aid", ["hint", "hint 15", "hint all", "kb", "ask pit_15", "assist odds"])
def test_any_aid_leaves_a_safe_win_proved(cave, aid):
    play = cave(PROOF[0], aid)
    play.notes()
    assert (win(play).medal, medals()) == ("proved", {"3": "proved"})


@pytest.mark.parametrize("logging", [True, False])
def test_exploring_marking_and_a_slip_of_the_keys_are_no_aid(cave, logging):
    play = cave("mark 3 safe", "map", "ask &", logging=logging)
    play.send(obey(play, "explore").commands)
    play.notes()
    assert win(play).medal == "unaided"


def test_a_lucky_win_is_called_one_and_ranks_below_a_proof(cave):
    cave(*PROOF)
    lucky = cave(*COIN_FLIP)
    assert panel_of(lucky, None).outcome.headline == "You won! By luck."
    record = lucky.host.records()["descent"]
    assert (lucky.aftermath.medal, record["medals"]) == ("solved", {"3": "unaided"})
    assert (record["best"], record["highest"]) == (983, 986)


@pytest.mark.parametrize(("lines", "is_praised"), [(PROOF, True), (COIN_FLIP, False)])
def test_only_a_proof_gets_the_praise_of_a_lesson(lines, is_praised):
    told = wumpus_here("run", "descent", "--level", 3, "--seed", 1, typed="\n".join(lines)).stdout
    assert "You have shot the wumpus" in told
    assert ("only one room that it could be in" in told) == is_praised


def test_a_hint_is_remembered_through_a_resume_and_forgotten_with_the_game(cave):
    play = cave("hint", PROOF[0])
    play = taken_up(play, play.host.resume(play.session.log_path))
    assert win(play).medal == "proved"
    obey(play, "again")
    assert win(play).medal == "unaided"


def test_a_log_that_is_written_again_is_a_new_game(tmp_path):
    flags = ("run", "descent", "--level", 3, "--seed", 1, "--log", tmp_path / "a.log", "--force")
    wumpus_here(*flags, typed="\n".join(["hint", *PROOF]))
    assert "Medal: unaided" in wumpus_here(*flags, typed="\n".join(PROOF)).stdout


@pytest.mark.parametrize("way_back", ["back", "same", "from the start"])
def test_going_back_leaves_a_safe_win_proved(cave, way_back):
    play = cave(*PROOF[:-1], "1")
    if way_back == "back":
        play = taken_up(play, obey(play, "back").session)
    elif way_back == "same":
        obey(play, "same")
    else:
        play = taken_up(play, play.host.resume(play.session.log_path, turn=0))
    assert win(play).medal == "proved"


def test_a_walk_gives_a_person_no_deduction_away(book):
    play = book("f", "l", "l", "f", "r", "f", "l", "l", "f")
    with pytest.raises(Refused, match="the last step is yours"):
        play.send(play.click((2, 2)).commands)
    obey(play, "hint")
    play.send(play.travel((1, 1)).commands)
    play.send(play.click((2, 2)).commands)
    assert play.frame.at == (2, 2)


def test_a_safe_step_that_leaves_only_guesses_is_taken_back_at_no_cost(start):
    play = start("hunt", 1, "6", level=6, fair=True)
    assert "only guesses" in panel_of(play, None).situation.stranded
    assert [offer.label for offer in actions.offers(play, "ways on")] == ["Back to turn 0"]
    play = taken_up(play, obey(play, "b").session)
    assert (play.frame.turn, play.stranded) == (0, "")
    assert win(play).medal == "unaided"
    record = play.host.records()["hunt"]
    assert (record["played"], record["streak"]) == (1, 1)


def test_a_slip_that_could_be_foreseen_has_no_free_way_back(start):
    play = start("descent", 2, *BACK_OVER_THE_PIT, level=9)
    assert (play.stranded, play.back_to) == ("", None)
    obey(play, "hint")
    assert "No safe way on is left" in panel_of(play, None).hint.advice
    obey(play, "18")
    assert obey(play, "b").session.frames[-1].turn == 10


def test_a_free_way_back_keeps_the_first_try_at_the_daily(start):
    play = start("daily")
    play.send([play.session.hint().best.command])
    play = taken_up(play, play.host.go_back(0, is_free=True))
    play.send([play.session.hint().best.command])
    assert play.host.unfinished_daily(today()) == play.session.log_path
    after = win(play)
    assert after.share.endswith("unaided") and "practice" not in after.share
    assert play.host.records()["daily"]["streak"] == 1
    assert play.host.unfinished_daily(today()) is None


def test_the_daily_is_shared_and_put_on_the_calendar_with_its_medal(start):
    play = start("daily", 0, "assist odds")
    play.notes()
    assert win(play).share.endswith("no guesses, proved")
    card = Menu(play.host).daily_card()
    assert card.result().share == play.aftermath.share
    [day] = [day for week in card.board().weeks for day in week if day and day.result]
    assert (day.date, day.result) == (today(), "proved")
    assert f"{today().day}P" in wumpus_here("records").stdout


def test_a_calendar_tells_first_tries_from_practice():
    days = {"2030-02-01": "unaided", "2030-02-02": "lost", "2030-01-31": "solved"}
    month = calendar_of({"days": days, "practised": {"2030-02-03": "proved"}}, dt.date(2030, 2, 5))
    assert month.lines()[:3] == [
        "February 2030",
        "Mo   Tu   We   Th   Fr   Sa   Su",
        "                     1U   2x   3p",
    ]
    assert month.summary == "1 of 2 won at the first try: 1 unaided."
    assert month.later() is None and month.earlier().later() == month
    assert "1 solved" in month.earlier().summary


def test_the_wins_of_the_last_release_are_proved_but_never_unaided(home):
    shutil.copytree(ROOT / "tests" / "frozen" / "home-1.1.0", home)
    assert (medals(), medals("daily")) == ({"1": "proved"}, {"1": "proved"})
    assert "The Quiet Room           proved" in wumpus_here("records").stdout


@pytest.fixture
def well(home):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "well.toml").write_text(
        'name = "well"\nextends = "yob"\nladder = "depth"\nrules.fair = { rule = "fair" }\n'
        "[settings.depth]\ndefault = 1\nlow = 1\n"
    )
    return "well"


def test_a_win_on_a_ladder_offers_the_next_depth_and_keeps_its_medal(start, well):
    play = start(well, 1, depth=7)
    win(play)
    assert actions.offers(play, "ways on")[0].label == "Next depth"
    play = taken_up(play, obey(play, "y").session)
    assert (panel_of(play, None).subtitle, play.frame.turn) == ("Depth 8", 0)
    obey(play, "forfeit")
    assert obey(play, "again") is None and play.shown.level == 8
    record = play.host.records()[well]
    assert (record["medals"], record["deepest"]) == ({"7": "unaided"}, 7)


def test_a_ladder_is_continued_at_the_deepest(start, well):
    deep = start(well, 1, depth=7)
    win(deep)
    deep.host.close()
    host = GameHost(say=print)
    way = Menu(host).pack_card(well).ways_in()[0]
    assert (way.label, way.start().presentation.level) == ("Continue depth 8", 8)
    win(start(well, 1, depth=2))
    ways = Menu(host).pack_card(well).ways_in()
    assert [way.label for way in ways] == ["Play depth 8", "Continue depth 3", "New game"]
    assert ways[0].start().presentation.level == 8
    host.close()


def test_a_deep_ladder_shows_only_its_last_levels():
    board = ladder_map({"medals": {str(depth): "solved" for depth in range(1, 501)}}, "depth")
    assert (len(board.tiles), board.tiles[-1].number, board.tiles[-1].is_next) == (24, 501, True)
    assert board.summary == "Deepest: depth 500. 500 won: 500 solved."


def test_a_fixed_world_that_a_loss_has_shown_is_not_won_unaided_with_another_seed(start):
    start("textbook", 1, "forward", "forward", world=str(BOOK_WORLD))
    play = start("textbook", 2, world=str(BOOK_WORLD))
    assert win(play).medal == "proved"
    assert play.host.records()["textbook"]["won_without_guess"] == 0


def test_a_loss_costs_the_medal_of_its_own_deal_alone(start, cave):
    cave("3", "forfeit")
    assert win(cave()).medal == "proved"
    assert win(start("descent", 2, level=3)).medal == "unaided"
