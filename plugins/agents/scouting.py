"""Map a one-way cave ahead with a steered arrow, which shows the exits of each room on its way.

There a player cannot back away from a warning, and must guess unless one exit is known to be safe.
A map shows which rooms have such an exit.
"""

from wumpus.core import Command, Place, Route
from wumpus.plugins.advisor.plans import Plan, plan_along
from wumpus.plugins.advisor.position import Position

_FEWEST_VISITED = 3
"""Until then, nothing ahead is known to be safe, so a map is of no use."""
_ARROWS_KEPT = 2
_WORTH_AIMING_AT = 0.2


class Scout:
    """Holds for one turn."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._map = position.reasoner.known_map
        self._beliefs = position.reasoner.beliefs
        self._quarry = [kind for kind in position.goal.quarry if self._beliefs.of[kind].most]

    def before_entering(self, place: Place) -> Plan | None:
        """Plan a scouting shot, if a place is unmapped, there is a choice, and a miss is cheap."""
        position = self._position
        exits = self._map.exits(position.pose.at)
        if self._is_mapped(place) or len(self._map.visited) < _FEWEST_VISITED:
            return None
        if position.index.shape.fewest_exits < 2 or not all(map(position.is_harmless, exits)):
            return None
        stirred = position.risks.movers.set_off_by("miss")
        if not all(self._beliefs.of[moves.kind].asleep for moves in stirred):
            return None
        for bow in position.goal.bows:
            is_needed = self._quarry or bow.ammo in position.goal.losing_stats
            spare = position.frame.stats.get(bow.ammo, 0) - (_ARROWS_KEPT if is_needed else 0)
            command = Command(bow.verb, (bow.most,))
            if bow.by == "steered" and spare > 0 and position.may_play(command):
                why = "There is no way back in this cave, so send an arrow to see what lies ahead."
                return plan_along(Route(position.pose), "gamble", why, then=[command])
        return None

    def steer(self) -> Plan | None:
        """Plan to turn an arrow toward the unmapped, unless there is something to aim at."""
        position = self._position
        ahead = position.frame.get("arrow_exits")
        chances = (c for kind in self._quarry for c in self._beliefs.odds(kind).chances.values())
        if not ahead or max(chances, default=0) > _WORTH_AIMING_AT:
            return None
        command = Command(position.goal.steer, (max(ahead, key=self._merit),))
        why = "That way has the most to show."
        return plan_along(Route(position.pose), "gamble", why, then=[command])

    def _merit(self, place: Place) -> tuple[float, ...]:
        position = self._position
        odds = self._beliefs.odds
        stoppers = (target.kind for target in position.index.targets if not target.dies)
        return (
            place != position.pose.at,
            not self._is_mapped(place),
            sum(not self._is_mapped(to) for to in self._map.exits(place)),
            position.is_clear(place),
            -sum(odds(kind).at(place) for kind in stoppers),
            sum(odds(kind).at(place) for kind in self._quarry),
        )

    def _is_mapped(self, place: Place) -> bool:
        return self._map.sure_exits(place)[1]
