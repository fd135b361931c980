"""The referee's end of the line to an agent."""

from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.failures import Limits
from wumpus.grading.agents.players.player import DEFAULT_PACK, KindAt, Player, Watcher
from wumpus.grading.agents.players.program import ProgramPlayer
from wumpus.grading.agents.players.source import SourcePlayer

__all__ = ["DEFAULT_PACK", "KindAt", "Player", "player_for"]


def player_for(spec: AgentSpec, limits: Limits, watcher: Watcher | None = None) -> Player:
    """Return the right kind of player."""
    kind = ProgramPlayer if spec.kind == "program" else SourcePlayer
    return kind(spec, limits, watcher)
