"""Find the shot that is likeliest to kill, from wherever the player might stand."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from wumpus.core import COMPASS, Command, Place, Pose, claims, distances
from wumpus.plugins.advisor.position import Position
from wumpus.plugins.reasoning import flights

_MOST_SUSPECTS = 5
_LONGEST_PATH = 7
_MOST_PATHS = 3000


class Shot(NamedTuple):
    """Some commands that kill by a ``chance``, sending a missile ``through`` some suspects."""

    chance: float
    commands: Sequence[Command]
    through: Sequence[Place]
    flights: Sequence[flights.Flight]


class Archer:
    """Aims at the likeliest places of some kinds, as things are known just now.

    It has no ``suspects`` unless there is a ``bow`` to shoot, and their chances come to ``least``.
    A path is easier for a person to type. One who would rather ``steer`` gets more of each missile,
    which can fly on past the suspects.
    """

    def __init__(
        self, position: Position, kinds: Sequence[str], least: float = 1, *, steer: bool = False
    ) -> None:
        self._reasoner = position.reasoner
        self._map = position.reasoner.known_map
        self._steer = position.goal.steer
        self._kinds = kinds
        self.bow = _usable_bow(position, steer=steer)
        chances: dict[Place, float] = {}
        if self.bow or self._steer in position.frame.verbs:
            for kind in kinds:
                for place, chance in self._chances_of(kind).items():
                    if chance > chances.get(place, 0):
                        chances[place] = chance
        best = sorted(chances, key=lambda at: (-chances[at], at))[:_MOST_SUSPECTS]
        worthwhile = sum(chances[at] for at in best) >= least - 1e-6
        self.suspects = {at: chances[at] for at in best if worthwhile}

    def _chances_of(self, kind: str) -> Mapping[Place, float]:
        odds = self._reasoner.beliefs.odds(kind)
        if odds.rest * _MOST_SUSPECTS < 1:
            return odds.chances
        # Nearly all else is ruled out, so a place that is only known from the map is a suspect.
        mapped = self._map.public.places if self._map.public else self._map.named
        return {place: odds.at(place) for place in (*odds.chances, *mapped)}

    def best(self, pose: Pose) -> Shot | None:
        """Return the best shot from a pose, if any passes through a suspect."""
        return max(self.shots(pose), key=lambda shot: shot.chance, default=None)

    def shots(self, pose: Pose) -> Iterator[Shot]:
        """Yield the shots from a pose that pass through a suspect: of crooked ones, the best."""
        bow = self.bow
        if bow is None or not self.suspects:
            return
        if bow.by in ("path", "steered"):
            if path := self._best_path(bow, pose.at, pose.at):
                ways = flights.crooked(self._map, bow, pose.at, path)
                yield self._shot(ways, pose, self.along(path))
            return
        headings = COMPASS if bow.by == "compass" else {"": pose.facing or 0}
        for word, heading in headings.items():
            ways = flights.straight(self._map, bow, pose.at, heading)
            if not self.suspects.keys().isdisjoint(ways[0].places):
                yield self._shot(ways, pose, [Command(bow.verb, (word,) if word else ())])

    def along(self, path: tuple[Place, ...]) -> list[Command]:
        """Return the commands that send a missile along a path, and on if it can be steered."""
        if self.bow is None or self.bow.by not in ("path", "steered"):
            return []
        if self.bow.by == "path":
            return [Command(self.bow.verb, path)]
        power = self.bow.most if self._reasoner.index.shape.fewest_exits > 1 else len(path)
        return [Command(self.bow.verb, (power,)), *(Command(self._steer, (to,)) for to in path)]

    def steer(self) -> Command:
        """Return the best turn for a missile in flight: toward a suspect, or else the unmapped."""
        frame = self._reasoner.frame
        in_flight = claims.Shoots(most=frame.get("arrow_power", 1))
        if path := self._best_path(in_flight, frame.get("arrow_at", frame.at), frame.at):
            return Command(self._steer, path[:1])

        def chance(place: Place) -> float:
            return sum(self._reasoner.beliefs.odds(kind).at(place) for kind in self._kinds)

        def merit(to: Place) -> tuple[bool, float]:
            exits, mapped = self._map.sure_exits(to)
            onward = max((chance(at) for at in exits if at != frame.at), default=0) / 2
            if not mapped:
                onward += 0.02
            return to != frame.at, chance(to) + onward * (1 - self._stops(to))

        ahead = frame.get("arrow_exits") or self._reasoner.exits(frame.at) or (frame.at,)
        return Command(self._steer, (max(ahead, key=merit),))

    def _shot(self, ways: list[flights.Flight], pose: Pose, commands: list[Command]) -> Shot:
        through = sorted({at for way in ways for at in way.places if at in self.suspects})
        chance = flights.chance_to_kill(self._reasoner.beliefs, ways, pose.at)
        return Shot(chance, commands, through, ways)

    def _best_path(self, bow: claims.Shoots, start: Place, player: Place) -> tuple[Place, ...]:
        """Search the sure tunnels for the path that crosses the most of the suspects' chance."""
        most = min(bow.most or _LONGEST_PATH, _LONGEST_PATH)
        away = self._tunnels_to_suspects
        strikes_each = bow.strikes == "each"
        best_kills = 0.0
        best_path = tuple[Place, ...]()
        # Each path has its chance of a kill so far, and that of the missile flying on.
        paths: list[tuple[tuple[Place, ...], float, float]] = [((), 0.0, 1.0)]
        for path, kills, flying in paths:
            left = [at for at in self.suspects if at not in path]
            for to in dict.fromkeys(self._map.sure_exits(path[-1] if path else start)[0]):
                turns_back = bow.no_turning_back and path[-2:-1] == (to,)
                if turns_back or (strikes_each and to == player) or len(paths) > _MOST_PATHS:
                    continue
                if not any(len(path) + away[at].get(to, most) < most for at in left):
                    continue
                total = kills if strikes_each else 0.0
                stops = 0.0
                if to not in path:
                    total += flying * self.suspects.get(to, 0)
                    stops = self._stops(to) if strikes_each else 0.0
                if total > best_kills + 1e-9 and to != player:
                    best_kills = total
                    best_path = (*path, to)
                falls = bow.falls_short[len(path)] if len(path) < len(bow.falls_short) else 0
                paths.append(((*path, to), total, flying * (1 - falls) * (1 - stops)))
        return best_path

    def _stops(self, place: Place) -> float:
        """Return the chance that something in a place stops a missile, and is none the worse."""
        if self._reasoner.contradicted:
            return 0.0
        odds = self._reasoner.beliefs.odds
        others = (target for target in self._reasoner.index.targets if not target.dies)
        return min(1.0, sum(odds(target.kind).at(place) * target.chance for target in others))

    @functools.cached_property
    def _tunnels_to_suspects(self) -> Mapping[Place, Mapping[Place, int]]:
        """For each suspect, how many sure tunnels lead to it from each place near."""
        return {at: distances(at, self._map.sure_entrances, _LONGEST_PATH) for at in self.suspects}


def _usable_bow(position: Position, *, steer: bool) -> claims.Shoots | None:
    frame = position.frame
    for bow in sorted(position.goal.bows, key=lambda bow: (bow.by == "steered") != steer):
        can_aim = bow.by != "steered" or position.goal.steer
        if bow.verb in frame.verbs and frame.stats.get(bow.ammo, 1) > 0 and can_aim:
            return bow
    return None
