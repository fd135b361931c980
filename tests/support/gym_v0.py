"""What the ``-v0`` ids answer, in short. tests/frozen/gym-v0.json holds it for release 1.0.0."""

import hashlib
import json
import random
import tempfile
import warnings
from pathlib import Path

import gymnasium
import numpy as np

from wumpus.frontends.gym import make_env

GAS = str(Path(__file__).resolve().parents[2] / "examples" / "packs" / "gas")
TEXTBOOK = "wumpus/Textbook-v0"
# Each case is an id or a pack, how many games are played at once, if several, and the options.
CASES = {
    "textbook": (TEXTBOOK, None, {}),
    "textbook, gas": (TEXTBOOK, None, {"mods": [GAS]}),
    "textbook, fair": (TEXTBOOK, None, {"fair": True, "max_episode_steps": 5}),
    "hunt": ("wumpus/Hunt-v0", None, {}),
    "hunt, level 7": ("wumpus/Hunt-v0", None, {"level": 7}),
    "yob": ("wumpus/Yob-v0", None, {}),
    "yob, dendrite": ("wumpus/Yob-v0", None, {"cave": "dendrite"}),
    "world3d": ("wumpus/World3d-v0", None, {}),
    **{f"{pack} by name": (pack, None, {}) for pack in ("textbook", "bsd", "super")},
    "textbook, vector": (TEXTBOOK, 50, {}),
    "textbook, vector, 8x8": (TEXTBOOK, 7, {"width": 8, "height": 8, "pit_chance": 0.05}),
    "textbook, vector, no pits": (TEXTBOOK, 7, {"width": 2, "pit_chance": 0}),
    "textbook, vector, 9x9": (TEXTBOOK, 3, {"width": 9, "height": 9}),
    "textbook, vector, short": (TEXTBOOK, 7, {"max_episode_steps": 3}),
    "textbook, vector, points": (TEXTBOOK, 7, {"mod": "[score.arrow]\npoints = -7"}),
    "textbook, vector, gas": (TEXTBOOK, 3, {"mods": [GAS]}),
    "textbook, vector, two arrows": (TEXTBOOK, 3, {"mod": "[stats]\narrows = 2"}),
    "textbook, vector, a pit": (TEXTBOOK, 3, {"mod": "[things.pit]\nchance = false\ncount = 1"}),
    "textbook, vector, holder": (TEXTBOOK, 3, {"pack": "textbook-holder"}),
    "yob, vector": ("wumpus/Yob-v0", 3, {}),
    "yob, vector, bits": ("wumpus/Yob-v0", 3, {"bits": ["stench", "breeze", "flutter"]}),
    "hunt, vector": ("wumpus/Hunt-v0", 3, {"max_episode_steps": 6}),
}


def _plain(value):
    if isinstance(value, dict):
        # The mask of 1.0.0 allowed refused actions, so only its form is held.
        return {k: _form(v) if k == "action_mask" else _plain(v) for k, v in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        return [_form(value), value.tolist()]
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _form(array):
    return f"{array.dtype}{array.shape}"


def _made(name, count, options):
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        options = dict(options)
        if text := options.pop("mod", ""):
            Path(folder, "pack.toml").write_text(f'name = "mod"\n{text}', encoding="utf-8")
            options["mods"] = [folder]
        if count:
            return gymnasium.make_vec(name, count, **options)
        return (gymnasium.make if "/" in name else make_env)(name, **options)


def answers(case):
    """Return a case's spaces, and a digest of all that it answers to random actions, by seed."""
    name, count, options = CASES[case]
    env = _made(name, count, options)
    actions = range((env.single_action_space if count else env.action_space).n)
    found = {"spaces": f"{env.action_space} {env.observation_space}"}
    for seed in (0, 7):
        dice, told = random.Random(seed), [_plain(env.reset(seed=seed))]
        for _ in range(100):
            chosen = dice.choices(actions, k=count or 1)
            answer = env.step(np.array(chosen) if count else chosen[0])
            told.append(_plain(answer))
            if not count and any(answer[2:4]):
                told.append(_plain(env.reset()))
        digest = hashlib.sha256(json.dumps(told, sort_keys=True).encode())
        found[f"seed {seed}"] = digest.hexdigest()[:16]
    return found
