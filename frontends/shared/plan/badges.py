"""Draw the small things that caves and grids share: contents, percepts, tags and risks."""

import math
from collections import Counter
from collections.abc import Mapping

from wumpus.core import KnownPlace, Presentation
from wumpus.frontends.shared.plan.canvas import Canvas, look_of, shortened, text_width
from wumpus.frontends.shared.plan.chart import Chart
from wumpus.frontends.shared.plan.palette import DANGER, INK, MARK, PAPER, SAFE, TORCH, Colour
from wumpus.frontends.shared.plan.space import circle


def tag(canvas: Canvas, text: str, at: complex, size: float, ink: Colour, paper: Colour) -> None:
    """Write on a small rounded label."""
    box = complex(max(text_width(text, size) + size * 0.6, size * 1.35), size * 1.35)
    canvas.box(at, box, paper, size * 0.6)
    canvas.text(text, at, size, ink)


def contents(canvas: Canvas, chart: Chart, known: KnownPlace, at: complex, size: float) -> None:
    """Draw all that is in a place, and with a question mark all that is only said to be."""
    counts = Counter(known.things)
    kinds = list(dict.fromkeys((*known.things, *known.rumours)))
    offsets = [0j]
    if len(kinds) > 1:
        spread = math.sin(math.pi / len(kinds))
        reach = size * 0.62 / (1 + spread)
        offsets, size = (
            circle(len(kinds), -reach if len(kinds) == 2 else reach * 1j),
            reach * spread,
        )
        size *= 2.15
    for kind, offset in zip(kinds, offsets, strict=False):
        canvas.thing(
            look_of(chart.presentation, kind), at + offset, size, 1 if counts[kind] else 0.65
        )
        if counts[kind] != 1:
            corner = at + offset + size * (0.36 - 0.3j)
            tag(canvas, str(counts[kind] or "?"), corner, size * 0.36, INK, PAPER)


def sensed(presentation: Presentation, known: KnownPlace) -> list[str]:
    """Return the percepts of a place that have a letter to show."""
    return [id for id in known.percepts if presentation.percept(id).glyph.strip()]


def percept(canvas: Canvas, presentation: Presentation, id: str, at: complex, size: float) -> None:
    """Draw a percept as its letter on a disc of its colour."""
    shown = presentation.percept(id)
    canvas.disc(at, size * 0.58, INK)
    canvas.disc(at, size / 2, Colour.of(shown.colour))
    canvas.text(shown.glyph.upper(), at, size * 0.72, INK)


def percepts(canvas: Canvas, chart: Chart, known: KnownPlace, at: complex, size: float) -> None:
    """Draw the percepts of a place in a row."""
    ids = sensed(chart.presentation, known)
    size *= min(chart.text_scale, 1.3) * min(1, 3.6 / max(len(ids), 1))
    for index, id in enumerate(ids):
        percept(
            canvas, chart.presentation, id, at + (index - (len(ids) - 1) / 2) * size * 1.08, size
        )


def mark(canvas: Canvas, text: str, at: complex, size: float) -> None:
    """Draw a note of the player's own."""
    tag(canvas, shortened(text, 12), at, size, INK, MARK)


def percentage(chance: float, *, exact: bool = True) -> str:
    """Write a chance so that only a certainty reads 0% or 100%."""
    rounded = f"{chance:.0%}"
    if 0 < chance < 1 and rounded in ("0%", "100%"):
        return "<1%" if chance < 0.5 else ">99%"
    return rounded if exact else f"~{rounded}"


def risks(
    canvas: Canvas, chart: Chart, chances: Mapping[str, float], top: complex, size: float
) -> None:
    """List downward from ``top`` the chance of each danger that a place may hold."""
    exact = chart.hint is None or chart.hint.exact
    dangers = {kind: chance for kind, chance in chances.items() if chance > 0}
    if not dangers:
        tag(canvas, "safe" if exact else "~0%", top, size, INK, SAFE)
    for row, (kind, chance) in enumerate(dangers.items()):
        text, at = percentage(chance, exact=exact), top - 1.42j * size * row
        box = complex(text_width(text, size) + size * 1.8, size * 1.36)
        colour = TORCH.mixed(DANGER, min(1, chance * 1.4))
        canvas.box(at, box, INK.mixed(colour, 0.16), size * 0.4)
        left = at - box.real / 2
        canvas.thing(look_of(chart.presentation, kind), left + size * 0.76, size * 1.2)
        canvas.text(text, left + size * 1.5, size, colour.mixed(PAPER, 0.3), "start")
