"""Train sb3-contrib's MaskablePPO on Yob's cave, and compare it with random play.

Run it with:  python examples/agents/maskable_ppo.py [STEPS]
It needs the [gym] extra, and:  pip install sb3-contrib
"""

import sys
import time

import gymnasium
import numpy as np
import torch
from gymnasium.wrappers import FilterObservation, FlattenObservation, TransformReward
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

import wumpus.frontends.gym  # noqa: F401 (registers the environments)

STEPS = int(sys.argv[1]) if sys.argv[1:] else 150_000
torch.set_num_threads(1)  # The network is too small to gain from more.


def make():
    """Observe the player's room and the three beyond it, whose rows line up with the actions."""
    env = gymnasium.make("wumpus/Yob-v1", memory=True, risks=True, max_episode_steps=100)
    return FlattenObservation(FilterObservation(env, ["memory_near", "risks_near"]))


def grade(name, choose, games=1000):
    env, scores, wins = make(), np.zeros(games), np.zeros(games)
    for game in range(games):
        observation, _ = env.reset(seed=None if game else 1_000_000)
        done = False
        while not done:
            action = choose(observation, env.unwrapped.action_masks())
            observation, reward, ended, cut_short, info = env.step(int(action))
            scores[game] += reward
            done = ended or cut_short
        wins[game] = info.get("status") == "won"
    score, won = (1.96 * sample.std() / games**0.5 for sample in (scores, wins))
    print(f"{name:12} mean {scores.mean():4.0f} +/- {score:.0f}, ", end="")
    print(f"wins {wins.mean():.1%} +/- {won:.1%}")


dice = np.random.default_rng(0)
grade("random", lambda _, mask: dice.choice(np.flatnonzero(mask)))

# Networks learn best from rewards of about 1.
envs = DummyVecEnv([lambda: TransformReward(make(), lambda reward: reward / 1000)] * 16)
model = MaskablePPO("MlpPolicy", envs, n_steps=256, batch_size=512, learning_rate=1e-3, seed=0)
began = time.process_time()
model.learn(STEPS)
print(f"Trained for {STEPS:,} steps, in {time.process_time() - began:.0f} s of processor time.")
grade("MaskablePPO", lambda seen, mask: model.predict(seen, action_masks=mask)[0])
