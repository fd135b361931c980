import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from commands import GAS
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from playing import mod

import wumpus.frontends.gym  # noqa: F401
from wumpus.core import Offer, installed

TEXTBOOK = "wumpus/Textbook-v1"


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


def test_a_strangers_stepper_plays_the_pack_that_names_it(tmp_path, monkeypatch):
    class Still:
        actions = ("forward", "left", "right", "grab", "shoot", "climb")
        refused = None
        obstacle = staticmethod(lambda level: "")

        def __init__(self, level, count, percepts, stats):
            self.count, self.percepts = count, percepts

        def deal(self, generator, which):
            return np.ones((len(which), 5), np.int8)

        def step_or_deal(self, actions, generator, which):
            actions = np.where(np.isin(range(self.count), which), 0, actions)
            return np.zeros((self.count, 5), np.int8), actions * 1.0, actions == 5

    offer = Offer("steppers", "still", "stranger", Still)
    monkeypatch.setitem(installed()._by_name, ("stepper", "stranger", "still"), offer)
    vector = gymnasium.make_vec(TEXTBOOK, 2, mods=[mod(tmp_path, 'stepper = "stranger:still"')])
    vector.reset()
    assert [vector.step([5, 1])[1].tolist() for _ in range(2)] == [[5, 1], [0, 1]]


PATHS = {"arrays": {}, "engine": {"fair": True}, "workers": {"fair": True, "workers": 2}}


@pytest.fixture(params=PATHS)
def make(request):
    """Make vectors of Yob's game on each path in turn."""
    made = []

    def make_one(games, **options):
        made.append(gymnasium.make_vec("wumpus/Yob-v1", games, **PATHS[request.param], **options))
        assert made[-1].path == request.param
        return made[-1]

    yield make_one
    for vector in made:
        vector.close()


def test_a_mask_always_allows_something(make):
    vector, endings = make(8), 0
    vector.reset(seed=0)
    for actions in np.random.default_rng(0).integers(6, size=(30, 8)):
        *_, ended, _, info = vector.step(actions)
        assert info["action_mask"].any(axis=1).all()
        assert vector.action_masks().any(axis=1).all()
        endings += ended.sum()
    assert endings


def test_same_step_deals_at_once_and_keeps_the_last_observation(make):
    vector, endings = make(6, autoreset_mode=AutoresetMode.SAME_STEP, memory=True), 0
    assert vector.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    scores = vector.reset(seed=0)[0]["stats"][:, 0]
    for actions in np.random.default_rng(0).integers(6, size=(20, 6)):
        seen, rewards, ended, _, info = vector.step(actions)
        assert ("final_obs" in info, "status" in info) == (ended.any(), False)
        for n in np.flatnonzero(ended):
            assert info["final_obs"][n] in vector.single_observation_space
            assert info["final_obs"][n]["stats"][0] == scores[n] + rewards[n]
            assert info["final_info"]["status"][n] in ("won", "lost")
            assert (seen["stats"][n].tolist(), seen["events"][n].any()) == ([0, 5], False)
            assert info["_final_obs"].tolist() == info["_final_info"].tolist() == ended.tolist()
        scores, endings = seen["stats"][:, 0], endings + ended.sum()
    assert endings > 5


def test_with_autoreset_disabled_a_game_waits_for_its_reset(make):
    vector = make(2, autoreset_mode="Disabled", max_episode_steps=1)
    vector.reset(seed=0)
    for _ in range(2):
        assert np.logical_or(*vector.step([0, 0])[2:4]).all()
        vector.reset(options={"reset_mask": np.ones(2, bool)})
    vector.step([0, 0])
    with pytest.raises((AssertionError, gymnasium.error.ResetNeeded)):
        vector.step([0, 0])


def test_attributes_are_set_and_read_for_each_game(make):
    vector = make(3)
    vector.reset(seed=7)
    vector.set_attr("tag", ["a", "b", "c"])
    vector.set_attr("stage", 2)
    assert (vector.get_attr("tag"), vector.get_attr("stage")) == (("a", "b", "c"), (2, 2, 2))
    assert np.array_equal(vector.call("action_masks"), vector.action_masks())
    assert vector.np_random_seed == (7 if vector.path == "arrays" else (7, 8, 9))
    with pytest.raises(ValueError, match="3"):
        vector.set_attr("tag", [1, 2])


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


