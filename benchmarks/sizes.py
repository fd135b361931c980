"""How logs grow with play, and how time and memory grow with the size of an input."""

import json
import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from benchmarks.timing import report
from wumpus.core import Game, Log, LogWriter, load_pack, read_world

_TICKS_IN_TEN_MINUTES = 30 * 600


def ten_minutes(folder: Path) -> float:
    """Log the worst that the window sends, a turn and a one-tick walk on every tick. Returns MB."""
    mod = folder / "safe.toml"
    harmless = [f"things.{kind}.hazard = false" for kind in ("pit", "wumpus", "minion")]
    mod.write_text("\n".join([*harmless, "things.gold.goal = false"]), encoding="utf-8")
    game = Game(load_pack("world3d", [mod], settings={"size": 61}), 1)
    rng = random.Random(1)
    with LogWriter.start(game, folder / "walk.log") as log:
        for _ in range(_TICKS_IN_TEN_MINUTES):
            game.step("face", (game.frame.facing or 0) + rng.randint(-8, 8))
            game.step("walk", 1, 0, 1)
    return log.path.stat().st_size / 1e6


def _tile_map(path: Path, tiles: int) -> None:
    side = round(tiles**0.5)
    rng = random.Random(1)
    rows = ["".join(rng.choices("-X125", (70, 25, 2, 2, 1), k=side)) for _ in range(side - 1)]
    path.write_text("\n".join([f"{side} {side}", "SG".ljust(side, "-"), *rows]), encoding="utf-8")


def _level(path: Path, rooms: int) -> None:
    edges = [{"id": n, "edges": [(n + step) % rooms for step in (-1, 1, 7)]} for n in range(rooms)]
    path.write_text(json.dumps({"rooms": edges}, indent=1), encoding="utf-8")


def _log(path: Path, turns: int) -> None:
    game = Game(load_pack("textbook"), 1)
    with LogWriter.start(game, path, force=True):
        for _ in range(turns):
            game.step("left")


def _play(path: Path) -> None:
    Game(load_pack(read_world(path).pack, world=path), 1)


def _replay(path: Path) -> None:
    for _ in Log(path).records():
        pass


def _cost(use: Callable[[Path], None], path: Path) -> tuple[float, int]:
    use(path)
    began = time.process_time()
    use(path)
    seconds = time.process_time() - began
    tracemalloc.start()
    use(path)
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, memory


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "input")
        print(f"ten minutes of walking and looking about log {ten_minutes(Path(name)):.1f} MB")
        for what, make, use, size in (
            ("tiles", _tile_map, _play, 100_000),
            ("rooms", _level, _play, 10_000),
            ("turns of a log", _log, _replay, 5_000),
        ):
            costs = []
            for scale in (1, 10):
                make(path, size * scale)
                costs.append(_cost(use, path))
            (seconds, memory), (more_seconds, more_memory) = costs
            detail = f"memory {more_memory / memory:.1f} x; {more_seconds:.2f} s"
            report(f"{size * 10:,} {what}, to a tenth: time", more_seconds / seconds, "10", detail)


if __name__ == "__main__":
    main()
