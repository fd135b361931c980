"""Look after the files that the browser keeps. A game with a move in it is never removed here."""

import itertools
import os
import shutil
import time
from collections.abc import Iterable
from pathlib import Path

from wumpus.core import Log, WumpusError, read_text, user_folder
from wumpus.play.runs import recent

# A header and a first frame.
_LINES_BEFORE_A_MOVE = 2
_SECONDS_AN_UNPLAYED_LOG_STAYS = 24 * 60 * 60
_OPENED_LOGS_KEPT = 3
_LARGEST_OPENED_LOG_KEPT = 5_000_000


def log_named(name: str) -> Path | None:
    """Return one of the player's logs, if it is still there."""
    path = user_folder("logs") / Path(name).name
    return path if path.is_file() else None


def is_played(log: Path) -> bool:
    with log.open("rb") as lines:
        return any(itertools.islice(lines, _LINES_BEFORE_A_MOVE, None))


def played_logs() -> list[Path]:
    """Return the logs that hold a move, the newest first."""
    return [log for log in recent.logs() if is_played(log)]


def remove_if_unplayed(log: Path) -> None:
    if log.is_file() and not is_played(log):
        log.unlink()


def remove_old_unplayed_logs() -> None:
    """Remove what closed tabs have left. A newer log may be in another tab's hand."""
    for log in recent.logs():
        if log.stat().st_mtime < time.time() - _SECONDS_AN_UNPLAYED_LOG_STAYS:
            remove_if_unplayed(log)


def keep_opened(upload: Path, name: str) -> Log:
    """Read a log that the player opened, and keep a copy for a reload. Raises `WumpusError`."""
    name = Path(name).name.lstrip(".") or "log"
    os.chdir(upload.parent)  # So that messages give the file's own name alone.
    log = Log(upload.replace(name))
    if log.path.stat().st_size <= _LARGEST_OPENED_LOG_KEPT:
        folder = _opened_folder()
        folder.mkdir(parents=True, exist_ok=True)
        for old in _newest_first(folder.iterdir())[_OPENED_LOGS_KEPT - 1 :]:
            old.unlink()
        shutil.copyfile(log.path, folder / name)
    return log


def opened_again(name: str) -> Log:
    """Read the copy that `keep_opened` made. Raises `WumpusError`."""
    name = Path(name).name
    if not (_opened_folder() / name).is_file():
        raise WumpusError(f"{name} was not kept in this browser. Open it again.")
    os.chdir(_opened_folder())
    return Log(name)


def take_agents() -> dict[str, str]:
    """Return the agents of an import, by their names. The page's script keeps those itself."""
    agents = {path.stem: read_text(path) for path in user_folder("agents").glob("*.py")}
    shutil.rmtree(user_folder("agents"), ignore_errors=True)
    return agents


def _opened_folder() -> Path:
    return user_folder("logs").with_name("opened")


def _newest_first(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)
