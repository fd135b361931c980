"""Write to a process without ever blocking, and read from it with a time limit."""

import os
import queue
import select
import sys
import threading
from contextlib import suppress
from typing import IO, Protocol

_CHUNK = 1 << 16


class Pipes(Protocol):
    """A process's standard input and output."""

    def send(self, data: bytes) -> None:
        """Write, now or later. What a process that has gone cannot take is dropped."""

    def receive(self, seconds: float) -> bytes | None:
        """Return some output, nothing at its end, or None if there is none yet."""

    def hang_up(self) -> None:
        """End the process's input."""

    def close(self) -> None:
        """Free the pipes, once the process is dead."""


class ThreadedPipes:
    """Works on every system, at the price of a thread for each direction."""

    def __init__(self, to_process: IO[bytes], from_process: IO[bytes]) -> None:
        self._unsent: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._received: queue.Queue[bytes] = queue.Queue(maxsize=4)
        self._closed = False
        threading.Thread(target=self._write, args=(to_process,), daemon=True).start()
        threading.Thread(target=self._read, args=(from_process,), daemon=True).start()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._unsent.get():
                while data:
                    data = data[pipe.write(data) :]

    def _read(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while not self._closed and (data := pipe.read(_CHUNK)):
                self._received.put(data)
        self._received.put(b"")

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def receive(self, seconds: float) -> bytes | None:
        try:
            return self._received.get(timeout=seconds)
        except queue.Empty:
            return None

    def hang_up(self) -> None:
        self._unsent.put(b"")

    def close(self) -> None:
        self.hang_up()
        self._closed = True
        while self.receive(0) is not None:  # Makes room for the reader's last words.
            pass


if sys.platform == "win32":
    open_pipes = ThreadedPipes
else:

    class PolledPipes:
        """Several times as fast, where the system can wait on a pipe."""

        def __init__(self, to_process: IO[bytes], from_process: IO[bytes]) -> None:
            self._to = to_process
            self._from = from_process
            self._unsent = bytearray()
            os.set_blocking(to_process.fileno(), False)
            self._poll = select.poll()
            self._poll.register(from_process, select.POLLIN)

        def send(self, data: bytes) -> None:
            self._unsent += data
            try:
                del self._unsent[: os.write(self._to.fileno(), self._unsent)]
            except BlockingIOError:
                pass
            except OSError:
                self._unsent.clear()

        def receive(self, seconds: float) -> bytes | None:
            if self._unsent:
                self.send(b"")
                seconds = min(seconds, 0.001)
            return self._from.read(_CHUNK) if self._poll.poll(seconds * 1000) else None

        def hang_up(self) -> None:
            self._unsent.clear()
            self._to.close()

        def close(self) -> None:
            self.hang_up()
            self._from.close()

    def open_pipes(to_process: IO[bytes], from_process: IO[bytes]) -> Pipes:
        """Return the fastest kind that works here."""
        kind = PolledPipes if hasattr(select, "poll") else ThreadedPipes
        return kind(to_process, from_process)
