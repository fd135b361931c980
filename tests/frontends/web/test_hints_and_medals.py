"""The page's hints, knowledge base and medals, without a browser."""

import datetime as dt
import itertools
import sys
from types import SimpleNamespace

import pytest
from visiting import Visitor, text_of

from wumpus.core import Game, load_pack, play_safely
from wumpus.frontends.web.host.lab import Lab
from wumpus.play.runs import daily

TO_THE_SECOND_STENCH = ("3", "15", "9", "15", "11", "12")


@pytest.fixture
def visitor(tmp_path):
    return Visitor(tmp_path)


def play(visitor, query, *lines):
    visitor.ask("open", query)
    for line in lines:
        visitor.ask("typed", line)


def win_descent(visitor, level, *first):
    play(visitor, f"?pack=descent&level={level}&seed=2", *first)
    for command in play_safely(Game(load_pack("descent", settings={"level": level}), 2)).commands:
        visitor.ask("typed", str(command))


def new_sentences(visitor):
    lists = (node for node in visitor.update["parts"]["sentences"] if node[0] == "dl")
    rows = (row for node in lists for row in node[2] if row[1].get("class") == "new")
    return [text_of(row[2][1]) for row in rows]


def test_a_hint_comes_in_steps_and_can_be_closed_at_any(visitor):
    play(visitor, "?pack=descent&level=3&seed=1", *TO_THE_SECOND_STENCH)
    visitor.press("Hint")
    assert sorted(visitor.places("lit")) == ["12", "9"]
    visitor.press("The idea")
    assert "in 2" not in visitor.part("panel")
    visitor.press("\N{MULTIPLICATION SIGN}")
    assert (visitor.places("lit"), "Hint" in visitor.part("panel")) == ([], False)
    visitor.press("Hint")
    visitor.press("The proof")
    assert "Next: shoot 2." in visitor.part("panel")
    assert sorted(visitor.places("lit")) == ["12", "2", "9"]


def test_a_row_of_the_odds_is_explained_with_no_typing(visitor):
    play(visitor, "?pack=yob&seed=1", "hint all")
    row = visitor.buttons("panel")["Why?"]
    visitor.ask(*row)
    assert f"{row[1]}: " in visitor.part("panel")
    assert "Why?" not in visitor.buttons("panel")


def test_the_knowledge_base_grows_and_a_query_is_answered_at_each_turn(visitor):
    play(visitor, "?pack=textbook&seed=1")
    visitor.press("Logic")
    assert "breeze_1_1 <=> pit_1_2 | pit_2_1" in visitor.part("sentences")
    visitor.ask("query", "sentence=breeze_2_1&method=resolution")
    assert "is entailed" not in visitor.part("answer")
    visitor.press("Forward")
    assert "breeze_2_1 is entailed" in visitor.part("answer")
    assert "breeze_2_1 <=> pit_1_1 | pit_2_2 | pit_3_1" in new_sentences(visitor)
    assert "breeze_1_1 <=> pit_1_2 | pit_2_1" not in new_sentences(visitor)
    visitor.ask("query", "sentence=pit_2_2+%26%26%26&method=")
    assert "Column" in visitor.part("answer")


def test_a_replays_knowledge_base_is_that_of_the_turn_in_view(visitor):
    play(visitor, "?pack=textbook&seed=1", "forward", "forfeit")
    visitor.press("Watch replay")
    visitor.press("Logic")
    assert "breeze_2_1" not in visitor.part("sentences")
    visitor.press("On")
    assert "breeze_2_1" in visitor.part("sentences")


def test_the_knowledge_base_counts_as_a_hint_but_not_in_the_next_game(visitor):
    play(visitor, "?pack=descent&seed=2")
    visitor.press("Logic")
    for command in play_safely(game := Game(load_pack("descent"), 2)).commands:
        visitor.ask("typed", str(command))
        game.step(command)
    visitor.press("Logic")
    visitor.press("Next level")
    game.step("again")
    for command in play_safely(game).commands:
        visitor.ask("typed", str(command))
    visitor.press("Medals")
    assert "2 of 12 won: 1 unaided, 1 proved." in visitor.part("extra")


def test_loading_the_reasoner_ahead_shows_nothing_and_costs_no_medal(visitor):
    play(visitor, "?pack=descent&seed=2")
    assert visitor.ask(*visitor.update["then"]) == {}
    for command in play_safely(Game(load_pack("descent"), 2)).commands:
        if then := visitor.ask("typed", str(command)).get("then"):
            assert visitor.ask(*then) == {}
    visitor.press("Medals")
    assert "1 unaided" in visitor.part("extra")


