"""The map's icons, as outlines that both SVG and the window can draw.

A figure fills a square of 100, with y downward. Its paths use SVG's M, L, Q and Z.
"""

import math
import re
from typing import Literal, NamedTuple, TypeAlias

from wumpus.play.maps.palette import INK, PAPER, WHITE, Colour

Tone: TypeAlias = Literal["main", "dark", "deep", "light", "ink", "bone"]
EDGE = 7
"""The width of the dark line around a figure, half of which shows."""


class Stroke(NamedTuple):
    """A path that is filled, or with a ``width`` is drawn as a line."""

    tone: Tone
    path: str
    width: float = 0

    def colour(self, main: Colour) -> Colour:
        """Return its colour, in a figure of some main colour."""
        shades = {"main": 0, "dark": 0.35, "deep": 0.68, "ink": 1}
        if self.tone in shades:
            return main.mixed(INK, shades[self.tone])
        return PAPER if self.tone == "bone" else main.mixed(WHITE, 0.5)

    def lines(self) -> list[list[complex]]:
        """Return each part of the path as points, with its curves made of short lines."""
        lines: list[list[complex]] = []
        for letter, written in re.findall("([MLQZ])([^MLQZ]*)", self.path):
            numbers = list(map(float, written.split()))
            points = list(map(complex, numbers[::2], numbers[1::2]))
            if letter == "M":
                lines.append(points)
            elif letter == "Q":
                for pull, end in zip(points[::2], points[1::2], strict=True):
                    start = lines[-1][-1]
                    shares = (step / 8 for step in range(1, 9))
                    lines[-1] += [
                        (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t * t * end for t in shares
                    ]
            else:
                lines[-1] += points or lines[-1][:1]
        return lines


class Figure(NamedTuple):
    """Strokes in the order drawn. If ``edged``, a dark line sets it off from any floor."""

    strokes: tuple[Stroke, ...]
    edged: bool = True


def polygon(corners: list[complex]) -> str:
    """Write corners as a closed path."""
    return "M" + " L".join(f"{z.real:.1f} {z.imag:.1f}" for z in corners) + " Z"


def _oval(x: float, y: float, across: float, down: float = 0) -> str:
    def at(step: int, reach: float) -> str:
        angle = math.tau * step / 16
        dx, dy = across * math.cos(angle), (down or across) * math.sin(angle)
        return f"{x + reach * dx:.1f} {y + reach * dy:.1f}"

    return (
        f"M{at(0, 1)} Q" + " ".join(f"{at(n - 1, 1.08)} {at(n, 1)}" for n in range(2, 17, 2)) + "Z"
    )


def _pair(path: str) -> str:
    """Return a path together with its mirror image."""
    return path + re.sub(r"([\d.]+) ([\d.]+)", lambda at: f"{100 - float(at[1]):g} {at[2]}", path)


def _figure(*strokes: tuple[Tone, str] | tuple[Tone, str, float], edged: bool = True) -> Figure:
    return Figure(tuple(Stroke(*stroke) for stroke in strokes), edged)


def _bug(x: int, y: int) -> list[tuple[Tone, str] | tuple[Tone, str, float]]:
    legs = "".join(f"M{x + dx - lean} {y - 13} L{x + dx + lean} {y + 13}" for dx, lean in _LEGS)
    body = _oval(x - 9, y, 13, 8.5) + _oval(x + 5, y, 6)
    return [("dark", legs, 3), ("main", body), ("light", _oval(x + 16, y, 7))]


_LEGS = ((1, -7), (3, 0), (4, 6))

STOCK: dict[str, Figure] = {
    "beast": _figure(
        ("bone", _pair("M22 40 Q4 30 11 7 Q18 23 36 25 Z")),
        ("dark", _pair("M18 44 L6 56 L14 60 L7 73 L18 73 L16 86 L34 84 Z")),
        ("main", "M50 17 Q86 17 87 56 Q88 92 50 92 Q12 92 13 56 Q14 17 50 17 Z"),
        ("bone", _pair("M25 39 L45 48 Q41 56 33 54 Q25 51 25 39 Z")),
        ("ink", _pair(_oval(36, 49, 3.4)) + "M25 63 Q50 69 75 63 Q72 85 50 85 Q28 85 25 63 Z"),
        ("bone", _pair("M29 64 L39 66 L35 77 Z") + _pair("M41 85 L49 85 L45 75 Z")),
    ),
    "imp": _figure(
        ("dark", _pair("M28 46 L6 36 Q10 62 30 64 Z")),
        ("bone", _pair("M30 36 Q22 24 28 10 Q33 22 43 27 Z")),
        ("main", "M50 24 Q78 24 77 54 Q74 78 50 92 Q26 78 23 54 Q22 24 50 24 Z"),
        ("bone", _pair("M30 44 L46 52 Q36 60 30 44 Z")),
        ("ink", "M35 65 Q50 73 65 65 Q50 88 35 65 Z"),
    ),
    "troll": _figure(
        ("dark", "M6 90 Q4 44 32 40 L68 40 Q96 44 94 90 Z" + _pair(_oval(22, 34, 7, 9))),
        ("main", "M50 8 Q72 8 73 36 Q86 74 50 76 Q14 74 27 36 Q28 8 50 8 Z"),
        ("deep", "M33 27 L46 32 M67 27 L54 32 M34 61 Q50 56 66 61", 4.5),
        ("ink", _pair(_oval(40, 37, 3.2))),
        ("light", _oval(50, 46, 7, 6.5)),
        ("bone", _pair("M32 63 L32 47 L41 61 Z")),
    ),
    "hole": _figure(
        ("main", "M6 52 L14 32 L32 21 L54 18 L76 23 L91 37 L95 56 L83 74 L60 83 L36 82 L15 71 Z"),
        ("deep", _oval(50, 51, 36, 24)),
        ("ink", _oval(50, 58, 30, 17)),
        ("dark", "M30 33 L32 42 M50 28 L50 38 M70 33 L68 42", 3),
    ),
    "coin": _figure(
        ("dark", _oval(54, 52, 37)),
        ("main", _oval(48, 50, 37)),
        ("dark", _oval(48, 50, 27), 3.5),
        ("light", "M48 29 L54 44 L69 50 L54 56 L48 71 L42 56 L27 50 L42 44 Z"),
    ),
    "bones": _figure(
        ("dark", _pair("M14 58 L86 88"), 9),
        (
            "main",
            "M50 10 Q80 10 79 42 Q78 56 66 60 L66 74 L34 74 L34 60 Q22 56 21 42 Q20 10 50 10Z",
        ),
        ("ink", _pair(_oval(38, 42, 8)) + "M50 50 L55 59 L45 59 Z"),
        ("ink", _pair("M44 67 L44 74"), 2.5),
    ),
    "wings": _figure(
        ("dark", _pair("M46 46 Q30 40 22 22 Q4 36 4 64 Q14 54 21 68 Q31 58 36 74 Q42 66 48 70 Z")),
        ("main", _pair("M46 48 Q30 42 22 24 Q12 30 8 44"), 4),
        ("main", "M38 26 L46 35 L54 35 L62 26 Q68 60 50 82 Q32 60 38 26 Z"),
        ("bone", _pair(_oval(44.5, 46, 3))),
    ),
    "swarm": _figure(*_bug(44, 20), *_bug(70, 52), *_bug(32, 78)),
    "key": _figure(
        ("main", "M44 44 L84 84 M68 68 L57 79 M80 80 L70 90", 10),
        ("main", _oval(32, 32, 23)),
        ("ink", _oval(30, 30, 9)),
        ("light", "M15 32 Q15 15 32 15", 3),
    ),
    "door": _figure(
        ("deep", "M17 92 L17 42 Q17 7 50 7 Q83 7 83 42 L83 92 Z"),
        ("main", "M25 92 L25 42 Q25 15 50 15 Q75 15 75 42 L75 92 Z"),
        ("dark", _pair("M41 19 L41 90"), 2.5),
        ("deep", "M26 38 L46 38 M26 74 L46 74", 5),
        ("bone", _oval(66, 58, 4.5)),
    ),
    "stairs": _figure(
        ("dark", "M8 90 L8 16 L31 16 L31 35 L52 35 L52 54 L72 54 L72 72 L92 72 L92 90 Z"),
        ("main", "M8 34 L8 16 L31 16 L31 35 L52 35 L52 54 L72 54 L72 72 L92 72 L92 90 L70 90 Z"),
        ("light", "M10 19 L29 19 M32 38 L50 38 M53 57 L70 57 M73 75 L90 75", 6),
    ),
    "scroll": _figure(
        ("main", "M24 18 L76 18 L76 82 L24 82 Z"),
        ("dark", "M20 17 L80 17 M20 83 L80 83", 13),
        ("deep", "M34 37 L66 37 M34 50 L66 50 M34 63 L54 63", 4),
    ),
    "rope": _figure(
        ("main", _oval(47, 43, 31, 29), 8),
        ("dark", _oval(47, 45, 20, 19), 8),
        ("main", "M50 70 Q60 94 86 84", 8),
        ("light", "M41 61 L39 77 M50 61 L50 77", 7),
    ),
    "flask": _figure(
        ("light", "M41 18 L59 18 L59 40 L81 76 Q86 92 70 92 L30 92 Q14 92 19 76 L41 40 Z"),
        ("dark", "M33 59 L67 59 L77 77 Q81 88 69 88 L31 88 Q19 88 23 77 Z"),
        ("deep", "M40 7 L60 7 L58 21 L42 21 Z"),
        ("bone", _oval(43, 76, 4) + _oval(57, 69, 3)),
    ),
    "shield": _figure(
        ("light", "M50 7 Q66 18 85 17 Q89 72 50 94 Q11 72 15 17 Q34 18 50 7 Z"),
        ("main", "M50 16 Q35 25 23 25 Q22 66 50 85 Z"),
        ("dark", "M50 16 Q65 25 77 25 Q78 66 50 85 Z"),
        ("bone", _oval(50, 47, 8)),
    ),
    "cloud": _figure(
        ("dark", _oval(26, 60, 19) + _oval(75, 60, 19) + _oval(50, 64, 26, 17)),
        ("main", _oval(42, 42, 22) + _oval(66, 47, 17) + _oval(26, 56, 16) + _oval(55, 58, 30, 14)),
        ("light", "M30 42 Q31 29 44 29", 4),
    ),
    "chest": _figure(
        ("dark", "M11 48 L89 48 L87 85 L13 85 Z"),
        ("main", "M11 48 Q9 18 30 18 L70 18 Q91 18 89 48 Z"),
        ("light", _pair("M27 21 L27 82"), 6),
        ("ink", "M11 49 L89 49", 3),
        ("bone", "M42 40 L58 40 L58 62 L42 62 Z"),
        ("ink", _oval(50, 51, 3.2)),
    ),
    "mask": _figure(
        ("dark", _pair("M24 38 L8 32"), 7),
        ("main", "M50 10 Q82 10 81 44 Q78 70 50 86 Q22 70 19 44 Q18 10 50 10 Z"),
        ("ink", _pair(_oval(36, 40, 11))),
        ("light", _pair(_oval(36, 40, 7))),
        ("deep", _oval(50, 75, 16)),
        ("light", "M43 70 L57 70 M43 80 L57 80", 3),
    ),
    "gem": _figure(
        ("main", "M27 17 L73 17 L93 41 L50 90 L7 41 Z"),
        ("light", "M27 17 L50 17 L33 41 L7 41 Z M50 17 L67 41 L33 41 Z"),
        ("dark", "M67 41 L93 41 L50 90 Z"),
    ),
    "hunter": _figure(
        ("dark", "M22 93 Q20 54 50 52 Q80 54 78 93 Z"),
        ("main", "M50 5 Q77 22 75 48 Q72 68 50 69 Q28 68 25 48 Q23 22 50 5 Z"),
        ("ink", "M50 27 Q66 35 65 49 Q63 60 50 60 Q37 60 35 49 Q34 35 50 27 Z"),
        ("light", _pair(_oval(43.5, 46, 3))),
    ),
}
"""The figures that a look's ``shape`` can name."""

TOKEN = _figure(
    ("dark", "M42 10 Q50 2 58 10 L90 42 Q98 50 90 58 L58 90 Q50 98 42 90 L10 58 Q2 50 10 42 Z"),
    ("light", "M50 13 L87 50 L50 87 L13 50 Z"),
)
"""Stands for any other shape, with the look's glyph on it."""

# These point east.
POINTER = _figure(("main", "M90 50 L16 88 L32 50 L16 12 Z"))
ARROW = _figure(
    ("light", "M12 50 L78 50", 5),
    ("main", "M4 38 L18 38 L28 50 L18 62 L4 62 L13 50 Z M96 50 L70 63 L75 50 L70 37 Z"),
)
CROSS = _figure(("main", "M20 20 L80 80 M80 20 L20 80", 16))
