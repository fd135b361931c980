"""A verb that lifts the darkness."""

from typing import Any

from wumpus.core import Verb, World, configurable, option


@configurable
class Reveal(Verb):
    """Switches sight of the whole world on or off. Events: `lit`, `unlit`.

    Frames hold `lit` while it is on, and `aided`, the verb's name, ever after its first use.
    """

    aid: bool = option(True, help="True for a help to people that agents are refused.")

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
