"""The `Reasoner` of one game, and the coach that answers `hint` from it."""

import functools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Concatenate, ParamSpec, TypeVar

from wumpus.core import Claims, Command, Frame, Hint, Level, Place, claims, either
from wumpus.plugins.paths import distances
from wumpus.plugins.reasoning import flights
from wumpus.plugins.reasoning.atlas import Atlas
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.counting import Contradiction, unproved
from wumpus.plugins.reasoning.lore import Danger, lore_of
from wumpus.plugins.reasoning.reasons import Reasons
from wumpus.plugins.reasoning.senses import Senses
from wumpus.plugins.reasoning.turns import Turn
from wumpus.plugins.verbs.words import COMPASS

_OVER = "The game is over, so there are no hints."
_BAFFLED = "There are no hints: no world of the usual kind fits what has been sensed."

P = ParamSpec("P")
T = TypeVar("T")


def _unless_baffled(
    ask: Callable[Concatenate["GameReasoner", P], T],
) -> Callable[Concatenate["GameReasoner", P], T | None]:
    """Answer None once the frames are found to break the claims, which may be only on asking."""

    @functools.wraps(ask)
    def guarded(self: "GameReasoner", /, *args: P.args, **named: P.kwargs) -> T | None:
        try:
            return None if self.baffled else ask(self, *args, **named)
        except Contradiction:
            self.baffled = True
            return None

    return guarded


