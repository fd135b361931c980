"""The referee's end of the line to an agent."""

from wumpus.grading.agents.entrants import Entrant
from wumpus.grading.agents.failures import Limits
from wumpus.grading.agents.players.player import DEFAULT_PACK, KindAt, Player, Watcher
from wumpus.grading.agents.players.program import ProgramPlayer
from wumpus.grading.agents.players.source import SourcePlayer

__all__ = ["DEFAULT_PACK", "KindAt", "Player", "player_for"]


def player_for(entrant: Entrant, limits: Limits, watcher: Watcher | None = None) -> Player:
    """Return the right kind of player."""
    kind = ProgramPlayer if entrant.kind == "program" else SourcePlayer
    return kind(entrant, limits, watcher)
