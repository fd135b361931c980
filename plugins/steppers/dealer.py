"""Deal many layouts at once, with just the odds that the rule `Placement` gives them.

Claims keep a deal's details from the player, such as fixed places. So dealing, alone in the
stepper, reads a rule's options.
"""

import numpy as np

from wumpus.core import Level, RuleError
from wumpus.plugins.placement.place import Placement
from wumpus.plugins.steppers.placing import Placer
from wumpus.plugins.steppers.terrain import Layouts, Terrain

_LARGEST_STOCK = 32_768
_MOST_DEALS = 1000


class Dealer:
    """A deal takes many small steps, which cost little only on long arrays.

    So layouts are dealt ahead, and kept in stock. Only a game of release 1.0.0 is dealt
    ``on_demand``, as it was then, since a seed's deals are promised.
    """

    def __init__(self, level: Level, terrain: Terrain, games: int, *, on_demand: bool) -> None:
        self._placer = placer = Placer(level, terrain)
        self._fixed = {kind: terrain.board(places) for kind, places in placer.fixed.items()}
        self._open = terrain.bits[terrain.bits & placer.open != 0]
        self._on_demand = on_demand and all(
            self._is_independent(rule, placer.drawn[:n]) for n, rule in enumerate(placer.drawn)
        )
        self._chances = {r.kind: r.chance for r in placer.drawn if r.chance}
        self._singles = [rule.kind for rule in placer.drawn if not rule.chance]
        self._batch = min(_LARGEST_STOCK, 256 * games)
        self._stock: Layouts = {}
        self._used = self._stocked = 0
        self._stocked_by: np.random.Generator | None = None

    def deal(self, dice: np.random.Generator, count: int) -> Layouts:
        """Return so many layouts."""
        if self._on_demand:
            return self._deal_independently(dice, count)
        if dice is not self._stocked_by or self._used + count > self._stocked:
            self._stocked_by, self._used, self._stocked = dice, 0, max(count, self._batch)
            self._stock = self._deal_in_order(dice, self._stocked)
        first, self._used = self._used, self._used + count
        return self._fixed | {
            kind: boards[first : self._used] for kind, boards in self._stock.items()
        }

    def _is_independent(self, rule: Placement, earlier: list[Placement]) -> bool:
        simple = bool(rule.chance or rule.count == 1) and not rule.away_from
        joins = all(rule.may_join(other.kind) for other in earlier)
        return simple and joins and len(self._open) > 0 and not self._placer.keeps_routes(rule)

    def _deal_independently(self, dice: np.random.Generator, count: int) -> Layouts:
        # Release 1.0.0 rolled in this order, and for chance even if no kind had one.
        bits, layouts = self._open, self._fixed.copy()
        rolls = dice.random((len(self._chances) or 1, len(bits), count))
        for n, (kind, chance) in enumerate(self._chances.items()):
            layouts[kind] = np.bitwise_or.reduce((rolls[n] < chance) * bits[:, None])
        picks = bits.take(dice.integers(len(bits), size=(len(self._singles), count)))
        for n, kind in enumerate(self._singles):
            layouts[kind] = picks[n]
        return layouts

    def _deal_in_order(self, dice: np.random.Generator, count: int) -> Layouts:
        layouts, failed = self._placer.place(dice, count)
        wanted = failed.nonzero()[0]
        for _ in range(_MOST_DEALS):
            if not len(wanted):
                return layouts
            again, failed = self._placer.place(dice, len(wanted))
            for kind, boards in layouts.items():
                boards[wanted] = again[kind]
            wanted = wanted[failed]
        raise RuleError(f"the things did not fit, in {_MOST_DEALS} layouts. Lower the counts.")
