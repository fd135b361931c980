"""Find the user's logs: those in their folder, and the last few that they named themselves."""

import datetime as dt
import os
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from wumpus.core import Frame, InputError, Log, WumpusError, user_folder, write_whole
from wumpus.play.runs import daily

_MOST_NAMED = 100
_SEARCHED_FOR_EACH_PACK = 40
_OUR_NAME = re.compile(r"\d{8}-\d{6}-(?P<pack>.*)-[0-9a-f]{6}\.log")


def _in_file_name(pack: str) -> str:
    return re.sub(r"[^\w-]", "_", pack)[:40]


def new_log(pack: str) -> Path:
    """Return a name for a log in the user's folder."""
    stamp = time.strftime("%Y%m%d-%H%M%S")
    return user_folder("logs") / f"{stamp}-{_in_file_name(pack)}-{os.urandom(3).hex()}.log"


def pack_of_file(path: Path) -> str:
    """Return a log's pack as a file's name has it. One of our names spares opening the log."""
    named = _OUR_NAME.fullmatch(path.name)
    return named["pack"] if named else _in_file_name(Log(path).pack_name)


def _list_file() -> Path:
    return user_folder("logs").with_name("named-logs.txt")


def _named() -> list[str]:
    try:
        text = _list_file().read_text(encoding="utf-8", errors="replace")
    except OSError:
        return []
    return [line for line in text.splitlines() if line]


def remember(log: Path) -> None:
    """Note a log that is outside the user's folder. A run does not depend on this working."""
    known = _named()
    if log.parent == user_folder("logs") or str(log.resolve()) in known:
        return
    with suppress(InputError, OSError):
        if len(known) >= 2 * _MOST_NAMED:
            newest = [path for path in logs() if str(path) in known][:_MOST_NAMED]
            write_whole(_list_file(), "".join(f"{path}\n" for path in newest))
        _list_file().parent.mkdir(parents=True, exist_ok=True)
        # Appended, so that runs at once do not undo each other. It starts after any torn line.
        with _list_file().open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"\n{log.resolve()}")


def logs() -> list[Path]:
    """Return the logs that still exist, the one written last first."""
    written = {}
    for path in (*user_folder("logs").glob("*.log"), *map(Path, _named())):
        with suppress(OSError, ValueError):
            if path.is_file():
                written[path] = (path.stat().st_mtime_ns, path.name)
    return sorted(written, key=written.__getitem__, reverse=True)


def unfinished(pack: str | None = None) -> Iterator[Path]:
    """Yield the log that each pack can continue, or that one can, newest first.

    A pack's older logs are passed over once a newer one holds its end: a single game's, or a
    campaign's.
    """
    wanted = pack and _in_file_name(pack)
    decided: set[str] = set()
    searched: Counter[str] = Counter()
    for path in logs():
        with suppress(WumpusError):
            name = pack_of_file(path)
            searched[name] += 1
            is_open = name not in decided and searched[name] <= _SEARCHED_FOR_EACH_PACK
            if is_open and wanted in (None, name) and (state := _state(Log(path))):
                decided.add(name)
                if state == "midway":
                    yield path


def unfinished_tries(date: dt.date) -> Iterator[tuple[Path, int]]:
    """Yield each log left midway in a date's puzzle, and its game's number, newest first."""
    seed = daily.puzzle_of(date).seed
    for path in logs():
        with suppress(WumpusError):
            if pack_of_file(path) != daily.PACK or (log := Log(path)).seed != seed:
                continue
            start = log.starts()[-1]
            choice = log.header.pack.choice
            is_the_puzzle = daily.date_of_game(log.pack_name, choice, seed, start) == date
            if is_the_puzzle and _state(log) == "midway":
                yield path, start.game


def level_to_continue(log: Log, last: Frame) -> int | None:
    """Return the level at which a log goes on after its ``last`` frame, if it has levels."""
    levels = log.presentations
    level = log.starts()[-1].level
    if levels[level].ladder:
        return level + 1 if last.status == "won" else level
    if len(levels) == 1:
        return None
    later = [other for other in levels if other > level]
    return min(later) if later and last.status == "won" else level


def _state(log: Log) -> str:
    """Return ``midway``, ``ended``, or nothing for a log that says neither of its pack."""
    level = 0
    last = None
    for last in log.records():
        if last.start:
            level = last.start.level
    if last is None or last.command is None:
        return ""
    levels = log.presentations
    status = last.frame.status
    if levels[level].ladder and not log.header.pack.choice.world:
        return "midway" if last.frame.turn or level > 1 else ""
    under_way = level < max(levels) if status == "won" else level > min(levels)
    if under_way or (status == "playing" and last.frame.turn):
        return "midway"
    ends_pack = len(levels) == 1 or status == "won"
    return "ended" if ends_pack and not log.header.pack.choice.world else ""
