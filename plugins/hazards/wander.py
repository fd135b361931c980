"""Things that move by themselves."""

from collections.abc import Iterable
from typing import Literal

import attrs

from wumpus.core import (
    Claim,
    Level,
    Move,
    Place,
    Rule,
    Text,
    Thing,
    World,
    claims,
    configurable,
    odds,
    option,
)
from wumpus.plugins.hazards.free_places import FreePlaces

_PHASES = {"beat": "beat", "meet": "meet", "visit": "meet"}


@configurable
class Wanders(Rule):
    """Moves things, by chance, when something sets them off. Its event's id is its table's name."""

    on: str = option(
        "beat",
        help="What sets it off: each tick (`beat`), being with the player (`meet`), "
        "the player's coming (`visit`), or a signal such as `miss` or `bump`.",
    )
    thing: str = option("", names_things=True, help="The kind that moves, for a table in [rules].")
    chance: float = odds(1, help="The chance that it moves.")
    together: bool = option(False, help="One roll, and one event, for all of the kind.")
    to: Literal["exit", "anywhere"] = option(
        "exit", help="Through one exit, or to any other place."
    )
    avoid: tuple[str, ...] = option(
        (), names_things=True, help="Kinds whose places it keeps out of."
    )
    asleep: Literal["stays", "wakes", "goes"] = option(
        "stays", help="What one that is `asleep` does: nothing, only wake, or wake and move."
    )
    needs: dict[str, int] = option(attrs.Factory(dict), help="The least that these stats must be.")
    tramples: Text = option(
        "", help="If given, landing on the player kills, past any guard, with this text."
    )
    alarm: Text = option("", help="What the player reads when it is set off, moving or not.")
    wakes: Text = option("", help="What the player reads when it only wakes.")
    text: Text = option("", help="What the player reads when it moves.")

    @property
    def phases(self) -> tuple[str, ...]:
        return (_PHASES.get(self.on, "hear"),)

    def beat(self, world: World) -> None:
        self._trigger(world, world.things(self.thing or self.kind))

    def hear(self, world: World, signal: str) -> None:
        if signal == self.on:
            self.beat(world)

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        if self.thing in ("", thing.kind) and (self.on == "meet" or world.arrived(other)):
            self._trigger(world, [thing])

    def _trigger(self, world: World, things: list[Thing]) -> None:
        if self.needs and any(world.count(stat) < least for stat, least in self.needs.items()):
            return
        if self.asleep == "stays":
            things = [thing for thing in things if not thing.props.get("asleep")]
        if things and self.alarm:
            world.tell("alarm", self.alarm)
        if self.together:
            if things and self.rolls_to_move(world):
                self._move_all(world, things, None)
            return
        free = None
        for thing in things:
            if self.rolls_to_move(world):
                free = self._move_all(world, [thing], free)

    def _move_all(
        self, world: World, things: list[Thing], free: FreePlaces | None
    ) -> FreePlaces | None:
        """Move some things. Return the free places, for the next to be set off."""
        movers = [thing for thing in things if self._wake(world, thing)]
        if movers and self.text:
            world.tell(self.key.rpartition(".")[2], self.text)
        if movers and self.to == "anywhere":
            free = free or FreePlaces(world, self.avoid)
        for thing in movers:
            self._go(world, thing, free)
        return free

    def rolls_to_move(self, world: World) -> bool:
        """Roll for one thing, or for all of them together."""
        return world.dice(self.key).chance(self.chance)

    def _wake(self, world: World, thing: Thing) -> bool:
        """Wake a sleeper. Return whether the thing goes on to move."""
        if not thing.props.get("asleep"):
            return True
        world.set(thing, "asleep", False)
        if self.asleep == "wakes":
            world.tell("wakes", self.wakes)
        return self.asleep == "goes"

    def _go(self, world: World, thing: Thing, free: FreePlaces | None) -> None:
        to = free.draw(world.dice(self.key), thing.at) if free else self._exit(world, thing)
        if to is None or to == thing.at:
            return
        moved = world.attempt(Move(thing, to, "wander"))
        if moved and self.tramples and thing.at == world.player.at:
            world.tell(thing.kind, self.tramples)
            world.end("lost", thing.kind)

    def _exit(self, world: World, thing: Thing) -> Place | None:
        places = world.geometry.beside(thing.at)
        if self.avoid:
            places = tuple(place for place in places if not world.holds((place,), self.avoid))
        return world.dice(self.key).pick(places) if places else None

    def claim(self, level: Level) -> Iterable[Claim] | None:
        if not (self.thing or self.kind):
            return None if self.on in ("meet", "visit") else ()
        if self.on in ("meet", "visit") and self.kind and self.thing not in ("", self.kind):
            return ()
        return [self._moves(self.chance, varies=bool(self.needs))]

    def _moves(self, chance: float, *, varies: bool) -> claims.Moves:
        return claims.Moves(
            self.on, chance, self.to, self.avoid, self.together,
            kind=self.thing or self.kind,
            told=self.key.rpartition(".")[2] if self.text else "",
            alarm="alarm" if self.alarm else "",
            varies=varies,
            asleep=self.asleep,
            wakes="wakes" if self.asleep == "wakes" else "",
            tramples=bool(self.tramples),
        )  # fmt: skip


@configurable
class Impatient(Wanders):
    """Wanders with a chance that grows each time it is set off and stays."""

    start: int = option(2, low=0, help="Its restlessness at first.")
    gain: int = option(2, low=0, help="What is added each time it is set off.")
    out_of: int = option(12, low=1, help="It moves with the chance restlessness / `out_of`.")
    calms_to: int = option(2, low=0, help="After moving, restlessness is drawn from 0 to this.")

    def rolls_to_move(self, world: World) -> bool:
        dice = world.dice(self.key)
        restlessness: int = world.recall(self.key, self.start) + self.gain
        moves = dice.below(self.out_of) < restlessness
        world.remember(self.key, dice.between(0, self.calms_to) if moves else restlessness)
        return moves

    def claim(self, level: Level) -> Iterable[Claim] | None:
        made = super().claim(level)
        typical = min(1.0, (self.start + 2 * self.gain) / self.out_of)
        return [self._moves(typical, varies=True)] if made else made
