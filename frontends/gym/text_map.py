"""The render mode ``ansi``: the text frontend's map, with the turn's news below it."""

from wumpus.core import Frame, Knowledge, Presentation
from wumpus.frontends.shared import wording
from wumpus.frontends.shared.plan.chart import Chart
from wumpus.frontends.text.maps import draw_map
from wumpus.frontends.text.spans import one_line

_COLUMNS, _ROWS = 79, 21


class TextMap:
    """Draws one game, as ``knowledge`` learns it."""

    def __init__(self, shown: Presentation, knowledge: Knowledge) -> None:
        self._shown, self._knowledge = shown, knowledge

    def draw(self) -> str:
        """Return plain lines, with no escape codes."""
        shown, frame = self._shown, self._knowledge.frame
        chart = Chart(shown, self._knowledge)
        drawing = draw_map(chart, _COLUMNS, _ROWS)
        lines = ["".join(span.text for span in line) for line in drawing]
        news = (*wording.event_messages(shown, frame), *wording.percept_messages(shown, frame))
        lines += [*(message.text for message in news), status_line(shown, frame)]
        return "".join(f"{one_line(line).rstrip()}\n" for line in lines)


def status_line(shown: Presentation, frame: Frame) -> str:
    """Write the stats, and the result if there is one."""
    stats = [f"{shown.label(name)} {n}" for name, n in shown.shown_stats(frame.stats).items()]
    return "   ".join(stats if frame.status == "playing" else [wording.result_line(frame), *stats])
