"""The agent `random`, which plays any pack and is the score to beat."""

import random
from collections.abc import Mapping

from wumpus.core import Agent, Command, Frame, Grid, Param, Place, VerbInfo, WumpusError


class RandomAgent(Agent):
    """Picks evenly among the verbs on offer, and then among each argument's sensible values."""

    def __init__(self) -> None:
        self._verbs: Mapping[str, VerbInfo] = {}

    def begin(self, verbs: Mapping[str, VerbInfo]) -> None:
        self._verbs = verbs

    def act(self, frame: Frame) -> Command:
        declared = {name: self._verbs.get(name, VerbInfo()) for name in frame.verbs}
        allowed = [name for name, verb in declared.items() if not verb.aid]
        if not allowed:
            raise WumpusError("the agent random has nothing to do: every verb on offer is an aid.")
        name = random.choice(allowed)
        args = tuple(_any_value(param, frame) for param in declared[name].params)
        return Command(name, args, "Chosen at random.")


def _any_value(param: Param, frame: Frame) -> Place | str:
    if param.kind == "word":
        return random.choice(param.sensible_words(frame))
    choices: tuple[Place, ...] = frame.get(param.choices, ())
    if choices:
        return random.choice(choices)
    if param.kind == "number":
        return random.randint(param.low, param.high)
    return random.choice(frame.exits or _beside(frame) or (frame.at,))


def _beside(frame: Frame) -> tuple[Place, ...]:
    if frame.size is None or isinstance(frame.at, int):
        return ()
    return Grid(*frame.size).exits(frame.at)
