"""Choose the characters that a map shows at each place, and keep the legend of them."""

from wumpus.core import Place, place_name
from wumpus.play.maps.chart import Chart
from wumpus.play.words.spans import (
    BAD,
    BOLD,
    DIM,
    GOOD,
    NOTICE,
    Line,
    Span,
    cells,
    one_line,
    width_of,
)
from wumpus.play.words.wording import hidden_things, octant, percept_name

_HEADINGS = "↑↗→↘↓↙←↖"


class Glyphs:
    """Writes a chart's places, with ``--debug``'s secrets. Without ``symbols``, in ASCII."""

    def __init__(self, chart: Chart, *, symbols: bool) -> None:
        self.chart = chart
        self.shown = chart.presentation
        self.frame = chart.frame
        self._symbols = symbols
        self._signs = chart.signs()
        drawn = [each for each in self.shown.percepts.values() if each.glyph.strip()]
        self._has_several_percepts = len(drawn) > 1
        self._legend: dict[tuple[str, str], Span] = {}
        self._secrets: dict[Place, list[str]] = {}
        for kind, places in hidden_things(self.frame).items():
            for place in places:
                self._secrets.setdefault(place, []).append(kind)

    def things(self, place: Place) -> list[str]:
        """Return the kinds that are seen, revealed or rumoured to be in a place."""
        known = self.chart.place(place)
        kinds = (*known.things, *self._secrets.get(place, ()), *known.rumours)
        return [kind for kind in dict.fromkeys(kinds) if kind != "player"]

    def marks(self, place: Place) -> Line:
        """Return a character each for the player, the things and the percepts in a place."""
        marks = self._player() if place == self.frame.at else []
        known, note = self.chart.place(place), self.chart.note(place)
        marks += (self._thing(kind, old=kind in note.old) for kind in self.things(place))
        # What is old comes last, so that the sign for that follows it.
        for id in sorted(known.percepts, key=note.old.__contains__):
            sensed = self._percept(id, dict(known.readings).get(id))
            marks += (Span(mark.text, DIM) if id in note.old else mark for mark in sensed)
        if note.stale or note.old:
            marks.append(self.explain(Span("~", DIM), self._signs["stale"]))
        if note.lit:
            marks.append(self.explain(Span("◂", f"{BOLD} {NOTICE}"), self._signs["lit"]))
        for line in dict.fromkeys(deduction.line for deduction in note.proof):
            marks.append(self._deduction(place, line))
        if note.dangers:
            marks.append(self.explain(Span("!", BAD), self._signs["danger"]))
        elif note.safe and not known.visited:
            marks.append(self.explain(Span("✓", GOOD), self._signs["safe"]))
        elif note.odds and not known.visited:
            marks.append(self.explain(Span("?", NOTICE), "a risk"))
        if note.mark:
            marks.append(self._own_mark(note.mark))
        if self.frame.size and known.exits:
            ends = sorted(map(place_name, (place, known.exits[0])))
            marks.append(self.explain(Span("=", NOTICE), " to ".join(ends)))
        return marks

    def _own_mark(self, text: str) -> Span:
        """Return a star and the mark's initial, so that `pit`, `pit?` and `safe` differ."""
        initial = text[0] if text[0].isascii() and text[0].isalnum() else ""
        doubt = "?" if text.endswith("?") else ""
        return self.explain(Span(f"*{initial}{doubt}", NOTICE), "your mark")

    def _deduction(self, place: Place, line: int) -> Span:
        """Return the number of a proof's line, and say in the legend what it finds."""
        found = [each for each in self.chart.note(place).proof if each.line == line]
        names = [("" if each.holds else "no ") + self.shown.look(each.kind).name for each in found]
        style = BAD if any(each.holds for each in found) else GOOD
        return self.explain(Span(f"#{line}", style), ", ".join(names))

    def explain(self, mark: Span, meaning: str) -> Span:
        """Put a mark in the legend, and return it."""
        self._legend.setdefault((meaning, mark.text), mark)
        return mark

    def legend(self) -> list[Line]:
        """Return an entry for each mark that has been used."""
        entries = sorted(self._legend.items(), key=lambda entry: (entry[0][0] != "you", entry[0]))
        return [[mark, Span(f" {meaning}", DIM)] for (meaning, _), mark in entries]

    def legend_rows(self, width: int) -> list[Line]:
        """Return the legend with as many entries to a row as fit."""
        rows: list[Line] = []
        for entry in self.legend():
            if rows and width_of([*rows[-1], *entry]) + 3 <= width:
                rows[-1] += [Span("   "), *entry]
            else:
                rows.append([Span("  "), *entry])
        return rows

    def _player(self) -> Line:
        look = self.shown.looks.get("player")
        mark = self.explain(Span(_narrow(look.glyph[:1] if look else "", "@"), BOLD), "you")
        facing = self.frame.facing
        return [mark] if facing is None else [mark, Span(_HEADINGS[octant(facing)], BOLD)]

    def _percept(self, id: str, reading: int | None) -> Line:
        """Return a percept's letter, or else the digits or the arrow of its value."""
        percept = self.shown.percept(id)
        name = percept_name(self.shown, id)
        if not percept.glyph.strip():
            return []
        if reading is None:
            return [self.explain(Span(_narrow(percept.glyph), percept.colour), name)]
        if self.shown.readings.get(id) == "bearing":
            return [self.explain(Span(_HEADINGS[octant(reading)], percept.colour), name)]
        # A bare number would seem to belong to another percept's letter or number.
        letter = _narrow(percept.glyph) if self._has_several_percepts else ""
        self.explain(Span(f"{letter}1", percept.colour), name)
        return [Span(mark, percept.colour) for mark in f"{letter}{reading}"]

    def _thing(self, kind: str, *, old: bool) -> Span:
        look = self.shown.look(kind)
        glyph = _narrow(look.symbol if self._symbols else "", _narrow(look.glyph))
        mark = self.explain(Span(glyph, f"{BOLD} {look.colour}"), look.name)
        return Span(glyph, DIM) if old else mark


def _narrow(character: str, otherwise: str = "?") -> str:
    """Keep a drawing's columns straight, whatever character a pack names."""
    return one_line(character) if len(character) == cells(character) == 1 else otherwise
