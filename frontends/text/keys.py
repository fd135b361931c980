"""Notice single key presses at a terminal, on Unix and on Windows.

Waiting for a key never consumes it, so what is typed ahead reaches the next prompt.
"""

import sys

if sys.platform == "win32":
    import msvcrt
    import time

    class Keys:
        """The console's keys. It needs no change of mode, and keeps typed-ahead text itself."""

        def wait(self, seconds: float) -> bool:
            """Return True as soon as a key is waiting, or False after some seconds."""
            deadline = time.monotonic() + seconds
            while not msvcrt.kbhit():
                if (left := deadline - time.monotonic()) <= 0:
                    return False
                time.sleep(min(left, 0.02))
            return True

        def take(self) -> str:
            """Wait for a key, and return its character, ``left`` or ``right``."""
            key = msvcrt.getwch()
            if key == "\x03":
                raise KeyboardInterrupt
            if key in "\x00\xe0":
                return {"M": "right", "K": "left"}.get(msvcrt.getwch(), "other")
            return key

        def drain(self) -> str:
            """Return typed-ahead text that the next prompt would not show by itself."""
            return ""

        def release(self) -> None:
            """Give the terminal back as it was."""

else:
    import contextlib
    import os
    import select
    import termios
    from typing import Any

    _ARROWS = {"\x1b[C": "right", "\x1bOC": "right", "\x1b[D": "left", "\x1bOD": "left"}

    class Keys:
        """The terminal's keys. From first use until `release`, they come singly and unechoed."""

        def __init__(self) -> None:
            self._terminal = sys.stdin.fileno()
            self._usual = termios.tcgetattr(self._terminal)
            self._held = False

        def wait(self, seconds: float) -> bool:
            """Return True as soon as a key is waiting, or False after some seconds."""
            self._hold()
            return bool(select.select([self._terminal], [], [], seconds)[0])

        def take(self) -> str:
            """Wait for a key, and return its character, ``left``, ``right``, or "" at the end."""
            self._hold()
            key = os.read(self._terminal, 1)
            if key == b"\x1b" and self.wait(0.05):
                key += os.read(self._terminal, 2)
            text = key.decode(errors="replace")
            return _ARROWS.get(text, text)

        def drain(self) -> str:
            """Return typed-ahead text that the next prompt would not show by itself."""
            waiting = self._held and self.wait(0)
            return os.read(self._terminal, 4096).decode(errors="replace") if waiting else ""

        def release(self) -> None:
            """Give the terminal back as it was."""
            if self._held:
                self._held = False
                self._set(self._usual)

        def _hold(self) -> None:
            if not self._held:
                self._held = True
                mode = termios.tcgetattr(self._terminal)
                mode[3] &= ~(termios.ICANON | termios.ECHO)
                mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
                self._set(mode)

        def _set(self, mode: list[Any]) -> None:
            # A terminal that has been closed takes no settings, and needs none.
            with contextlib.suppress(termios.error):
                termios.tcsetattr(self._terminal, termios.TCSANOW, mode)
