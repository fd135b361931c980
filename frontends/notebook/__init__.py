"""Show games in Jupyter and other notebooks: `show` draws a map, or steps through a log."""

from os import PathLike
from pathlib import Path

from wumpus.core import Game, Log
from wumpus.frontends.notebook.pages import Shown, game_page, log_page

__all__ = ["show"]


def show(
    what: Game | Log | str | PathLike[str], game: int | None = None, *, reveal: bool = False
) -> Shown:
    """Return the map of a `Game`, or the turns of a `Log` or of its path, for a notebook to show.

    Of a log it shows one ``game``: by default, the last in which a command was played. Maps
    hold what the player knows, and with ``reveal`` the hidden things too.
    """
    if isinstance(what, Game):
        if game is not None:
            raise ValueError("a Game holds only the game in hand. Leave out game, or show its log.")
        return game_page(what, reveal=reveal)
    if isinstance(what, str | PathLike):
        what = Log(Path(what))
    if not isinstance(what, Log):
        raise TypeError(f"show takes a Game, a Log or a log's path, not {type(what).__name__}.")
    return log_page(what, game, reveal=reveal)
