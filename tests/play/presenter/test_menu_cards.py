"""The menu, with no screen."""

from commands import jsonl, wumpus_here
from solving import daily_game, winning

from wumpus.core import Command, Game, load_pack
from wumpus.play.presenter.menu import Menu
from wumpus.play.runs import GameHost
from wumpus.play.runs.daily import today


def labels(card):
    return [way.label for way in card.ways_in()]


def test_a_new_player_is_shown_where_to_start():
    first, daily, *_ = Menu(GameHost()).cards()
    assert (first.title, first.badge, labels(first)) == ("The Descent", "start here", ["Play"])
    assert (daily.title, labels(daily)) == ("Daily puzzle", ["Play"])


def test_packs_stand_in_groups_and_a_group_is_not_inherited(home):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "mine.toml").write_text('extends = "yob"\ntitle = "Mine"')
    groups = {}
    for card in Menu(GameHost()).cards():
        groups.setdefault(card.group, []).append(card.name)
    assert list(groups) == ["Puzzles", "Adventures", "Classics", "Courses", "Your own"]
    assert groups["Puzzles"][:2] == ["descent", "daily"] and groups["Your own"] == ["mine"]
    assert "yob" in groups["Classics"] and "textbook" in groups["Courses"]


def test_a_campaign_left_at_a_win_continues_at_the_next_level():
    jsonl("descent", "--seed", 1, commands=winning(Game(load_pack("descent"), 1)))
    host = GameHost(say=print)
    menu = Menu(host)
    assert labels(menu.pack_card("descent")) == ["Continue level 2", "New game"]
    session = menu.continue_card().ways_in()[0].start()
    host.close()
    assert (session.presentation.level, session.frames[-1].turn) == (2, 0)


def test_a_new_game_does_not_lose_the_level_reached():
    moves = winning(Game(load_pack("descent"), 1))
    wumpus_here("run", "descent", "--seed", 1, typed="\n".join([*moves, "reset", moves[0]]))
    wumpus_here("run", "descent", "--seed", 1, typed=moves[0])
    card = Menu(GameHost(logging=False)).pack_card("descent")
    assert labels(card) == ["Continue level 1", "Play level 2", "New game"]
    assert card.ways_in()[1].start().presentation.level == 2


def test_the_dailys_result_can_be_seen_again_after_practice():
    assert Menu(GameHost()).daily_card().result is None
    lines = [*winning(daily_game(today())), "again", "forfeit"]
    told = wumpus_here("daily", typed="\n".join(lines)).stdout
    wumpus_here("daily", typed="forfeit")
    result = Menu(GameHost()).daily_card().result()
    assert "won in" in result.share and f"\n{result.to_copy}\n" in told


def test_a_daily_left_midway_says_continue():
    host = GameHost(say=print)
    session = host.daily()
    session.send(Command("move", (session.frames[0].exits[0],)))
    host.close()
    (way,) = Menu(host).daily_card().ways_in()
    assert (way.label, way.start().frames[-1].turn) == ("Continue", 1)
    host.close()


def test_the_form_starts_the_game_that_it_shows():
    jsonl("descent", "--seed", 1, commands=winning(Game(load_pack("descent"), 1)))
    menu = Menu(GameHost(logging=False))
    form = menu.form("descent")
    form.step("level", -1)
    level = form.fields()[0]
    first_way = menu.pack_card("descent").ways_in()[0]
    shown = first_way.start().presentation
    assert (first_way.label, shown.level) == ("New game", shown.level_count)
    assert level.text == f"{shown.level} · {shown.level_title}"
