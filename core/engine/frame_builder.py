"""The end of a turn: sense, score, and gather what the player perceived into a frame."""

from operator import attrgetter
from typing import Any

from wumpus.core.engine.facts import Set
from wumpus.core.engine.frame import Frame, Place, Sighting
from wumpus.core.engine.geometry import Grid
from wumpus.core.engine.phases import Offered, Phases
from wumpus.core.engine.state import MODE
from wumpus.core.engine.world import World
from wumpus.core.support.values import has_mutable_part

_data_of = attrgetter("data")


class FrameBuilder(World):
    """A `World` that can report on itself. ``offered`` holds the verbs that work just now."""

    __slots__ = ("_informative", "_sighted", "_steady", "debug", "finale", "offered")

    debug: bool
    finale: bool
    """True if a win here completes the pack's last level."""

    offered: dict[str, Offered]
    _phases: Phases
    _sighted: dict[Place, Sighting]
    _informative: list[Frame]  # Those from which something can be learnt of the world.
    # The parts of a frame that hold until the state is next dirty: percepts, added
    # keys, verbs, exits and size.
    _steady: tuple[tuple[str, ...], dict[str, Any], tuple[str, ...], Any, Any]

    def sense_afresh(self) -> Frame:
        """Return all that is sensed now, as if nothing had been seen before. For tests."""
        self._sighted = {}
        self.state.dirty = True
        self._clear_turn()
        return self._report(self.turn)

    def _report(self, turn: int) -> Frame:
        state = self.state
        events = self._events
        phases = self._phases
        if dirty := state.dirty:
            self._sense_steady_parts()
        percepts, extra, verbs, exits, size = self._steady
        if events and self.level.momentary:
            for event in events:
                if event.id in self.level.momentary and event.id not in percepts:
                    percepts += (event.id,)
        if phases.other_senses:
            self._percepts = [*percepts]
            self._shown = extra.copy()
            for sense in phases.other_senses:
                sense(self)
            percepts = (*self._percepts,)
            extra = self._shown
        if state.status == "playing":
            score = self._counted_points
            if score is None:
                score = self._count_points()
            for term in phases.turn_scores:
                score += term(self)
        else:
            terms = self._conclude()
            score = sum(terms.values())
            verbs = self.level.verbs_after
            extra = extra | {"terms": terms}
            extra.pop("mode", None)
        stats = state.stats
        if score != stats["score"]:
            stats["score"] = score  # As `apply` would, but this is on every turn.
            state.facts.append(Set("stats", "score", score))
        if self.debug:
            extra = extra | state.secrets(self.level.presentation.listed, with_links=turn == 0)
        player = self.player
        seen = self._newly_seen() if self._in_view else ()
        frame = Frame(
            turn, state.status, state.cause, player.at, percepts, stats.copy(),
            (*events,) if events else (), verbs, seen,
            exits, player.props.get("facing"), size, extra.copy() if extra else None,
        )  # fmt: skip
        if events or seen or self._touched or self._dice:
            for sighting in seen:  # Only now, so that an interrupted turn has seen nothing.
                self._sighted[sighting.at] = sighting
            if dirty or seen or phases.other_senses or any(map(_data_of, events)):
                self._informative.append(frame)
            self._events = []
            self._touched = []
            self._dice = {}
        return frame

    def _sense_steady_parts(self) -> None:
        self._percepts = []
        self._shown = {}
        for sense in self._phases.steady_senses:
            sense(self)
        if mode := self._offer_verbs():
            self._shown["mode"] = mode
        geometry = self.geometry
        exits = None
        size = None
        if isinstance(geometry, Grid):
            size = (geometry.width, geometry.height)
            if geometry.links and (end := geometry.linked(self.player.at)):
                self._shown["link"] = end
        else:
            exits = geometry.distinct_exits(self.player.at)
        if geometry.wrap:
            self._shown["wrap"] = geometry.period
        self._steady = ((*self._percepts,), self._shown, (*self.offered,), exits, size)
        # Frames must not share a value that a caller could change, so that is sensed anew.
        self.state.dirty = bool(self._shown) and has_mutable_part((*self._shown.values(),))

    def _offer_verbs(self) -> str | None:
        state = self.state
        mode: str | None = state.memory.get(MODE, "") if state.status == "playing" else None
        self.offered = self._phases.verbs_by_mode.get(mode) or {}
        return mode

    def _count_points(self) -> int:
        points = 0
        for term in self._phases.count_scores:
            points += term(self)
        self._counted_points = points
        return points

    def _conclude(self) -> dict[str, int]:
        """Close a game that has ended, and return its score term by term."""
        self.offered = {}
        if self.state.status == "won" and self.finale and "ending" in self.level.text:
            self.tell("ending")
        return {name: term(self) for name, term in self._phases.terms.items()}

    def _newly_seen(self) -> tuple[Sighting, ...]:
        by_place = self.state.by_place
        unseen = self.level.unseen
        fresh = {}
        for place in self._in_view:
            kinds: tuple[str, ...] = ()
            for thing in by_place.get(place, ()):
                if thing.kind not in unseen:
                    kinds += (thing.kind,)
            if len(kinds) > 1:
                kinds = tuple(sorted(kinds))
            sighting = self.geometry.sighting(place, kinds)
            if place not in self._sighted or self._sighted[place] != sighting:
                fresh[place] = sighting
        self._in_view.clear()
        return (*fresh.values(),)

    def _clear_turn(self) -> None:
        self._events.clear()
        self._touched.clear()
        self._dice.clear()
