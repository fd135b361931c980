import copy
import math
import pickle
import random
import re
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from commands import BOOK_MOVES, BOOK_WORLD, EXAMPLES, GAS, ROOT
from gymnasium.utils.env_checker import check_env, data_equivalence
from playing import mod

from wumpus.core import Game, InputError, load_pack
from wumpus.frontends.gym import make_env

NAMES = ("Textbook", "Hunt", "Yob", "World3d")
IDS = [f"wumpus/{name}-v1" for name in NAMES]
PACKS = ["textbook", "textbook-uci", "textbook-holder", "hunt", "yob", "bsd", "super", "world3d"]
PACKS += ["ti99", "hcmus"]
VERBS = ["forward", "left", "right", "grab", "shoot", "climb"]

pytestmark = pytest.mark.filterwarnings("error")


def episode(env, seed, most=200):
    """Play offered actions at random, and return all that the environment answered."""
    dice = np.random.default_rng(seed)
    answers = [env.reset(seed=seed)]
    for _ in range(most):
        mask = answers[-1][-1].get("action_mask", np.ones(env.action_space.n))
        answers.append(env.step(dice.choice(np.flatnonzero(mask))))
        if any(answers[-1][2:4]):
            break
    return answers


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("name", IDS)
def test_each_id_passes_gymnasiums_checks(name):
    check_env(gymnasium.make(name).unwrapped)


@pytest.mark.parametrize("pack", PACKS)
def test_any_pack_with_a_mod_makes_a_sound_environment(pack):
    env = make_env(pack, mods=[GAS])
    check_env(env.unwrapped, skip_render_check=True)
    assert "hiss" in env.unwrapped.observer.percepts
    for seed in range(10):
        assert all(answer[0] in env.observation_space for answer in episode(env, seed, 40))


@pytest.mark.parametrize("name", IDS)
def test_a_seed_gives_the_same_episode_on_a_used_object(name):
    used = gymnasium.make(name)
    for seed in range(4):
        assert data_equivalence(episode(used, seed), episode(gymnasium.make(name), seed), True)
    assert not data_equivalence(episode(used, 0), episode(used, 1))


def test_episodes_are_the_games_of_the_seeds_run():
    env, game = gymnasium.make("wumpus/Yob-v1"), Game(load_pack("yob"), 7)
    env.reset(seed=7)
    for _ in range(3):
        assert env.unwrapped.frame == game.frame
        env.reset()
        game.step("again")


def test_the_books_game_in_five_bits():
    env = gymnasium.make("wumpus/Textbook-v1", world=BOOK_WORLD)
    assert list(map(str, env.unwrapped.actions)) == VERBS
    assert env.reset(seed=0)[0].tolist() == [0, 0, 0, 0, 0]
    answers = [env.step(VERBS.index(verb)) for verb in BOOK_MOVES]
    assert answers[0][0].tolist() == [0, 1, 0, 0, 0]
    assert answers[3][0].tolist() == [1, 1, 1, 0, 0]
    assert sum(answer[1] for answer in answers) == 988
    assert [answer[2] for answer in answers] == [False] * 11 + [True]
    env.reset()
    assert [env.step(action)[0].tolist() for action in (2, 0, 1, 1, 4)][1::3] == [
        [0, 0, 0, 1, 0],
        [0, 0, 0, 0, 1],
    ]


def test_an_observation_holds_what_the_frame_says():
    env = gymnasium.make("wumpus/Hunt-v1")
    seen, _ = env.reset(seed=1)
    frame, names = env.unwrapped.frame, env.unwrapped.observer
    assert (seen["at"], tuple(seen["exits"])) == (frame.at, frame.exits)
    assert dict(zip(names.stats, seen["stats"], strict=True)) == frame.stats
    assert frame.percepts
    assert {names.percepts[n] for n in np.flatnonzero(seen["percepts"])} == set(frame.percepts)
    seen, *_, info = env.step("fire 3")
    assert names.modes[seen["mode"]] == "flight"
    assert tuple(seen["arrow_exits"]) == frame.exits
    assert {env.unwrapped.actions[n].verb for n in np.flatnonzero(info["action_mask"])} == {"steer"}


