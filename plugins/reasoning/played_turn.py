"""What happened between two frames: which verb, for how many ticks, and where the player was.

A frame does not name its verb. Unless the command is given, it is worked out from the events.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wumpus.core import Claim, Command, Event, Frame, Place, claims
from wumpus.plugins.reasoning.index import ClaimIndex

MOST_STEPS = 8
"""After more untold steps than this in one turn, a thing may be anywhere."""


class Stop(NamedTuple):
    """A place where the player was during a turn, what was told there, and what carried them on."""

    at: Place
    events: Sequence[Event]
    carrier: str = ""


class PlayedTurn:
    """``verbs`` are those that may have been played, and ``told`` counts the events by id.

    Of the kinds in ``position_unknown``, it cannot be told where they were when the player
    met them.
    """

    def __init__(
        self, index: ClaimIndex, before: Frame, after: Frame, command: Command | None = None
    ) -> None:
        self._index = index
        self.before = before
        self.after = after
        self.command = command
        self.told = Counter(event.id for event in after.events)
        self.stops = list(self._split(after))
        if command is not None and command.verb in index.verbs:
            self.verbs = [index.verbs[command.verb]]
        else:
            self.verbs = self._possible_verbs()
        ticks = [verb.ticks for verb in self.verbs] or [None]
        self.fewest_ticks = min(count or 0 for count in ticks)
        self.most_ticks = max(MOST_STEPS + 1 if count is None else count for count in ticks)
        self.player_was_moved = index.player_can_be_moved and self.most_ticks > 1
        self.position_unknown: set[str] = set()
        if self.player_was_moved:
            # A player who is moved about meanwhile may have met anything, anywhere.
            self.position_unknown.update(index.placed)
        elif self.most_ticks > 1:
            # Over several ticks, steps and meetings take turns in an order that is not told.
            self.position_unknown.update(c.kind for c in index.moves if c.on == "beat")

    def _split(self, frame: Frame) -> Iterator[Stop]:
        carried = {c.told for c in self._index.meetings if isinstance(c, claims.Carries)}
        start = 0
        for end, event in enumerate(frame.events, 1):
            if event.id in carried and "at" in event.data and "thing" in event.data:
                yield Stop(event.data["at"], frame.events[start:end], event.data["thing"])
                start = end
        yield Stop(frame.at, frame.events[start:])

    def _possible_verbs(self) -> list[claims.Acts]:
        before = self.before
        after = self.after
        offered = [verb for verb in self._index.acts if verb.verb in before.verbs]
        walks: list[claims.Acts] = [verb for verb in offered if isinstance(verb, claims.Walks)]
        if self.stops[0].at != before.at and not self._index.player_can_be_moved and walks:
            return walks
        if announced := [v for v in offered if any(self.about(v, v.told, after.events))]:
            return announced
        if walks and (self.told["bump"] or self.was_barred):
            return walks
        quiet = [verb for verb in offered if self._may_be_unannounced(verb)]
        if after.facing == before.facing:
            return [v for v in quiet if not (isinstance(v, claims.Turns) and v.degrees % 360)]
        return [verb for verb in quiet if type(verb) in (claims.Turns, claims.Acts, claims.Walks)]

    def _may_be_unannounced(self, verb: claims.Acts) -> bool:
        if not verb.told or self.told[verb.told] or isinstance(verb, claims.Steers):
            return True
        return isinstance(verb, claims.Shoots) and self.before.stats.get(verb.ammo, 0) < 1

    @property
    def was_barred(self) -> bool:
        """True if a lock stopped the player's step."""
        return any(self.about(lock, lock.told, self.after.events) for lock in self._index.locks)

    def about(self, claim: Claim, told: str, events: Iterable[Event]) -> list[bool | None]:
        """Return True for each event that a claim told, and None for each that it may have."""
        answers = (self._index.is_about(e, claim) for e in events if e.id == told)
        return [answer for answer in answers if answer is not False]

    def signalled(self, signal: str) -> bool | None:
        """Say whether a signal was given, or None if it may have been."""
        if signal in ("miss", "bump") and self.told[signal]:
            return True
        giving = [verb.signal == signal for verb in self.verbs]
        if not any(giving):
            return False
        return True if all(giving) else None
