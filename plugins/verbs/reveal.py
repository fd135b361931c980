"""A verb that lifts the darkness."""

from collections.abc import Iterable, Mapping
from typing import Any

from wumpus.core import Claim, Level, Meaning, Verb, World, claims, configurable, option


@configurable
class Reveal(Verb):
    """Switches sight of the whole world on or off. Events: `lit`, `unlit`.

    Frames hold `lit` while it is on, and `aided`, the verb's name, ever after its first use.
    """

    aid: bool = option(True, help="True for a help to people that agents are refused.")

    @property
    def frame_keys(self) -> Mapping[str, Meaning]:
        return {"lit": "lit", "aided": "aid"}

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        lit = not world.recall(self.key)
        world.remember(self.key, lit)
        world.tell("lit" if lit else "unlit")
        if lit:
            world.see(world.geometry.everywhere())
        return 0

    def sense(self, world: World) -> None:
        lit = world.recall(self.key)
        if lit is not None:
            world.show("aided", self.key.partition(".")[2])
        if lit:
            world.show("lit", True)
            world.see(world.touched)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Acts(ticks=0)]
