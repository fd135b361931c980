"""Grade a simple course agent on 10,000 world files, on two cores, start-up and all."""

import csv
import itertools
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import frozen_lake_rate, report

AGENT = Path(__file__).resolve().parents[1] / "examples" / "agents" / "uci"
WORLDS = 10_000


def write_tournament(folder: Path, count: int) -> None:
    """Write worlds as UCI's generator does: sides of 4 to 7, and pits with x and y swapped."""
    dice = random.Random(0)
    sizes = [(4, 4)] * 4 + list(itertools.product(range(4, 8), repeat=2))
    for number, (width, height) in zip(range(count), itertools.cycle(sizes)):
        squares = list(itertools.product(range(width), range(height)))[1:]
        pits = [(y, x) for x, y in squares if dice.random() < 0.2]
        lines = [(width, height), dice.choice(squares), dice.choice(squares), (len(pits),), *pits]
        text = "\r\n".join("\t".join(map(str, line)) for line in lines)
        (folder / f"world_{number}.txt").write_bytes(text.encode())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        worlds, sheet = Path(folder, "worlds"), Path(folder, "games.csv")
        worlds.mkdir()
        write_tournament(worlds, WORLDS)
        flags = ["--worlds", str(worlds), "--jobs", "2", "--csv", str(sheet)]
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "wumpus", "eval", str(AGENT), *flags],
            capture_output=True,
            check=True,
        )
        seconds = time.perf_counter() - began
        with sheet.open(encoding="utf-8") as file:
            steps = [int(row["steps"]) for row in csv.DictReader(file)]
    report(
        f"Grading {len(steps):,} world files, against FrozenLake",
        sum(steps) / seconds / frozen_lake_rate(),
        "0.05 or more",
        f"{sum(steps):,} steps in {seconds:.1f} s by the clock",
    )


if __name__ == "__main__":
    main()
