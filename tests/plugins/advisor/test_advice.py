"""The advisor: what it tells a person to play, from wherever they have got to."""

import random

import pytest
from commands import EXAMPLES
from toy import staged

from wumpus.core import Command, Game, load_pack, play_safely


def advisor_after(pack, typed, seed=1):
    """Play commands that are parted by semicolons. A bare number is a move."""
    game = Game(pack, seed)
    advisor = game.level.advisor()
    advisor.learn(game.frame)
    for text in filter(None, typed.split(";")):
        command = Command.of(f"move {text}" if text.isdigit() else text)
        advisor.learn(game.step(command), command)
    return advisor


def descent(level):
    return load_pack("descent", settings={"level": level})


def test_the_hint_finds_the_crooked_shot():
    typed = "4;2;11;2;14;2;4;13;7;5;6;1;10;16;1;6;8;6;5;7;15"
    advisor = advisor_after(descent(5), typed, seed=2)
    best = advisor.hint().best
    assert (str(best.command), best.verdict, best.through) == ("shoot 3 8 12", "safe", (3, 12))
    assert best.why == "The wumpus is in 3 or 12, and this arrow flies through both."
    assert advisor.hint().best == best


def test_the_hint_says_when_no_safe_way_is_left():
    best = advisor_after(descent(9), "3;15;8;4;14;11;6;16;6;18;6", seed=2).hint().best
    assert best.why.startswith("No safe way on is left.")
    assert not best.leads_on


def test_a_person_is_warned_of_a_path_that_looks_mistyped():
    advisor = advisor_after(descent(12), "1", seed=2)
    assert "your own room" in advisor.assess(Command.of("shoot 13 1")).warning
    assert "no way from 1 to 25" in advisor.assess(Command.of("shoot 25")).warning
    assert not advisor.assess(Command.of("shoot 13")).warning


def test_a_ride_with_bats_is_preferred_to_a_pit_that_may_have_moved(tmp_path):
    # The far end is too long for one arrow to sweep.
    far_end = "[6, 8], [7, 9], [8, 10], [9, 11], [10]"
    cave = f"topology.tunnels = [[2, 3], [1, 4], [1, 5], [2, 6], [3, 6], [4, 5, 7], {far_end}]"
    places = {"player": [1], "pit": [4], "bats": [5], "wumpus": [8]}
    pack = staged(tmp_path, "hunt", cave, {"shuffle": False}, **places)
    advisor = advisor_after(pack, "3;1;2")
    assert (advisor.advise().aim, advisor.advise().place) == ("gamble", 5)
    assert advisor.assess(Command.of("move 4")).verdict == "blunder"


@pytest.mark.parametrize(
    ("name", "settings"),
    [("descent", {"level": 5}), ("descent", {"level": 12}), ("hunt", {"level": 4, "fair": True})],
)
def test_it_takes_up_a_fair_deal_after_any_safe_wandering(name, settings):
    pack = load_pack(name, settings=settings)
    for seed in range(4):
        game, dice = Game(pack, seed), random.Random(seed)
        advisor, history = game.level.advisor(), [(None, game.frame)]
        advisor.learn(game.frame)
        for _ in range(12):
            clear = [to for to in game.frame.exits if advisor.reasoner.is_clear(to)]
            command = Command("move", (dice.choice(clear),))
            advisor.learn(game.step(command), command)
            history.append((command, game.frame))
        assert play_safely(game, history).won


@pytest.mark.parametrize(
    "name",
    [
        "textbook-holder", "textbook-prolog", "bth", "hcmus",
        EXAMPLES / "packs" / "minefield", EXAMPLES / "packs" / "dungeon",
    ],
    ids=lambda name: getattr(name, "name", name),
)  # fmt: skip
def test_obeying_it_wins_a_fair_deal_and_meets_no_harm(tmp_path, name):
    (tmp_path / "fair.toml").write_text("rules.fair = {}")
    pack = load_pack(name, [tmp_path / "fair.toml"])
    for seed in range(1):
        game = Game(pack, seed)
        advisor = game.level.advisor()
        advisor.learn(game.frame)
        while game.frame.status == "playing":
            best = advisor.hint().best
            assert (best.verdict, best.leads_on) == ("safe", True)
            advisor.learn(game.step(best.command), best.command)
        assert game.frame.status == "won"