def test_the_map_of_levels_shows_medals_and_starts_a_level(visitor, tmp_path):
    win_descent(visitor, 1)
    win_descent(visitor, 2, "hint")
    visitor.ask("menu")
    assert "1 unaided1 proved" in visitor.part("menu")
    visitor.ask("medals", "descent")
    assert visitor.link == "?medals=descent"
    again = visitor.reloaded(tmp_path)
    assert "Level 1The Quiet Roomunaided" in again.buttons("menu")
    again.press("next")
    assert "Level 3 of 12" in again.part("heading")


def test_the_calendar_opens_a_past_puzzle_and_has_no_month_to_come(visitor):
    visitor.ask("menu")
    visitor.press("Calendar")
    this_month = daily.today().replace(day=1)
    assert visitor.buttons("menu")["→"][-1] == this_month.isoformat()
    visitor.press("←")
    visitor.ask(*visitor.buttons("menu")["15"])
    date = dt.date.fromisoformat(visitor.link.removeprefix("?daily="))
    assert (date.day, date < this_month) == (15, True)


def test_a_shot_at_oneself_is_asked_about_first(visitor):
    play(visitor, "?pack=descent&level=12&seed=2", "1", "s 13 1")
    assert "your own room" in visitor.part("bar")
    visitor.press("No")
    assert "Turn 1" in visitor.part("status")
    visitor.ask("typed", "s 13 1")
    visitor.press("Yes")
    assert "you shot yourself" in visitor.part("panel")


def test_a_dead_end_that_nobody_could_foresee_offers_the_way_back_at_once(visitor):
    play(visitor, "?pack=hunt&level=6&fair=true&seed=1", "6")
    assert "You could not have known" in visitor.part("panel")
    visitor.press("Back to turn 0")
    assert "Turn 0" in visitor.part("status")


def test_explore_walks_until_there_is_news(visitor):
    play(visitor, "?pack=descent&level=3&seed=1")
    visitor.press("Explore")
    assert "2> move" in visitor.said
    assert "You sense nothing" not in visitor.part("panel")


def test_a_slow_deal_shows_how_far_it_has_come(visitor, monkeypatch):
    shown = []
    page = SimpleNamespace(working=lambda words, share: shown.append(words))
    monkeypatch.setitem(sys.modules, "wumpus_page", page)
    clock = SimpleNamespace(monotonic=itertools.count().__next__)
    monkeypatch.setattr("wumpus.play.runs.dealing.time", clock)
    play(visitor, "?pack=hunt&level=6&fair=true&seed=1")
    assert ("Dealing" in shown[0], shown[-1]) == (True, "")


def test_a_replays_timeline_marks_a_turning_point_that_was_safe_in_itself(visitor):
    play(visitor, "?pack=hunt&level=6&fair=true&seed=1", "6", "7")
    visitor.press("Watch replay")
    assert visitor.buttons("slips") == {"\N{BLACK FLAG}": ["seek", 1], "?": ["seek", 2]}
    visitor.press("\N{BLACK FLAG}")
    assert "The turning point. No tunnel leads back" in visitor.said


def test_the_knowledge_base_grows_as_an_agent_is_watched_in_the_lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lab = Visitor(tmp_path, Lab)
    [code] = lab.ask("example", "ours")["drafts"].values()
    lab.ask("watch", code, "", "1")
    lab.press("Logic")
    lab.ask("query", "sentence=pit_2_2|pit_3_1")
    lab.press("Step")
    assert "breeze_2_1 <=> pit_1_1 | pit_2_2 | pit_3_1" in new_sentences(lab)
    assert "is entailed" in lab.part("answer")
    lab.server.close()


def test_endless_levels_go_on_to_the_next_depth_and_show_the_deepest(visitor):
    visitor.ask("open", "?pack=abyss&seed=1")
    for command in play_safely(Game(load_pack("abyss"), 1)).commands:
        visitor.ask("typed", str(command))
    visitor.press("Next depth")
    assert "notices" not in visitor.update
    assert "Depth 2" in visitor.part("heading")
    visitor.ask("menu")
    visitor.press("depth 2")
    assert "Depth 2" in visitor.part("heading")
    visitor.ask("open", "?medals=abyss")
    assert "Deepest: depth 1." in visitor.part("menu")
    visitor.press("2next")
    assert "depth=2" in visitor.link
