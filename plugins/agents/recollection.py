"""What an agent keeps in mind beside the reasoner's proofs: where it was when, and what failed."""

from wumpus.core import Command, Frame, Place, claims
from wumpus.plugins.reasoning.reasoner import GameReasoner

_UNKNOWN_RISK = 0.3


class Recollection:
    """Feeds one game's frames to a reasoner. ``home`` is where the game began."""

    def __init__(self, known: GameReasoner, home: Place) -> None:
        self._known, self.home = known, home
        self._index = index = known.index
        self._turn = -1
        self._last_in: dict[Place, int] = {}
        self._epochs: dict[Place, dict[str, int]] = {}
        self._strange: dict[Place, frozenset[str]] = {}
        self._refused: set[str] = set()
        self._barred: set[Place] = set()
        self._aimed_at: Place | None = None
        self._verb, self._repeats = "", 0
        sensed = {kind for claim in index.claims.of(claims.Sensed) for kind in claim.of}
        self._sensed = [kind for kind in index.dangers if kind in sensed]
        self._slips = any(walks.slips for walks in index.claims.of(claims.Walks))
        roaming = (claim for claim in index.moves if claim.on == "beat" and not claim.told)
        self._roaming = {claim.kind for claim in roaming}

    def learn(self, frame: Frame) -> bool:
        """Take in a frame, unless it is the last one again. Return whether it held any news."""
        if frame.turn == self._turn:
            # A driver that gives no error may only be asking twice.
            self._repeats += 1
            if frame.get("error") or self._repeats > 1:
                self._refused.add(self._verb)
                self._barred.update(filter(None, [self._aimed_at]))
            return False
        self._repeats = 0
        known, news = self._known, frame.at not in self._last_in
        if self._aimed_at and any(event.id == "bump" for event in frame.events):
            self._barred.add(self._aimed_at)
        known.learn(frame)
        self._turn = self._last_in[frame.at] = frame.turn
        self._epochs[frame.at] = {kind: known.beliefs.of[kind].epoch for kind in self._sensed}
        if frame.percepts:
            moments = {event.id for event in frame.events}
            if strange := frozenset(frame.percepts).difference(self._index.sensed, moments):
                self._strange[frame.at] = strange
        self._refused.clear()
        return bool(news or frame.events or self._index.quiet_turns_matter)

    def played(self, command: Command) -> None:
        """Note a command, and where it is meant to lead, in case it fails."""
        self._verb, self._aimed_at = command.verb, self._known.target(command)

    @property
    def meant_to_be_at(self) -> Place:
        """Where the last command should have left the player."""
        return self._aimed_at or self._known.frame.at

    def may_play(self, verb: str) -> bool:
        """Say whether a verb is on offer, and has not just been refused."""
        return verb in self._known.frame.verbs and verb not in self._refused

    def last_in(self, place: Place) -> int:
        """Return the last turn that was spent in a place, or -1."""
        return self._last_in.get(place, -1)

    def is_stale(self, place: Place, kind: str) -> bool:
        """Say whether the warning of a kind would be news in a place."""
        epoch = self._known.beliefs.of[kind].epoch
        return kind in self._sensed and self._epochs.get(place, {}).get(kind) != epoch

    def out_of_date(self, place: Place) -> list[str]:
        """List the kinds that have changed since a place was visited, but not those ever astir."""
        beliefs, kinds = self._known.beliefs, self._sensed if place in self._epochs else ()
        return [
            kind
            for kind in kinds
            if beliefs.of[kind].most and kind not in self._roaming and self.is_stale(place, kind)
            if not self._known.known_map.is_passage(place)
        ]

    def is_barred(self, place: Place) -> bool:
        """Say whether a step to a place has failed."""
        return place in self._barred

    def is_doubtful(self, place: Place) -> bool:
        """Say whether a place is barred, or may give a percept that no claim explains."""
        if place in self._barred:
            return True
        if not self._strange or place in self._last_in:
            return False
        around = [near for near in self._known.known_map.exits(place) if near in self._last_in]
        strange = [self._strange.get(near, frozenset()) for near in around]
        return bool(strange and frozenset.intersection(*strange))

    def is_clear(self, place: Place) -> bool:
        """Say whether a place is proved to hold no danger of any sort."""
        beliefs = self._known.beliefs
        for kind in self._index.dangers:
            if beliefs.may_hold(kind, place):
                return False
        return not self.is_doubtful(place)

    def is_safe(self, place: Place) -> bool:
        """Say whether a place is proved to hold nothing that could kill or carry just now."""
        return self._known.is_safe(place) and not self.is_doubtful(place)

    def slips_to(self, at: Place, to: Place) -> list[Place]:
        """List where a step may slip to instead."""
        return (
            [near for near in self._known.known_map.exits(at) if near != to] if self._slips else []
        )

    def holds_firm(self, at: Place, to: Place) -> bool:
        """Say whether a step cannot slip into danger."""
        return not self._slips or all(map(self.is_safe, self.slips_to(at, to)))

    def risk(self, place: Place) -> float:
        """Return the reasoner's risk, or a guess where it has none."""
        if place in self._barred:
            return 100.0
        risk = self._known.risk(place)
        if risk is None:
            return _UNKNOWN_RISK * (place not in self._last_in)
        return max(risk, _UNKNOWN_RISK * self.is_doubtful(place))