@pytest.mark.parametrize(
    ("pack", "settings"),
    [
        *(("hunt", {"level": n}) for n in load_pack("hunt").levels),
        *((pack, {}) for pack in ("textbook", "yob", "bsd", "super")),
    ],
)
def test_numbered_actions_can_win(pack, settings):
    env = make_env(pack, **settings)
    assert any(episode(env, seed)[-1][-1].get("status") == "won" for seed in range(3000))


@pytest.mark.parametrize("level", load_pack("world3d").levels)
def test_numbered_actions_can_win_every_maze(level):
    env = gymnasium.make("wumpus/World3d-v1", level=level)
    numbers = {str(action): n for n, action in enumerate(env.unwrapped.actions)}
    game = Game(env.unwrapped.pack, 0, debug=True)
    things = game.frame.things
    floor = {at for at, place in game.reveal().places.items() if not place.solid}
    floor -= {*things.get("pit", ())}
    routes, waiting = {game.frame.at: []}, [game.frame.at]
    for place in waiting:
        for beside in sorted(p for p in floor - routes.keys() if math.dist(p, place) == 1):
            routes[beside] = [*routes[place], beside]
            waiting.append(beside)

    env.reset(seed=0)
    for x, y in routes[things["gold"][0]]:
        at = env.unwrapped.frame.at
        plan = [f"face {round(math.degrees(math.atan2(x - at[0], y - at[1]))) % 360}"]
        if (x, y) in (*things.get("wumpus", ()), *things.get("minion", ())):
            plan += ["shoot", "wait 16"]
        for command in [*plan, "walk 1 0 16", "walk -1 0 1"]:
            env.step(numbers[command])
    assert env.unwrapped.frame.status == "won"


@pytest.mark.parametrize(
    ("pack", "settings"),
    [*(("hunt", {"level": n}) for n in load_pack("hunt").levels), ("bsd", {"tunnels": 6})],
)
def test_every_exit_has_its_action(pack, settings):
    env = make_env(pack, **settings)
    moves = [action for action in env.unwrapped.actions if action.verb == "move"]
    for seed in range(40):
        seen, frame = env.reset(seed=seed)[0], env.unwrapped.frame
        assert seen in env.observation_space
        assert tuple(m.args_in(frame)[0] for m in moves if m.is_offered(frame)) == frame.exits


def test_a_win_does_not_lead_to_the_next_level():
    env = gymnasium.make("wumpus/World3d-v1")
    assert any(episode(env, seed)[-1][-1].get("status") == "won" for seed in range(100))
    env.reset()
    assert env.unwrapped.frame.size == Game(load_pack("world3d")).frame.size
    hunt = gymnasium.make("wumpus/Hunt-v1", settings={"level": 3})
    hunt.reset()
    assert hunt.unwrapped.frame.stats["level"] == 3


@pytest.mark.parametrize(
    ("name", "action"),
    [
        *(("Hunt", verb) for verb in ("again", "same", "reset", "forfeit", "hint", "move 999")),
        ("Hunt", 11),
        ("World3d", "demo"),
        ("Textbook", "dance"),
    ],
)
def test_a_refused_action_changes_nothing_and_costs_1(name, action):
    env = gymnasium.make(f"wumpus/{name}-v1")
    first, frame = env.reset(seed=1)[0], env.unwrapped.frame
    seen, *rest, info = env.step(action)
    assert info["refused"]
    assert rest == [-1, False, False]
    assert data_equivalence(seen, first)
    assert env.unwrapped.frame is frame


def test_aids_have_no_number():
    verbs = {action.verb for action in gymnasium.make("wumpus/World3d-v1").unwrapped.actions}
    assert verbs == {"walk", "face", "shoot", "wait"}


