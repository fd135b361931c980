"""Learn Yob's game with a table, and compare the result with random play.

Run it with:  python examples/agents/q_learning.py   (it needs the [gym] extra)
"""

from collections import defaultdict

import gymnasium
import numpy as np

import wumpus.frontends.gym  # noqa: F401 (registers the environments)

env = gymnasium.make("wumpus/Yob-v1")
dice = np.random.default_rng(0)
worth = defaultdict(lambda: np.zeros(env.action_space.n))
tries = defaultdict(lambda: np.zeros(env.action_space.n))


def state_of(observation, came_from):
    """Keep what carries over from cave to cave: the percepts, and which tunnel leads back."""
    return (*observation["percepts"], *(observation["exits"] == came_from))


def play(*, curiosity, learning=False):
    """Play a game, acting at random with some chance. Return the score, and if it was won."""
    observation, _ = env.reset()
    state = state_of(observation, came_from=0)
    score, came_from, done = 0, 0, False
    while not done:
        # Noise breaks ties between tunnels, which would otherwise send it round in circles.
        best = np.argmax(worth[state] + dice.normal(0, 30, env.action_space.n))
        action = dice.integers(env.action_space.n) if dice.random() < curiosity else best
        room = observation["at"]
        observation, reward, ended, cut_short, info = env.step(action)
        came_from = came_from if observation["at"] == room else room
        then = state_of(observation, came_from)
        if learning:
            target = reward + (0 if ended else 0.95 * worth[then].max())
            tries[state][action] += 1
            worth[state][action] += (target - worth[state][action]) / tries[state][action] ** 0.7
        state, score, done = then, score + reward, ended or cut_short
    return score, info.get("status") == "won"


def grade(name, curiosity, games=500):
    env.reset(seed=1)
    scores, wins = np.array([play(curiosity=curiosity) for _ in range(games)]).T
    margin = 1.96 * scores.std() / games**0.5
    print(f"{name:8} mean {scores.mean():5.0f} +/- {margin:.0f}, wins {wins.mean():.0%}")


grade("random", curiosity=1)
env.reset(seed=2)
for _ in range(3000):
    play(curiosity=0.1, learning=True)
grade("learner", curiosity=0)
