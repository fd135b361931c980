"""Tell the kernel what a level's memory shows, and which events put it in doubt."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from wumpus.core import Grid, Level, Place, claims
from wumpus.plugins.steppers import records
from wumpus.plugins.steppers.numbering import Numbering
from wumpus.plugins.steppers.records import Column
from wumpus.plugins.steppers.tables import fill

_HEADINGS = ("north", "east", "south", "west")
_UNLIMITED = 2**62


class MemoryTables:
    """``memory_rules`` holds one `MEMORY_RULES`, and ``columns`` a `COLUMN` for each feature.

    By pose, ``near`` has the boards of the player's place and of each way out, and ``quarters``
    the nearest point of the compass. ``events`` are the signs that have a column.
    """

    def __init__(
        self, level: Level, numbers: Numbering, features: Sequence[str], places: Sequence[Place]
    ) -> None:
        self._claims = level.claims
        self._numbers = numbers
        self.is_grid = isinstance(numbers.geometry, Grid)
        self.memory_rules = np.zeros(1, records.MEMORY_RULES)
        fill(self.memory_rules[0], self._map(places) | self._changes())
        self.columns = np.zeros(len(features), records.COLUMN)
        for record, feature in zip(self.columns, features, strict=True):
            fill(record, self._column(feature))
        self.events = self.columns["sign"][self.columns["shows"] == Column.EVENT].astype(np.int64)
        self.quarters = np.array([_quarter(heading) for _, heading in numbers.poses])
        near = [self._near(at, _quarter(heading)) for at, heading in numbers.poses]
        self.near = np.array(near, np.int64)

    def _near(self, at: Place, quarter: int) -> list[int]:
        numbers = self._numbers
        ways: list[Place | None]
        if self.is_grid:
            ways = [numbers.geometry.ahead(at, (quarter + n) % 4 * 90) for n in range(4)]
        else:
            ways = [*numbers.listed_exits(at)]
            ways += [None] * (numbers.most_listed_exits - len(ways))
        return [0 if place is None else numbers.board([place]) for place in (at, *ways)]

    def _map(self, places: Sequence[Place]) -> dict[str, Any]:
        numbers = self._numbers
        shown = (numbers.geometry.sighting(place, ()).exits for place in numbers.places)
        return {
            "rows": [places.index(place) for place in numbers.places],
            "tunnels": [numbers.board(exits) for exits in shown],
            "two_way": self.is_grid,
            "sees": bool(self._claims.of(claims.Seen)),
        }

    def _changes(self) -> dict[str, Any]:
        numbers = self._numbers
        all_claims = self._claims
        victims: dict[str, set[str]] = defaultdict(set)
        for claim in all_claims.all:
            if isinstance(claim, claims.Struck | claims.Harms) and claim.dies and claim.told:
                victims[claim.told].add(claim.kind)
        untold = (
            m for m in all_claims.of(claims.Moves) if m.on == "beat" and not (m.told or m.alarm)
        )
        return {
            "hit_events": numbers.sign_set(claim.told for claim in all_claims.of(claims.Struck)),
            "dangers": numbers.kind_set(all_claims.dangers),
            "always_moving": numbers.kind_set(claim.kind for claim in untold),
            "move_events": [
                numbers.sign_set(
                    m.told or m.alarm or m.on for m in all_claims.of(claims.Moves, kind)
                )
                for kind in numbers.kinds
            ],
            "death_events": [
                numbers.sign_set(event for event in victims if kind in victims[event])
                for kind in numbers.kinds
            ],
            "sure_death_events": [
                numbers.sign_set(event for event in victims if victims[event] == {kind})
                for kind in numbers.kinds
            ],
            "most_alive": [self._most_alive(kind) for kind in numbers.kinds],
        }

    def _most_alive(self, kind: str) -> int:
        placed = self._claims.of(claims.Placed, kind)
        return placed[0].count[1] if placed and not placed[0].chance else _UNLIMITED

    def _column(self, feature: str) -> dict[str, Any]:
        numbers = self._numbers
        sort, _, name = feature.partition(".")
        if sort == "facing":
            return {"shows": Column.FACING, "quarter": _HEADINGS.index(name)}
        if sort == "arrow":
            return {"shows": Column[f"ARROW_{name.upper()}"]}
        if sort == "solid":  # The kernel plays no map with hidden walls.
            return {"shows": Column.NOTHING}
        sources = {claim.percept: claim.of for claim in self._claims.of(claims.Sensed)}
        return {
            "shows": Column[sort.upper()],
            "kind": numbers.kind(name),
            "sign": numbers.sign(name, records.NEVER_SENSED),
            "sources": numbers.kind_set(sources.get(name, ())),
        }


def _quarter(degrees: int) -> int:
    return (degrees + 45) // 90 % 4
