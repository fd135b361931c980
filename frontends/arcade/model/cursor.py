"""Move a cursor among some choices with the arrow keys."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from wumpus.core import Place, Point

ARROWS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def moved(
    choices: Sequence[Any],
    cursor: Any,
    arrow: str,
    home: Place,
    locate: Callable[[Place], Point | None],
) -> Any:
    """Return the choice that an arrow key leads to.

    On a plane, that is the one most nearly in its direction from ``home``, and pressing
    again goes through the others on that side. Elsewhere the keys go round the list.
    """
    origin = locate(home)
    points = [point for choice in choices if (point := locate(choice))] if origin else []
    order = list(choices) if arrow in ("right", "down") else list(reversed(choices))
    if origin and len(points) == len(choices):
        dx, dy = ARROWS[arrow]
        offsets = [(x - origin[0], y - origin[1]) for x, y in points]
        fits = [(x * dx + y * dy) / (math.hypot(x, y) or math.inf) for x, y in offsets]
        ranked = sorted(range(len(choices)), key=lambda index: -fits[index])
        order = [choices[index] for index in ranked if fits[index] >= 0]
    if not order:
        return cursor
    return order[(order.index(cursor) + 1) % len(order)] if cursor in order else order[0]
