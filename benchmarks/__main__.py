"""Run every benchmark, or those named, each in a process of its own."""

import os
import platform
import subprocess
import sys

BENCHMARKS = (
    "engine",
    "environments",
    "workers",
    "imagination",
    "suites",
    "start_up",
    "sizes",
    "mods",
    "window",
    "maps",
    "tangles",
    "grading",
    "expert",
    "agents",
    "hints",
    "advice",
    "high_chances",
    "proofs",
    "fair",
    "browser",
)


def main(names: list[str]) -> int:
    if unknown := set(names) - set(BENCHMARKS):
        print(
            f"There is no benchmark {unknown.pop()!r}. Use: {' '.join(BENCHMARKS)}", file=sys.stderr
        )
        return 2
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    failures = 0
    for name in names or BENCHMARKS:
        print(f"\n{name}", flush=True)
        if subprocess.call([sys.executable, "-m", f"benchmarks.{name}"]) != 0:
            failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
