"""What plugins subclass: `Rule`, and its two special kinds, `Topology` and `Verb`."""

from typing import Any

import attrs

from wumpus.core.engine.declaration import Declaration, Param
from wumpus.core.engine.geometry import Geometry
from wumpus.core.engine.intents import Intent
from wumpus.core.engine.state import Thing
from wumpus.core.engine.world import World
from wumpus.core.support.options import configurable, option

CORE_VERBS = ("again", "same", "reset", "forfeit")
"""The verbs of every pack, which start and end games."""

_PHASES = frozenset((
    "lay", "setup", "intent", "hear", "struck", "beat",
    "meet", "arrive", "judge", "sense", "score", "review",
))  # fmt: skip


@configurable
class Rule(Declaration):
    """A piece of a game. Override the phases that you need.

    A subclass is a `configurable` class, whose fields are the options that a pack may
    give it. It keeps no state: what it must remember, it sets in the world. ``key`` is
    the path of its table in the pack, and ``kind`` is the kind of thing that the
    table belongs to, or empty.
    """

    def __init_subclass__(cls) -> None:
        cls._overridden = _PHASES.intersection(
            name for c in cls.__mro__ if c is not Rule for name in vars(c)
        )

    def lay(self, world: World) -> None:
        """Run once as a game begins, before any thing is placed."""

    def setup(self, world: World) -> None:
        """Place things. If any rule raises `Redeal`, all set up again with new dice."""

    def intent(self, world: World, intent: Intent) -> Intent | None:
        """Return the intent, another one in its stead, or None to cancel it."""
        return intent

    def hear(self, world: World, signal: str) -> None:
        """Answer a signal that another rule gave."""

    def struck(self, world: World, thing: Thing) -> bool:
        """A missile reached a thing of this kind. Return True if that stops the missile."""
        return False

    def beat(self, world: World) -> None:
        """Make the world's own moves, once a tick."""

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        """A thing of this kind and one that it ``meets`` have just come together."""

    def arrive(self, world: World, thing: Thing) -> None:
        """A thing of this kind came to a place, met all that was there, and stayed."""

    def judge(self, world: World) -> None:
        """Look at the settled world, after each tick or tickless command; perhaps end the game."""

    def sense(self, world: World) -> None:
        """Add to the frame: percepts, places in view, keys, or stats that are measured."""

    def score(self, world: World) -> int:
        """Return all the points that this term is worth so far in the game."""
        return 0

    def review(self, world: World) -> None:
        """For ``wumpus check``: ``world.warn`` of what is doubtful in a game just dealt."""


@configurable
class Topology(Rule):
    """The rule that gives the world its shape."""

    def shape(self, world: World) -> Geometry:
        """Return the geometry of a new game."""
        raise NotImplementedError


@configurable
class Verb(Rule):
    """Something that the player can do. A verb may take part in the phases too."""

    help: str = option("", help="One line that says what the verb does.")
    prompts: dict[str, str] = option(
        attrs.Factory(dict), help="The question to ask for each missing argument, by its name."
    )
    modes: tuple[str, ...] = option(("",), help='The modes that offer it; `""` is ordinary play.')
    aid: bool = option(False, help="True for a help to people that agents are refused.")

    @property
    def params(self) -> tuple[Param, ...]:
        """The verb's arguments. The engine checks a command against them before ``act``."""
        return ()

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        """Do it, and return how many ticks pass. Raise ``world.refusal(...)`` to refuse."""
        raise NotImplementedError

    def tick(self, world: World, args: tuple[Any, ...]) -> None:
        """Do one tick's share of it, just before that tick's beat."""
