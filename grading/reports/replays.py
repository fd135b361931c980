"""Write the logs of each agent's worst and failed games, by playing their commands again."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path

from wumpus.core import Fault, InputError, LogWriter
from wumpus.grading.agents.folders import safe_name
from wumpus.grading.tournament.batch import Replay
from wumpus.grading.tournament.grades import Grades
from wumpus.grading.tournament.results import Result

Logs = Mapping[tuple[Result, Replay], Path]


def write_logs(grades: Grades, folder: Path) -> Logs:
    """Fill a folder for each agent, and return where each game went. Raises `InputError`."""
    paths = {}
    folders: set[str] = set()
    for result in grades.results:
        own = folder / safe_name(result.name, folders)
        files: set[str] = set()
        for replay in result.kept:
            name = f"{'failed' if replay.error else 'worst'}-{grades.worlds.name(replay.row.world)}"
            name += f"-try{replay.attempt}" if grades.tries > 1 else ""
            paths[result, replay] = path = own / f"{safe_name(name, files)}.log"
            _write(grades, replay, path)
    return paths


def stale_logs(written: Collection[Path]) -> list[Path]:
    """Return the logs that an earlier run left among those just ``written``."""
    folders = {path.parent for path in written}
    return sorted({path for folder in folders for path in folder.glob("*.log")} - set(written))


def _write(grades: Grades, replay: Replay, path: Path) -> None:
    draft = path.with_name(f".{os.getpid()}.tmp")
    game = grades.worlds.deal(replay.row.world)
    try:
        try:
            with LogWriter.start(game, draft, force=True):
                replay.play(game)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        message = f"cannot write it: {error.strerror or error}. Name another folder for --logs."
        raise InputError(Fault(message, str(path))) from error
