"""The sentences that advice and verdicts share."""

from collections.abc import Sequence

from wumpus.core import Place, either, place_name
from wumpus.plugins.advisor.position import Position


def capitalised(text: str) -> str:
    """Return a text with its first letter a capital, and the others as they are."""
    return text[:1].upper() + text[1:]


def percent(chance: float) -> str:
    """Write a chance, but never as the 0% or 100% that would pass for a proof."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


class Wording:
    """Words for one turn of a position. ``place`` is the pack's word for one."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._reasoner = position.reasoner
        self._index = position.index
        self.place = position.index.claims.place

    def the(self, kind: str) -> str:
        """Return a kind's name as one would point it out: the wumpus, a pit, bats."""
        return self._reasoner.reasons().some(kind)

    def stat(self, stat: str) -> str:
        """Return the word for a stat: that of the item which it counts, if there is one."""
        for item in self._index.finds:
            if stat and item.stat == stat:
                return self._index.name(item.kind)
        return stat.replace("_", " ")

    def thing_in(self, kind: str, place: Place) -> str:
        """Write ``the key, in room 4``."""
        return f"the {self._index.name(kind)}, in {self._position.named(place)}"

    def warnings_of(self, kinds: Sequence[str]) -> str:
        """Name some kinds of danger together."""
        return either(map(self.the, kinds), "and")

    def item_is_here(self, kind: str) -> str:
        """Say that an item lies in the player's place, and by what sign."""
        where = f"the {self._index.name(kind)} is here."
        for percept in self._position.frame.percepts:
            if any(c.of == (kind,) and not c.within for c in self._index.sensed.get(percept, ())):
                return f"There is a {percept}, so {where}"
        return capitalised(where)

    def _suspects_in(self, place: Place) -> list[str]:
        may_meet = self._reasoner.threats.may_meet
        return [kind for kind in self._index.dangers if may_meet(kind, place)]

    def holds(self, place: Place) -> str:
        """Say in a clause what could hurt in a place: ``it may hold bats``."""
        sure, kinds = self.threats_in(place)
        return f"it {'holds' if sure else 'may hold'} {kinds}"

    def threats_in(self, place: Place) -> tuple[bool, str]:
        """Name what could hurt in a place: only what is sure to be there, if anything is."""
        sure, kinds = self._hurtful_in(place)
        return sure, either(map(self.the, kinds), "and" if sure else "or")

    def why_feared(self, place: Place) -> str:
        """Give the signs of what could hurt in a place, and of nothing that could not."""
        _, kinds = self._hurtful_in(place)
        return self._reasoner.reasons().why_suspect(place, kinds)

    def _hurtful_in(self, place: Place) -> tuple[bool, list[str]]:
        dangers = self._reasoner.threats.at(place, with_wounds=True)
        takers = self._position.risks.takers_in(place)
        kinds = list(dict.fromkeys([*(danger.kind for danger in dangers), *takers]))
        sure = [kind for kind in kinds if self._reasoner.chance(kind, place) == 1]
        return bool(sure), sure or kinds

    def harmless(self, place: Place) -> str:
        """Say why a place that may hold dangers can be entered at no risk."""
        kinds = self._suspects_in(place)
        sure = all(self._reasoner.chance(kind, place) == 1 for kind in kinds)
        holds = f"{'holds' if sure else 'may hold'} {either(map(self.the, kinds))}"
        reasons = " ".join(self.why_harmless(kind, place) for kind in kinds)
        return f"{capitalised(self._position.named(place))} {holds}. {reasons}"

    def was_harmless(self, place: Place) -> str:
        """Say the same in hindsight."""
        kinds = self._suspects_in(place)
        reasons = either((self._was_harmless(kind) for kind in kinds), "and")
        named = capitalised(self._position.named(place))
        return f"{named} could have been entered at no risk, since {reasons}."

    def why_harmless(self, kind: str, place: Place) -> str:
        """Say why a kind could not hurt the player in a place."""
        if dangers := self._index.dangers_by_kind.get(kind):
            return self._reasoner.threats.why_harmless(dangers[0], place, self.the(kind))
        return f"You can spare what {self.the(kind)} would take."

    def _was_harmless(self, kind: str) -> str:
        dangers = self._index.dangers_by_kind.get(kind, ())
        stats = self._position.frame.stats
        if not dangers:
            return f"you could spare what {self.the(kind)} would take"
        if self._reasoner.beliefs.of[kind].asleep:
            return f"a sleeping {self._index.name(kind)} could not have hurt you"
        for guard in self._index.guards:
            if guard.tag == dangers[0].tag and stats.get(guard.stat):
                return f"your {self.stat(guard.stat)} would have saved you from {self.the(kind)}"
        return f"{self.the(kind)} would have let you be"

    def sure_shot(
        self, kinds: Sequence[str], path: Sequence[Place], stand: Place
    ) -> tuple[str, str, str]:
        """Give the reason for a shot that cannot miss: at once, on the way, and in hindsight."""
        may_hold = self._reasoner.beliefs.may_hold
        suspects = [kind for kind in kinds if any(may_hold(kind, at) for at in path)]
        lairs = sorted({at for at in path for kind in suspects if may_hold(kind, at)})
        who = capitalised(either(map(self.the, suspects)))
        where = either(map(place_name, lairs))
        bars = "" if set(suspects) <= set(self._position.goal.quarry) else " bars the way. It"
        flies = {1: "cannot miss", 2: "flies through both"}.get(
            len(lairs), "flies through them all"
        )
        elsewhere = "" if stand == self._position.pose.at else f" from {place_name(stand)}"
        return (
            f"{who}{bars} is in {where}, and this arrow {flies}.",
            f"{who}{bars} is in {where}. A shot from {self._position.named(stand)} cannot miss.",
            f"{who} was known to be in {where}, and a shot{elsewhere} could not miss.",
        )

    def odds_of(self, through: Sequence[Place], chance: float) -> str:
        """Give the odds of a shot that may miss."""
        return f"A shot at {either(map(place_name, through))} kills {percent(chance)} of the time."
