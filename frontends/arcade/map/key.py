"""The strip along the bottom of the map that names its icons and letters."""

from wumpus.core import Place
from wumpus.frontends.arcade.map.batch import Lens, ShapeBatch, Studio
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.legend import ROW, Legend
from wumpus.play.maps.palette import NIGHT

_TEXT = 13
_MOST_ROWS = 3


class Key:
    """Lists only what has been on the map, so it gives nothing away. ``height`` is in points."""

    def __init__(self, studio: Studio) -> None:
        self.height = 0.0
        self.has_odds = False
        self._studio = studio
        self._batch = ShapeBatch(studio)
        self._kinds: dict[str, None] = {}
        self._percepts: dict[str, None] = {}
        self._painted_for: object = None

    def learn(self, chart: Chart, changed: list[Place] | None) -> None:
        """Take in a chart, in which some places have changed; or, given None, any may have."""
        self._chart = chart
        places = chart.knowledge.places
        self._signs = chart.signs()
        self.has_odds = any(n.odds for n in chart.notes.values())
        fresh = list(places.values()) if changed is None else list(map(chart.place, changed))
        if changed is None:
            self._kinds = {}
            self._percepts = {}
            if chart.revealed:
                fresh += chart.revealed.places.values()
        self._percepts.update((id, None) for known in fresh for id in known.percepts)
        self._kinds.update((kind, None) for known in fresh for kind in known.things + known.rumours)
        for note in map(chart.note, chart.notes):
            self._kinds.update(dict.fromkeys((*note.dangers, *note.odds)))

    def fit(self, text_scale: float) -> None:
        """Lay the strip out for the area as it now is."""
        area = self._studio.area
        size = _TEXT * text_scale
        batch = self._batch
        wanted = (
            size,
            area,
            self._studio.atlas.edition,
            *self._kinds,
            self._signs,
            *self._percepts,
        )
        if wanted == self._painted_for:
            return
        self._painted_for = wanted
        legend = Legend(self._chart, self._kinds, self._percepts, size, area.width - size)
        rows = min(max(len(legend.rows), 1), _MOST_ROWS, int(area.height / 4 / (ROW * size)))
        self.height = rows * (ROW * size + 2)
        batch.begin(1)
        strip = complex(area.width, self.height)
        batch.box(strip / 2, strip + 2, NIGHT)
        legend.paint(batch, complex(size * 0.8, self.height), rows)

    def draw(self) -> None:
        """Draw the strip over whatever lies there."""
        self._batch.draw(Lens(complex(*self._studio.area.size) / 2, 1))

    def close(self) -> None:
        """Free what it holds on the graphics card."""
        self._batch.close()
