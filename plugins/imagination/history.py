"""Say whether things that are now in some places could have given all the frames so far.

The reasoner does not know a secret map, and drops a warning once its cause may be dead. So it
gives a chance to some worlds that no play could have led to. This follows each kind back through
the frames on a whole map, keeping every way in which its things can have stood.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

import attrs

from wumpus.core import PLAYER, Claims, Event, Frame, Geometry, Level, Place, claims, distances
from wumpus.plugins.imagination.layouts import Layout
from wumpus.plugins.imagination.views import Views
from wumpus.plugins.percepts.gauges import Distance, squares_apart
from wumpus.plugins.percepts.ranges import neighbours
from wumpus.plugins.verbs.arrows import line_of_flight

_Places: TypeAlias = tuple[Place, ...]
"""Where the things of one kind stand, in order."""
_StepBack: TypeAlias = Callable[[Geometry, _Places], Iterable[_Places]]
"""Gives each way in which they can have stood just before something happened."""

_MOST_FOLLOWED = 2000


class PastChecker:
    """Follows only the kinds of which the reasoner may have missed something."""

    def __init__(self, level: Level, frames: Sequence[Frame], *, map_is_known: bool) -> None:
        self._steps: dict[str, list[_StepBack]] = {}
        self.views = Views(level, frames)
        self._map_is_known = map_is_known
        self._shared_readings = list(_shared_readings(level.claims, frames[-1]))
        for placed in level.claims.of(claims.Placed):
            kind = _KindHistory(level, placed, self.views)
            if placed.kind != PLAYER and kind.is_in_doubt(frames, map_is_known=map_is_known):
                self._steps[placed.kind] = kind.steps_back(frames)

    def fits(self, geometry: Geometry, layout: Layout) -> bool:
        """Say whether some past leads to this layout."""
        if not self._map_is_known and not self.views.fits(geometry):
            return False
        for sensing in self._shared_readings:
            sources = tuple(at for kind in sensing.claim.of for at in layout.get(kind, ()))
            if not sensing(geometry, sources):
                return False
        for kind, steps in self._steps.items():
            if not _has_a_past(geometry, tuple(sorted(layout.get(kind, ()))), steps):
                return False
        return True


def _has_a_past(geometry: Geometry, now: _Places, steps: Sequence[_StepBack]) -> bool:
    """Search depth first, since one past is enough. Where there are too many to try, say yes."""
    waiting = [(0, now)]
    tried = set(waiting)
    while waiting:
        taken, places = waiting.pop()
        if taken == len(steps) or len(tried) > _MOST_FOLLOWED * (taken + 1):
            return True
        for earlier in steps[taken](geometry, places):
            if (taken + 1, earlier) not in tried:
                tried.add((taken + 1, earlier))
                waiting.append((taken + 1, earlier))
    return False


@attrs.frozen
class _Sensing:
    """A percept was sensed ``at`` a place, or was not. If ``shared``, other kinds give it too."""

    claim: claims.Sensed
    at: Place
    facing: int
    sensed: bool
    reading: int | None
    shared: bool

    def __call__(self, geometry: Geometry, places: _Places) -> Iterable[_Places]:
        claim = self.claim
        if claim.reading or claim.diagonals or claim.ahead:
            found = self._distances(geometry, places)
            is_near = bool(found)
        else:
            is_near = self._counts_here and self.at in places
            if claim.within and not is_near:
                is_near = any(place in places for place in geometry.around(self.at, claim.within))
        if not self.sensed:
            return () if is_near and not claim.misses else (places,)
        if self.shared or claim.false_alarms:
            return (places,)
        if is_near and claim.reading in ("count", "distance"):
            is_near = self.reading == (len(found) if claim.reading == "count" else min(found))
        return (places,) if is_near else ()

    @property
    def _counts_here(self) -> bool:
        return self.claim.here or not self.claim.within

    def _distances(self, geometry: Geometry, places: _Places) -> list[int]:
        def onward(place: Place) -> Iterable[Place]:
            if not self.claim.ahead:
                return neighbours(geometry, place, diagonals=self.claim.diagonals)
            to = geometry.ahead(place, self.facing)
            return () if to is None else (to,)

        away = distances(self.at, onward, self.claim.within)
        return [n for at, n in away.items() if at in places and (n or self._counts_here)]


def _is_shared(claim: claims.Sensed, all_claims: Claims) -> bool:
    """Say whether a percept has several causes, so that no one kind has to account for it."""
    givers = [other for other in all_claims.of(claims.Sensed) if other.percept == claim.percept]
    return len(givers) > 1 or len(claim.of) > 1


def _shared_readings(all_claims: Claims, now: Frame) -> Iterator[_Sensing]:
    """Yield the latest readings of shared percepts. Each is one rule's, of all its kinds."""
    for claim in all_claims.of(claims.Sensed):
        if claim.reading and _is_shared(claim, all_claims) and PLAYER not in claim.of:
            reading = now.get("readings", {}).get(claim.percept)
            yield _Sensing(claim, now.at, now.facing or 0, reading is not None, reading, False)


