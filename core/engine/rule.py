"""What plugins subclass: `Rule`, and its two special kinds, `Topology` and `Verb`."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import attrs
import msgspec

from wumpus.core.engine.claim import Claim
from wumpus.core.engine.frame import Frame, Meaning
from wumpus.core.engine.geometry import Geometry
from wumpus.core.engine.intents import Intent
from wumpus.core.engine.state import PLAYER, Thing
from wumpus.core.packs.options import Text, colour, configurable, option

if TYPE_CHECKING:
    from wumpus.core.engine.world import World

CORE_VERBS = ("again", "same", "reset", "forfeit")
"""The verbs of every pack, which start and end games."""

_PHASES = frozenset((
    "lay", "setup", "intent", "hear", "struck", "beat",
    "meet", "arrive", "judge", "sense", "score", "review",
))  # fmt: skip


@configurable
class Rule:
    """A piece of a game. Override the phases that you need.

    A subclass is a `configurable` class, whose fields are the options that a pack may
    give it. It keeps no state: what it must remember, it sets in the world. ``key`` is
    the path of its table in the pack, and ``kind`` is the kind of thing that the
    table belongs to, or empty.
    """

    revision: ClassVar[int] = 1
    """Raise this whenever the rule's results change, so that ``--verify`` can say why."""

    _overridden: ClassVar[frozenset[str]] = frozenset()

    key: str = attrs.field(default="", metadata={"given": True})
    kind: str = attrs.field(default="", metadata={"given": True})

    def __repr__(self) -> str:
        return f"<{type(self).__name__} [{self.key}]>"

    @property
    def phases(self) -> Iterable[str]:
        """The phases in which the rule takes part: by default, those that it overrides."""
        return self._overridden

    def __init_subclass__(cls) -> None:
        cls._overridden = _PHASES.intersection(
            name for c in cls.__mro__ if c is not Rule for name in vars(c)
        )

    @property
    def order(self) -> int:
        """Rules run in the pack's order, but a lower number goes first."""
        return 0

    @property
    def steady(self) -> bool:
        """True if ``sense`` may be skipped while only stats and the player's properties change."""
        return False

    @property
    def scores_on(self) -> Literal["turn", "count", "end"]:
        """When ``score`` can change, and so is called: any turn, with a count, or at the end."""
        return "turn"

    @property
    def meets(self) -> tuple[str, ...]:
        """The kinds of thing whose company calls ``meet``."""
        return (PLAYER,)

    @property
    def traits(self) -> tuple[str, ...]:
        """Words that tell others about the rule and its kind of thing.

        The built-in rules and ``wumpus check`` know ``deadly``, ``killable``, ``goal``,
        ``fixed``, ``spent`` for a thing that can be used up, and ``wins`` for a rule that
        can win the game. Logs know ``alters`` for a rule that may call `World.alter`, and
        ``links`` for a topology that wraps, or has links, ways or passages.
        """
        return ()

    @property
    def stats(self) -> tuple[str, ...]:
        """Stats that the rule needs. Those that the pack lacks are added, at 0."""
        return ()

    @property
    def percepts(self) -> Mapping[str, "Percept"]:
        """How the percepts that the rule gives are shown, by id."""
        return {}

    @property
    def frame_keys(self) -> Mapping[str, Meaning]:
        """What the keys that the rule shows mean, so that every frontend can draw them."""
        return {}

    def claim(self, level: Any) -> Iterable[Claim] | None:
        """Say all that the rule does in this `Level`, as `claims`. None says nothing.

        An empty answer says that it touches no thing. A subclass that overrides a method
        does not inherit its parent's claims.
        """
        return None

    def lay(self, world: "World") -> None:
        """Run once as a game begins, before any thing is placed."""

    def setup(self, world: "World") -> None:
        """Place things. If any rule raises `Redeal`, all set up again with new dice."""

    def intent(self, world: "World", intent: Intent) -> Intent | None:
        """Return the intent, another one in its stead, or None to cancel it."""
        return intent

    def hear(self, world: "World", signal: str) -> None:
        """Answer a signal that another rule gave."""

    def struck(self, world: "World", thing: Thing) -> bool:
        """A missile reached a thing of this kind. Return True if that stops the missile."""
        return False

    def beat(self, world: "World") -> None:
        """Make the world's own moves, once a tick."""

    def meet(self, world: "World", thing: Thing, other: Thing) -> None:
        """A thing of this kind and one that it ``meets`` have just come together."""

    def arrive(self, world: "World", thing: Thing) -> None:
        """A thing of this kind came to a place, met all that was there, and stayed."""

    def judge(self, world: "World") -> None:
        """Look at the settled world, after each tick or tickless command; perhaps end the game."""

    def sense(self, world: "World") -> None:
        """Add to the frame: percepts, places in view, keys, or stats that are measured."""

    def score(self, world: "World") -> int:
        """Return all the points that this term is worth so far in the game."""
        return 0

    def review(self, world: "World") -> None:
        """For ``wumpus check``: ``world.warn`` of what is doubtful in a game just dealt."""


@configurable
class Percept:
    """How a percept is shown."""

    text: Text = option("", help="What the player reads; a list gives several wordings.")
    glyph: str = option("", help="One ASCII character for maps. By default, the id's first.")
    colour: str = colour(help="Its colour in text and on maps.")


@configurable
class Topology(Rule):
    """The rule that gives the world its shape."""

    def shape(self, world: "World") -> Geometry:
        """Return the geometry of a new game."""
        raise NotImplementedError


class Param(msgspec.Struct, frozen=True, omit_defaults=True):
    """An argument of a verb, declared so that any frontend can ask for it.

    A verb's last parameter may take up to ``most`` values; ``lenient`` drops any
    more, or wraps a number into its range. ``choices`` names the frame key that
    lists the sensible values. A ``word`` is one of ``words``.
    """

    name: str
    kind: Literal["number", "place", "word"] = "number"
    low: int = 0
    high: int = 0
    most: int = 1
    lenient: bool = False
    choices: str = ""
    words: tuple[str, ...] = ()

    def sensible_words(self, frame: Frame) -> tuple[str, ...]:
        """Return the ``words`` that a frame lists under ``choices``, or else all of them."""
        listed = frame.get(self.choices)
        kept = tuple(word for word in self.words if word in listed) if type(listed) is tuple else ()
        return kept or self.words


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

    def act(self, world: "World", args: tuple[Any, ...]) -> int:
        """Do it, and return how many ticks pass. Raise ``world.refusal(...)`` to refuse."""
        raise NotImplementedError

    def tick(self, world: "World", args: tuple[Any, ...]) -> None:
        """Do one tick's share of it, just before that tick's beat."""