class GameReasoner:
    """Follows one game. ``frame`` is the last in which the player was alive."""

    frame: Frame
    atlas: Atlas
    beliefs: Beliefs

    def __init__(self, claims: Claims) -> None:
        self.lore = lore_of(claims)
        self.baffled = self._over = self._begun = False
        self._unruly = list(self.lore.unruly)
        self._visits: Counter[tuple[str, Place | None]] = Counter()

    def learn(self, frame: Frame) -> None:
        self._over = frame.status != "playing"
        if not self._begun:
            self.frame, self.atlas = frame, Atlas(self.lore.shape, frame)
            self.beliefs = Beliefs(self.lore, self.atlas, frame.at)
            self._senses = Senses(self.beliefs)
        if self._over:
            return
        before, self.frame = self.frame, frame
        same = frame.at == before.at and frame.percepts == before.percepts
        if same and self._begun and not (frame.events or frame.seen or self.lore.restless):
            return
        met: list[tuple[str, Place]] = []
        try:
            if self._begun and not (self.baffled or self._unruly):
                turn = Turn(self.beliefs, before, frame)
                turn.read()
                self._unruly += turn.woke
                met = turn.met
            else:
                self.atlas.learn(frame)
            if not (self.baffled or self._unruly):
                self._senses.read(frame)
                self._count(met)
        except Contradiction:
            self.atlas.learn(frame)
            self.baffled = not self._unruly
        self._begun = True

    def _count(self, met: Sequence[tuple[str, Place]]) -> None:
        """Count the meetings that there may have been, with kinds that act only on a later one."""
        for kind, place in met:
            if kind in self.lore.roving:
                self._visits[kind, None] += 1
            elif self.beliefs.of[kind].allows(place):
                self._visits[kind, place] += 1
            else:
                del self._visits[kind, place]

    def _meetings(self, kind: str, place: Place) -> int:
        return self._visits[kind, None] + self._visits[kind, place] if self._visits else 0

    # Where things are

    def in_doubt(self, kind: str) -> bool:
        """Say whether a rule without claims may have done anything with a kind."""
        return bool(self._unruly) or any(silent.kind == kind for silent in self.lore.lurking)

    @_unless_baffled
    def chance(self, kind: str, place: Place) -> float | None:
        if self.in_doubt(kind):
            return None
        return self.beliefs.odds(kind).at(place) if kind in self.beliefs.of else 0.0

    @_unless_baffled
    def any_in(self, kind: str, places: Sequence[Place]) -> float | None:
        if self.in_doubt(kind):
            return None
        return self.beliefs.any_in(kind, places) if kind in self.beliefs.of else 0.0

    def exits(self, place: Place) -> tuple[Place, ...]:
        return tuple(dict.fromkeys(self.atlas.exits(place)))

    # What they may do

    def threats(self, place: Place) -> Iterator[Danger]:
        """Yield the dangers that are not proved to be absent from a place, or harmless just now."""
        beliefs, stats = self.beliefs, self.frame.stats
        live = [
            danger
            for kind, dangers in self.lore.threats.items()
            if beliefs.may_hold(kind, place)
            for danger in dangers
            if danger.chance and self._meetings(kind, place) + 1 >= danger.visit
            if not self._sleeps_through(danger)
        ]
        if not live:
            return
        blows = {d: beliefs.of[d.kind].most if beliefs.of[d.kind].stacks else 1 for d in live}
        eaten: Counter[str] = Counter()
        for takes in self.lore.takes:
            if beliefs.may_hold(takes.kind, place):
                eaten[takes.stat] += takes.amount * beliefs.of[takes.kind].most
        for tag in {danger.tag for danger in live} if self.lore.guards else ():
            stats_held = {guard.stat for guard in self.lore.guards if guard.tag == tag}
            spent_on = {guard.tag for guard in self.lore.guards if guard.stat in stats_held}
            held = sum(stats.get(stat, 0) - eaten[stat] for stat in stats_held)
            if held >= sum(count for d, count in blows.items() if d.tag in spent_on) > 0:
                live = [danger for danger in live if danger.tag != tag]
        health = self.lore.claims.health
        wounds = sum(blows[d] * (getattr(d, "amount", None) or 0) for d in live)
        survives = health and stats.get(health, 0) - eaten[health] > wounds
        yield from (d for d in live if not (survives and getattr(d, "amount", None)))

    def _sleeps_through(self, danger: Danger) -> bool:
        if not (isinstance(danger, claims.Harms) and self.beliefs.of[danger.kind].asleep):
            return False
        return all(moves.asleep == "stays" for moves in self.lore.moves_before[danger])

    def _open_to_doubt(self, place: Place) -> bool:
        return bool(self._unruly) or any(
            "meet" in silent.phases and self.beliefs.may_hold(silent.kind, place)
            for silent in self.lore.lurking
        )

    def is_safe(self, place: Place) -> bool:
        """Say whether `risk` is 0, which is often quicker to tell."""
        try:
            return not (self.baffled or self._open_to_doubt(place) or any(self.threats(place)))
        except Contradiction:
            self.baffled = True
            return False

    @_unless_baffled
    def risk(self, place: Place) -> float | None:
        if self._open_to_doubt(place):
            return None
        return self._any_of({danger.kind: 1.0 for danger in self.threats(place)}, place)

    @_unless_baffled
    def death(self, place: Place) -> float | None:
        if self._open_to_doubt(place):
            return None
        return self._any_of(self.deadliness(place), place)

    def deadliness(self, place: Place) -> dict[str, float]:
        """Return the chance that each kind would kill, if it is in a place."""
        strikes: dict[str, float] = {}
        for danger in self.threats(place):
            if isinstance(danger, claims.Harms):
                spares = 1 - danger.chance * self._stays_to_strike(danger)
                strikes[danger.kind] = 1 - (1 - strikes.get(danger.kind, 0.0)) * spares
        return strikes

    def _stays_to_strike(self, harms: claims.Harms) -> float:
        """Return the chance that a thing which is there now is there, and awake, to strike."""
        belief = self.beliefs.of[harms.kind]
        chance = 0.5 if belief.asleep is not False or harms.visit > 1 else 1.0
        for moves in self.lore.moves_before[harms]:
            chance *= max(1 - moves.chance, 1e-3)
        guarded = any(self.frame.stats.get(g.stat) for g in self.lore.guards if g.tag == harms.tag)
        health = self.frame.stats.get(self.lore.claims.health, 0)
        return chance * (0.1 if guarded or (harms.amount or health) < health else 1.0)

    def met(self, kind: str, place: Place) -> float:
        """Return the chance that a step toward a place meets a kind. By express, it may go on."""
        chance = self.beliefs.odds(kind).at(place)
        if 0 < chance < 1 and self._express:
            return unproved(min(1.0, chance * self.atlas.spread(place)))
        return chance

    @functools.cached_property
    def _express(self) -> bool:
        return any(isinstance(verb, claims.Walks) and verb.express for verb in self.lore.acts)

    def _any_of(self, kinds: dict[str, float], place: Place) -> float:
        """Return the chance that any kind is in a place, and then acts by its own chance."""
        spared, counted = 1.0, dict[str, float]()
        for kind, acts in kinds.items():
            chance = self.met(kind, place) * acts
            if chance == 1:
                return 1.0
            rivals = sum(p for other, p in counted.items() if other in self.beliefs.of[kind].apart)
            spared *= 1 - min(1.0, chance / max(1 - rivals, 1e-12))
            counted[kind] = chance
        return unproved(1 - spared) if kinds else 0.0

    def safe_places(self) -> list[Place]:
        visited, safe = self.atlas.visited, functools.cache(self.is_safe)

        def onward(place: Place) -> list[Place]:
            return [to for to in self.exits(place) if safe(to)] if place in visited else []

        reached = distances(self.frame.at, onward, self.atlas.size + len(visited))
        return [place for place in reached if place not in visited]

    # What a command would do

    def target(self, command: Command) -> Place | None:
        walks, frame = self.lore.verbs.get(command.verb), self.frame
        if not isinstance(walks, claims.Walks):
            return None
        if walks.by == "place":
            to = next((to for to in command.args[:1] if to in self.exits(frame.at)), None)
        elif walks.by == "link":
            to = frame.get("link")
        else:
            to = self.atlas.ahead(frame.at, self._heading(walks.by, command))
        if to is not None and walks.express:
            to = self.atlas.through(frame.at, to)[-1]
        return None if to == frame.at else to

    def _heading(self, by: str, command: Command) -> int:
        if by == "ahead":
            return self.frame.facing or 0
        return COMPASS.get(command.args[0], -1) if command.args else -1

    def kills(self, command: Command) -> float | None:
        shoots, at = self.lore.verbs.get(command.verb), self.frame.at
        if not isinstance(shoots, claims.Shoots) or shoots.by == "steered":
            return None
        if shoots.ammo and self.frame.stats.get(shoots.ammo, 1) < 1:
            return 0.0
        if shoots.by == "path":
            return self.kills_by(flights.crooked(self.atlas, shoots, at, command.args))
        return self.kills_by(
            flights.straight(self.atlas, shoots, at, self._heading(shoots.by, command))
        )

    def kills_along(self, path: Sequence[Place]) -> float | None:
        return self.kills_by(flights.crooked(self.atlas, claims.Shoots(), self.frame.at, path))

    @_unless_baffled
    def kills_by(self, ways: Sequence[flights.Flight]) -> float | None:
        """Return the chance that a shot from the player's place kills, given how it may fly."""
        for silent in self.lore.lurking:
            crossed = (place for way in ways for place in way.places)
            if "struck" in silent.phases and (
                any(way.lost for way in ways)
                or any(self.beliefs.may_hold(silent.kind, place) for place in crossed)
            ):
                return None
        return None if self._unruly else flights.chance_to_kill(self.beliefs, ways, self.frame.at)

    # In words

    def reasons(self) -> Reasons:
        """Return what explains the present beliefs."""
        return Reasons(self.beliefs, [k for k in self.lore.dangers if not self.in_doubt(k)])

    def reason(self, place: Place, *, brief: bool = False) -> str:
        return self._reason(place, self.reasons(), brief=brief) or _BAFFLED

    @_unless_baffled
    def _reason(self, place: Place, reasons: Reasons, *, brief: bool = False) -> str:
        if self._unruly:
            return f"Nothing is sure, since {self._named(self._unruly)} may do anything."
        sentences = [reasons.of(place, brief=brief)]
        feared = {danger.kind for danger in self.threats(place)}
        for kind, dangers in self.lore.threats.items():
            if (
                kind not in feared
                and not self.in_doubt(kind)
                and self.beliefs.may_hold(kind, place)
            ):
                sentences.append(self._why_harmless(dangers[0], place, reasons.some(kind)))
        if self._open_to_doubt(place):
            sentences.append(f"What {self._named(self.lore.lurking)} would do here is not known.")
        return " ".join(sentences)

    def _why_harmless(self, danger: Danger, place: Place, some: str) -> str:
        if self._sleeps_through(danger):
            return f"Asleep, {some} can do no harm."
        if self._meetings(danger.kind, place) + 1 < danger.visit:
            return f"On this visit {some} would let you be."
        for guard in self.lore.guards:
            if guard.tag == danger.tag and self.frame.stats.get(guard.stat, 0) > 0:
                return (
                    f"Your {self.lore.name(guard.kind or guard.stat)} would save you from {some}."
                )
        return f"You would live through meeting {some}."

    def hint(self) -> Hint:
        if self._over:
            return Hint(note=_OVER, complete=False)
        return self._hint() or Hint(note=_BAFFLED, complete=False)

    @_unless_baffled
    def _hint(self) -> Hint:
        beliefs, atlas = self.beliefs, self.atlas
        kinds = [kind for kind in self.lore.dangers if not self.in_doubt(kind)]
        odds = {kind: beliefs.odds(kind) for kind in kinds}
        places = set(atlas.frontier)
        for found in odds.values():
            held = atlas.visited if found.rest else (p for p, c in found.chances.items() if c)
            places.update(p for p in held if p in atlas.visited and found.at(p))
        places.discard(self.frame.at)
        risks = {p: {kind: float(odds[kind].at(p)) for kind in kinds} for p in sorted(places)}
        reasons = self.reasons()
        counted = all(found.exact for found in odds.values())
        exact = counted and atlas.counted and not (self.lore.redeals or self.lore.silent)
        return Hint(
            risks,
            " ".join(self._notes(kinds, counted=counted)),
            exact and all(beliefs.is_exact(kind) for kind in kinds),
            {place: self._reason(place, reasons) or "" for place in risks},
            complete=not (self._unruly or self.lore.lurking),
        )

    def _notes(self, kinds: Sequence[str], *, counted: bool) -> Iterator[str]:
        if silent := self.lore.silent:
            makes = "makes" if len(silent) == 1 else "make"
            withheld = "what that leaves in doubt is left out"
            if not (self._unruly or self.lore.lurking):
                withheld = "a warning proves nothing, though its absence does"
            yield f"{self._named(silent, 'and')} {makes} no claims, so {withheld}."
        if not counted:
            yield "There are too many layouts to count, so the chances are estimates."
        if any(claim.fair for claim in self.lore.redeals):
            yield "These are an ordinary deal's odds. In a fair one, only 0 and 1 are exact."
        if any(self.lore.placed[kind].fixed for kind in kinds):
            yield "This world is fixed. The odds assume a random deal."

    @staticmethod
    def _named(rules: Sequence[claims.Silent], word: str = "or") -> str:
        names = either(dict.fromkeys(f"[{silent.rule}]" for silent in rules))
        return names.replace("] or [", f"] {word} [")


class ReasoningCoach:
    """Gives the chance of each danger, and why, in any level whose rules make claims."""

    follow = GameReasoner

    def __init__(self) -> None:
        self._level: Level | None = None
        self._frames: list[Frame] = []

    def hint(self, level: Level, frames: Sequence[Frame]) -> Hint:
        known = len(self._frames)
        goes_on = 0 < known <= len(frames) and frames[known - 1] is self._frames[-1]
        if not (level is self._level and goes_on):
            self._level, self._frames, self._reasoner = level, [], GameReasoner(level.claims)
        for frame in frames[len(self._frames) :]:
            self._reasoner.learn(frame)
            self._frames.append(frame)
        return self._reasoner.hint()