@attrs.frozen
class _Look:
    """So many of the kind were seen in the player's place."""

    at: Place
    number: int

    def __call__(self, geometry: Geometry, places: _Places) -> Iterable[_Places]:
        return (places,) if places.count(self.at) == self.number else ()


@attrs.frozen
class _FarLook:
    """Within the player's view, the things stood just where they were ``last_seen``."""

    views: Views
    at: Place
    facing: int | None
    last_seen: _Places

    def __call__(self, geometry: Geometry, places: _Places) -> Iterable[_Places]:
        view = self.views.seen_from(geometry, self.at, self.facing)
        in_view = [place for place in places if place in view]
        seen = [place for place in self.last_seen if place in view]
        return (places,) if in_view == seen else ()


@attrs.frozen
class _Gauge:
    """The nearest was so many squares away."""

    at: Place
    distance: int

    def __call__(self, geometry: Geometry, places: _Places) -> Iterable[_Places]:
        gaps = (squares_apart(self.at, place, geometry.period) for place in places)
        return (places,) if min(gaps, default=0) == self.distance else ()


@attrs.frozen
class _Walk:
    """Each may have gone through an exit. If ``surely``, the only one did."""

    surely: bool

    def __call__(self, geometry: Geometry, places: _Places) -> Iterable[_Places]:
        choices = []
        for place in places:
            came_from = [at for at in geometry.places if place in geometry.beside(at)]
            choices.append(came_from if self.surely else [place, *came_from])
        return (tuple(sorted(earlier)) for earlier in itertools.product(*choices))


@attrs.frozen
class _Shot:
    """A missile was aimed along a ``path``. It ``killed`` one, or else it missed them all."""

    start: Place
    path: Callable[[Geometry], Sequence[Place]]
    strays: bool
    killed: bool

    def __call__(self, geometry: Geometry, places: _Places) -> Iterable[_Places]:
        flying = {self.start}
        for aim in self.path(geometry):
            onward = {to for at in flying for to in self._onward(geometry, at, aim)}
            if self.killed:
                yield from (tuple(sorted((*places, at))) for at in onward)
            flying = onward.difference(places)
        if flying and not self.killed:
            yield places

    def _onward(self, geometry: Geometry, at: Place, aim: Place) -> Sequence[Place]:
        if not self.strays or aim in geometry.exits(at):
            return (aim,)
        return geometry.exits(at) or (at,)


class _LostTrack(Exception):
    """Before this, the things may have been anywhere."""


