"""Find the user's logs: those in their folder, and the last few that they named themselves."""

from contextlib import suppress
from pathlib import Path

from wumpus.core import InputError, read_text, user_folder, write_whole

_MOST_NAMED = 20


def _list_file() -> Path:
    return user_folder("logs").with_name("named-logs.txt")


def _named() -> list[str]:
    try:
        return read_text(_list_file()).splitlines()
    except InputError:
        return []


def remember(log: Path) -> None:
    """Note a log that is outside the user's folder. A run does not depend on this working."""
    if log.parent != user_folder("logs"):
        with suppress(InputError):
            paths = list(dict.fromkeys([str(log.resolve()), *_named()]))
            write_whole(_list_file(), "".join(f"{path}\n" for path in paths[:_MOST_NAMED]))


def logs() -> list[Path]:
    """Return the logs that still exist, the one written last first."""
    written = {}
    for path in (*user_folder("logs").glob("*.log"), *map(Path, _named())):
        with suppress(OSError):
            if path.is_file():
                written[path] = (path.stat().st_mtime_ns, path.name)
    return sorted(written, key=written.__getitem__, reverse=True)
