"""Read the end of a turn as evidence: what is in sight, and which percepts there are."""

import functools
from collections.abc import Iterable, Iterator, Sequence

from wumpus.core import Frame, Grid, Place, claims
from wumpus.plugins.reasoning.beliefs import Beliefs, Visit
from wumpus.plugins.reasoning.evidence import Clause, Evidence, Support
from wumpus.plugins.reasoning.explored_map import Zone
from wumpus.plugins.reasoning.kind_belief import NEGLIGIBLE
from wumpus.plugins.reasoning.percept_values import PerceptValueReader
from wumpus.plugins.reasoning.reach import reach_of

_SEEN = Evidence("sight")
# The chance that a thing which may have taken a step is still down the same unmapped way.
_STILL_NEAR = 0.42


class SenseReader:
    """Keeps each reading whose range runs off the known map, to use again as the map grows."""

    def __init__(self, beliefs: Beliefs) -> None:
        self._beliefs = beliefs
        self._index = beliefs.index
        self._map = beliefs.known_map
        self._open: dict[str, dict[Place, bool]] = {}
        self._epochs: dict[str, object] = {}
        # The open warnings of each percept, now and before its kinds last moved.
        self._latest: dict[str, list[Zone]] = {}
        self._earlier: dict[str, list[Zone]] = {}
        self._empty_places_read = 0
        self._room_weights: dict[Place, float] = {}
        self._values = PerceptValueReader(beliefs)

    def read(self, frame: Frame) -> None:
        """Take in all that a frame shows of the world as it now stands."""
        self._beliefs.visits[frame.at] = Visit(frame, self._map.reshapes)
        self._read_sight(frame)
        if self._map.has_hidden_passages:
            self._weigh_rooms()
        self._values.read(frame)
        for percept, sources in self._index.sensed.items():
            felt = percept in frame.percepts
            # An event may be shown as a percept of the same id.
            if not (felt and any(event.id == percept for event in frame.events)):
                self._read_percept(percept, sources, frame, felt=felt)

    def _read_sight(self, frame: Frame) -> None:
        beliefs = self._beliefs
        known_map = self._map
        sight = self._index.sight
        if always_empty := known_map.always_empty[self._empty_places_read :]:
            for kind in beliefs.of:
                beliefs.clear(kind, always_empty, Evidence("barren"))
        self._empty_places_read = len(known_map.always_empty)
        in_view = [sighting.at for sighting in frame.seen]
        if sight is not None:
            # A frame repeats no sighting, so what is in view and not in it is as it was.
            in_view.append(frame.at)
            if sight and not isinstance(known_map.public, Grid):
                in_view += known_map.zone(frame.at, sight).sure
            elif sight:  # Walls may hide what is further off, but not the squares alongside.
                in_view += filter(
                    None, (known_map.ahead(frame.at, way) for way in (0, 90, 180, 270))
                )
        for place in dict.fromkeys(in_view):
            if sighting := known_map.sightings.get(place):
                for kind in self._index.visible:
                    if kind in sighting.things:
                        beliefs.find(kind, place, _SEEN)
                    else:
                        beliefs.clear(kind, (place,), _SEEN)

    def _weigh_rooms(self) -> None:
        """Raise the odds in each place that has grown less likely to be a mere passage."""
        for place in self._map.frontier:
            weight = self._map.room_weight(place)
            earlier = self._room_weights.get(place, 1.0)
            if weight != earlier:
                self._room_weights[place] = weight
                for kind, belief in self._beliefs.of.items():
                    belief.scale(place, weight / earlier)
                    self._beliefs.invalidate(kind)

    def zone(self, sensed: claims.Sensed, at: Place, facing: int | None = None) -> Zone:
        """Return the places from which a percept would come to a player in one place."""
        own = frozenset([at] if sensed.here or not sensed.within else [])
        if not sensed.within:
            return Zone(own, own)
        if sensed.ahead:
            line = list(self._map.line(at, facing or 0, sensed.within))
            sure = frozenset(place for place, sure in line if sure and place)
            beyond = frozenset((at, 1) for place, _ in line if place is None)
            return Zone(sure | own, frozenset(place for place, _ in line if place) | own, beyond)
        if sensed.diagonals:
            reach = reach_of(self._map, sensed, at, facing)
            return Zone(frozenset(reach.sure), frozenset(reach.may))
        zone = self._map.zone(at, sensed.within)
        if sensed.reading and not own:
            return Zone(zone.sure - {at}, zone.may - {at}, zone.beyond)
        return Zone(zone.sure | own, zone.may | own, zone.beyond) if own else zone

    def _kinds(self, sensed: claims.Sensed) -> list[str]:
        return [
            kind for kind in sensed.of if kind in self._beliefs.of and self._beliefs.of[kind].most
        ]

    def _read_percept(
        self, percept: str, sources: Sequence[claims.Sensed], frame: Frame, *, felt: bool
    ) -> None:
        beliefs = self._beliefs
        evidence = Evidence("percept", frame.at, percept)
        zones = [(sensed, self.zone(sensed, frame.at, frame.facing)) for sensed in sources]
        false_alarms = self._false_alarms(sources)
        for sensed, zone in zones:
            if zone.sure != zone.may or zone.beyond:
                for kind in self._kinds(sensed):
                    beliefs.of[kind].exact = False
        plain = not (false_alarms or any(sensed.misses or sensed.ahead for sensed in sources))
        if plain and len(sources) > 1:
            self._reread_shared_percept(sources, frame.at, felt=felt)
        elif plain and self._reread_percept(sources[0], frame.at, zones[0][1], felt=felt):
            return
        if felt:
            hidden = sum(self._chance_off_map(sensed, zone.beyond) for sensed, zone in zones)
            noticed = max(1 - min(sensed.misses for sensed in sources), NEGLIGIBLE)
            clause = frozenset().union(*(self._clause(sensed, zone.may) for sensed, zone in zones))
            beliefs.add_clause(clause, Support(min(1, false_alarms + hidden) / noticed, evidence))
            return
        for sensed, zone in zones:
            if sensed.misses:
                factor = max(1 - false_alarms, NEGLIGIBLE) / sensed.misses
                beliefs.add_clause(self._clause(sensed, zone.sure), Support(factor, evidence))
            else:
                for kind in self._kinds(sensed):
                    beliefs.clear(kind, zone.sure, evidence)

    def _false_alarms(self, sources: Sequence[claims.Sensed]) -> float:
        unknown = self._index.has_unclaimed_percepts or any(
            "player" in sensed.of for sensed in sources
        )
        claimed = max(sensed.false_alarms for sensed in sources)
        return max(claimed, NEGLIGIBLE) if unknown else claimed

    def _clause(self, sensed: claims.Sensed, places: Iterable[Place]) -> Clause:
        return frozenset([(kind, place) for kind in self._kinds(sensed) for place in places])

    def _chance_off_map(self, sensed: claims.Sensed, beyond: Iterable[tuple[Place, int]]) -> float:
        """Return the chance that a percept comes from past the edge of the map."""
        if not (hidden := self._map.hidden_places(beyond)):
            return 0.0
        things = sum(self._beliefs.of[kind].usual(self._map.size) for kind in self._kinds(sensed))
        return max(NEGLIGIBLE, 1 - (1 - min(1.0, things / self._map.within_reach())) ** hidden)

    def _open_readings(self, sources: Sequence[claims.Sensed]) -> dict[Place, bool]:
        """Return the open readings of a percept. None outlives a change in its sources."""
        percept = sources[0].percept
        kinds = {kind for sensed in sources for kind in sensed.of}
        beliefs = (belief for kind, belief in self._beliefs.of.items() if kind in kinds)
        epochs = [self._map.reshapes, *(belief.epoch for belief in beliefs)]
        if epochs != self._epochs.get(percept):
            self._open[percept] = {}
            self._epochs[percept] = epochs
            self._earlier[percept] = self._latest.get(percept, [])
        return self._open[percept]

    def _reread_shared_percept(
        self, sources: Sequence[claims.Sensed], at: Place, *, felt: bool
    ) -> None:
        """Go over the open readings of a percept that several rules give, for proofs alone."""
        readings = self._open_readings(sources)
        if any(self.zone(sensed, at).beyond for sensed in sources):
            readings[at] = felt
        for place, was_felt in list(readings.items()):
            evidence = Evidence("percept", place, sources[0].percept)
            zones = [(sensed, self.zone(sensed, place)) for sensed in sources]
            if not was_felt:
                for sensed, zone in zones:
                    for kind in self._kinds(sensed):
                        self._beliefs.clear(kind, zone.sure, evidence)
            if not any(zone.beyond for _, zone in zones):
                del readings[place]
                if was_felt:
                    clause = frozenset().union(*(self._clause(s, zone.may) for s, zone in zones))
                    self._beliefs.add_clause(clause, Support(0.0, evidence))

    def _reread_percept(self, sensed: claims.Sensed, at: Place, zone: Zone, *, felt: bool) -> bool:
        """Keep a reading if it is open, and go over those kept. Return whether it was open."""
        beliefs = self._beliefs
        percept = sensed.percept
        if not (zone.beyond or percept in self._open):
            return False
        readings = self._open_readings([sensed])
        readings[at] = felt
        zones = {place: self.zone(sensed, place) for place in readings}
        # Where a quiet reading runs off the map, no other reading's source lies that way.
        quiet = {
            (edge, steps)
            for place, known in zones.items()
            if not readings[place]
            for edge, left in known.beyond
            for steps in range(1, left + 1)
        }
        warnings: dict[Place, Zone] = {}
        for place, known in zones.items():
            evidence = Evidence("percept", place, percept)
            if not readings[place]:
                for kind in self._kinds(sensed):
                    beliefs.clear(kind, known.sure, evidence)
            elif known.beyond - quiet:
                warnings[place] = known._replace(beyond=known.beyond - quiet)
            else:
                suspects = known.may
                if known.beyond and sensed.reading and not sensed.here:
                    # A quiet reading says nothing of its own place, which may lie that way.
                    suspects |= {at for at in zones if not readings.get(at, True)}
                beliefs.add_clause(self._clause(sensed, suspects), Support(0.0, evidence))
            if not known.beyond:
                del readings[place]
        self._latest[percept] = list(warnings.values())
        provisional = dict(self._provisional_clauses(sensed, warnings))
        if provisional != beliefs.provisional.get(percept, {}):
            beliefs.provisional[percept] = provisional
            for kind in self._kinds(sensed):
                beliefs.invalidate(kind)
        return True

    def _provisional_clauses(
        self, sensed: claims.Sensed, warnings: dict[Place, Zone]
    ) -> Iterator[tuple[Clause, Support]]:
        """Yield what is suggested by warnings that may come from past the edge of the map."""
        reasons = {at: Evidence("percept", at, sensed.percept) for at in warnings}
        if [self._beliefs.of[kind].lone for kind in self._kinds(sensed)] != [True]:
            for at, zone in warnings.items():
                yield (
                    self._clause(sensed, zone.may),
                    Support(self._chance_off_map(sensed, zone.beyond), reasons[at]),
                )
            return
        # A lone thing that is out of their known range must give them all, perhaps by one way.
        all_off_map = functools.cache(lambda zones: self._chance_all_off_map(sensed, zones))
        anywhere = all_off_map(tuple(warnings.values()))
        for place in sorted({place for zone in warnings.values() for place in zone.may}):
            left = all_off_map(tuple(zone for zone in warnings.values() if place not in zone.may))
            at = next(at for at in reversed(warnings) if place in warnings[at].may)
            yield self._clause(sensed, [place]), Support(anywhere / left, reasons[at])

    def _chance_all_off_map(self, sensed: claims.Sensed, zones: Sequence[Zone]) -> float:
        hidden = self._map.hidden_places
        chance = 1.0
        zones = sorted(zones, key=lambda zone: hidden(zone.beyond))
        earlier = self._earlier.get(sensed.percept, ())
        before = [(zone, _STILL_NEAR, hidden(zone.beyond)) for zone in earlier]
        for zone in zones:
            reach = dict(zone.beyond)
            explained = 0.0
            for other, holds, its_places in before:
                both = [(at, min(n, reach[at], key=abs)) for at, n in other.beyond if at in reach]
                if both:
                    explained = max(explained, holds * min(1, hidden(both) / (its_places or 1)))
            chance *= 1 - (1 - explained) * (1 - self._chance_off_map(sensed, zone.beyond))
            before.append((zone, 1.0, hidden(zone.beyond)))
        return max(chance, NEGLIGIBLE)
