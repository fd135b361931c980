"""One level in Gymnasium's terms: its numbered actions, its observations, and their spaces."""

import warnings
from collections.abc import Sequence
from typing import Any

import attrs
from gymnasium import spaces

from wumpus.frontends.gym.actions import Masker, list_actions
from wumpus.frontends.gym.memory import Remembered
from wumpus.frontends.gym.observations import Bits, Observing, Whole, percepts_of
from wumpus.frontends.gym.options import OTHERS, TEXTBOOK_BITS, Options
from wumpus.frontends.gym.survey import survey


class Encoding:
    """``pack`` begins at the level. ``observer`` makes observations, and names their entries."""

    def __init__(self, options: Options, number: int) -> None:
        pack = options.pack
        self.pack = pack if number == pack.first_level else attrs.evolve(pack, first_level=number)
        self.level = level = pack.levels[number]
        measured = survey(self.pack)
        self.actions = list_actions(level.presentation.verbs, measured.exits)
        self.masker = Masker(level, self.actions)
        self.action_space: spaces.Space[Any] = spaces.Discrete(len(self.actions))
        known = percepts_of(level)
        percepts = _chosen_bits(options, known) if options.bits and not options.text else known
        self.observer: Observing
        if options.text:
            from wumpus.frontends.gym.prose import Prose  # It loads the terminal's narrator.

            self.observer = prose = Prose(level)
            self.action_space = prose.replies
        elif options.memory or options.risks:
            self.observer = Remembered(
                level, measured, percepts, memory=options.memory, risks=options.risks
            )
        elif options.bits:
            self.observer = Bits(percepts, known)
        else:
            self.observer = Whole(level, measured, percepts)

    @property
    def meaning(self) -> tuple[object, ...]:
        """Equal for two levels if a policy for one can play the other."""
        names = ("percepts", "stats", "modes", "features", "dangers", "places")
        entries = (getattr(self.observer, name, None) for name in names)
        return (self.actions, self.observer.space, *entries)


def _chosen_bits(options: Options, known: Sequence[str]) -> list[str]:
    named = [bit for bit in options.bits if bit != OTHERS]
    others = [percept for percept in known if percept not in named]
    # Only warnings, since a mod may take away a percept that an id's bits name, or add one.
    if unknown := [bit for bit in named if bit not in known]:
        message = f"the bits {unknown} are always 0. This pack's percepts are {list(known)}."
        warnings.warn(message, stacklevel=2)
    if others and options.bits == TEXTBOOK_BITS and not options.version:
        message = f"the percepts {others} are not observed. Use wumpus/Textbook-v1, or bits=[...]."
        warnings.warn(message, stacklevel=2)
    return [each for bit in options.bits for each in (others if bit == OTHERS else [bit])]