@pytest.mark.parametrize("action", [1, "dance"])
def test_an_episode_is_cut_short_at_the_step_limit(tmp_path, action):
    env = gymnasium.make("wumpus/Textbook-v1", mods=[mod(tmp_path, "step_limit = 5")])
    for _ in range(2):
        env.reset()
        assert [env.step(action)[2:4] for _ in range(5)] == [(False, False)] * 4 + [(False, True)]


@pytest.mark.parametrize(
    ("pack", "text"),
    [
        *((pack, "") for pack in PACKS),
        ("textbook", "topology.links = [[[1, 1], [4, 4]]]\n[verbs.take-link]\n[verbs.move]"),
        ("textbook", "topology.wrap = true\n[verbs.move]"),
        ("yob", "stats.arrows = 1\nrules.no-arrows = false"),
        ("world3d", 'stats.arrows = 1\nverbs.shoot.ammo = "arrows"'),
    ],
)
def test_the_mask_allows_just_what_is_accepted(tmp_path, pack, text):
    env, dice = make_env(pack, mods=[mod(tmp_path, text)]).unwrapped, np.random.default_rng(0)
    info, outcomes = env.reset(seed=0)[1], set()
    for action in dice.integers(env.action_space.n, size=300):
        mask = env.action_masks()
        assert (mask.dtype, mask.tolist()) == (bool, info["action_mask"].astype(bool).tolist())
        _, _, ended, _, info = env.step(action)
        assert mask[action] == ("refused" not in info), info
        outcomes.add(bool(mask[action]))
        if ended:
            assert env.action_masks().all()
            info = env.reset()[1]
    assert outcomes == {True, False} if text and "wrap" not in text else True in outcomes


def test_an_empty_quiver_is_masked():
    env = gymnasium.make("wumpus/Hunt-v1")
    env.reset(seed=0)
    *_, info = [env.step(3)[-1] for _ in range(5)]
    assert (info["action_mask"][3], "refused" in env.step(3)[-1]) == (0, True)


def test_a_mods_percept_is_a_sixth_bit(tmp_path):
    moss = [mod(tmp_path, '[things.moss]\nat = [[2, 1]]\npercept = { id = "damp" }')]
    env = gymnasium.make("wumpus/Textbook-v1", mods=moss, pit_chance=0)
    assert env.reset(seed=1)[0].tolist() == [0, 0, 0, 0, 0, 1]
    assert env.unwrapped.observer.percepts[4:] == ("scream", "damp")


def test_version_1_is_the_only_one():
    assert make_env("yob", version=1).reset(seed=0)
    with pytest.raises(ValueError, match="no version 0"):
        make_env("yob", version=0)


@pytest.mark.parametrize(
    "options", [{}, {"memory": True}, {"risks": True}, {"text": True}, {"render_mode": "ansi"}]
)
@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike_and_apart(options, copied):
    env, dice = make_env("yob", fair=True, **options), random.Random(0)

    def some_action():
        nth = dice.randrange(3)
        return f"move {env.unwrapped.frame.exits[nth]}" if "text" in options else nth

    assert data_equivalence(copied(env).reset(seed=1), env.reset(seed=1))
    for _ in range(8):
        twin, action = copied(env), some_action()
        answer = twin.step(action)
        assert data_equivalence(answer, env.step(action))
        assert "render_mode" not in options or twin.render() == env.render()
        if answer[2]:
            assert data_equivalence(twin.reset(), env.reset())


@pytest.mark.parametrize(("limit", "steps"), [(1200, 1200), (7, 7), (None, 1000), (-1, 1000)])
def test_max_episode_steps_can_be_above_the_packs_limit(limit, steps):
    env = gymnasium.make("wumpus/Textbook-v1", max_episode_steps=limit)
    for each in (env, gymnasium.make(env.spec)):
        each.reset(seed=0)
        assert [each.step(1)[3] for _ in range(steps)] == [False] * (steps - 1) + [True]


