"""The `Reasoner` of one game: it takes in frames, and answers questions."""

import functools
from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec, TypeVar

from wumpus.core import (
    COMPASS,
    Advice,
    Claims,
    Command,
    Explanation,
    Frame,
    Hint,
    KnowledgeBase,
    Place,
    Refused,
    claims,
    distances,
)
from wumpus.plugins.proofs.explainer import Explainer
from wumpus.plugins.proofs.reasons import Reasons
from wumpus.plugins.proofs.symbols import why_no_place
from wumpus.plugins.reasoning import flights, hint_parts
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.index import index_of
from wumpus.plugins.reasoning.known_map import KnownMap
from wumpus.plugins.reasoning.odds import Contradiction
from wumpus.plugins.reasoning.senses import SenseReader
from wumpus.plugins.reasoning.threats import Threats
from wumpus.plugins.reasoning.turns import TurnReader

_OVER = "The game is over, so there are no hints."
_BEFORE_THE_END = "The game is over. This is what was known before its last move."
_NO_WORLD_FITS = "There are no hints: no world of the usual kind fits what has been sensed."

P = ParamSpec("P")
T = TypeVar("T")


def _unless_contradicted(
    ask: Callable[Concatenate["GameReasoner", P], T],
) -> Callable[Concatenate["GameReasoner", P], T | None]:
    """Answer None once the frames are found to break the claims, which may be only on asking."""

    @functools.wraps(ask)
    def guarded(self: "GameReasoner", /, *args: P.args, **named: P.kwargs) -> T | None:
        try:
            return None if self.contradicted else ask(self, *args, **named)
        except Contradiction:
            self.contradicted = True
            return None

    return guarded


