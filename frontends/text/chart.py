"""Decide what a map shows at each place, and keep the legend of what it showed."""

from wumpus.core import Knowledge, KnownPlace, Place, Presentation
from wumpus.frontends.shared.wording import hidden_things, octant
from wumpus.frontends.text.spans import BOLD, DIM, Line, Span, cells, one_line, width_of

_HEADINGS = "↑↗→↘↓↙←↖"


class Chart:
    """What is known of a game, with the ``world`` and ``--debug``'s secrets laid over it."""

    def __init__(
        self,
        shown: Presentation,
        knowledge: Knowledge,
        world: Knowledge | None = None,
        *,
        symbols: bool = True,
    ) -> None:
        self.shown, self.knowledge, self.frame = shown, knowledge, knowledge.frame
        self.terrain = world or knowledge
        self._symbols = symbols
        self._legend: dict[str, Span] = {}
        self._secrets: dict[Place, list[str]] = {}
        for kind, places in hidden_things(self.frame).items():
            for place in places:
                self._secrets.setdefault(place, []).append(kind)

    def known(self, place: Place) -> KnownPlace:
        """Return what the player has learnt of a place."""
        return self.knowledge.places.get(place) or KnownPlace(place)

    def ground(self, place: Place) -> KnownPlace:
        """Return all that may be shown of a place, learnt or revealed."""
        return self.terrain.places.get(place) or KnownPlace(place)

    def things(self, place: Place) -> list[str]:
        """Return the kinds that are seen, revealed or rumoured to be in a place."""
        ground = self.ground(place)
        kinds = (*ground.things, *self._secrets.get(place, ()), *ground.rumours)
        return [kind for kind in dict.fromkeys(kinds) if kind != "player"]

    def marks(self, place: Place) -> Line:
        """Return a character each for the player, the things and the percepts in a place."""
        marks = self._player() if place == self.frame.at else []
        marks += map(self._thing, self.things(place))
        for id in self.known(place).percepts:
            percept = self.shown.percept(id)
            if percept.glyph.strip():
                marks.append(self.explain(Span(_narrow(percept.glyph), percept.colour), id))
        return marks

    def explain(self, mark: Span, meaning: str) -> Span:
        """Put a mark in the legend, and return it."""
        self._legend.setdefault(meaning, mark)
        return mark

    def legend(self) -> list[Line]:
        """Return an entry for each mark that has been used."""
        entries = sorted(self._legend.items(), key=lambda entry: (entry[0] != "you", entry[0]))
        return [[mark, Span(f" {meaning}", DIM)] for meaning, mark in entries]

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

    def _thing(self, kind: str) -> Span:
        look = self.shown.look(kind)
        glyph = _narrow(look.symbol if self._symbols else "", _narrow(look.glyph))
        return self.explain(Span(glyph, f"{BOLD} {look.colour}"), look.name)


def _narrow(character: str, otherwise: str = "?") -> str:
    """Keep a drawing's columns straight, whatever character a pack names."""
    return one_line(character) if len(character) == cells(character) == 1 else otherwise
