from collections import Counter

import gymnasium
import numpy as np
import pytest
from commands import BOOK_WORLD, GAS
from gymnasium.vector import SyncVectorEnv
from playing import grid_world, mod

from wumpus.core import Grid
from wumpus.frontends.gym import WumpusEnv
from wumpus.frontends.gym.vector import SteppedEnv

TEXTBOOK = "wumpus/Textbook-v0"
# Climbing is rare, so that games get far enough for everything to happen.
HABITS = np.array([40, 14, 14, 20, 6, 6]) / 100
POINTS = "step_limit = 30\n[score.arrow]\npoints = -7\n[score.gold]\npoints = 50"


def squares(board, grid):
    return [square for index, square in enumerate(grid.places) if int(board) >> index & 1]


@pytest.mark.parametrize(
    ("width", "height", "pit_chance", "text"),
    [(4, 4, 0.2, ""), (2, 2, 0.1, ""), (3, 2, 0.1, POINTS), (8, 8, 0.02, ""), (2, 9, 0.1, "")],
)
def test_it_is_the_same_game_as_the_engines(tmp_path, width, height, pit_chance, text):
    count, grid, mods = 32, Grid(width, height), [mod(tmp_path, text)] if text else []
    settings = {"width": width, "height": height, "pit_chance": pit_chance}
    vector = gymnasium.make_vec(TEXTBOOK, count, mods=mods, **settings)
    assert isinstance(vector, SteppedEnv)
    stepper, bits = vector.stepper, vector.stepper.percepts
    twins = [WumpusEnv("textbook", bits=bits, mods=mods) for _ in range(count)]
    pack = twins[0].pack

    def deal_alike(n):
        (wumpus,), (gold,) = squares(stepper.wumpus[n], grid), squares(stepper.gold[n], grid)
        world = grid_world(tmp_path, wumpus, gold, squares(stepper.pits[n], grid), (width, height))
        twins[n].pack = pack.with_world(world)
        return twins[n].reset()[0]

    seen, _ = vector.reset(seed=1)
    assert seen.tolist() == [deal_alike(n).tolist() for n in range(count)]
    finished, happened = [False] * count, Counter()
    for actions in np.random.default_rng(2).choice(6, (320, count), p=HABITS):
        *answers, _ = vector.step(actions)
        for n, (seen, *rest) in enumerate(zip(*answers, strict=True)):
            *wanted, info = (
                (deal_alike(n), 0, False, False, {}) if finished[n] else twins[n].step(actions[n])
            )
            assert [seen.tolist(), *rest] == [wanted[0].tolist(), *wanted[1:]]
            finished[n] = any(rest[1:])
            happened.update([*np.compress(seen, bits), info.get("status"), info.get("cause")])
            happened["cut short"] += int(rest[2])
    expected = {*bits, "over", "pit", "wumpus"}
    expected |= {"won"} if width * height <= 16 else set()
    assert expected | ({"cut short"} if text else set()) <= set(+happened)


@pytest.mark.parametrize(("side", "pit_chance"), [(4, 0.2), (8, 0.35)])
def test_layouts_have_the_textbooks_odds(side, pit_chance):
    count, others = 100_000, side * side - 1
    vector = gymnasium.make_vec(TEXTBOOK, count, width=side, height=side, pit_chance=pit_chance)
    vector.reset(seed=0)
    pits, wumpus, gold = (
        (boards[:, None] >> np.arange(side * side, dtype=boards.dtype) & 1).astype(bool)
        for boards in (vector.stepper.pits, vector.stepper.wumpus, vector.stepper.gold)
    )

    def has_odds(events, chance):
        return np.all(abs(events.mean(0) - chance) < 4.5 * (chance * (1 - chance) / count) ** 0.5)

    assert not (pits | wumpus | gold)[:, 0].any()
    assert np.all(wumpus.sum(1) == 1)
    assert np.all(gold.sum(1) == 1)
    assert has_odds(pits[:, 1:], pit_chance)
    assert has_odds(pits[:, 1:-1] & pits[:, 2:], pit_chance**2)
    for thing in (wumpus, gold):
        assert has_odds(thing[:, 1:], 1 / others)
        assert has_odds((thing & pits).any(1), pit_chance)
    assert has_odds((wumpus & gold).any(1), 1 / others)


def test_a_seed_gives_the_same_steps_on_a_used_object():
    vector = gymnasium.make_vec(TEXTBOOK, 50)
    actions = np.random.default_rng(0).integers(6, size=(40, 50))

    def run(seed):
        first = vector.reset(seed=seed)[0]
        assert first in vector.observation_space
        return np.hstack([first, *(np.column_stack(vector.step(row)[:4]) for row in actions)])

    assert np.array_equal(run(1), run(1))
    assert not np.array_equal(run(1), run(2))


@pytest.mark.parametrize(
    "options",
    [
        {"mods": [GAS]},
        {"fair": True},
        {"world": BOOK_WORLD},
        {"width": 9, "height": 8},
        {"pack": "textbook-holder"},
        {"render_mode": "ansi"},
        "[stats]\narrows = 2",
        "[stats]\ngold = 1",
        "[percepts]\nbump = false",
        "[things.player]\nfacing = 0",
        "[things.gold]\ncount = 2",
        "[verbs.climb]\naid = true",
        '[score.tip]\nrule = "per"\nstat = "gold"\npoints = 5',
    ],
)
@pytest.mark.filterwarnings("ignore:the bits ..bump.. are always 0")
def test_another_game_falls_back_to_ordinary_environments(tmp_path, options):
    options = {"mods": [mod(tmp_path, options)]} if isinstance(options, str) else options
    vector = gymnasium.make_vec(TEXTBOOK, 3, **options)
    assert isinstance(vector, SyncVectorEnv)
    vector.reset(seed=0)
    assert vector.step([1, 1, 1])[0].shape == (3, 5)


def test_a_new_look_keeps_the_stepper(tmp_path):
    look = mod(tmp_path, '[things.gold.look]\nglyph = "*"\n[things.pit.hazard]\ntext = "Oh."')
    assert isinstance(gymnasium.make_vec(TEXTBOOK, 2, mods=[look]), SteppedEnv)


@pytest.mark.parametrize("name", ["Hunt", "Yob", "World3d"])
def test_the_other_ids_make_vectors_too(name):
    vector = gymnasium.make_vec(f"wumpus/{name}-v0", 3)
    vector.reset(seed=0)
    for _ in range(60):
        assert vector.step(vector.action_space.sample())[0] in vector.observation_space


@pytest.mark.parametrize("options", [{}, {"fair": True}])
def test_max_episode_steps_cuts_episodes_short(options):
    vector = gymnasium.make_vec(TEXTBOOK, 2, max_episode_steps=2, **options)
    vector.reset(seed=0)
    assert [vector.step([1, 2])[3].all() for _ in range(5)] == [False, True, False, False, True]


def test_a_mask_resets_only_some_games():
    vector = gymnasium.make_vec(TEXTBOOK, 200)
    vector.reset(seed=0)
    before, mask = vector.stepper.pits.copy(), np.arange(200) < 100
    vector.reset(options={"reset_mask": mask})
    assert np.array_equal(vector.stepper.pits[~mask], before[~mask])
    assert not np.array_equal(vector.stepper.pits[mask], before[mask])


@pytest.mark.parametrize("actions", [[0, 6], [-1, 0], [0], [0.5, 1]])
def test_wrong_actions_are_named(actions):
    vector = gymnasium.make_vec(TEXTBOOK, 2)
    vector.reset()
    with pytest.raises(ValueError, match="2 whole numbers from 0 to 5"):
        vector.step(actions)
