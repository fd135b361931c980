"""The keys of one who watches an agent or a replay: pause, step, change speed, and ask."""

import sys
from collections.abc import Sequence

from wumpus.frontends.text.keys import Keys
from wumpus.play.narration.output import TextOutput
from wumpus.play.presenter.actions import ButtonState
from wumpus.play.words.spans import DIM, Span

_STEP_KEYS = ("\n", "\r", "n", ".", "right")
_QUIT_KEYS = ("q", "\x1b", "\x04", "")
_ASKING = {"h": "hint", "m": "map"}
_SEEKING = {"b": "back", "left": "back", "e": "end"}
_FASTEST = 0.02
_SLOWEST = 8.0


class PlaybackKeys:
    """Says when to go on. With no ``keys``, that is always at once.

    With ``seeks``, it starts paused, and can also go back and to the end.
    The keys of its ``offers`` ask for their words.
    """

    def __init__(self, out: TextOutput, keys: Keys | None, *, seeks: bool = False) -> None:
        self.paused = seeks
        self._out = out
        self._keys = keys
        self._seeks = seeks
        self._requests = _ASKING | (_SEEKING if seeks else {})
        self._seconds = 1.0
        self.offers: Sequence[ButtonState] = ()

    def explain(self) -> None:
        """List the keys, if there are any."""
        if self._keys:
            moves = "Space run · b back · e end" if self._seeks else "Space pause or run"
            more = [
                f"{o.key} {o.label.lower()}" for o in self.offers if o.key not in self._requests
            ]
            text = " · ".join(["Enter step", moves, "+/- speed · h hint · m map", *more, "q quit"])
            self._out.show(Span(text, DIM))

    def next_request(self) -> str:
        """Wait, and return ``step`` or the word of a key. Raises `EOFError` to leave."""
        requests = {offer.key: offer.word for offer in self.offers} | self._requests
        sys.stdout.flush()
        while self._keys and (self.paused or self._keys.wait(self._seconds)):
            key = self._keys.take().lower()
            if key in _QUIT_KEYS:
                raise EOFError
            if key in _STEP_KEYS or key in requests:
                self.paused = True
                return requests.get(key, "step")
            if key in ("+", "=", "-"):
                factor = 2 if key == "-" else 0.5
                self._seconds = min(_SLOWEST, max(_FASTEST, self._seconds * factor))
            elif key != " ":
                self.explain()
            elif self.paused:
                self.paused = False
                break
            else:
                self.paused = True
                self._out.show(Span("Paused. Enter steps, and Space goes on.", DIM))
        return "step"
