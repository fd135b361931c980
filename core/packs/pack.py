"""A loaded pack: its levels, and what it was loaded from."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import attrs
import msgspec

from wumpus.core.engine.phases import Phases
from wumpus.core.packs.level import Level
from wumpus.core.packs.tables import Setting
from wumpus.core.support.errors import Fault


class PackChoice(msgspec.Struct, frozen=True):
    """What was asked of `load_pack`, which is enough to ask for it again."""

    pack: str
    mods: tuple[str, ...] = ()
    world: str | None = None
    settings: dict[str, Any] = {}


@attrs.frozen(slots=False, eq=False, repr=False)
class Pack:
    """A game with its mods, world and settings applied. It never changes, so games share it."""

    choice: PackChoice
    levels: Mapping[int, Level]
    first_level: int
    settings: Mapping[str, Setting] = attrs.Factory(dict)
    warnings: tuple[Fault, ...] = ()
    _reload: "Callable[[str | Path], Pack] | None" = None
    files: tuple[Path, ...] = ()
    """The files that `load_pack` read for it."""
    finale: int | None = attrs.field(init=False)
    """The level whose win ends the campaign, if there are several."""

    @finale.default
    def _last_of_several(self) -> int | None:
        return max(self.levels) if len(self.levels) > 1 else None

    phases: Mapping[int, Phases] = attrs.field(init=False)
    """Private."""

    @phases.default
    def _sorted_rules(self) -> dict[int, Phases]:
        return {number: Phases(level.rules.values()) for number, level in self.levels.items()}

    @property
    def name(self) -> str:
        """The name that the pack gives itself."""
        return self.levels[self.first_level].presentation.name

    def level_after(self, level: int) -> int:
        """Return the level that a win leads to. After the last comes the first."""
        return min((other for other in self.levels if other > level), default=min(self.levels))

    def with_world(self, world: str | Path) -> "Pack":
        """Return the same pack in another world file, much faster than loading it again."""
        if self._reload is None:
            raise ValueError("a pack that was read from a log cannot take another world")
        return self._reload(world)
