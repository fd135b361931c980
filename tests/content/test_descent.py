"""The campaign that teaches, and the daily puzzle that stands on it."""

import datetime
import itertools

import pytest
from solving import solve

from wumpus.core import Game, load_pack
from wumpus.play.runs.daily import date_of, puzzle_of

LESSONS = {
    1: "quiet", 2: "elimination", 3: "overlap", 4: "sorting", 5: "crooked", 6: "counting",
    7: "one-way", 8: "clue", 9: "guard", 10: "distance", 11: "afresh", 12: "counting",
}  # fmt: skip
MONDAY = datetime.date(2027, 1, 4)


def daily(date):
    puzzle = puzzle_of(date)
    return Game(load_pack(puzzle.pack, settings=puzzle.settings), puzzle.seed)


@pytest.mark.parametrize(("level", "idea"), LESSONS.items())
def test_each_level_is_won_in_par_with_its_idea_and_not_without(level, idea):
    pack = load_pack("descent", settings={"level": level})
    ideas = pack.levels[level].rules["rules.fair"].ideas
    for seed in range(3):
        game = Game(pack, seed)
        twin, frames = game.fork(), [game.frame]
        game.subscribe(frames.append)
        last = solve(game)
        assert (last.status, last.turn) == ("won", last.stats["par"])
        if idea == "one-way":
            cave = game.reveal()
            steps = itertools.pairwise(frames)
            assert any(a.at not in (b.at, *cave.exits(b.at)) for a, b in steps)
        else:
            assert solve(twin, [other for other in ideas if other != idea]).status == "playing"


@pytest.mark.parametrize("name", ["descent", "daily"])
def test_clues_are_news_and_arrows_cannot_be_farmed(name):
    for level in load_pack(name).levels.values():
        assert level.rules["things.clue.clue"].news
        find = level.rules.get("things.player.find")
        assert find is None or find.first_visit


def test_the_week_runs_from_easy_to_hard():
    pars = []
    for day in range(7):
        games = [daily(MONDAY + datetime.timedelta(day + 7 * week)) for week in range(2)]
        pars.append(sum(game.frame.stats["par"] for game in games))
        for game in games:
            last = solve(game)
            assert (last.status, last.turn) == ("won", last.stats["par"])
    assert pars == sorted(pars)
    assert pars[-1] > 3 * pars[0]


@pytest.mark.parametrize("date", [MONDAY, datetime.date.min, datetime.date.max])
def test_a_run_tells_its_date(date):
    puzzle = puzzle_of(date)
    assert date_of(puzzle.pack, puzzle.settings, puzzle.seed) == date
    assert date_of("hunt", puzzle.settings, puzzle.seed) is None
    assert date_of(puzzle.pack, {"weekday": "sunday"}, puzzle.seed) is None
    assert date_of(puzzle.pack, puzzle.settings, 10**30) is None
