"""Run the real command in a process of its own."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
INPUTS = ROOT / "tests" / "inputs"
GAS = EXAMPLES / "packs" / "gas"
BOOK_WORLD = EXAMPLES / "worlds" / "book.txt"
BOOK_MOVES = [
    "forward", "left", "forward", "forward", "grab", "left",
    "left", "forward", "forward", "right", "forward", "climb",
]  # fmt: skip
WUMPUS = [sys.executable, "-m", "wumpus"]


def wumpus(*args, typed="", status=0, **options):
    """Run ``wumpus``, check its exit status and that it gave no traceback. Return the result."""
    done = subprocess.run(
        [*WUMPUS, *map(str, args)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=options.pop("timeout", 120),
        check=False,
        **options,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def as_json(command):
    """Write ``"move 8"`` as a line of the jsonl protocol."""
    verb, *args = command.split()
    args = [int(arg) if arg.lstrip("-").isdigit() else arg for arg in args]
    return json.dumps({"verb": verb, "args": args}) + "\n"


def jsonl(*args, commands=()):
    """Play commands through the jsonl frontend, and return the lines that came back."""
    done = wumpus("run", *args, "--frontend", "jsonl", typed="".join(map(as_json, commands)))
    return [json.loads(line) for line in done.stdout.splitlines()]
