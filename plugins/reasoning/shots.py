"""Read a turn's shot as evidence."""

from collections.abc import Iterable, Sequence

from wumpus.core import Place, claims
from wumpus.plugins.reasoning import belief_updates, flights
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.evidence import Evidence, Support
from wumpus.plugins.reasoning.played_turn import PlayedTurn


class ShotReader:
    """After `read`, ``triggered`` holds the unclaimed rules that the missile may have set off."""

    def __init__(self, beliefs: Beliefs, played: PlayedTurn) -> None:
        self._beliefs = beliefs
        self._index = beliefs.index
        self._map = beliefs.known_map
        self._played = played
        self.triggered: list[claims.Silent] = []

    def read(self) -> None:
        """Take in the miss or the hit, if a missile flew."""
        beliefs = self._beliefs
        index = self._index
        events = self._played.after.events
        shots = [
            verb for verb in self._played.verbs if isinstance(verb, claims.Shoots | claims.Steers)
        ]
        if not shots:
            return
        ways = self._flights(shots)
        start = self._played.before.at
        for silent in index.unclaimed_local_rules:
            if "struck" in silent.phases and (ways is None or self._may_cross(ways, silent.kind)):
                self.triggered.append(silent)
        hits = [t for t in index.targets if not t.told or self._played.about(t, t.told, events)]
        ended = self._played.after.get("mode") is None
        steering = all(isinstance(verb, claims.Steers) for verb in shots)
        if self._played.told["miss"] or (steering and not ended):
            if ways:
                flights.missed(beliefs, ways, start)
            return
        if ways and len(hits) > 1:
            # Two kinds may tell one event, and only one of them have been in the way.
            hits = [target for target in hits if self._may_cross(ways, target.kind)] or hits
        for target in hits:
            only_one = len(hits) == 1 and ended and ways and not self._may_return(ways)
            surely = bool(only_one or any(self._played.about(target, target.told, events)))
            places = flights.reach(beliefs, ways, target) if ways else None
            if surely and places is not None and len(places) == 1:
                beliefs.find(target.kind, places[0], Evidence("hit"))
            if target.dies:
                belief_updates.remove(
                    beliefs, target.kind, places, surely=surely, leaves=target.leaves
                )
            elif surely and places is not None:
                clause = frozenset((target.kind, place) for place in places)
                beliefs.add_clause(clause, Support(0.0, Evidence("hit")))

    def _may_return(self, ways: Iterable[flights.Flight]) -> bool:
        return any(way.lost or self._played.before.at in way.places for way in ways)

    def _may_cross(self, ways: Iterable[flights.Flight], kind: str) -> bool:
        return any(w.lost or any(self._beliefs.may_hold(kind, p) for p in w.places) for w in ways)

    def _flights(self, shots: Sequence[claims.Acts]) -> list[flights.Flight] | None:
        """Return the ways that this turn's missile may have gone, or None if it is not known."""
        data = {event.id: event.data for event in self._played.after.events}
        start = self._played.before.at
        found = []
        for verb in shots:
            told = data.get(verb.told, {})
            if isinstance(verb, claims.Steers) and not told:
                told = data.get("astray", {})
            if isinstance(verb, claims.Steers) and "to" in told:
                found.append([flights.Flight(1.0, (told["to"],))])
            elif not isinstance(verb, claims.Shoots):
                continue
            elif "facing" in told and verb.by in ("ahead", "compass"):
                found.append(flights.straight(self._map, verb, start, told["facing"]))
            elif "path" in told and verb.by == "path":
                ways = flights.crooked(self._map, verb, start, told["path"])
                found.append(self._announced(verb, told["path"], data) or ways)
            elif verb.told in data and verb.by != "steered":
                return None
        return [way for ways in found for way in ways] or None

    def _announced(
        self, verb: claims.Shoots, path: Sequence[Place], data: dict[str, dict[str, Place]]
    ) -> list[flights.Flight]:
        """Return the flight of a missile that says so whenever it stops short of its aim."""
        if verb.astray != "stops" or verb.strikes != "last":
            return []
        if stopped := data.get("astray") or data.get("falls-short"):
            return [flights.Flight(1.0, (stopped["to"],))]
        return [flights.Flight(1.0, (path[-1],))] if self._index.shape.fewest_exits else []
