"""Work out from two frames what was played between them, for a frame does not name its verb."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wumpus.core import Claim, Event, Frame, Place, claims
from wumpus.plugins.reasoning.index import ClaimIndex

MOST_STEPS = 8
"""After more untold steps than this in one turn, a thing may be anywhere."""


class Stop(NamedTuple):
    """A place where the player was during a turn, what was told there, and what carried them on."""

    at: Place
    events: Sequence[Event]
    carrier: str = ""


class Played:
    """``verbs`` are those that may have been played, and ``told`` counts the events by id.

    Of the ``position_unknown`` kinds, it cannot be told where they were when the player met them.
    """

    def __init__(self, index: ClaimIndex, before: Frame, after: Frame) -> None:
        self._index = index
        self.before, self.after = before, after
        self.told = Counter(event.id for event in after.events)
        self.stops = list(self._split(after))
        self.verbs = self._possible_verbs()
        ticks = [verb.ticks for verb in self.verbs] or [None]
        self.fewest_ticks = min(count or 0 for count in ticks)
        self.most_ticks = max(MOST_STEPS + 1 if count is None else count for count in ticks)
        # Over several ticks, steps and meetings take turns in an order that is not told.
        beating = (claim.kind for claim in self._index.moves if claim.on == "beat")
        self.position_unknown = set(beating) if self.most_ticks > 1 else set()
        # A player who is moved about meanwhile may have met anything, anywhere.
        self.player_was_moved = self._index.player_can_be_moved and self.most_ticks > 1
        if self.player_was_moved:
            self.position_unknown = set(index.placed)

    def _split(self, frame: Frame) -> Iterator[Stop]:
        carried = {
            claim.told for claim in self._index.meetings if isinstance(claim, claims.Carries)
        }
        start = 0
        for index, event in enumerate(frame.events if carried else ()):
            if event.id in carried and "at" in event.data and "thing" in event.data:
                yield Stop(event.data["at"], frame.events[start : index + 1], event.data["thing"])
                start = index + 1
        yield Stop(frame.at, frame.events[start:])

    def _possible_verbs(self) -> list[claims.Acts]:
        before, after, told = self.before, self.after, self.told
        offered = [verb for verb in self._index.acts if verb.verb in before.verbs]
        walks = [verb for verb in offered if isinstance(verb, claims.Walks)]
        if self.stops[0].at != before.at and not self._index.player_can_be_moved and walks:
            return list(walks)
        spoke = [verb for verb in offered if any(self.about(verb, verb.told, after.events))]
        if spoke or (told["bump"] and walks):
            return spoke or list(walks)
        quiet = [
            verb
            for verb in offered
            if not verb.told or told[verb.told] or isinstance(verb, claims.Steers)
            or (isinstance(verb, claims.Shoots) and before.stats.get(verb.ammo, 0) < 1)
        ]  # fmt: skip
        if after.facing == before.facing:
            return [v for v in quiet if not (isinstance(v, claims.Turns) and v.degrees % 360)]
        return [verb for verb in quiet if type(verb) in (claims.Turns, claims.Acts, claims.Walks)]

    def about(self, claim: Claim, told: str, events: Iterable[Event]) -> list[bool | None]:
        """Return True for each event that a claim told, and None for each that it may have."""
        answers = (self._index.is_about(e, claim) for e in events if e.id == told)
        return [answer for answer in answers if answer is not False]

    def signalled(self, signal: str) -> bool | None:
        """Say whether a signal was given, or None if it may have been."""
        giving = [verb.signal == signal for verb in self.verbs]
        if signal in ("miss", "bump") and self.told[signal]:
            return True
        return (all(giving) or None) if any(giving) else False
