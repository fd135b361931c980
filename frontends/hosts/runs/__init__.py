"""Start, resume and log runs. The command line, the browser and notebooks all use this."""

from wumpus.frontends.hosts.runs.host import GameHost
from wumpus.frontends.hosts.runs.session import Run

__all__ = ["GameHost", "Run"]
