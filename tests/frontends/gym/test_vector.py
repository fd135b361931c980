import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from commands import BOOK_WORLD, GAS
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import SyncVectorEnv
from playing import mod

import wumpus.frontends.gym  # noqa: F401
from wumpus.core import Offer, installed

TEXTBOOK = "wumpus/Textbook-v0"

pytestmark = pytest.mark.filterwarnings("ignore:.*(is out of date|are not observed)")


@pytest.mark.parametrize("mods", [[], [GAS]])
def test_a_seed_gives_the_same_steps_on_a_used_object(mods):
    vector = gymnasium.make_vec("wumpus/Textbook-v1", 50, mods=mods)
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
def test_version_0_plays_another_game_on_the_engine_as_it_did(tmp_path, options):
    options = {"mods": [mod(tmp_path, options)]} if isinstance(options, str) else options
    vector = gymnasium.make_vec(TEXTBOOK, 3, **options)
    assert isinstance(vector, SyncVectorEnv)
    vector.reset(seed=0)
    assert vector.step([1, 1, 1])[0].shape == (3, 5)


def test_a_new_look_keeps_the_stepper(tmp_path):
    look = mod(tmp_path, '[things.gold.look]\nglyph = "*"\n[things.pit.hazard]\ntext = "Oh."')
    assert gymnasium.make_vec(TEXTBOOK, 2, mods=[look]).path == "arrays"


@pytest.mark.parametrize("name", ["Hunt", "Yob", "World3d"])
def test_the_other_ids_make_vectors_too(name):
    vector = gymnasium.make_vec(f"wumpus/{name}-v1", 3)
    vector.reset(seed=0)
    for _ in range(60):
        assert vector.step(vector.action_space.sample())[0] in vector.observation_space
        assert vector.action_masks().shape == (3, vector.single_action_space.n)


@pytest.mark.parametrize("options", [{}, {"fair": True}])
def test_max_episode_steps_cuts_episodes_short(options):
    vector = gymnasium.make_vec(TEXTBOOK, 2, max_episode_steps=2, **options)
    vector.reset(seed=0)
    assert [vector.step([1, 2])[3].all() for _ in range(5)] == [False, True, False, False, True]


@pytest.mark.parametrize("options", [{}, {"fair": True}])
def test_max_episode_steps_can_be_above_the_packs_limit(options):
    vector = gymnasium.make_vec(TEXTBOOK, 1, max_episode_steps=1100, **options)
    vector.reset(seed=0)
    assert [vector.step([1])[3][0] for _ in range(1100)] == [False] * 1099 + [True]


@pytest.mark.parametrize("name", [TEXTBOOK, "wumpus/Yob-v1"])
def test_with_a_list_of_seeds_game_n_follows_seed_n(name):
    vector, ordinary = (gymnasium.make_vec(name, 4, mode) for mode in (None, "sync"))
    for seeds in ([7, 7, 7, 7], [3, None, 1, 2]):
        assert data_equivalence(vector.reset(seed=seeds), ordinary.reset(seed=seeds))
        for action in [0, 1, 0, 4, 5, 0, 0, 2, 0]:
            assert data_equivalence(vector.step([action] * 4), ordinary.step([action] * 4))
    assert (vector.path, "seed of its own" in vector.why) == ("engine", True)
    with pytest.raises(ValueError, match="2 seeds for 4 games"):
        vector.reset(seed=[1, 2])
    vector.reset(seed=1)
    assert vector.path == "arrays"


def test_arrays_refuse_an_option_by_name():
    with pytest.raises(ValueError, match="no option 'nonsense'"):
        gymnasium.make_vec(TEXTBOOK, 2).reset(options={"nonsense": 1})


def test_a_plain_stepper_of_a_stranger_is_still_used(tmp_path, monkeypatch):
    class Still:
        percepts = ("stench", "breeze", "glitter", "bump", "scream")
        covers = staticmethod(lambda level: True)

        def __init__(self, level, count):
            self.count = count

        def deal(self, generator, which):
            return np.ones((len(which), 5), np.int8)

        def step(self, actions):
            return np.zeros((self.count, 5), np.int8), actions * 1.0, actions == 5

    offer = Offer("steppers", "still", "stranger", Still)
    monkeypatch.setitem(installed()._by_name, ("stepper", "stranger", "still"), offer)
    vector = gymnasium.make_vec(TEXTBOOK, 2, mods=[mod(tmp_path, 'stepper = "stranger:still"')])
    vector.reset()
    assert [vector.step([5, 1])[1].tolist() for _ in range(2)] == [[5, 1], [0, 1]]


@pytest.mark.parametrize("options", [{}, {"memory": True, "max_episode_steps": 4}])
def test_workers_answer_as_one_process_does(options):
    one, three = (gymnasium.make_vec("wumpus/Hunt-v1", 5, workers=n, **options) for n in (1, 3))
    assert (one.path, three.path) == ("engine", "workers")
    assert data_equivalence(one.reset(seed=3), three.reset(seed=3))
    for turn, actions in enumerate(np.random.default_rng(0).integers(14, size=(60, 5))):
        assert data_equivalence(one.step(actions), three.step(actions))
        assert np.array_equal(one.action_masks(), three.action_masks())
        if turn == 30:
            options = {"reset_mask": np.arange(5) == 4, "level": 2}
            assert data_equivalence(one.reset(options=options), three.reset(options=options))
    three.reset()
    with pytest.raises(ValueError, match="no action 99"):
        three.step([0, 0, 0, 0, 99])
    processes = three._processes
    three.close()
    assert [process.exitcode for process in processes] == [0, 0]


def test_workers_start_as_they_must_on_windows_and_a_dead_one_is_reported(tmp_path):
    script = tmp_path / "train.py"
    script.write_text(f"""
import multiprocessing, gymnasium, wumpus.frontends.gym
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    envs = gymnasium.make_vec("wumpus/Hunt-v1", 4, workers=2, mods=[{str(GAS)!r}], level=2)
    print(envs.reset(seed=0)[0]["percepts"].shape)
    multiprocessing.active_children()[0].kill()
    envs.step([0, 0, 0, 0])
""")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert done.stdout == "(4, 5)\n"
    assert "a worker process has ended" in done.stderr


def test_a_mask_resets_only_some_games():
    vector = gymnasium.make_vec(TEXTBOOK, 200)
    vector.reset(seed=0)
    before, mask = vector.stepper.games.boards["pit"].copy(), np.arange(200) < 100
    vector.reset(options={"reset_mask": mask})
    assert np.array_equal(vector.stepper.games.boards["pit"][~mask], before[~mask])
    assert not np.array_equal(vector.stepper.games.boards["pit"][mask], before[mask])


@pytest.mark.parametrize("actions", [[0, 6], [-1, 0], [0], [0.5, 1]])
def test_wrong_actions_are_named(actions):
    vector = gymnasium.make_vec(TEXTBOOK, 2)
    vector.reset()
    with pytest.raises(ValueError, match="2 whole numbers from 0 to 5"):
        vector.step(actions)
