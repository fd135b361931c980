"""Grade one course agent, in Python and in C++, on 10,000 world files, on two cores.

To compare with another release, name the Python that has it: ``python -m benchmarks.grading PATH``.
"""

import csv
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import frozen_lake_rate, report

AGENTS = Path(__file__).resolve().parents[1] / "examples" / "agents"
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


def graded(
    agent: Path, worlds: Path, python: str = sys.executable
) -> tuple[list[dict[str, str]], float, float]:
    """Return the games, and the seconds that they took by the clock and on the processors."""
    sheet = worlds.with_name("games.csv")
    flags = ["--worlds", str(worlds), "--jobs", "2", "--csv", str(sheet), "--force"]
    began, before = time.perf_counter(), os.times()
    subprocess.run(
        [python, "-m", "wumpus", "eval", str(agent), *flags],
        cwd=worlds.parent,
        capture_output=True,
        check=True,
    )
    seconds = time.perf_counter() - began
    after = os.times()
    with sheet.open(encoding="utf-8") as file:
        games = [row | {"agent": ""} for row in csv.DictReader(file)]
    return games, seconds, sum(after[2:4]) - sum(before[2:4])


def compare(name: str, worlds: Path, games: list[dict[str, str]], work: float, python: str) -> None:
    """Report the processor's time for an agent, as a share of another release's."""
    other_games, _, other_work = graded(AGENTS / name, worlds, python)
    assert other_games == games, "both releases must give the same grades"
    detail = f"{work:.1f} s to {other_work:.1f} s on the processors"
    report(f"Time to grade {name}, to the other release's", work / other_work, "1 or less", detail)


def main(other_pythons: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        worlds = Path(folder, "worlds")
        worlds.mkdir()
        write_tournament(worlds, WORLDS)
        games, seconds, work = graded(AGENTS / "uci", worlds)
        same_games, cpp_seconds, cpp_work = graded(AGENTS / "uci-cpp", worlds)
        for python in other_pythons:
            compare("uci", worlds, games, work, python)
            compare("uci-cpp", worlds, same_games, cpp_work, python)
    assert same_games == games, "the two agents are meant to play alike"
    steps = sum(int(game["steps"]) for game in games)
    report(
        f"Grading {len(games):,} world files, against FrozenLake",
        steps / seconds / frozen_lake_rate(),
        "0.05 or more",
        f"{steps:,} steps in {seconds:.1f} s by the clock",
    )
    report(
        "Time for the same agent in C++, build included, to Python's",
        cpp_work / work if work else cpp_seconds / seconds,  # Windows does not time children.
        "1 or less",
        f"{cpp_work:.1f} s to {work:.1f} s on the processors; {cpp_seconds:.1f} s by the clock",
    )


if __name__ == "__main__":
    main(sys.argv[1:])
