"""Find the shot that is likeliest to kill, from wherever the player might stand."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from wumpus.core import Command, Place, claims, distances
from wumpus.plugins.agents.aims import Aims
from wumpus.plugins.agents.plans import Pose
from wumpus.plugins.reasoning import flights
from wumpus.plugins.reasoning.reasoner import GameReasoner
from wumpus.plugins.verbs.words import COMPASS

_MOST_SUSPECTS, _LONGEST = 5, 7


class Shot(NamedTuple):
    """The chance that some commands kill, and the suspects that they send a missile through."""

    chance: float
    commands: Sequence[Command]
    through: Sequence[Place]


class Archer:
    """Aims at the likeliest places of some kinds, as things are known just now."""

    def __init__(self, known: GameReasoner, aims: Aims, kinds: Sequence[str], least: float) -> None:
        self._known, self._map, self._steer = known, known.known_map, aims.steer
        self._kinds, frame = kinds, known.frame
        usable = (b for b in aims.bows if b.verb in frame.verbs and frame.stats.get(b.ammo, 1) > 0)
        self.bow = next((bow for bow in usable if bow.by != "steered" or aims.steer), None)
        chances: dict[Place, float] = {}
        for kind in kinds if self.bow else ():
            odds = known.beliefs.odds(kind).chances
            chances.update({at: p for at, p in odds.items() if p > chances.get(at, 0)})
        best = sorted(chances, key=lambda at: (-chances[at], at))[:_MOST_SUSPECTS]
        worthwhile = sum(chances[at] for at in best) >= least - 1e-6
        self.suspects = {at: chances[at] for at in best if worthwhile}
        self._away: dict[Place, dict[Place, int]] = {}

    def best(self, pose: Pose) -> Shot | None:
        """Return the best shot from a pose, if any passes through a suspect."""
        shots = self._shots(self.bow, pose) if self.bow and self.suspects else ()
        return max(shots, key=lambda shot: shot.chance, default=None)

    def along(self, path: tuple[Place, ...]) -> list[Command]:
        """Return the commands that send a missile along a path, and on if it can be steered."""
        if self.bow is None or self.bow.by not in ("path", "steered"):
            return []
        if self.bow.by == "path":
            return [Command(self.bow.verb, path)]
        power = self.bow.most if self._known.index.shape.fewest_exits > 1 else len(path)
        return [Command(self.bow.verb, (power,)), *(Command(self._steer, (to,)) for to in path)]

    def steer(self) -> Command:
        """Return the best turn for a missile in flight: toward a target, or else the unmapped."""
        known, known_map = self._known, self._map
        tunnels = [event.data["tunnels"] for event in known.frame.events if "tunnels" in event.data]

        def chance(place: Place) -> float:
            return sum(known.beliefs.odds(kind).at(place) for kind in self._kinds)

        def merit(to: Place) -> tuple[bool, float]:
            exits, mapped = known_map.sure_exits(to)
            onward = max((chance(at) for at in exits if at != known.frame.at), default=0) / 2
            return to != known.frame.at, chance(to) + (onward + 0.02 * (not mapped)) * (
                1 - self.stoppers(to)
            )

        ahead = [to for _, to in tunnels[-1]] if tunnels else known.exits(known.frame.at)
        return Command(self._steer, (max(ahead, key=merit),))

    def _shots(self, bow: claims.Shoots, pose: Pose) -> Iterator[Shot]:
        if bow.by in ("path", "steered"):
            if path := self._best_path(bow, pose.at):
                ways = flights.crooked(self._map, bow, pose.at, path)
                yield self._shot(ways, pose, self.along(path))
            return
        aims = COMPASS if bow.by == "compass" else {"": pose.facing or 0}
        for word, heading in aims.items():
            ways = flights.straight(self._map, bow, pose.at, heading)
            if not self.suspects.keys().isdisjoint(ways[0].places):
                yield self._shot(ways, pose, [Command(bow.verb, (word,) if word else ())])

    def _shot(self, ways: list[flights.Flight], pose: Pose, commands: list[Command]) -> Shot:
        through = sorted({at for way in ways for at in way.places if at in self.suspects})
        return Shot(flights.chance_to_kill(self._known.beliefs, ways, pose.at), commands, through)

    def _best_path(self, bow: claims.Shoots, stand: Place) -> tuple[Place, ...]:
        """Search the sure tunnels for the path that crosses the most of the suspects' chance."""
        most = min(bow.most or _LONGEST, _LONGEST)
        away, each = self._distances(most), bow.strikes == "each"
        best: tuple[float, tuple[Place, ...]] = (0.0, ())
        paths: list[tuple[tuple[Place, ...], float, float]] = [((), 0.0, 1.0)]
        for path, kills, flying in paths:
            left = [at for at in self.suspects if at not in path]
            for to in dict.fromkeys(self._map.sure_exits(path[-1] if path else stand)[0]):
                turns_back = bow.no_turning_back and path[-2:-1] == (to,)
                useful = any(len(path) + away[at].get(to, most) < most for at in left)
                if turns_back or not useful or (each and to == stand) or len(paths) > 3000:
                    continue
                fresh = to not in path
                total = kills * each + flying * self.suspects.get(to, 0) * fresh
                if total > best[0] + 1e-9 and to != stand:
                    best = (total, (*path, to))
                falls = bow.falls_short[len(path)] if len(path) < len(bow.falls_short) else 0
                stops = self.stoppers(to) if each and fresh else 0
                paths.append(((*path, to), total, flying * (1 - falls) * (1 - stops)))
        return best[1]

    def stoppers(self, place: Place) -> float:
        """Return the chance that a place stops a missile, and is none the worse."""
        beliefs, contradicted = self._known.beliefs, self._known.contradicted
        others = (
            target for target in self._known.index.targets if not (target.dies or contradicted)
        )
        return min(1.0, sum(beliefs.odds(t.kind).at(place) * t.chance for t in others))

    def _distances(self, most: int) -> Mapping[Place, Mapping[Place, int]]:
        """Return, for each suspect, how many sure tunnels lead to it from each place near."""
        if not self._away:
            known_map = self._map
            entrances: dict[Place, list[Place]] = {}
            for place in known_map.public.places if known_map.public else known_map.named:
                for to in known_map.sure_exits(place)[0]:
                    entrances.setdefault(to, []).append(place)
            for suspect in self.suspects:
                self._away[suspect] = distances(suspect, lambda at: entrances.get(at, ()), most)
        return self._away
