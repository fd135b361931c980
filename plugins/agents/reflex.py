"""The agent `reflex`: it never puts two facts together, and so shows what a game gives for free."""

import math
import random
from collections.abc import Callable, Collection, Mapping

from wumpus.core import (
    COMPASS,
    Agent,
    Claims,
    Command,
    Frame,
    Place,
    Pose,
    Router,
    VerbInfo,
    WumpusError,
    claims,
)
from wumpus.plugins.agents.logic import why_unplayable
from wumpus.plugins.reasoning.known_map import KnownMap


class ReflexAgent(Agent):
    """Backs off from any warning, and shoots down an unvisited exit at a smell.

    It goes on only from places with no warning, and picks up what glitters. With no such way left
    it leaves if it can, and else takes any exit that it has not tried.
    """

    def __init__(self) -> None:
        self._claims: Claims | None = None
        self._map: KnownMap | None = None

    def study(self, claims: Claims) -> str:
        self._claims = claims
        return why_unplayable(claims)

    def begin(self, verbs: Mapping[str, VerbInfo]) -> None:
        self._map = None

    def act(self, frame: Frame) -> Command:
        if self._claims is None:
            advice = "Call study(game.level.claims) before it plays."
            raise WumpusError(f"the agent reflex does not know the rules. {advice}")
        if self._map is None:
            self._map = KnownMap(self._claims.of(claims.Shaped)[0], frame)
            self._player = _Player(self._claims, self._map, frame)
        player = self._player
        player.learn(frame)
        return (
            player.pick_up()
            or player.finish()
            or player.shoot()
            or player.explore()
            or player.leave("Every way on has a warning.")
            or player.guess()
        )


class _Player:
    """One game. Each method returns a command, or None if it has nothing to do."""

    def __init__(self, known: Claims, known_map: KnownMap, first: Frame) -> None:
        self._claims = known
        self._map = known_map
        self._frame = first
        self._start = first.at
        senses = known.of(claims.Sensed)
        targets = {target.kind for target in known.of(claims.Struck) if target.dies}
        self._warnings = {s.percept for s in senses if not set(s.of).isdisjoint(known.dangers)}
        self._smells = self._warnings & {s.percept for s in senses if targets.intersection(s.of)}
        self._beside_quiet: set[Place] = set()
        self._tried: set[Place] = set()
        self._shot_at: set[Place] = set()
        self._told: set[str] = set()
        self._things: dict[Place, tuple[str, ...]] = {}
        self._picked_up: set[Place] = set()

    def learn(self, frame: Frame) -> None:
        self._frame = frame
        self._map.learn(frame)
        self._told.update(event.id for event in frame.events)
        self._things.update((seen.at, seen.things) for seen in frame.seen)
        if self._warnings.isdisjoint(frame.percepts):
            self._beside_quiet.update(self._map.exits(frame.at))

    def _offered(self) -> list[claims.Acts]:
        return [verb for verb in self._claims.of(claims.Acts) if verb.verb in self._frame.verbs]

    def _untried(self, places: Collection[Place]) -> list[Place]:
        return sorted(at for at in places if at not in self._map.visited and at not in self._tried)

    def pick_up(self) -> Command | None:
        at = self._frame.at
        here = self._things.get(self._frame.at, ())
        signals = {found.on for found in self._claims.of(claims.Found) if found.kind in here}
        traps = self._claims.of(claims.Traps)
        held_until = {trap.signal for trap in traps if self._frame.stats.get(trap.stat)}
        for verb in self._offered():
            if verb.signal in held_until:
                return Command(verb.verb, reason="I am held fast.")
            if verb.signal in signals and at not in self._picked_up:
                self._picked_up.add(at)
                return Command(verb.verb, reason="There is something here.")
        return None

    def finish(self) -> Command | None:
        """Go home with the prize, or back to a way out that would now win."""
        stats = self._frame.stats
        known = self._claims
        if any(stats.get(verb.prize, 0) > 0 for verb in known.of(claims.Leaves)):
            return self.leave("I have what I came for.")
        killed = {target.kind for target in known.of(claims.Struck) if target.told in self._told}
        for end in known.of(claims.Ends):
            has_all = all(stats.get(stat, 0) >= least for stat, least in end.has.items())
            if end.status == "won" and has_all and killed.issuperset(end.gone):
                doors = [at for at, kinds in self._things.items() if end.at in kinds]
                if command := self._go(doors.__contains__, "I know the way out."):
                    return command
        return None

    def shoot(self) -> Command | None:
        frame = self._frame
        suspects = [
            at for at in self._untried(self._map.exits(frame.at)) if at not in self._shot_at
        ]
        bows = [verb for verb in self._offered() if isinstance(verb, claims.Shoots)]
        bows = [bow for bow in bows if bow.by != "steered" and frame.stats.get(bow.ammo, 1) > 0]
        if self._smells.isdisjoint(frame.percepts) or not (suspects and bows):
            return None
        bow = bows[0]
        reason = "It smells, and I have not been that way."
        ahead = self._map.ahead(frame.at, frame.facing or 0)
        if bow.by == "ahead" and ahead not in suspects:
            turns = [verb for verb in self._offered() if isinstance(verb, claims.Turns)]
            return Command(turns[0].verb, reason=reason) if turns else None
        to = ahead if bow.by == "ahead" and ahead is not None else random.choice(suspects)
        self._shot_at.add(to)
        if bow.by == "compass":
            words = [word for word, way in COMPASS.items() if self._map.ahead(frame.at, way) == to]
            return Command(bow.verb, (words[0],), reason) if words else None
        return Command(bow.verb, (to,) if bow.by == "path" else (), reason)

    def explore(self) -> Command | None:
        goals = self._untried(self._beside_quiet)
        return self._go(goals.__contains__, "There was no warning next to it.")

    def leave(self, reason: str) -> Command | None:
        verbs = [verb for verb in self._offered() if isinstance(verb, claims.Leaves)]
        if not verbs:
            return None
        if self._frame.at == self._start:
            return Command(verbs[0].verb, reason=reason)
        return self._go(lambda at: at == self._start, reason)

    def guess(self) -> Command:
        reason = "Every way on has a warning, so I guess."
        goals = self._untried(self._map.frontier)
        random.shuffle(goals)
        for goal in goals:
            if command := self._go([goal].__contains__, reason):
                return command
        steps = list(self._router().steps(Pose(self._frame.at, self._frame.facing)))
        command = random.choice(steps)[0] if steps else Command(self._frame.verbs[0])
        return Command(command.verb, command.args, reason)

    def _router(self) -> Router:
        return Router(self._map, self._offered())

    def _go(self, is_goal: Callable[[Place], bool], reason: str) -> Command | None:
        """Take the first step to the nearest goal, through visited places."""
        start = Pose(self._frame.at, self._frame.facing)
        visited = self._map.visited

        def toll(_: Place, to: Place) -> float:
            return 0 if to in visited or is_goal(to) else math.inf

        for route in self._router().routes(start, toll, visited.__contains__):
            if route.before and route.pose.at != start.at and is_goal(route.pose.at):
                (_, command), *rest = route.steps()
                if not rest:  # If it is not reached, as with a wall or bats, it is not tried again.
                    self._tried.add(route.pose.at)
                return Command(command.verb, command.args, reason)
        return None
