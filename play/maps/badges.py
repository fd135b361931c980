"""Draw the small things that caves and grids share: contents, percepts, tags and risks."""

import cmath
import math
from collections import Counter

from wumpus.core import KnownPlace, Place, Presentation
from wumpus.play.maps.canvas import Canvas, look_of, shortened, text_width
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.notes import Note
from wumpus.play.maps.palette import DANGER, DIM, INK, LIT, MARK, PAPER, SAFE, TORCH, Colour
from wumpus.play.maps.space import circle

_OLD = 0.36
"""The opacity of what may no longer be so."""
_RUMOURED = 0.65


def tag(canvas: Canvas, text: str, at: complex, size: float, ink: Colour, paper: Colour) -> None:
    """Write on a small rounded label."""
    box = complex(max(text_width(text, size) + size * 0.6, size * 1.35), size * 1.35)
    canvas.box(at, box, paper, size * 0.6)
    canvas.text(text, at, size, ink)


def contents(canvas: Canvas, chart: Chart, known: KnownPlace, at: complex, size: float) -> None:
    """Draw all that is in a place, and with a question mark all that is only said to be."""
    counts = Counter(known.things)
    note = chart.note(known.at)
    kinds = list(dict.fromkeys((*known.things, *known.rumours)))
    offsets = [0j]
    if len(kinds) > 1:
        spread = math.sin(math.pi / len(kinds))
        reach = size * 0.62 / (1 + spread)
        offsets = circle(len(kinds), -reach if len(kinds) == 2 else reach * 1j)
        size = reach * spread
        size *= 2.15
    for kind, offset in zip(kinds, offsets, strict=False):
        proved = kind in note.dangers
        corner = at + offset + size * (0.36 - 0.3j)
        opacity = 1 if proved or counts[kind] else _RUMOURED
        if kind in note.old and not proved:
            opacity = _OLD
        canvas.thing(look_of(chart.presentation, kind), at + offset, size, opacity)
        if proved:
            sign(canvas, "danger", corner, size * 0.5)
        elif counts[kind] != 1:
            tag(
                canvas,
                str(counts[kind] or "?"),
                corner,
                size * 0.36,
                INK,
                PAPER.faded(opacity**0.5),
            )


def sensed(presentation: Presentation, known: KnownPlace) -> list[str]:
    """Return the percepts of a place that have a letter to show."""
    return [id for id in known.percepts if presentation.percept(id).glyph.strip()]


def percept(
    canvas: Canvas,
    presentation: Presentation,
    id: str,
    at: complex,
    size: float,
    old: bool = False,
    reading: int | None = None,
) -> None:
    """Draw a percept as its letter, or its value, on a badge. An ``old`` one is a dim outline."""
    shown = presentation.percept(id)
    colour = Colour.of(shown.colour).mixed(INK, 0.4 * old)
    ink = colour if old else INK
    # Two numbers side by side must differ by more than their colours.
    if id in list(presentation.readings)[1::2]:
        canvas.box(at, size * (1.08 + 1.08j), INK, size * 0.18)
        canvas.box(at, size * (0.92 + 0.92j), colour, size * 0.1, size * 0.07 * old)
    else:
        canvas.disc(at, size * 0.58, INK)
        canvas.disc(at, size / 2, colour, size * 0.07 * old)
    if presentation.readings.get(id) == "bearing":
        _pointer(canvas, at, size, reading or 0, ink)
        return
    text = "#" if id in presentation.readings else shown.glyph.upper()
    if reading is not None:
        text = str(reading)
    height = size * (0.62 if old else 0.72)
    canvas.text(text, at, height * min(1, 1.6 / len(text)), ink)


def _pointer(canvas: Canvas, at: complex, size: float, bearing: int, colour: Colour) -> None:
    ahead = cmath.rect(size, math.radians(90 - bearing))
    canvas.line([at - ahead * 0.32, at + ahead * 0.3], size * 0.11, colour)
    canvas.line([at + ahead * z for z in (0.06 + 0.22j, 0.32, 0.06 - 0.22j)], size * 0.11, colour)


