"""An allowance of time for a process, which a busy machine does not eat up."""

PATIENCE = 10
"""How many times its allowance a process may take by the wall clock."""

_LOOKS = 20
_LEAST_BETWEEN_LOOKS = 0.02
_LEAST_IDLE_SECONDS = 1.0
_IDLE_SHARE = 0.03


class Clock:
    """Is up once a process has used ``seconds`` of the processor while it was waited for.

    It is also up if one answer takes that long with the process idle, or if the waits add up to
    `PATIENCE` times as much. Reading the processor's time is slow, so it is first read when a
    twentieth of the allowance has been waited. Few games last that long.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._between_looks = max(seconds / _LOOKS, _LEAST_BETWEEN_LOOKS)
        self.until_next_look = self._between_looks
        self._waited = 0.0
        self._used = 0.0
        self._last_reading: float | None = None
        self._idle_since: tuple[float, float] | None = None

    def note_request(self) -> None:
        """Note that the process has been asked something new."""
        self._idle_since = None

    def change_process(self) -> None:
        """Go on with a process that has just started."""
        self._last_reading = 0.0
        self._idle_since = None

    def note_wait(self, seconds: float) -> None:
        """Note how long the process has been waited for."""
        self._waited += seconds
        self.until_next_look -= seconds

    def is_up(self, processor_seconds: float) -> bool:
        """Take a reading of all the time that the process has used, and say whether it is late."""
        self.until_next_look = self._between_looks
        if self._last_reading is not None:
            self._used += max(0.0, processor_seconds - self._last_reading)
        self._last_reading = processor_seconds
        # Several threads can use more than was waited, which is not held against them.
        has_used_it = min(self._used, self._waited) >= self._seconds
        return has_used_it or self._is_stuck() or self._waited >= PATIENCE * self._seconds

    def _is_stuck(self) -> bool:
        if self._idle_since is None:
            self._idle_since = (self._waited, self._used)
        waited, used = self._waited - self._idle_since[0], self._used - self._idle_since[1]
        return waited >= max(self._seconds, _LEAST_IDLE_SECONDS) and used < _IDLE_SHARE * waited
