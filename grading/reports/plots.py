"""The report's plots, as SVG. Their colours are in the style sheet."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

import attrs

from wumpus.grading.tournament.batch import Row
from wumpus.grading.tournament.results import ENDING_NAMES, ENDINGS, Estimate, ending_of
from wumpus.play.words.markup import Content, Element, element

_MARGIN = 20
_BINS = 48


@attrs.frozen
class Scale:
    """Lays the scores from ``low`` to ``high`` along a plot's width."""

    low: float
    high: float
    width: int

    @classmethod
    def around(cls, values: Iterable[float], width: int) -> "Scale":
        """Return a scale that holds the values, and zero."""
        spread = [0.0, *values]
        return cls(min(spread), max(*spread, min(spread) + 4), width)

    def x(self, value: float) -> float:
        return _MARGIN + (value - self.low) / (self.high - self.low) * (self.width - 2 * _MARGIN)

    @property
    def ticks(self) -> range:
        """Round scores, far enough apart for their labels."""
        least = max(1, (self.high - self.low) / min(12, self.width / 46))
        power = 10 ** math.floor(math.log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        return range(math.ceil(self.low / step) * step, math.floor(self.high) + 1, step)


def _svg(width: int, height: int, label: str, *content: Content) -> Element:
    box = f"0 0 {width} {height}"
    return element("svg", content, viewBox=box, width=width, role="img", aria_label=label)


def _labels(scale: Scale, y: float) -> Content:
    return (element("text.tick", f"{tick:,}", x=scale.x(tick), y=y) for tick in scale.ticks)


def _rules(scale: Scale, height: float) -> Content:
    return (
        element("path.rule" if tick else "path.zero", d=f"M{scale.x(tick):.0f}.5 0v{height}")
        for tick in scale.ticks
    )


def axis(scale: Scale) -> Element:
    """The labels above a column of `whisker`s."""
    return _svg(scale.width, 14, "points", _labels(scale, 11))


def whisker(scale: Scale, estimate: Estimate, *, faint: bool = False) -> Element:
    """A mean as a dot, on the line of its interval."""
    low, high = map(scale.x, estimate.bounds)
    marks = element(
        "g.whisker.faint" if faint else "g.whisker",
        element("path", d=f"M{low:.1f} 17H{high:.1f}"),
        element("circle", cx=scale.x(estimate.mean), cy=17, r=4),
    )
    return _svg(scale.width, 34, f"{estimate.mean:.1f}", _rules(scale, 34), marks)


def endings_bar(endings: Mapping[str, int], width: int = 130) -> Element:
    """The share of games that had each ending."""
    total = sum(endings.values())
    x = 0.0
    parts = []
    for ending in ENDINGS:
        if count := endings.get(ending):
            title = element("title", f"{ENDING_NAMES[ending]}: {count:,}")
            parts.append(
                element(f"rect.{ending}", title, x=x, width=width * count / total, height=14)
            )
            x += width * count / total
    return _svg(width, 14, "how the games ended", parts)


def histogram(scale: Scale, rows: Iterable[Row], height: int = 110) -> Element:
    """How many games had which score, by ending."""
    step = (scale.high - scale.low) / _BINS
    floor = height - 18
    bins: dict[int, Counter[str]] = {}
    for row in rows:
        bins.setdefault(round((row.score - scale.low) / step), Counter())[ending_of(row)] += 1
    tallest = max(counts.total() for counts in bins.values())
    width = (scale.width - 2 * _MARGIN) / _BINS - 2
    marks = []
    for index, counts in sorted(bins.items()):
        middle = scale.low + index * step
        x, y = scale.x(middle), float(floor)
        for ending in filter(counts.get, ENDINGS):
            size = max(1.5, (floor - 16) * counts[ending] / tallest)
            y -= size
            title = element(
                "title", f"{ENDING_NAMES[ending]}: {counts[ending]:,} near {middle:z,.0f}"
            )
            marks.append(
                element(f"rect.{ending}", title, x=x - width / 2, y=y, width=width, height=size)
            )
        if all(counts.total() > bins.get(index + side, Counter()).total() for side in (-1, 1)):
            marks.append(element("text.count", f"{counts.total():,}", x=x, y=y - 4))
    ground = element("path.zero", d=f"M0 {floor}.5H{scale.width}")
    return _svg(scale.width, height, "scores", ground, marks, _labels(scale, height - 3))