def test_a_reset_applies_its_options_or_refuses_them_by_name():
    env = gymnasium.make("wumpus/Hunt-v1")
    env.reset(seed=1, options={"level": 3})
    assert env.unwrapped.frame == Game(load_pack("hunt", settings={"level": 3}), 1).frame
    assert env.reset()[0]["stats"][env.unwrapped.observer.stats.index("level")] == 1
    for options, named in [
        ({"level": 7}, "level=7 needs other spaces"),
        ({"level": 99}, "level is 99"),
        ({"level": "x"}, "level is 'x'"),
        ({"nonsense": 1}, "no option 'nonsense'"),
    ]:
        with pytest.raises(ValueError, match=named):
            env.reset(options=options)


def test_a_packs_own_setting_keeps_its_name(tmp_path):
    text = "[settings.memory]\ndefault = false\nwhen.true.stats.arrows = 9"
    env = make_env("yob", mods=[mod(tmp_path, text)], memory=True)
    assert "memory" not in env.reset()[0]
    assert env.unwrapped.frame.stats["arrows"] == 9


def test_wrong_arguments_are_named():
    with pytest.raises(InputError, match="Did you mean 'width'"):
        gymnasium.make("wumpus/Textbook-v1", widht=5)
    with pytest.warns(UserWarning, match=r"\['smell'\] are always 0.*'stench'"):
        gymnasium.make("wumpus/Textbook-v1", bits=["breeze", "smell"])
    env = gymnasium.make("wumpus/Textbook-v1")
    env.reset()
    for action in (-1, 6):
        with pytest.raises(ValueError, match="Use 0 to 5"):
            env.step(action)


@pytest.mark.parametrize("name", IDS)
def test_pictures_keep_their_size_and_follow_the_game(name):
    pixels, text = (gymnasium.make(name, render_mode=mode) for mode in ("rgb_array", "ansi"))
    drawn = []
    for env in (pixels, text):
        env.reset(seed=2)
        drawn.append(env.render())
        episode(env, 2, 20)
        drawn.append(env.render())
    assert drawn[0].shape == drawn[1].shape == (480, 480, 3)
    assert (drawn[0] != drawn[1]).any()
    assert drawn[2] != drawn[3]
    assert "@" in drawn[2]
    assert f"Score {text.unwrapped.frame.stats['score']}" in drawn[3]


def test_graphics_are_loaded_only_to_render_and_need_no_window():
    loaded = python(f"""
import sys, gymnasium, wumpus.frontends.gym
def graphics():
    print(sorted({{"PIL", "arcade", "pyglet", "pygame", "rich"}} & sys.modules.keys()))
for name in {IDS}:
    env, text = (gymnasium.make(name, render_mode=mode) for mode in ("rgb_array", "ansi"))
    env.reset(), env.step(0), text.reset(), text.render()
graphics()
env.render()
graphics()
""")
    assert loaded.splitlines() == ["[]", "['PIL']"]


def test_a_missing_extra_is_named():
    told = python("""
import sys
sys.modules["gymnasium"] = None
try:
    import wumpus.frontends.gym
except ImportError as error:
    print(error)
""")
    assert 'pip install ".[gym]"' in told


def test_the_example_learner_beats_random_play():
    told = python((EXAMPLES / "agents" / "q_learning.py").read_text(encoding="utf-8"))
    chance, learner = ([*map(int, pair)] for pair in re.findall(r"(-?\d+) \+/- (\d+)", told))
    assert learner[0] - learner[1] > chance[0] + chance[1] + 300


def test_the_manuals_examples_run():
    pages = (ROOT / "docs" / f"{name}.md" for name in ("agents", "environments", "language-models"))
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(examples) >= 6
    python(f"import os; os.chdir({str(ROOT)!r})\n" + "\n".join(examples))
