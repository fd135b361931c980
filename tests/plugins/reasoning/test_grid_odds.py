import random

import numpy as np
import pytest
from commands import BOOK_WORLD, jsonl
from playing import grid_world, mod

from wumpus.core import Game, Grid, Knowledge, load_pack
from wumpus.plugins.reasoning import beliefs, counting
from wumpus.plugins.reasoning.estimating import estimate
from wumpus.plugins.reasoning.odds import Prior

TWO_BREEZES = ["forward", "left", "left", "forward", "right", "forward"]


def hint_after(pack, verbs=(), seed=0):
    game = Game(pack, seed)
    frames = [game.frame, *map(game.step, verbs)]
    return game.level.helper("coach")().hint(game.level, frames)


def wander(game, dice, steps):
    """Return the frames of a random walk that is lucky enough never to die."""
    frames = [game.frame]
    for verb in dice.choices(["forward", "left", "right", "shoot"], [30, 8, 8, 1], k=steps):
        if game.fork().step(verb).status == "playing":
            frames.append(game.step(verb))
    return frames


def brute_force(frames, pit_chance):
    """Weigh every set of pits and every lair against the frames."""
    grid = Grid(*frames[0].size)
    squares = grid.places[1:]
    layouts = np.arange(1 << len(squares))
    pit = {square: layouts >> index & 1 for index, square in enumerate(squares)}
    weights = np.prod([np.where(has, pit_chance, 1 - pit_chance) for has in pit.values()], axis=0)
    pit[1, 1] = layouts * 0
    lairs, alive = set(squares), True
    for frame in frames:
        beside = grid.exits(frame.at)
        weights *= pit[frame.at] == 0
        weights *= (sum(pit[s] for s in beside) > 0) == ("breeze" in frame.percepts)
        alive &= "scream" not in frame.percepts
        smelt = "stench" in frame.percepts
        lairs = {lair for lair in lairs if lair != frame.at and (lair in beside) == smelt}
        if any(event.id == "miss" for event in frame.events):
            ahead = frame.at
            while ahead := grid.ahead(ahead, frame.facing):
                lairs.discard(ahead)
    return {
        square: {
            "pit": weights @ pit[square] / weights.sum(),
            "wumpus": 1 / len(lairs) if alive and square in lairs else 0,
        }
        for square in Knowledge(frames).frontier()
    }


def test_the_books_known_values(tmp_path):
    world = grid_world(tmp_path, wumpus=(4, 4), gold=(4, 3), pits=[(2, 2)])
    hint = hint_after(load_pack("textbook", world=world), TWO_BREEZES)
    pits = {square: risk["pit"] for square, risk in hint.risks.items()}
    assert pits == pytest.approx({(1, 3): 9 / 29, (2, 2): 25 / 29, (3, 1): 9 / 29})
    assert hint.exact

    assert jsonl("--world", world, commands=[*TWO_BREEZES, "hint"])[-1]["risks"] == [
        {"at": [1, 3], "pit": 0.3103, "wumpus": 0.0},
        {"at": [2, 2], "pit": 0.8621, "wumpus": 0.0},
        {"at": [3, 1], "pit": 0.3103, "wumpus": 0.0},
    ]


@pytest.mark.parametrize(
    ("name", "width", "height", "pit_chance"),
    [
        ("textbook", 4, 4, 0.2),
        ("textbook", 5, 3, 0.35),
        ("textbook", 2, 2, 0.2),
        ("textbook", 3, 3, 0),
        ("textbook", 3, 2, 1),
        ("textbook-uci", 3, 4, 0.1),
        ("textbook-holder", 3, 3, 0.2),
    ],
)
def test_hints_agree_with_brute_force(name, width, height, pit_chance):
    pack = load_pack(name, settings={"width": width, "height": height, "pit_chance": pit_chance})
    for seed in range(30):
        game, dice = Game(pack, seed), random.Random(seed)
        frames = wander(game, dice, dice.randrange(60))
        hint = game.level.helper("coach")().hint(game.level, frames)
        expected = brute_force(frames, pit_chance)
        assert (hint.exact, hint.note) == (True, "")
        assert hint.risks == {square: pytest.approx(risk) for square, risk in expected.items()}


