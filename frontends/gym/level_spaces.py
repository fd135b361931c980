"""One level in Gymnasium's terms: its numbered actions, its observations, and their spaces."""

import warnings
from collections.abc import Sequence
from typing import Any

import attrs
from gymnasium import spaces

from wumpus.frontends.gym.actions import Masker, list_actions
from wumpus.frontends.gym.bounds import measure_bounds
from wumpus.frontends.gym.memory import MemoryEncoder
from wumpus.frontends.gym.observations import BitEncoder, Encoder, FrameEncoder, percepts_of
from wumpus.frontends.gym.options import OTHERS, Options


class LevelSpaces:
    """The actions and observations of one level.

    ``pack`` begins at that level. ``observer`` makes observations, and names their entries.
    """

    def __init__(self, options: Options, number: int) -> None:
        pack = options.pack
        self.pack = pack if number == pack.first_level else attrs.evolve(pack, first_level=number)
        self.level = level = pack.levels[number]
        bounds = measure_bounds(self.pack)
        self.actions = list_actions(level.presentation.verbs, bounds.exits)
        self.masker = Masker(level, self.actions)
        self.action_space: spaces.Space[Any] = spaces.Discrete(len(self.actions))
        known = percepts_of(level)
        percepts = _chosen_bits(options, known) if options.bits and not options.text else known
        self.observer: Encoder
        if options.text:
            from wumpus.frontends.gym.text import TextEncoder  # It is slow to import.

            self.observer = encoder = TextEncoder(level)
            self.action_space = encoder.replies
        elif options.memory or options.risks:
            self.observer = MemoryEncoder(
                level, bounds, percepts, memory=options.memory, risks=options.risks
            )
        elif options.bits and level.presentation.readings.keys().isdisjoint(percepts):
            self.observer = BitEncoder(percepts, known)
        else:
            self.observer = FrameEncoder(level, bounds, percepts)

    @property
    def meaning(self) -> tuple[object, ...]:
        """Equal for two levels if a policy for one can play the other."""
        names = (
            "percepts",
            "stats",
            "modes",
            "features",
            "readings",
            "events",
            "dangers",
            "places",
        )
        entries = (getattr(self.observer, name, None) for name in names)
        return (self.actions, self.observer.space, *entries)


def _chosen_bits(options: Options, known: Sequence[str]) -> list[str]:
    named = [bit for bit in options.bits if bit != OTHERS]
    others = [percept for percept in known if percept not in named]
    # Only a warning, since a mod may take away a percept that an id's bits name.
    if unknown := [bit for bit in named if bit not in known]:
        message = f"the bits {unknown} are always 0. This pack's percepts are {list(known)}."
        warnings.warn(message, stacklevel=2)
    chosen: list[str] = []
    for bit in options.bits:
        chosen += others if bit == OTHERS else [bit]
    return chosen
