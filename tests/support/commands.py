"""Run the real command, or any other, and wait for what it does."""

import contextlib
import io
import json
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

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
PATIENCE = 90


def run(*command, typed="", status=0, timeout=300, **options):
    """Run a program, check its exit status and that it gave no traceback. Return the result."""
    done = subprocess.run(
        list(map(str, command)),
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        check=False,
        **options,
    )
    return _checked(done, status)


def _checked(done, status):
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def wumpus(*args, timeout=120, **options):
    """`run` ``wumpus`` in a process of its own."""
    return run(*WUMPUS, *args, timeout=timeout, **options)


def wumpus_here(*args, typed="", status=0, cwd="."):
    """As `wumpus`, but in this process, which spares the start-up."""
    from wumpus.cli.app import main

    given = typed if isinstance(typed, bytes) else typed.encode()
    stdin, stdout, stderr = (io.TextIOWrapper(io.BytesIO(b), "utf-8") for b in (given, b"", b""))
    with (
        contextlib.chdir(cwd),
        mock.patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr),
        mock.patch("gc.freeze"),
    ):
        try:
            main(list(map(str, args)))
        except SystemExit as ending:
            code = ending.code
    printed = (stream.detach().getvalue().decode() for stream in (stdout, stderr))
    return _checked(subprocess.CompletedProcess(args, code, *printed), status)


def heed_ctrl_c():
    """A ``preexec_fn``. Tests run as a background job would hand down an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def wait_for(condition, what="the condition", seconds=PATIENCE):
    """Call ``condition`` until it gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def as_json(command):
    """Write ``"move 8"`` as a line of the jsonl protocol."""
    verb, *args = command.split()
    args = [int(arg) if arg.lstrip("-").isdigit() else arg for arg in args]
    return json.dumps({"verb": verb, "args": args}) + "\n"


def jsonl(*args, commands=()):
    """Play commands through the jsonl frontend, and return the lines that came back."""
    done = wumpus("run", *args, "--frontend", "jsonl", typed="".join(map(as_json, commands)))
    return [json.loads(line) for line in done.stdout.splitlines()]
