"""What a rule says of itself, which levels and other rules may read. It names no world."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal

import attrs
import msgspec

from wumpus.core.engine.claim import Claim
from wumpus.core.engine.frame import Frame, Meaning
from wumpus.core.engine.state import PLAYER
from wumpus.core.support.options import Text, colour, configurable, option


@configurable
class Percept:
    """How a percept is shown."""

    text: Text = option("", help="What the player reads; a list gives several wordings.")
    glyph: str = option("", help="One ASCII character for maps. By default, the id's first.")
    colour: str = colour(help="Its colour in text and on maps.")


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
class Declaration:
    """The half of a `Rule` that does nothing."""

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

    @property
    def order(self) -> int:
        """Rules run in the pack's order, but a lower number goes first."""
        return 0

    @property
    def steady(self) -> bool:
        """True if ``sense`` may be skipped while only stats, status and player's props change."""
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
        ``fixed``, ``spent`` for a thing that can be used up, ``wins`` for a rule that
        can win the game, and ``alters`` for a rule that may call `World.alter`.
        """
        return ()

    @property
    def stats(self) -> tuple[str, ...]:
        """Stats that the rule needs. Those that the pack lacks are added, at 0."""
        return ()

    @property
    def percepts(self) -> Mapping[str, Percept]:
        """How the percepts that the rule gives are shown, by id."""
        return {}

    @property
    def readings(self) -> Mapping[str, str]:
        """What its percepts' values are, by id: each a ``count``, ``distance`` or ``bearing``."""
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
