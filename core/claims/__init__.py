"""What a rule may claim: small values that name no game, returned from `Rule.claim`."""

from wumpus.core.claims.play import (
    Acts,
    Changes,
    Ends,
    Leaves,
    Scores,
    Shoots,
    Steers,
    Turns,
    Walks,
)
from wumpus.core.claims.senses import Seen, Sensed, Tells
from wumpus.core.claims.things import (
    Carries,
    Found,
    Guards,
    Harms,
    Locks,
    Moves,
    Sought,
    Struck,
    Takes,
    Traps,
)
from wumpus.core.claims.world import Extra, Placed, Redeals, Reshapes, Shaped, Silent

__all__ = [
    "Acts", "Carries", "Changes", "Ends", "Extra", "Found", "Guards", "Harms", "Leaves", "Locks",
    "Moves", "Placed", "Redeals", "Reshapes", "Scores", "Seen", "Sensed", "Shaped", "Shoots",
    "Silent", "Sought", "Steers", "Struck", "Takes", "Tells", "Traps", "Turns", "Walks",
]  # fmt: skip
