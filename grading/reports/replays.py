"""Write the logs of each agent's worst and failed games, by playing their commands again."""

import tempfile
from collections.abc import Collection, Mapping
from pathlib import Path

from wumpus.core import LogWriter, OutputGuard
from wumpus.grading.agents.folders import safe_name
from wumpus.grading.tournament.batch import Replay
from wumpus.grading.tournament.grades import Grades
from wumpus.grading.tournament.results import Result

Logs = Mapping[tuple[Result, Replay], Path]
_KIND = "eval --logs"


def write_logs(grades: Grades, folder: Path, guard: OutputGuard) -> Logs:
    """Fill a folder for each agent, and return where each game went. Raises `InputError`."""
    paths = {}
    folders: set[str] = set()
    for result in grades.results:
        own = folder / safe_name(result.name, folders)
        if grades.complete:
            for partial in own.glob("*.partial.log"):
                guard.remove(partial, _KIND)
        files: set[str] = set()
        for replay in result.kept:
            name = f"{'failed' if replay.error else 'worst'}-{grades.worlds.name(replay.row.world)}"
            name += f"-try{replay.attempt}" if grades.tries > 1 else ""
            path = own / f"{safe_name(name, files)}.log"
            paths[result, replay] = _write(grades, _log_of(grades, replay), path, guard)
    return paths


def stale_logs(written: Collection[Path]) -> list[Path]:
    """Return the logs that an earlier run left among those just ``written``."""
    folders = {path.parent for path in written}
    return sorted({path for folder in folders for path in folder.glob("*.log")} - set(written))


def _write(grades: Grades, log: bytes, path: Path, guard: OutputGuard) -> Path:
    if not grades.complete:
        return guard.write_partial(path, _KIND, log)
    # Which games are the worst is known only after the work, too late to refuse a name.
    if not guard.may_replace(path, _KIND):
        return guard.write_beside(path, _KIND, log)
    guard.write(path, _KIND, log)
    return path


def _log_of(grades: Grades, replay: Replay) -> bytes:
    game = grades.worlds.deal(replay.row.world)
    with tempfile.TemporaryDirectory(prefix="wumpus-") as scratch:
        draft = Path(scratch, "game.log")
        with LogWriter.start(game, draft):
            replay.play(game)
        return draft.read_bytes()
