"""The player's own notes on places, which only they take off."""

from collections.abc import Callable
from functools import partial

from wumpus.core import Place, place_name
from wumpus.frontends.arcade.model import cursor
from wumpus.frontends.arcade.screens.stage import Stage
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import Box
from wumpus.frontends.arcade.ui.canvas import Canvas
from wumpus.frontends.arcade.ui.widgets import Button, button_row, press
from wumpus.play.maps.notes import Note

_MOST_KINDS = 6


class Marker:
    """While it has a ``place``, it takes over the bar and the keys."""

    def __init__(self, stage: Stage, mark: Callable[[Place, str], object]) -> None:
        self._stage, self._mark = stage, mark
        self.place: Place | None = None
        shown = stage.shown
        self._notes = [
            "safe",
            *(f"{shown.look(kind).name}?" for kind in shown.listed[:_MOST_KINDS]),
        ]

    def _places(self) -> list[Place]:
        """Return what can be marked: unvisited places first, from those next to the player."""
        knowledge = self._stage.scene.knowledge
        places = [*knowledge.exits(knowledge.frame.at), *knowledge.frontier(), *knowledge.places]
        visited = {place for place, known in knowledge.places.items() if known.visited}
        return sorted(filter(self._may_mark, dict.fromkeys(places)), key=visited.__contains__)

    def _may_mark(self, place: Place) -> bool:
        known = self._stage.scene.knowledge.places.get(place)
        return known is None or not known.solid

    def open(self, place: Place | None = None) -> None:
        """Begin with a place, or with the nearest one."""
        self.place = next(iter(self._places()), None) if place is None else place
        if self.place is None or not self._may_mark(self.place):
            self.close()
            self._stage.notify("A wall takes no mark.")

    def close(self) -> None:
        self.place = None

    def cycle(self, place: Place) -> None:
        """Give a place the next note, without stopping to ask."""
        notes = ["", *self._notes]
        if self._may_mark(place):
            self.place = place
            own = self._stage.scene.notes.get(place, Note()).mark
            index = notes.index(own) if own in notes else -1
            self._write(notes[(index + 1) % len(notes)])

    def _write(self, note: str) -> None:
        if self.place is not None:
            self._mark(self.place, note)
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
