"""Try a deal out before it is dealt."""

import copy
from collections.abc import Mapping
from typing import TYPE_CHECKING, Self

from wumpus.core.engine.frame import Command, Frame, Place
from wumpus.core.engine.turn import TurnRunner
from wumpus.core.engine.world import World

if TYPE_CHECKING:
    from wumpus.core.packs.level import Level


class Trial:
    """The game that would begin if the rule ``key`` ended its ``setup`` now. See `play_safely`.

    ``places`` first moves things, by their ids, or with None takes them out. The world itself is
    left as it is. The trial has the dice of the real game; or, with ``first_dice``, those of the
    game that first had this layout, so that a search finds the same again after ``same``.
    """

    frame: Frame

    def __init__(
        self,
        world: World,
        key: str,
        places: Mapping[int, Place | None] | None = None,
        *,
        first_dice: bool = False,
    ) -> None:
        assert isinstance(world, TurnRunner)
        self._world, self.frame = world.finish_on_a_fork(key, places or {}, first_dice=first_dice)

    @property
    def level(self) -> "Level":
        """The level being played."""
        return self._world.level

    def fork(self) -> Self:
        """Return a copy with the same dice."""
        twin = copy.copy(self)
        twin._world = self._world.fork()
        return twin

    def step(self, command: Command) -> Frame:
        """Play a command of the level's own, and return its frame. Raises `Refused`."""
        self.frame = self._world.play(command.verb, command.args)
        return self.frame
