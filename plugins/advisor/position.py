"""Where a game stands for its player: the reasoner's beliefs, and what has been tried where."""

import math

from wumpus.core import Claims, Command, Frame, Place, Pose, Router, claims, place_name
from wumpus.plugins.advisor.goal import goal_of
from wumpus.plugins.advisor.risks import Risks
from wumpus.plugins.reasoning.reasoner import GameReasoner

UNKNOWN_RISK = 0.3
"""The risk that is assumed for a new place of which nothing can be proved."""
_NEARLY_SURE = 0.85


class Position:
    """Follows one game. ``home`` is where it began. ``risks`` holds until the next frame."""

    frame: Frame
    pose: Pose
    home: Place
    risks: Risks
    router: Router

    def __init__(self, known: Claims) -> None:
        self.goal = goal_of(known)
        self.reasoner = GameReasoner(known)
        self.index = index = self.reasoner.index
        self._last_turn_in: dict[Place, int] = {}
        self._epochs_sensed: dict[Place, dict[str, int]] = {}
        self._unexplained: dict[Place, frozenset[str]] = {}
        self._refused: set[Command] = set()
        self._blocked: set[Place] = set()
        self._searched: set[tuple[str, Place]] = set()
        self._stats_seen_in: dict[Place, dict[str, int]] = {}
        sensed = {kind for some in index.sensed.values() for claim in some for kind in claim.of}
        self._sensed_dangers = [kind for kind in index.dangers if kind in sensed]
        self._moving_untold = {m.kind for m in index.moves if m.on == "beat" and not m.told}

    def learn(self, frame: Frame, command: Command | None) -> bool:
        """Take in the next frame of a game in play. Return whether it may change a plan."""
        reasoner = self.reasoner
        begun = bool(self._last_turn_in)
        is_new = frame.at not in self._last_turn_in
        if not begun:
            self.home = frame.at
        elif command:
            self._note_attempt(command, frame)
        reshapes = reasoner.known_map.reshapes if begun else 0
        reasoner.learn(frame, command)
        if reasoner.known_map.reshapes != reshapes:
            self._blocked.clear()
        if not begun or frame.verbs != self.frame.verbs:
            verbs = [verb for verb in self.index.movement_verbs if verb.verb in frame.verbs]
            self.router = Router(reasoner.known_map, verbs)
        self.frame = frame
        self.pose = Pose(frame.at, frame.facing)
        self.risks = Risks(reasoner, self.goal, self.home)
        self._refused.clear()
        self._note_visit(frame)
        return bool(is_new or frame.events or frame.seen or self.index.quiet_turns_matter)

    def _note_attempt(self, command: Command, after: Frame) -> None:
        if not command.args:
            self._searched.add((command.verb, self.frame.at))
        told = {event.id for event in after.events}
        if "bump" in told and told.isdisjoint(lock.told for lock in self.index.locks):
            self._block(command)

    def _note_visit(self, frame: Frame) -> None:
        beliefs = self.reasoner.beliefs
        self._last_turn_in[frame.at] = frame.turn
        self._stats_seen_in[frame.at] = frame.stats
        self._epochs_sensed[frame.at] = {k: beliefs.of[k].epoch for k in self._sensed_dangers}
        if frame.percepts:
            told = {event.id for event in frame.events}
            if unexplained := frozenset(frame.percepts).difference(self.index.sensed, told):
                self._unexplained[frame.at] = unexplained

    def refused(self, command: Command) -> None:
        """Take in that the game has just refused a command."""
        self._refused.add(Command(command.verb, command.args))
        self._block(command)

    def _block(self, command: Command) -> None:
        if (to := self.reasoner.target(command)) is not None:
            self._blocked.add(to)

    # What has been tried

    def may_play(self, command: Command) -> bool:
        """Say whether a command's verb is on offer, and the command has not just been refused."""
        return command.verb in self.frame.verbs and command not in self._refused

    def may_have_led_to(self, command: Command, after: Frame) -> bool:
        """Say whether a frame shows all that a command would do, if it were played now."""
        act = self.index.verbs.get(command.verb)
        before = self.frame
        if act is None or after.turn != before.turn + 1:
            return False
        told = {event.id: event.data for event in after.events}
        if isinstance(act, claims.Walks):
            to = self.reasoner.target(command)
            if act.express or after.at == before.at:
                return after.at != before.at or bool(told)
            return after.at == to or any(data.get("at") == to for data in told.values())
        if act.told and act.told not in told:
            return False
        facing = before.facing
        if isinstance(act, claims.Turns):
            facing = ((facing or 0) + act.degrees) % 360
        others = {other.told for other in self.index.acts} - {act.told}
        return (after.at, after.facing) == (before.at, facing) and others.isdisjoint(told)

    def has_item_here(self) -> bool:
        """Say whether something that can be picked up is known to lie in the player's place."""
        beliefs = self.reasoner.beliefs.of
        return any(self.frame.at in beliefs[item.kind].present for item in self.goal.items)

    def has_played(self, verb: str, place: Place) -> bool:
        """Say whether a verb with no arguments has been played in a place."""
        return (verb, place) in self._searched

    def last_turn_in(self, place: Place) -> int:
        """Return the last turn that was spent in a place, or -1."""
        return self._last_turn_in.get(place, -1)

    def had_less_in(self, place: Place) -> bool:
        """Say whether the player has gained or shot anything since they were last in a place."""
        then = self._stats_seen_in.get(place, {})
        ammunition = {bow.ammo for bow in self.goal.bows}
        stats = ammunition.union(*(ending.has for ending in self.goal.wins))
        return any(then.get(stat) != self.frame.stats.get(stat) for stat in stats)

    def would_be_news(self, place: Place, kind: str) -> bool:
        """Say whether the warning of a kind, or its absence, would be news in a place."""
        if kind not in self._sensed_dangers:
            return False
        return self._epochs_sensed.get(place, {}).get(kind) != self.reasoner.beliefs.of[kind].epoch

    def changed_since_visit(self, place: Place) -> list[str]:
        """List the dangers that have changed since a visit to a place, but none that always do."""
        if place not in self._epochs_sensed or self.reasoner.known_map.is_passage(place):
            return []
        beliefs = self.reasoner.beliefs
        return [
            kind
            for kind in self._sensed_dangers
            if beliefs.of[kind].most and kind not in self._moving_untold
            if self.would_be_news(place, kind)
        ]

    # Where one may go

    def is_barred(self, place: Place) -> bool:
        """Say whether a wall or a lock is known to stop a step to a place."""
        if place in self._blocked:
            return True
        if self.index.reshapes:  # The map forgets its walls at each change, and few of them go.
            sighting = self.reasoner.known_map.sightings.get(place)
            if sighting and sighting.solid:
                return True
        return bool(self.index.locks) and self.reasoner.is_barred(place)

    def is_suspect(self, place: Place) -> bool:
        """Say whether a new place may be what gives a percept that no claim explains."""
        if not self._unexplained or place in self._last_turn_in:
            return False
        around = [at for at in self.reasoner.known_map.exits(place) if at in self._last_turn_in]
        unexplained = [self._unexplained.get(at, frozenset()) for at in around]
        return bool(unexplained and frozenset.intersection(*unexplained))

    def is_clear(self, place: Place) -> bool:
        """Say whether a place is open, and proved to hold no danger of any sort."""
        return self.risks.is_clear(place) and not (self.is_barred(place) or self.is_suspect(place))

    def is_harmless(self, place: Place) -> bool:
        """Say whether a place is open, and nothing that it may hold could hurt just now."""
        if self.is_barred(place) or self.is_suspect(place):
            return False
        return self.risks.is_clear(place) or self.risks.in_place(place) == 0

    def risk(self, place: Place) -> float:
        """Return the risk of entering a place, or a guess where none can be worked out."""
        risk = self.risks.in_place(place)
        if risk is None:
            return 0.0 if place in self._last_turn_in else UNKNOWN_RISK
        return max(risk, UNKNOWN_RISK) if self.is_suspect(place) else risk

    def peril(self, place: Place) -> float:
        """Return how much it is to be feared to enter a place: its risk, and any death again."""
        if self.is_deadly(place):
            return math.inf
        risk = self.risk(place)
        return risk + (self.reasoner.death(place) or 0.0) if risk else 0.0

    def is_deadly(self, place: Place) -> bool:
        """Say whether to enter a place loses the game, unless its killer moves just in time."""
        if self.risks.in_place(place) != 1:
            return False
        return self.risks.is_fatal(place) or (self.reasoner.death(place) or 0) > _NEARLY_SURE

    def slips_to(self, at: Place, to: Place) -> list[Place]:
        """List where a step may slip to instead."""
        for verb in self.goal.walks:
            if verb.slips:
                return self.risks.slips_to(verb, at, to)
        return []

    def named(self, place: Place) -> str:
        """Write a place with its word: ``room 8``."""
        return f"{self.index.claims.place} {place_name(place)}"
