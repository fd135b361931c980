"""Claims about a world's shape, and about how it is filled."""

from wumpus.core.engine.claim import Claim
from wumpus.core.engine.frame import Place
from wumpus.core.engine.geometry import Geometry


class Shaped(Claim, frozen=True):
    """The world has so many ``places``, or 0 if that is not known.

    ``geometry`` is its map, if anyone may know it; with ``walled``, some of its squares are
    solid, and which is a secret. Where there is no such map, no place has more than ``exits``
    distinct exits (0 for no limit), and ``two_way`` is the share of exits that have one
    leading back. Only a share of 1 proves anything. There are about so many ``passages``
    besides the ``places``. Every place has ``fewest_exits`` distinct exits or more.
    """

    places: int = 0
    geometry: Geometry | None = None
    walled: bool = False
    exits: int = 0
    two_way: float = 0.0
    passages: int = 0
    fewest_exits: int = 0


class Reshapes(Claim, frozen=True):
    """Ways may close, and with ``opens`` new ones may open."""

    told: str = ""
    opens: bool = True


class Placed(Claim, frozen=True):
    """A game begins with ``count``, from fewest to most, or each free place has one by ``chance``.

    None begins in a place with a kind that it is ``apart`` from, which may be the player, nor
    with another of its own unless it ``stacks``. All such layouts are equally likely, unless
    the deal is ``uneven``. If it ``may_lack``, there may be fewer than was said. ``fixed`` says
    that a file chose the places. Only the player's ``at`` and ``facing`` are given away.
    """

    count: tuple[int, int] = (1, 1)
    chance: float = 0.0
    apart: tuple[str, ...] = ()
    stacks: bool = False
    uneven: bool = False
    may_lack: bool = False
    fixed: bool = False
    asleep: bool = False
    away_from: tuple[str, ...] = ()
    away_by: int = 1
    at: Place | None = None
    facing: int | None = None


class Extra(Claim, frozen=True):
    """More are placed than `Placed` says, mostly at least one, up to a ``share`` of the places."""

    share: float = 1.0


class Redeals(Claim, frozen=True):
    """Some layouts are never dealt. If ``fair``, those are the ones that need a guess.

    In a cave, the solver of the rule ``fair`` then wins with these ``ideas``.
    """

    fair: bool = False
    ideas: tuple[str, ...] = ()


class Silent(Claim, frozen=True):
    """Stands for a rule that claims nothing, and so may do whatever its ``phases`` allow.

    A verb has the phase ``act``. ``meets`` is the rule's own.
    """

    phases: tuple[str, ...] = ()
    meets: tuple[str, ...] = ()
