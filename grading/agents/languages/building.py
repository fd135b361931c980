"""What compiled languages share: a folder that is filled once, and tools run within limits."""

import re
import shutil
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from wumpus.core import InputError
from wumpus.grading.agents.clock import Clock
from wumpus.grading.agents.failures import Failure, unreadable
from wumpus.grading.agents.process import (
    LineTooLong,
    Process,
    ProcessEnded,
    TimeIsUp,
    TooMuchMemory,
)

SERVERS = Path(__file__).parent / "servers"
SECONDS_TO_BUILD = 60.0
MEGABYTES_TO_BUILD = 2048

_MOST_LINES = 100_000
_LINES_SHOWN = 20
_LONGEST_KEPT = 2000
_LONGEST_LINE = 300
_EXHAUSTED = re.compile(r"(?i)out of memory|memory exhausted|OutOfMemoryError")
_locks: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)


class _Built(msgspec.Struct):
    notes: tuple[str, ...] = ()
    error: str = ""
    trace: str = ""


class BuildFolder:
    """A folder in which one agent is built. All its tools share one limit of time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._clock = Clock(SECONDS_TO_BUILD)

    def write(self, path: Path | str, text: str) -> None:
        """Put a source file in it."""
        (self.path / path).parent.mkdir(parents=True, exist_ok=True)
        (self.path / path).write_text(text, encoding="utf-8", errors="replace", newline="\n")

    def run(self, command: Sequence[str | Path], within: Path = Path()) -> tuple[bool, list[str]]:
        """Return whether a tool succeeded, and what it wrote. Raises `Failure` past a limit."""
        # A compiler that is stopped leaves its temporary files here. Its messages are read.
        settings = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(self.path)) | {"LC_ALL": "C"}
        words = list(map(str, command))
        lines: list[str] = []
        try:
            tool = Process(words, str(self.path / within), MEGABYTES_TO_BUILD, settings, "output")
        except OSError as error:
            raise Failure("crash", f"{words[0]} cannot be started: {error.strerror}.") from error
        self._clock.change_process()
        try:
            while True:
                line = tool.read_line(self._clock).decode(errors="replace").rstrip()
                if _EXHAUSTED.search(line) and not line.startswith((" ", "\t")):
                    raise TooMuchMemory
                if len(lines) < _MOST_LINES:
                    lines.append(line[:_LONGEST_KEPT])
        except ProcessEnded as ending:
            return ending.status == 0, lines
        except LineTooLong:
            return False, lines
        except TimeIsUp:
            message = f"it was still being compiled after {SECONDS_TO_BUILD:g} s."
            raise Failure("timeout", message) from None
        except TooMuchMemory:
            message = f"compiling it took more than the limit of {MEGABYTES_TO_BUILD} MB."
            raise Failure("crash", message) from None
        finally:
            tool.kill()


def built_once(folder: Path, build: Callable[[BuildFolder], tuple[str, ...]]) -> tuple[str, ...]:
    """Build in a folder unless that has been done, and return the notes. Raises `Failure`."""
    record = folder / "built.json"
    with _locks[folder]:
        if not record.exists():
            shutil.rmtree(folder, ignore_errors=True)  # A worker may have died in it.
            folder.mkdir(parents=True)
            try:
                built = _Built(build(BuildFolder(folder)))
            except Failure as failure:
                built = _Built(error=str(failure), trace=failure.trace)
            except InputError as error:
                built = _Built(error=str(unreadable(error)))
            record.write_bytes(msgspec.json.encode(built))
        built = msgspec.json.decode(record.read_bytes(), type=_Built)
    if built.error:
        raise Failure("crash", built.error, trace=built.trace)
    return built.notes


def install_advice(*, windows: str, macos: str, linux: str) -> str:
    """Say how a missing tool is installed on this system."""
    return "Install it with: " + {"win32": windows, "darwin": macos}.get(sys.platform, linux)


def compile_error(place: str, message: str, output: list[str]) -> Failure:
    """Return the failure of a build, with the start of what the compiler wrote."""
    cause = f"it does not compile: {message[:_LONGEST_LINE]}"
    trace = "\n".join(line[:_LONGEST_LINE] for line in output[:_LINES_SHOWN])
    return Failure("crash", f"{place}: {cause}" if place else cause, trace=trace)
