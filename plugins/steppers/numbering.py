"""Give each place, pose, kind, stat, sign and ending of a level the number that the kernel uses."""

from collections.abc import Iterable, Sequence

from wumpus.core import PLAYER, Claim, Graph, Level, Place, Status, claims
from wumpus.plugins.steppers import records


def bits(numbers: Iterable[int]) -> int:
    """Return a set of numbers below 64 as one signed integer."""
    unsigned = sum({1 << number for number in numbers})
    return unsigned - 2**64 if unsigned >= 2**63 else unsigned


class Numbering:
    """Each list holds its members in the order of their numbers."""

    def __init__(self, level: Level) -> None:
        all_claims = level.claims
        geometry = all_claims.of(claims.Shaped)[0].geometry
        assert geometry is not None  # The level is covered.
        self.geometry = geometry
        self.places = geometry.places
        self.place = {place: n for n, place in enumerate(self.places)}

        self.headings = [all_claims.of(claims.Placed, PLAYER)[0].facing or 0]
        for heading in self.headings:
            turned = {(heading + turn.degrees) % 360 for turn in all_claims.of(claims.Turns)}
            self.headings += sorted(turned.difference(self.headings))
        self.poses = [(place, heading) for place in self.places for heading in self.headings]

        self.kinds = _distinct([PLAYER, *level.kinds])
        # The second stands for the count of turns. No stat can have its name.
        self.stats = _distinct(
            ["score", "the turn", "shots", "", *all_claims.stats, *_stats(level)]
        )
        percepts = [*(sense.percept for sense in all_claims.of(claims.Sensed)), *momentary(level)]
        events = [event for claim in all_claims.all for event in events_of(claim)]
        self.signs = _distinct(filter(None, [*percepts, *events]))
        self.endings: list[tuple[Status, str]] = [("playing", ""), ("won", ""), ("over", "")]

    def board(self, places: Iterable[Place]) -> int:
        return bits(self.place[place] for place in places)

    def pose(self, place: Place, heading: int) -> int:
        return self.place[place] * len(self.headings) + self.headings.index(heading)

    def kind(self, name: str) -> int:
        return self.kinds.index(name) if name in self.kinds else records.NO_KIND

    def kind_set(self, names: Iterable[str]) -> int:
        """A rule may name a kind that a mod has taken away. There are then none of it."""
        return bits(self.kinds.index(name) for name in names if name in self.kinds)

    def sign(self, name: str, otherwise: int = records.NO_SIGN) -> int:
        return self.signs.index(name) if name in self.signs else otherwise

    def sign_set(self, names: Iterable[str]) -> int:
        return bits(self.signs.index(name) for name in names if name in self.signs)

    def ending(self, status: Status, cause: str) -> int:
        if (status, cause) not in self.endings:
            self.endings.append((status, cause))
        return self.endings.index((status, cause))

    def listed_exits(self, place: Place) -> Sequence[Place]:
        """Return the exits that a place's frame lists."""
        return self.geometry.distinct_exits(place) if isinstance(self.geometry, Graph) else ()

    @property
    def most_listed_exits(self) -> int:
        return max(1, *(len(self.listed_exits(place)) for place in self.places))


def momentary(level: Level) -> list[str]:
    """Return the percepts that stand for events."""
    tables = level.table.get("percepts", {})
    return [id for id, table in tables.items() if isinstance(table, dict) and "rule" not in table]


def events_of(claim: Claim) -> tuple[str, ...]:
    """Return the events of a claim that the kernel tells at the same moments as the engine."""
    match claim:
        case claims.Walks():
            return ("bump",) if claim.by == "ahead" else ()
        case claims.Shoots():
            return (claim.told, "miss")
        case claims.Found():
            return claim.told if len(claim.told) == 1 else ()
        case claims.Harms() | claims.Takes():
            return (claim.told, claim.spared)
        case claims.Moves():
            return (claim.told, claim.alarm)
        case claims.Acts() | claims.Carries() | claims.Guards() | claims.Struck():
            return (claim.told,)
    return ()


def _stats(level: Level) -> list[str]:
    """List the stats and hidden counters that the rules name."""
    named = [level.claims.health]
    for claim in level.claims.all:
        named += (getattr(claim, field, "") for field in ("stat", "ammo", "prize"))
        if isinstance(claim, claims.Ends):
            named += [*claim.has, *claim.below]
        elif isinstance(claim, claims.Scores) and claim.per == "stat":
            named.append(claim.of)
    return named


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))