class _KindHistory:
    """Reads what frames say of one kind."""

    def __init__(self, level: Level, placed: claims.Placed, views: Views) -> None:
        said, kind = level.claims, placed.kind
        self._views = views
        self._kind = kind
        self._is_lone = placed.count == (1, 1)
        self._claims = said
        self._senses = [sensed for sensed in said.of(claims.Sensed) if kind in sensed.of]
        self._moves = said.of(claims.Moves, kind)
        self._targets = said.of(claims.Struck, kind)
        self._is_seen = kind not in said.unseen and bool(said.of(claims.Seen))
        gauges = (rule for rule in level.rules.values() if isinstance(rule, Distance))
        self._gauges = [gauge.name for gauge in gauges if gauge.to == kind]
        # The events that say that one has come or gone, but not where.
        self._untraced = {told for found in said.of(claims.Found, kind) for told in found.told}
        for claim in said.all:
            dies_of_striking = isinstance(claim, claims.Harms) and claim.dies and claim.kind == kind
            if dies_of_striking or getattr(claim, "leaves", "") == kind:
                self._untraced.update((getattr(claim, "told", ""), "guarded"))
        self._untraced.update(lock.opened for lock in said.of(claims.Locks, kind))

    def is_in_doubt(self, frames: Sequence[Frame], *, map_is_known: bool) -> bool:
        if self._is_seen and self._views.sees_far:
            return True
        walks = any(moves.to == "exit" for moves in self._moves)
        depends_on_map = any(sensed.within > 1 or sensed.ahead for sensed in self._senses)
        if not map_is_known and (walks or self._targets or depends_on_map):
            return True
        if walks and any(sensed.reading for sensed in self._senses):
            return True
        kills = {target.told for target in self._targets if target.dies}
        was_killed = any(event.id in kills for frame in frames for event in frame.events)
        return bool(self._gauges) or (not self._is_lone and (walks or was_killed))

    def steps_back(self, frames: Sequence[Frame]) -> list[_StepBack]:
        """List what was sensed and what happened, latest first, as far back as can be followed."""
        looks = list(self._looks(frames))
        steps: list[_StepBack] = []
        since_change: set[_StepBack] = set()
        try:
            for turn in reversed(range(len(frames))):
                sensed = list(self._sensed(frames[turn]))
                if self._is_seen:
                    sensed.append(looks[turn])
                steps += (step for step in sensed if step not in since_change)
                since_change.update(sensed)
                if turn == 0:
                    continue
                for change in self._changes(frames[turn - 1], frames[turn]):
                    steps.append(change)
                    since_change.clear()
        except _LostTrack:
            pass
        return steps

    def _looks(self, frames: Sequence[Frame]) -> Iterator[_StepBack]:
        """Yield what was in sight at each turn."""
        numbers_seen: Counter[Place] = Counter()
        for frame in frames:
            for seen in frame.seen:
                numbers_seen[seen.at] = seen.things.count(self._kind)
            if self._views.sees_far:
                last_seen = tuple(sorted(numbers_seen.elements()))
                yield _FarLook(self._views, frame.at, frame.facing, last_seen)
            else:
                yield _Look(frame.at, numbers_seen[frame.at])

    def _sensed(self, frame: Frame) -> Iterator[_StepBack]:
        for claim in self._senses:
            reading = frame.get("readings", {}).get(claim.percept)
            sensed = claim.percept in frame.percepts
            facing = (frame.facing or 0) if claim.ahead else 0
            shared = _is_shared(claim, self._claims)
            yield _Sensing(claim, frame.at, facing, sensed, reading, shared)
        for stat in self._gauges:
            yield _Gauge(frame.at, frame.stats[stat])

    def _changes(self, before: Frame, frame: Frame) -> Iterator[_StepBack]:
        """Yield a turn's moves and then its shot, which came before them."""
        told = [event.id for event in frame.events]
        if not self._untraced.isdisjoint(told):
            raise _LostTrack
        for moves in self._moves:
            times = self._times_set_off(moves, told)
            if times and moves.to == "anywhere":
                raise _LostTrack
            surely = self._is_lone and bool(moves.told) and not (moves.avoid or moves.varies)
            yield from itertools.repeat(_Walk(surely), times)
        hit = any(target.told in told for target in self._targets if target.dies)
        passed = "miss" in told or (before.get("mode") and frame.get("mode"))
        if hit or (self._targets and passed):
            shot = self._shot(before, frame.events, killed=hit)
            if shot:
                yield shot
            elif hit:
                raise _LostTrack

    def _times_set_off(self, moves: claims.Moves, told: Sequence[str]) -> int:
        """Return the most steps that each thing can have taken in a turn, by one rule."""
        if event := moves.told or moves.alarm:
            return told.count(event)
        if moves.on == "beat":
            ticks = [verb.ticks for verb in self._claims.of(claims.Acts)]
            if None in ticks:  # A verb such as `wait` may take any number.
                raise _LostTrack
            return max(filter(None, ticks), default=0)
        is_signalled = any(verb.signal == moves.on for verb in self._claims.of(claims.Acts))
        if moves.on in ("miss", "bump") and not is_signalled:
            return told.count(moves.on)
        return 1

    def _shot(self, before: Frame, events: Sequence[Event], *, killed: bool) -> _Shot | None:
        """Return the flight of a turn's missile, if it is one that can be followed."""
        told = {event.id: event.data for event in events}
        kills = {target.told for target in self._targets}
        others = (c for c in self._claims.of(claims.Struck) if c.kind != self._kind)
        if killed and any(other.told in kills for other in others):
            return None
        steered = told.get("steered") or told.get("astray")
        if steered and "tunnels" in steered:
            return _Shot(before.at, lambda _: (steered["to"],), False, killed)
        verbs = [verb for verb in self._claims.of(claims.Shoots) if verb.told in told]
        if len(verbs) == 1 and (verbs[0].strikes, verbs[0].astray) == ("last", "stops"):
            stopped = told.get("astray") or told.get("falls-short")
            end = stopped["to"] if stopped else told[verbs[0].told]["path"][-1]
            return _Shot(before.at, lambda _: (end,), False, killed)
        if len(verbs) != 1 or verbs[0].strikes != "each" or steered or "falls-short" in told:
            return None
        verb, aim = verbs[0], told[verbs[0].told]
        if "path" in aim:
            return _Shot(before.at, lambda _: aim["path"], True, killed)
        if "facing" in aim:
            return _Shot(before.at, lambda map: _line(map, verb, before.at, aim), False, killed)
        return None


def _line(geometry: Geometry, verb: claims.Shoots, at: Place, aim: dict[str, int]) -> list[Place]:
    line = line_of_flight(geometry, at, aim["facing"], verb.most)
    return [at, *line] if verb.own_place else line
