"""The base of what a rule lets a player conclude. Its kinds are in `wumpus.core.claims`."""

import msgspec


class Claim(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    repr_omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="claim",
    tag=str.lower,
):
    """Something that is true of a rule in every game, and is no secret.

    The level fills in ``rule``, the key of the rule that made the claim, and, if it is left
    empty, ``kind``, the kind of thing that the rule belongs to. A field named ``told`` is
    the id of the event that the player always gets when it happens, or empty for none.
    """

    rule: str = ""
    kind: str = ""
