"""Frames a second in the window's own play screen, and whether a large map costs more.

Each frame is a whole one: input, rules, log, the 3D view with all its art, and the display.
The figures are for whichever renderer OpenGL gives; LIBGL_ALWAYS_SOFTWARE=1 asks for Mesa's.
"""

import contextlib
import io
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.timing import report
from wumpus.core import Command, Pack, load_pack
from wumpus.frontends.arcade.display import open_window
from wumpus.play.runs import GameHost

WARM_UP = 30
FRAMES = 120
# A hall with room to walk in a circle, and every kind of thing in sight of it.
QUARTER = [
    "-XX-X-X-XX-X-X-",
    "-X--1-X--2---X-",
    "-X-XX-XX-XXX-X-",
    "----X--5---X---",
    "XX-XXX-XXX-X-XX",
    "-2-X-----1-----",
    "-X-X-----XX-XX-",
    "---5-----2---1-",
    "XX-X-----XX-X-X",
    "---X1----X--X--",
    "-XXXX-X2XX-XXX-",
    "--1---X----5---",
    "-XX-X-X-XX-X-XX",
    "-X--X---X--X-2-",
    "---XXX-XX-XX---",
]


def world_of(side: int, folder: Path, *, hunted: bool = False) -> Pack:
    """Return a map that is the same for seven tiles round its start, whatever its size."""
    middle = side // 2
    rows = [
        [QUARTER[(y - middle + 7) % 15][(x - middle + 7) % 15] for x in range(side)]
        for y in range(side)
    ]
    rows[middle][middle - 2], rows[middle - 4][middle - 2] = "S", "G"
    path = folder / f"{side}.map"
    path.write_text("\n".join([f"{side}, {side}", *map("".join, rows)]), encoding="utf-8")
    # The stalkers must not end the game when they arrive.
    (folder / "harmless.toml").write_text("things.wumpus.hazard = false", encoding="utf-8")
    return load_pack("world3d", [folder / "harmless.toml"], path, {"hunted": hunted})


def time_frames(window: Any, pack: Pack, log: Path, *commands: str) -> tuple[float, float]:
    """Play, walking in circles if one can. Return a frame's median wall and processor time."""
    window.host.log, window.host.force = log, True
    session = window.host.begin(pack)
    for command in commands:
        session.send(Command.of(command))
    window.play(session, "first-person")
    if session.presentation.controls.real_time:
        window.front.key("w")
        window.front.key("e")
    times = []
    for _ in range(WARM_UP + FRAMES):
        wall, processor = time.perf_counter(), time.process_time()
        window.on_update(1 / 40)
        window.on_draw()
        window.flip()
        window.ctx.finish()
        times.append((time.perf_counter() - wall, time.process_time() - processor))
    if session.frames[-1].status != "playing":
        raise RuntimeError("the game ended, so these were not frames of play")
    walls, processors = zip(*times[WARM_UP:], strict=True)
    return statistics.median(walls), statistics.median(processors)


def main() -> None:
    host = GameHost({"debug": False, "size": "1280x720"}, seed=1)
    with (
        tempfile.TemporaryDirectory() as name,
        contextlib.redirect_stderr(io.StringIO()),  # The host says where each log is.
        contextlib.closing(host),
        open_window(host, hidden=True) as window,
    ):
        folder = Path(name)
        small, large = world_of(15, folder), world_of(300, folder)
        # Demo mode, on and off again, makes the whole map known: the worst case for a large one.
        scenes = {
            "world3d, 15x15": (small, ["demo", "demo"]),
            "world3d, 300x300": (large, ["demo", "demo"]),
            "world3d, 15x15, in demo mode": (small, ["demo"]),
            "world3d, 15x15, hunted": (world_of(15, folder, hunted=True), []),
            "hunt": (load_pack("hunt"), []),
            "textbook": (load_pack("textbook"), []),
        }
        print(f"The window at 1280x720, on {window.ctx.info.RENDERER}")
        costs = []
        for number, (title, (pack, commands)) in enumerate(scenes.items()):
            wall, processor = time_frames(window, pack, folder / f"{number}.log", *commands)
            costs.append(processor)
            detail = f"(target: at least 30)  {processor * 1000:.1f} ms of processor time"
            print(f"{f'frames a second: {title}':58} {1 / wall:8.1f}     {detail}", flush=True)
        report("a hunted frame, against a plain one", costs[3] / costs[0], "at most 1.3")
        report("a frame on 300x300, against 15x15", costs[1] / costs[0], "at most 1.3")


if __name__ == "__main__":
    main()