def percepts(canvas: Canvas, chart: Chart, known: KnownPlace, at: complex, size: float) -> None:
    """Draw the percepts of a place in a row."""
    ids = sensed(chart.presentation, known)
    old = chart.note(known.at).old
    size *= min(chart.text_scale, 1.3) * min(1, 3.6 / max(len(ids), 1))
    for index, id in enumerate(ids):
        spot = at + (index - (len(ids) - 1) / 2) * size * 1.08
        percept(canvas, chart.presentation, id, spot, size, id in old, dict(known.readings).get(id))


def sign(canvas: Canvas, meaning: str, at: complex, size: float) -> None:
    """Draw the sign of a place that is proved ``safe`` or a ``danger``, ``lit`` or ``stale``."""
    canvas.disc(at, size * 0.58, INK)
    if meaning == "safe":
        canvas.disc(at, size / 2, SAFE)
        canvas.line([at + size * z for z in (-0.24, -0.07 - 0.18j, 0.24 + 0.2j)], size * 0.14, INK)
    elif meaning == "danger":
        canvas.disc(at, size / 2, DANGER)
        canvas.text("!", at, size * 0.85, INK)
    elif meaning == "lit":
        canvas.disc(at, size / 2, LIT, size * 0.14)
    else:  # A clock.
        canvas.disc(at, size / 2, DIM, size * 0.1)
        canvas.line([at + size * z for z in (0.26j, 0, 0.18 - 0.1j)], size * 0.1, DIM)


def proof(note: Note) -> Colour | None:
    """Return the colour for a place of which something is proved."""
    if note.dangers:
        return DANGER
    return SAFE if note.safe else None


def mark(canvas: Canvas, text: str, at: complex, size: float) -> None:
    """Draw a note of the player's own."""
    if text:
        tag(canvas, shortened(text, 12), at, size, INK, MARK)


def notes(canvas: Canvas, chart: Chart, place: Place, at: complex, size: float) -> None:
    """Draw the notes on a place that fills a square of the plan."""
    note, known = chart.note(place), chart.place(place)
    drop = 0.25 if known.things else 0.04
    odds(canvas, chart, note, at + (0.71 * size * (len(note.odds) - 1) - drop) * 1j, size)
    if note.safe and not known.visited:
        aside = 0.3 - 0.3j if known.things or known.rumours else 0
        sign(canvas, "safe", at + aside, 0.28)
    elif note.stale and not note.odds:
        sign(canvas, "stale", at - 0.34, 0.2)
    mark(canvas, note.mark, at + 0.32j, size)


def percentage(chance: float, *, exact: bool = True) -> str:
    """Write a chance so that only a certainty reads 0% or 100%."""
    rounded = f"{chance:.0%}"
    if 0 < chance < 1 and rounded in ("0%", "100%"):
        return "<1%" if chance < 0.5 else ">99%"
    return rounded if exact else f"~{rounded}"


def odds(canvas: Canvas, chart: Chart, note: Note, top: complex, size: float) -> None:
    """List downward from ``top`` the chance of each danger that a place may hold."""
    for row, (kind, chance) in enumerate(note.odds.items()):
        text = percentage(chance, exact=note.exact)
        at = top - 1.42j * size * row
        box = complex(text_width(text, size) + size * 1.8, size * 1.36)
        colour = TORCH.mixed(DANGER, min(1, chance * 1.4))
        canvas.box(at, box, INK.mixed(colour, 0.16), size * 0.4)
        left = at - box.real / 2
        canvas.thing(look_of(chart.presentation, kind), left + size * 0.76, size * 1.2)
        canvas.text(text, left + size * 1.5, size, colour.mixed(PAPER, 0.3), "start")
