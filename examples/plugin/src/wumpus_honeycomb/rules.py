"""A hazard, a percept and a score term. None knows of hexagons, so any pack can use them."""

from collections.abc import Iterable, Mapping

from wumpus.core import (
    Claim,
    Intent,
    Level,
    Move,
    Percept,
    Rule,
    Text,
    Thing,
    World,
    claims,
    colour,
    configurable,
    option,
)


@configurable
class Sticky(Rule):
    """Holds the player who meets it, for some tries to walk away."""

    tries: int = option(1, low=1, help="How many steps are wasted.")
    text: Text = option("You are stuck.", help="What the player reads on being caught.")
    struggle: Text = option("You struggle.", help="What the player reads on a wasted step.")

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        # A rule keeps no state. What it sets on a thing is logged, and so survives a resume.
        world.set(thing, "grip", self.tries)
        world.tell("caught", self.text)

    def intent(self, world: World, intent: Intent) -> Intent | None:
        if isinstance(intent, Move) and intent.thing is world.player and intent.tag == "step":
            for thing in world.things_at(world.player.at):
                if thing.kind == self.kind and thing.props.get("grip"):
                    world.set(thing, "grip", thing.props["grip"] - 1)
                    world.tell("struggle", self.struggle)
                    return None
        return intent

    def claim(self, level: Level) -> Iterable[Claim]:
        # It wastes steps, but moves nothing and harms nobody.
        return ()


@configurable
class Ahead(Rule):
    """Is sensed while a thing of this kind lies in the line that the player faces."""

    id: str = option(help="The percept's id.")
    within: int = option(2, low=1, high=50, help="How many places ahead.")
    text: Text = option("", help="What the player reads.")
    colour: str = colour(help="Its colour in text and on maps.")

    @property
    def percepts(self) -> Mapping[str, Percept]:
        return {self.id: Percept(text=self.text, colour=self.colour)}

    def sense(self, world: World) -> None:
        at, facing = world.player.at, world.player.props.get("facing", 0)
        for _ in range(self.within):
            if (beyond := world.geometry.ahead(at, facing)) is None:
                return
            if world.holds([at := beyond], [self.kind]):
                world.perceive(self.id)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Sensed(self.id, of=(self.kind,), within=self.within, ahead=True)]


@configurable
class Explorer(Rule):
    """Is worth its points for each place that the player has come to and lived, but the first."""

    points: int = option(5, help="What one place is worth.")

    def arrive(self, world: World, thing: Thing) -> None:
        note = f"{self.key}.{thing.at}"
        if thing.at != thing.origin and not world.recall(note):
            world.remember(note, True)
            world.add(self.key, 1)

    def score(self, world: World) -> int:
        return self.points * world.count(self.key)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Scores(self.points, per="stat", of=self.key)]
