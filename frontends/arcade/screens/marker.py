"""The player's own notes on places that they have not visited."""

from functools import partial

from wumpus.core import Place, place_name
from wumpus.frontends.arcade.model import cursor
from wumpus.frontends.arcade.screens.stage import Stage
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import Box
from wumpus.frontends.arcade.ui.canvas import Canvas
from wumpus.frontends.arcade.ui.widgets import Button, button_row, press

_MOST_KINDS = 6


class Marker:
    """While it has a ``place``, it takes over the bar and the keys."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.place: Place | None = None
        shown = stage.shown
        self._notes = [
            "safe",
            *(f"{shown.look(kind).name}?" for kind in shown.listed[:_MOST_KINDS]),
        ]

    def _places(self) -> list[Place]:
        """Return what can be marked, those next to the player first."""
        knowledge = self._stage.scene.knowledge
        places = [*knowledge.exits(knowledge.frame.at), *knowledge.frontier(), *knowledge.places]
        return [place for place in dict.fromkeys(places) if self._may_mark(place)]

    def _may_mark(self, place: Place) -> bool:
        known = self._stage.scene.knowledge.places.get(place)
        return known is None or not (known.visited or known.solid)

    def open(self, place: Place | None = None) -> None:
        """Begin with a place, or with the nearest one."""
        self.place = next(iter(self._places()), None) if place is None else place
        if self.place is None or not self._may_mark(self.place):
            self.close()
            self._stage.notify(f"Only an unvisited {self._stage.shown.display.place} takes a mark.")

    def close(self) -> None:
        self.place = None

    def cycle(self, place: Place) -> None:
        """Give a place the next note, without stopping to ask."""
        notes = ["", *self._notes]
        if self._may_mark(place):
            self.place = place
            index = notes.index(self._stage.scene.marks.get(place, ""))
            self._write(notes[(index + 1) % len(notes)])

    def _write(self, note: str) -> None:
        marks = self._stage.scene.marks
        if self.place is not None:
            marks.pop(self.place, None)
            if note:
                marks[self.place] = note
        self.close()

    def _choices(self) -> list[Button]:
        numbered = enumerate(self._notes, 1)
        return [Button(note, partial(self._write, note), str(n)) for n, note in numbered]

    def _ways_out(self) -> list[Button]:
        clear = Button("Clear", partial(self._write, ""), "0")
        return [clear, Button("Cancel", self.close, "escape")]

    def key(self, name: str) -> bool:
        """Act on a key, and return whether it meant anything."""
        if name in cursor.ARROWS and self.place is not None:
            self.place = cursor.moved(self._places(), self.place, name, self.place, lambda _: None)
            return True
        return name == "escape" and press(self._ways_out(), name)

    def typed(self, text: str) -> None:
        press(self._choices() + self._ways_out(), text)

    def paint(self, canvas: Canvas, upper: Box, lower: Box) -> None:
        if self.place is None:
            return
        choices = self._choices()
        title = f"Mark {place_name(self.place)}"
        words, upper = upper.cut_left(canvas.width(title, theme.STRONG), 12)
        canvas.text(words, title, theme.STRONG, theme.GOLD)
        button_row(canvas, upper, choices[:4])
        lower = button_row(canvas, lower, self._ways_out(), "right")
        if choices[4:]:
            lower = button_row(canvas, lower, choices[4:])
        if lower.width > (width := canvas.width("◄ ► another place", theme.SMALL)):
            canvas.text(lower.cut_left(width)[0], "◄ ► another place", theme.SMALL, theme.MUTED)