def test_a_long_walk_in_a_large_world_is_still_exact():
    game = Game(load_pack("textbook", settings={"width": 30, "height": 30}), 5, debug=True)
    pits = game.frame.things["pit"]
    hint = game.level.helper("coach")().hint(game.level, wander(game, random.Random(1), 600))
    assert hint.exact
    assert len(hint.risks) > 40
    assert all(risk["pit"] != (square not in pits) for square, risk in hint.risks.items())


def test_estimates_are_near_the_count_and_prove_nothing():
    mesh = Grid(6, 6)
    clauses = {frozenset((0, to) for to in mesh.exits(at)): 0.0 for at in mesh.places[::2]}
    priors = [Prior({}, 0.25, None)]
    (truth,) = counting.count(priors, clauses, frozenset(), 36, 10**6)
    (guess,) = estimate(priors, clauses, 36)
    assert (truth.exact, guess.exact) == (True, False)
    assert guess.chances == pytest.approx(truth.chances, abs=0.08)
    assert all(0 < chance < 1 for chance in guess.chances.values())


def test_the_coach_passes_an_estimate_on(tmp_path, monkeypatch):
    monkeypatch.setattr(beliefs, "EFFORT", 5)
    world = grid_world(tmp_path, wumpus=(4, 4), gold=(4, 3), pits=[(2, 2)])
    hint = hint_after(load_pack("textbook", world=world), TWO_BREEZES)
    assert not hint.exact
    assert "estimates" in hint.note


def test_fixed_worlds_that_feel_alike_get_the_same_hint(tmp_path):
    hints = [
        hint_after(load_pack("textbook", world=grid_world(tmp_path, lair, (3, 3), pits)))
        for lair, pits in [((4, 4), []), ((3, 1), [(2, 2), (1, 3)]), ((9, 9), [])]
    ]
    assert hints[0] == hints[1] == hints[2]
    assert "assume" in hints[0].note


def test_a_fair_deal_is_not_passed_off_as_exact():
    hint = hint_after(load_pack("textbook", settings={"fair": True}))
    assert hint.risks
    assert not hint.exact
    assert "fair" in hint.note


@pytest.mark.parametrize(
    "text",
    [
        '[things.wumpus.look]\ncolour = "#00ff00"',
        '[things.pit.hazard]\ntext = "Down you go."\n[percepts.breeze]\nglyph = "~"',
        "[score.gold]\npoints = 5\n[stats]\narrows = 3",
    ],
)
def test_a_mod_that_leaves_the_odds_alone_keeps_its_hints(tmp_path, text):
    modded = hint_after(load_pack("textbook", mods=[mod(tmp_path, text)]), seed=3)
    assert modded.risks
    assert modded == hint_after(load_pack("textbook"), seed=3)


def test_a_file_that_puts_a_pit_on_the_start_still_gets_true_hints(tmp_path):
    world = grid_world(tmp_path, wumpus=(4, 4), gold=(3, 3), pits=[(1, 1)], size=(4, 4))
    walk = ["left", "forward", "right", "forward", "left", "forward", "left", "forward"]
    hint = hint_after(load_pack("textbook-uci", world=world), walk)
    assert hint.risks[1, 1] == {"pit": 1, "wumpus": 0}


@pytest.mark.parametrize("coach", ["grid", "cave"])
def test_the_old_coaches_names_still_load(tmp_path, coach):
    named = load_pack("textbook", mods=[mod(tmp_path, f'coach = "{coach}"')])
    assert hint_after(named, seed=3) == hint_after(load_pack("textbook"), seed=3)


def test_a_finished_game_has_no_hints():
    hint = hint_after(load_pack("textbook", world=BOOK_WORLD), ["forward", "forward"])
    assert not hint.risks
    assert "over" in hint.note
