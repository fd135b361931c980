"""The render mode ``ansi``: the text frontend's map, with the turn's news below it."""

from wumpus.core import Frame, Knowledge, Presentation
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.text.maps import draw_map
from wumpus.play.words import wording
from wumpus.play.words.spans import one_line

_COLUMNS = 79
_ROWS = 21


class TextMap:
    """Draws one game, as ``knowledge`` learns it."""

    def __init__(self, presentation: Presentation, knowledge: Knowledge) -> None:
        self._presentation = presentation
        self._knowledge = knowledge

    def draw(self) -> str:
        """Return plain lines, with no escape codes."""
        presentation = self._presentation
        frame = self._knowledge.frame
        chart = Chart(presentation, self._knowledge)
        drawing = draw_map(chart, _COLUMNS, _ROWS)
        lines = ["".join(span.text for span in line) for line in drawing]
        news = (
            *wording.event_messages(presentation, frame),
            *wording.percept_messages(presentation, frame),
        )
        lines += [*(message.text for message in news), status_line(presentation, frame)]
        return "".join(f"{one_line(line).rstrip()}\n" for line in lines)


def status_line(presentation: Presentation, frame: Frame) -> str:
    """Write the stats, and the result if there is one."""
    stats = [
        f"{presentation.label(name)} {n}"
        for name, n in presentation.shown_stats(frame.stats).items()
    ]
    return "   ".join(stats if frame.status == "playing" else [wording.result_line(frame), *stats])
