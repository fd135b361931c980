"""Claims about what things do, and what can be done to them."""

from typing import Literal

from wumpus.core.engine.claim import Claim


class Harms(Claim, frozen=True):
    """Meeting one that is not asleep takes ``amount`` of health, or kills, by this ``chance``.

    It acts from the player's ``visit``-th coming. ``on`` is ``rest`` if it acts whenever a turn
    ends with the two together, and never in passing. ``spared`` is the event if it does not
    strike. One that ``dies`` of striking ``leaves`` a thing of that kind.
    """

    tag: str = ""
    chance: float = 1.0
    amount: int | None = None
    told: str = ""
    spared: str = ""
    dies: bool = False
    leaves: str = ""
    visit: int = 1
    on: Literal["meet", "rest"] = "meet"


class Traps(Harms, frozen=True):
    """Meeting one takes no health. It sets the ``stat`` to 1, and steps then go nowhere.

    The ``signal`` frees the player.
    """

    amount: int | None = 0
    stat: str = ""
    signal: str = ""


class Carries(Claim, frozen=True):
    """Meeting one drops the player anywhere, by this ``chance``, from their ``visit``-th coming.

    A `Moves` claim of the same rule starts that count anew. The event says which ``thing``
    it was, and ``at`` what place.
    """

    tag: str = ""
    chance: float = 1.0
    told: str = "carried"
    visit: int = 1


class Takes(Claim, frozen=True):
    """Meeting one takes ``amount`` from a ``stat``. ``spared`` is the event if there is none."""

    stat: str
    amount: int = 1
    told: str = ""
    spared: str = ""
    visit: int = 1


class Found(Claim, frozen=True):
    """One leaves the world when it is met, or ``on`` a signal in its place, and adds to a ``stat``.

    It is ``told`` by any one of these events.
    """

    on: str = "meet"
    stat: str = ""
    amount: int = 1
    told: tuple[str, ...] = ()


class Guards(Claim, frozen=True):
    """One of the ``stat`` is spent to cancel whatever harms or carries with this ``tag``."""

    stat: str
    tag: str
    told: str = ""


class Locks(Claim, frozen=True):
    """One bars a step into its place while the stat that it ``needs`` is 0: that is ``told``.

    Meeting one with that stat is told as ``opened``. If it ``uses_up`` the key, one of the stat
    is then spent, and the thing leaves the world. Both events say which ``thing``, and ``at``
    what place.
    """

    needs: str
    uses_up: bool = False
    told: str = "locked"
    opened: str = "unlocked"


class Moves(Claim, frozen=True):
    """Each may move, by this ``chance``, through one exit or to any other place.

    It is set off ``on`` each ``beat``, a ``meet`` with the player, the player's ``visit``, or a
    signal, and ``alarm`` is then told even if none moves. It keeps out of the places of the
    kinds that it will ``avoid``. ``together`` means one roll and one event for all. If the
    chance ``varies``, it is only typical. One that is ``asleep`` stays, only wakes (told as
    ``wakes``), or wakes and goes. ``heads`` says how it picks an exit, as to the player.
    """

    on: str = "beat"
    chance: float = 1.0
    to: Literal["exit", "anywhere"] = "exit"
    avoid: tuple[str, ...] = ()
    together: bool = False
    told: str = ""
    alarm: str = ""
    varies: bool = False
    asleep: Literal["stays", "wakes", "goes"] = "stays"
    wakes: str = ""
    heads: Literal["any way", "toward", "away"] = "any way"
    tramples: bool = False


class Struck(Claim, frozen=True):
    """A missile that reaches one stops there, by this ``chance``. If it ``dies``, one does."""

    told: str = ""
    dies: bool = True
    leaves: str = ""
    chance: float = 1.0


class Sought(Claim, frozen=True):
    """The player must get to one. If it ``wins``, meeting it does."""

    wins: bool = False
