"""What the player's notebook says of each place: the data that every map draws over `Knowledge`."""

from collections.abc import Mapping
from typing import TypeAlias

import msgspec

from wumpus.core import Place


class ProofMark(msgspec.Struct, frozen=True):
    """A ``line`` of a proof: that a place ``holds`` a ``kind``, or not, by some ``evidence``."""

    line: int
    kind: str
    holds: bool
    evidence: tuple[Place, ...]


class Note(msgspec.Struct, frozen=True):
    """What to add to one place, and what to take from it.

    ``old`` names the kinds and percepts known of it that may no longer hold: draw them
    faded. ``gone`` names kinds that are no more: leave them out. A ``stale`` place was
    visited before some danger moved: fade the place itself. ``why`` explains all three,
    and ``moved`` says in brief what made it stale.

    ``safe`` and ``dangers`` are proved. ``odds`` holds the chance of each danger that is
    neither proved nor ruled out. ``mark`` is the player's own. ``body`` is the kind
    that lies slain there. A hint has ``lit`` the places to look at, and may add its ``proof``.
    """

    old: frozenset[str] = frozenset()
    gone: frozenset[str] = frozenset()
    stale: bool = False
    why: str = ""
    safe: bool = False
    dangers: tuple[str, ...] = ()
    odds: Mapping[str, float] = {}
    exact: bool = True
    mark: str = ""
    moved: tuple[str, ...] = ()
    body: str = ""
    lit: bool = False
    proof: tuple[ProofMark, ...] = ()


Notes: TypeAlias = Mapping[Place, Note]
"""A place with nothing to add has no entry. When anything changes, this is a new mapping."""
