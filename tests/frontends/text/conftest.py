import os
import select
import struct
import subprocess
import time

import pytest
from commands import WUMPUS, heed_ctrl_c, wumpus_here


@pytest.fixture
def cli():
    """Run ``wumpus`` in this process with piped input, and return what it printed."""

    def run(*args, typed="", status=0):
        done = wumpus_here(*args, typed=typed, status=status)
        run.errors = done.stderr
        return done.stdout

    return run


@pytest.fixture
def mod(tmp_path):
    """Write a mod, and return the flags that load it."""

    def write(toml):
        path = tmp_path / "mod.toml"
        path.write_text(f'name = "mod"\n{toml}', encoding="utf-8")
        return ("--mod", path)

    return write


class Terminal:
    """The real command on a real pseudo-terminal of 80 columns."""

    def __init__(self, args, env, program):
        import fcntl
        import termios

        self._master, self.line = os.openpty()
        fcntl.ioctl(self.line, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.usual_mode = termios.tcgetattr(self.line)
        self.process = subprocess.Popen(
            [*program, *map(str, args)],
            stdin=self.line,
            stdout=self.line,
            stderr=self.line,
            env=os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | env,
            preexec_fn=heed_ctrl_c,
        )
        self._bytes, self._mark = b"", 0

    @property
    def output(self):
        return self._bytes.decode(errors="replace")

    def type(self, keys):
        os.write(self._master, keys.encode())

    def shows(self, text, within=60):
        """Wait for text after the last that was found, and say whether it came."""
        deadline = time.monotonic() + within
        while (found := self._bytes.find(text.encode(), self._mark)) < 0:
            if time.monotonic() > deadline:
                return False
            self._read()
        self._mark = found + len(text.encode())
        return True

    def expect(self, text):
        assert self.shows(text), f"no {text!r} in:\n{self.output[-2000:]}"

    def status(self):
        deadline = time.monotonic() + 60
        while (self._read() or self.process.poll() is None) and time.monotonic() < deadline:
            pass
        assert "Traceback" not in self.output, self.output
        return self.process.poll()

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self.line)

    def _read(self):
        ready = select.select([self._master], [], [], 0.05)[0]
        self._bytes += os.read(self._master, 65536) if ready else b""
        return bool(ready)


@pytest.fixture
def terminal():
    """Start ``wumpus`` at a terminal."""
    pytest.importorskip("termios", reason="Pseudo-terminals need Unix.")
    started = []

    def start(*args, program=WUMPUS, **env):
        started.append(Terminal(args, env, program))
        return started[-1]

    yield start
    for one in started:
        one.close()
