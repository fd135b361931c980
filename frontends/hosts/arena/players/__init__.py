"""The referee's end of the line to an agent."""

from wumpus.frontends.hosts.arena.entrants import Entrant
from wumpus.frontends.hosts.arena.failures import Limits
from wumpus.frontends.hosts.arena.players.player import DEFAULT_PACK, Player, Watcher
from wumpus.frontends.hosts.arena.players.program import ProgramPlayer
from wumpus.frontends.hosts.arena.players.source import SourcePlayer

__all__ = ["DEFAULT_PACK", "Player", "player_for"]


def player_for(entrant: Entrant, limits: Limits, watcher: Watcher | None = None) -> Player:
    """Return the right kind of player."""
    kind = ProgramPlayer if entrant.kind == "program" else SourcePlayer
    return kind(entrant, limits, watcher)