class GameReasoner:
    """Follows one game. ``frame`` is the last in which the player was alive."""

    frame: Frame
    known_map: KnownMap
    beliefs: Beliefs
    threats: Threats

    def __init__(self, claims: Claims) -> None:
        self.index = index_of(claims)
        self.contradicted = False
        """True once no world fits the frames, so that some claim must be false."""
        self._over = False
        self._begun = False
        self._unclaimed_rules_run = list(self.index.unclaimed_global_rules)

    def learn(self, frame: Frame, command: Command | None = None) -> None:
        self._over = frame.status != "playing"
        if not self._begun:
            self._begin(frame)
        if self._over:
            return
        before = self.frame
        self.frame = self.threats.frame = frame
        if self._begun and not self._may_hold_news(before, frame):
            return
        try:
            self._read(before, frame, command)
        except Contradiction:
            self.known_map.learn(frame)
            self.contradicted = not self._unclaimed_rules_run
        self._begun = True

    def _begin(self, frame: Frame) -> None:
        self.frame = frame
        self.known_map = KnownMap(self.index.shape, frame)
        self.beliefs = Beliefs(self.index, self.known_map, frame.at)
        self.threats = Threats(self.beliefs, frame)
        self._senses = SenseReader(self.beliefs)

    def _may_hold_news(self, before: Frame, frame: Frame) -> bool:
        if frame.at != before.at or frame.percepts != before.percepts:
            return True
        return bool(frame.events or frame.seen or self.index.quiet_turns_matter)

    @property
    def _is_following(self) -> bool:
        return not (self.contradicted or self._unclaimed_rules_run)

    def _read(self, before: Frame, frame: Frame, command: Command | None) -> None:
        met: list[tuple[str, Place]] = []
        self.beliefs.turn = frame.turn
        if self._begun and self._is_following:
            turn = TurnReader(self.beliefs, before, frame, command)
            turn.read()
            self._unclaimed_rules_run += turn.triggered
            met = turn.met
        else:
            self.known_map.learn(frame)
        if self._is_following:
            self._senses.read(frame)
            self.threats.count(met)

    # Where things are

    def in_doubt(self, kind: str) -> bool:
        """Say whether a rule without claims may have done anything with a kind."""
        return bool(self._unclaimed_rules_run) or any(
            silent.kind == kind for silent in self.index.unclaimed_local_rules
        )

    @_unless_contradicted
    def chance(self, kind: str, place: Place) -> float | None:
        if self.in_doubt(kind):
            return None
        return self.beliefs.odds(kind).at(place) if kind in self.beliefs.of else 0.0

    @_unless_contradicted
    def any_in(self, kind: str, places: Sequence[Place]) -> float | None:
        if self.in_doubt(kind):
            return None
        return self.beliefs.any_in(kind, places) if kind in self.beliefs.of else 0.0

    def exits(self, place: Place) -> tuple[Place, ...]:
        return tuple(dict.fromkeys(self.known_map.exits(place)))

    # What they may do

    def _open_to_doubt(self, place: Place) -> bool:
        return bool(self._unclaimed_rules_run) or any(
            "meet" in silent.phases and self.beliefs.may_hold(silent.kind, place)
            for silent in self.index.unclaimed_local_rules
        )

    def is_safe(self, place: Place) -> bool:
        """Say whether `risk` is 0, which is often quicker to tell."""
        try:
            return not (
                self.contradicted or self._open_to_doubt(place) or any(self.threats.at(place))
            )
        except Contradiction:
            self.contradicted = True
            return False

    def is_clear(self, place: Place) -> bool:
        return self._may_hold_danger(place) is False

    @_unless_contradicted
    def _may_hold_danger(self, place: Place) -> bool:
        if self._open_to_doubt(place):
            return True
        return any(self.threats.may_meet(kind, place) for kind in self.index.dangers)

    def is_barred(self, place: Place) -> bool:
        return any(
            self.frame.stats.get(lock.needs, 1) < 1 and self.chance(lock.kind, place) == 1
            for lock in self.index.locks
        )

    def may_be_barred(self, place: Place) -> bool:
        """Say whether a place is not proved to be open: it may be a wall, or locked."""
        if self.known_map.public and not self.known_map.is_floor(place):
            return True
        return any(
            self.frame.stats.get(lock.needs, 1) < 1 and self.chance(lock.kind, place) != 0
            for lock in self.index.locks
        )

    @_unless_contradicted
    def risk(self, place: Place) -> float | None:
        if self._open_to_doubt(place):
            return None
        return self.threats.any_of({danger.kind: 1.0 for danger in self.threats.at(place)}, place)

    @_unless_contradicted
    def death(self, place: Place) -> float | None:
        if self._open_to_doubt(place):
            return None
        return self.threats.any_of(self.threats.deadliness(place), place)

    def safe_places(self) -> list[Place]:
        visited = self.known_map.visited

        @functools.cache
        def safe(place: Place) -> bool:
            return self.is_safe(place) and not self.is_barred(place)

        def onward(place: Place) -> list[Place]:
            return [to for to in self.exits(place) if safe(to)] if place in visited else []

        reached = distances(self.frame.at, onward, self.known_map.size + len(visited))
        return [place for place in reached if place not in visited]

    # What a command would do

    def target(self, command: Command) -> Place | None:
        walks = self.index.verbs.get(command.verb)
        frame = self.frame
        if not isinstance(walks, claims.Walks):
            return None
        if walks.by == "place":
            to = next((to for to in command.args[:1] if to in self.exits(frame.at)), None)
        elif walks.by == "link":
            to = frame.get("link")
        else:
            to = self.place_ahead(walks, command)
        return None if to == frame.at else to

    def place_ahead(self, walks: claims.Walks, command: Command) -> Place | None:
        """Return where a step ahead, or by the compass, is known to lead."""
        at = self.frame.at
        to = self.known_map.ahead(at, self._heading(walks.by, command))
        if to is not None and walks.express:
            return self.known_map.through(at, to)[-1]
        return to

    def _heading(self, by: str, command: Command) -> int:
        if by == "ahead":
            return self.frame.facing or 0
        return COMPASS.get(command.args[0], -1) if command.args else -1

    def kills(self, command: Command) -> float | None:
        shoots = self.index.verbs.get(command.verb)
        if not isinstance(shoots, claims.Shoots) or shoots.by == "steered":
            return None
        if shoots.ammo and self.frame.stats.get(shoots.ammo, 1) < 1:
            return 0.0
        return self.kills_by(self.flights_of(shoots, command), self.frame.at)

    def flights_of(self, shoots: claims.Shoots, command: Command) -> list[flights.Flight]:
        """Return the ways that a shot, played now, may fly."""
        at = self.frame.at
        if shoots.by == "path":
            return flights.crooked(self.known_map, shoots, at, command.args)
        return flights.straight(self.known_map, shoots, at, self._heading(shoots.by, command))

    def kills_along(self, path: Sequence[Place]) -> float | None:
        at = self.frame.at
        return self.kills_by(flights.crooked(self.known_map, claims.Shoots(), at, path), at)

    @_unless_contradicted
    def kills_by(self, ways: Sequence[flights.Flight], stand: Place) -> float | None:
        """Return the chance that a shot from some place kills, given how it may fly."""
        for silent in self.index.unclaimed_local_rules:
            crossed = (place for way in ways for place in way.places)
            if "struck" in silent.phases and (
                any(way.lost for way in ways)
                or any(self.beliefs.may_hold(silent.kind, place) for place in crossed)
            ):
                return None
        return (
            None if self._unclaimed_rules_run else flights.chance_to_kill(self.beliefs, ways, stand)
        )

    # In words

    def reasons(self) -> Reasons:
        """Return what explains the present beliefs."""
        return Reasons(self._explainer(), self._dangers_known())

    def _explainer(self) -> Explainer:
        return Explainer(self.beliefs, self.threats, self._kinds_known())

    def _kinds_known(self) -> list[str]:
        return [kind for kind in self.beliefs.of if not self.in_doubt(kind)]

    def _dangers_known(self) -> list[str]:
        return [kind for kind in self.index.dangers if not self.in_doubt(kind)]

    def explain(self, place: Place, kind: str | None = None) -> Explanation:
        if fault := why_no_place(self.beliefs, place):
            raise Refused(fault, "no-such-place")
        return self._explain(place, kind) or Explanation(place, lines=(_NO_WORLD_FITS,))

    @_unless_contradicted
    def _explain(self, place: Place, only: str | None = None) -> Explanation:
        if self._unclaimed_rules_run:
            return Explanation(place, lines=(self.reason(place),))
        unknown = self._what_is_not_known() if self._open_to_doubt(place) else ""
        kinds = [kind for kind in self._dangers_known() if only in (None, kind)]
        is_clear = only is None and self.is_clear(place)
        return self._explainer().explain(place, kinds, is_clear=is_clear, caveat=unknown)

    @_unless_contradicted
    def explain_advice(self, advice: Advice) -> Explanation | None:
        if advice.place is None or self._unclaimed_rules_run:
            return None
        if advice.through:
            return self._explainer().explain_shot(advice.through, is_probe=advice.aim == "probe")
        if advice.aim == "revisit":
            return self._explainer().explain_return(advice.place)
        is_new = advice.place not in self.known_map.visited
        return self._explain(advice.place) if is_new else None

    def _what_is_not_known(self) -> str:
        rules = hint_parts.rule_names(self.index.unclaimed_local_rules)
        return f"What {rules} would do here is not known."

    def knowledge_base(self) -> KnowledgeBase:
        knowledge = self._knowledge_base()
        if knowledge is None:
            raise Refused("no world of the usual kind fits what has been sensed", "no-world")
        return knowledge

    @_unless_contradicted
    def _knowledge_base(self) -> KnowledgeBase:
        # Imported only now, since a game seldom needs its parser and solvers.
        from wumpus.plugins.proofs.knowledge_base import BeliefSentences

        kinds = self._kinds_known()
        notes = [_BEFORE_THE_END if self._over else "", self._note_on_unclaimed_rules()]
        note = " ".join(filter(None, notes))
        return BeliefSentences(self.beliefs, self._senses, kinds, self.frame.at, note)

    def reason(self, place: Place) -> str:
        return self._reason(place, self.reasons()) or _NO_WORLD_FITS

    @_unless_contradicted
    def _reason(self, place: Place, reasons: Reasons) -> str:
        if self._unclaimed_rules_run:
            rules = hint_parts.rule_names(self._unclaimed_rules_run)
            return f"Nothing is sure, since {rules} may do anything."
        sentences = [reasons.of(place)]
        feared = {danger.kind for danger in self.threats.at(place)}
        for kind, dangers in self.index.dangers_by_kind.items():
            if (
                kind not in feared
                and not self.in_doubt(kind)
                and self.beliefs.may_hold(kind, place)
            ):
                sentences.append(self.threats.why_harmless(dangers[0], place, reasons.some(kind)))
        if self._open_to_doubt(place):
            sentences.append(self._what_is_not_known())
        return " ".join(sentences)

    def hint(self) -> Hint:
        if self._over:
            return Hint(note=_OVER, complete=False)
        return self._hint() or Hint(note=_NO_WORLD_FITS, complete=False)

    @_unless_contradicted
    def _hint(self) -> Hint:
        beliefs = self.beliefs
        known_map = self.known_map
        kinds = self._dangers_known()
        odds = {kind: beliefs.odds(kind) for kind in kinds}
        places = hint_parts.places_with_rows(beliefs, odds.values(), self.frame.at)
        risks = {p: {kind: float(odds[kind].at(p)) for kind in kinds} for p in places}
        reasons = self.reasons()
        counted = all(found.exact for found in odds.values())
        exact = (
            counted and known_map.counted and not (self.index.redeals or self.index.unclaimed_rules)
        )
        notes = [self._note_on_unclaimed_rules()]
        notes += hint_parts.notes_on_odds(self.index, kinds, counted=counted)
        shots = hint_parts.sure_shots(beliefs, self.frame, risks, reasons, self.is_safe)
        return Hint(
            risks,
            " ".join(filter(None, notes)),
            exact and all(beliefs.is_exact(kind) for kind in kinds),
            {place: self._reason(place, reasons) or "" for place in risks},
            complete=not (self._unclaimed_rules_run or self.index.unclaimed_local_rules),
            advice=next(shots, ""),
        )

    def _note_on_unclaimed_rules(self) -> str:
        any_has_run = bool(self._unclaimed_rules_run)
        return hint_parts.note_on_unclaimed_rules(self.index, any_has_run=any_has_run)
