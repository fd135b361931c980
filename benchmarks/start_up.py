"""How long ``wumpus run`` takes with empty input, beside only importing our libraries."""

import os
import subprocess
import sys
import tempfile
import time

from benchmarks.timing import report

_ROUNDS = 20
_IMPORTS = "import attrs, click, importlib.metadata, msgspec, pluggy, tomllib"


def _seconds(arguments: list[str], environment: dict[str, str]) -> float:
    began = time.perf_counter()
    command = [sys.executable, *arguments]
    subprocess.run(command, input=b"", capture_output=True, env=environment, check=True)
    return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"WUMPUS_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled.
        rounds = [
            (
                _seconds(["-m", "wumpus", "run"], environment),
                _seconds(["-c", _IMPORTS], environment),
            )
            for _ in range(_ROUNDS)
        ]
    ours, bare = map(min, zip(*rounds, strict=True))
    detail = f"{ours * 1000:.0f} ms to {bare * 1000:.0f} ms"
    report("wumpus run with empty input, to the bare imports", ours / bare, "2 or less", detail)


if __name__ == "__main__":
    main()
