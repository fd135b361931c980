"""Start, resume and log runs. The command line, the browser and notebooks all use this."""

from wumpus.play.runs.host import GameHost
from wumpus.play.runs.session import Run

__all__ = ["GameHost", "Run"]
