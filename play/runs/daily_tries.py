"""Find the log of a try at a daily puzzle that was left midway."""

import datetime as dt
from pathlib import Path

from wumpus.play.runs import recent
from wumpus.play.runs.records import History, run_name


def open_first_try(history: History, date: dt.date) -> Path | None:
    """Return the log of the try that counts toward the streak, if that has not ended."""
    for path, game in recent.unfinished_tries(date):
        if history.is_first_try_open(date, run_name(path.name, game)):
            return path
    return None


def try_to_continue(history: History, date: dt.date) -> Path | None:
    """Return the log of the open first try, or else of the newest that can be continued."""
    if first := open_first_try(history, date):
        return first
    for path, game in recent.unfinished_tries(date):
        if not history.goes_on_elsewhere(run_name(path.name, game)):
            return path
    return None
