"""Claims about verbs, stats, scores and endings: what an agent needs to play."""

from typing import Literal

from wumpus.core.engine.claim import Claim
from wumpus.core.engine.frame import Status


class Acts(Claim, frozen=True, kw_only=True):
    """A verb after which ``ticks`` pass, or any number if None. It may give a ``signal``.

    Every verb claims this, or one of its subclasses, which say when they are refused.
    Otherwise a verb may be refused at any time, unless it is ``sure``.
    """

    ticks: int | None = 1
    signal: str = ""
    told: str = ""
    sure: bool = False

    @property
    def verb(self) -> str:
        """The word that plays it."""
        return self.rule.partition(".")[2]


class Walks(Acts, frozen=True):
    """The verb goes to the ``place`` named, ``ahead``, by a ``compass`` word, or along a ``link``.

    With no way there it is refused, unless it ``bumps``: that is an event and a signal, after
    which the player ``rearrives`` or not. It ``stays`` if one's own place may be named. It
    ``slips`` to one side by this chance. ``express`` goes on to the end of a passage.
    """

    by: Literal["place", "ahead", "compass", "link"] = "place"
    bumps: bool = False
    rearrives: bool = False
    stays: bool = False
    slips: float = 0.0
    express: bool = False


class Turns(Acts, frozen=True):
    """The verb turns the player so many ``degrees`` clockwise."""

    degrees: int


class Shoots(Acts, frozen=True):
    """The verb spends one of ``ammo``, counts ``shots``, and sends a missile up to ``most`` places.

    It goes along the ``path`` in the event, ``ahead`` or by a ``compass`` word as the event's
    ``facing`` says, or is ``steered``. A ``most`` of 0 is no limit. If nothing stops it, ``miss``
    is an event and a signal. With no ammunition it is refused, but for a shot ``ahead``, which
    then does nothing. The other fields are the options of the built-in verbs; one that goes
    astray and flies ``wild`` takes random exits from then on.
    """

    by: Literal["path", "ahead", "compass", "steered"] = "path"
    ammo: str = ""
    most: int = 0
    own_place: bool = False
    no_turning_back: bool = False
    astray: Literal["flies", "stops", "wild"] = "flies"
    strikes: Literal["each", "last"] = "each"
    falls_short: tuple[float, ...] = ()


class Steers(Acts, frozen=True):
    """The verb takes a missile on by one place: the ``to`` of its event, or of ``astray``."""


class Leaves(Acts, frozen=True):
    """The verb ends the game where it began: won if the stat ``prize`` is above 0, or is empty."""

    prize: str = ""


class Changes(Claim, frozen=True):
    """The rule adds to a ``stat``: ``by`` so much, or by an amount that it does not say.

    A verb does so when it is played, and another rule by the chance ``on_arrival`` when the player
    comes to rest in a place. With ``least``, the stat never stays below that.
    """

    stat: str
    by: int | None = None
    least: int | None = None
    on_arrival: float = 0.0


class Scores(Claim, frozen=True):
    """So many ``points``: ``once``, for each ``command`` or ``stat``, or for an ``ending``.

    ``of`` is that stat or counter, or the ending's status, or counts the commands that are free.
    A ``step`` is a walk into another place, and ``leaving`` is an end by a verb that `Leaves`.
    A ``prize`` is each one of a stat, once the game is won. A ``thing`` is each that there is of
    a kind.
    """

    points: int
    per: Literal["once", "command", "stat", "ending", "step", "leaving", "prize", "thing"] = "once"
    of: str = ""


class Ends(Claim, frozen=True):
    """The game ends with this ``status`` when all of these hold, as the rule ``ends`` has it."""

    status: Status = "won"
    cause: str = ""
    gone: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    at: str = ""
    has: dict[str, int] = {}
    below: dict[str, int] = {}
    turns: int = 0
    not_during: tuple[str, ...] = ()