def test_the_engine_answers_as_gymnasiums_own_vector_does():
    ours, theirs = (
        gymnasium.make_vec("wumpus/Hunt-v1", 3, mode, memory=True, max_episode_steps=12)
        for mode in ("vector_entry_point", "sync")
    )
    assert data_equivalence(ours.reset(seed=5), theirs.reset(seed=5))
    keys = set()
    for actions in np.random.default_rng(0).integers(7, size=(80, 3)):
        *answer, info = ours.step(actions)
        *wanted, wanted_info = theirs.step(actions)
        assert data_equivalence(answer, wanted)
        assert {k: v.tolist() for k, v in info.items()} == {
            k: v.tolist() for k, v in wanted_info.items()
        }
        keys.update(info)
    assert {"status", "refused"} <= keys


def test_a_mask_resets_only_some_games():
    vector = gymnasium.make_vec(TEXTBOOK, 200)
    vector.reset(seed=0)
    before, mask = vector.stepper.games["boards"].copy(), np.arange(200) < 100
    vector.reset(options={"reset_mask": mask})
    assert np.array_equal(vector.stepper.games["boards"][~mask], before[~mask])
    assert not np.array_equal(vector.stepper.games["boards"][mask], before[mask])


@pytest.mark.parametrize("actions", [[0, 6], [-1, 0], [0], [0.5, 1]])
def test_wrong_actions_are_named(actions):
    vector = gymnasium.make_vec(TEXTBOOK, 2)
    vector.reset()
    with pytest.raises(ValueError, match="2 whole numbers from 0 to 5"):
        vector.step(actions)


@pytest.mark.parametrize("copy_of", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
@pytest.mark.parametrize("options", [{}, {"risks": True}, {"risks": True, "workers": 2}])
def test_a_copy_plays_on_alike_and_closes_alone(options, copy_of):
    envs = gymnasium.make_vec("wumpus/Yob-v1", 4, **options)
    actions = np.random.default_rng(0).integers(6, size=(12, 4))
    envs.reset(seed=1)
    envs.step(actions[0])
    copied = copy_of(envs)
    answers = [copied.step(row) for row in actions]
    copied.close()
    assert data_equivalence(answers, [envs.step(row) for row in actions], exact=True)
    envs.close()


def test_gymnasiums_own_vectors_are_told_where_autoreset_mode_goes():
    mode = {"autoreset_mode": AutoresetMode.SAME_STEP}
    with pytest.raises(ValueError, match="give it in vector_kwargs"):
        gymnasium.make_vec("wumpus/Yob-v1", 2, "sync", **mode)
    envs = gymnasium.make_vec("wumpus/Textbook-v1", 1, "sync", vector_kwargs=mode)
    envs.reset(seed=0)
    assert "final_obs" in envs.step([5])[4]


@pytest.mark.parametrize("name", ["Yob", "Hunt"])
def test_without_autoreset_a_game_that_has_ended_asks_for_a_reset(name):
    mode = AutoresetMode.DISABLED
    vector = gymnasium.make_vec(f"wumpus/{name}-v1", 2, autoreset_mode=mode, max_episode_steps=1)
    vector.reset(seed=0)
    vector.step([0, 0])
    with pytest.raises(gymnasium.error.ResetNeeded, match="Reset it first"):
        vector.step([0, 0])


def test_an_observation_is_the_callers_to_change_before_a_reset_of_some_games():
    vector = gymnasium.make_vec(TEXTBOOK, 8, autoreset_mode=AutoresetMode.DISABLED)
    seen, _ = vector.reset(seed=0)
    kept = seen.copy()
    seen[:] = 9
    again, _ = vector.reset(options={"reset_mask": np.arange(8) == 0})
    assert np.array_equal(again[1:], kept[1:])
