"""All that a level's rules claim, as one value that can be sent to an agent."""

import functools
import operator
from collections.abc import Iterator
from typing import Any, Self, TypeVar

import msgspec

from wumpus.core import claims
from wumpus.core.engine.claim import Claim
from wumpus.core.engine.declaration import Declaration
from wumpus.core.engine.state import PLAYER
from wumpus.core.support.errors import RuleError

C = TypeVar("C", bound=Claim)

ANY_CLAIM: Any = functools.reduce(operator.or_, (getattr(claims, n) for n in claims.__all__))
"""The type by which msgspec reads a claim."""

# A pack does not say which of its names take no article, so these are the usual ones.
_UNCOUNTED = ("gas", "lava", "water", "fire", "ice", "mud", "slime", "quicksand", "acid")


class Claims(msgspec.Struct, frozen=True, eq=False):
    """What a player may know of a level before it is dealt. ``all`` is in the rules' order.

    ``stats`` holds their first values, and ``health`` names the one that harm takes from.
    ``unseen`` kinds never show. ``names`` are the kinds' own words, and ``place`` the
    word for a place. ``real_time`` says that time runs by itself.
    """

    all: tuple[Claim, ...]
    stats: dict[str, int] = {}
    health: str = ""
    unseen: tuple[str, ...] = ()
    names: dict[str, str] = {}
    place: str = "room"
    real_time: bool = False

    def of(self, sort: type[C], kind: str | None = None) -> list[C]:
        """Return the claims of one class or its subclasses, perhaps only those about a kind."""
        found = _claims_of_class(self, sort)
        return list(found) if kind is None else [claim for claim in found if claim.kind == kind]

    @property
    def dangers(self) -> list[str]:
        """The kinds that can harm, carry, rob or trample the player, or lose the game if met."""
        feared = {end.at for end in self.of(claims.Ends) if end.status == "lost"}
        feared.update(moves.kind for moves in self.of(claims.Moves) if moves.tramples)
        for sort in (claims.Harms, claims.Carries, claims.Takes):
            feared.update(claim.kind for claim in self.of(sort))
        return [
            placed.kind for placed in self.of(claims.Placed) if placed.kind in feared - {PLAYER}
        ]

    @property
    def quarry(self) -> list[str]:
        """The kinds that must be shot for a win."""
        wanted = {kind for end in self.of(claims.Ends) if end.status == "won" for kind in end.gone}
        return [c.kind for c in self.of(claims.Struck) if c.dies and c.kind in wanted]

    def is_unique(self, kind: str) -> bool:
        """Say whether a game begins with just one of a kind."""
        return any(c.count[1] == 1 and not c.chance for c in self.of(claims.Placed, kind))

    def is_plural(self, kind: str) -> bool:
        """Say whether a kind's name is a plural, as ``bees`` is."""
        name = self.names.get(kind, kind)
        return name.endswith("s") and not name.endswith(("us", "ss", "gas"))

    def some(self, kind: str) -> str:
        """Return a kind's name as one would point it out: the beast, a hole, bees."""
        name = self.names.get(kind, kind)
        if self.is_unique(kind):
            return f"the {name}"
        if self.is_plural(kind) or name.rpartition(" ")[2] in _UNCOUNTED:
            return name
        return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"

    def to_json(self) -> bytes:
        """Return the claims as one line of JSON."""
        return msgspec.json.encode(self)

    @classmethod
    def from_json(cls, line: bytes | str) -> Self:
        """Read what `to_json` wrote. Raises `msgspec.ValidationError`."""
        keys = msgspec.json.decode(line)
        made = msgspec.convert(keys.pop("all"), tuple[ANY_CLAIM, ...])
        return msgspec.structs.replace(msgspec.convert(keys | {"all": ()}, cls), all=made)


@functools.lru_cache(maxsize=1024)
def _claims_of_class(known: Claims, sort: type) -> tuple[Any, ...]:
    """Whatever follows games asks this anew for each, and a level has up to a hundred claims."""
    return tuple(claim for claim in known.all if isinstance(claim, sort))


def claims_of(rule: Declaration, level: object) -> Iterator[Claim]:
    """Yield a rule's claims, marked as its own, or else that it is silent."""
    try:
        said = rule.claim(level) if _claims_cover_its_methods(type(rule)) else None
        made = None if said is None else list(said)
    except Exception as error:
        raise RuleError(f"[{rule.key}] failed to make its claims: {error!r}.") from error
    if made is None:
        phases = sorted(rule.phases)
        if rule.key.startswith("verbs."):
            phases.append("act")
        made = [claims.Silent(tuple(phases), rule.meets)]
    for claim in made:
        if not isinstance(claim, ANY_CLAIM):
            raise RuleError(f"[{rule.key}] claims {claim!r}. Return values from `claims`.")
        yield msgspec.structs.replace(claim, rule=rule.key, kind=claim.kind or rule.kind)


def _claims_cover_its_methods(cls: type) -> bool:
    """A subclass that changes what its parent does cannot stand on its parent's claims."""
    claimant = next(base for base in cls.__mro__ if "claim" in vars(base))
    return not any(
        callable(value) and not name.startswith("__") and hasattr(claimant, name)
        for base in cls.__mro__[: cls.__mro__.index(claimant)]
        for name, value in vars(base).items()
    )
