"""Signs at the ways out: where each leads, and what the player knows or has noted of it."""

import functools
import math

import attrs
from arcade.types import LBWH, Rect
from PIL import Image, ImageDraw

from wumpus.core import PLAYER, Place, place_name
from wumpus.frontends.arcade.first_person.camera import PerspectiveCamera
from wumpus.frontends.arcade.first_person.space import UP, Vec, add, bearing, clamp, shortest, sub
from wumpus.frontends.arcade.fonts import font_for
from wumpus.frontends.arcade.view import Scene
from wumpus.play.maps.badges import percentage
from wumpus.play.maps.canvas import shortened
from wumpus.play.words.wording import compass

_PLAIN, _FAINT, _CHOSEN, _NOTE, _DANGER, _SAFE = (
    "#f6ecd2", "#b3ab9a", "#ffd45e", "#8fd0ff", "#ff9d85", "#8fd9a8",
)  # fmt: skip
_LONGEST = 24
_MOST_LINES = 6
_OVERSAMPLING = 2


@attrs.frozen
class Sign:
    """``lines`` go under the title, each with its colour. ``pointing`` is -1, 0 or 1."""

    title: str
    lines: tuple[tuple[str, str], ...] = ()
    chosen: bool = False
    pointing: int = 0


@attrs.frozen
class Posted:
    """A sign in the window. A click on it, or on its way's ``opening``, means its place."""

    place: Place
    image: Image.Image
    box: Rect
    opening: Rect | None = None


def sign_for(scene: Scene, place: Place) -> Sign:
    """Say all that the player may be told of a place."""
    chart = scene.chart()
    look = scene.presentation.look
    known, note = chart.place(place), chart.note(place)
    lines = []
    if turns := [str(n) for n, aimed in enumerate(scene.aim, 1) if aimed == place]:
        lines.append((f"aim {', '.join(turns)}", _CHOSEN))
    if note.mark:
        lines.append((note.mark, _NOTE))
    if note.safe and not known.visited:
        lines.append(("safe", _SAFE))
    for kind, chance in note.odds.items():
        lines.append((f"{look(kind).name} {percentage(chance, exact=note.exact)}", _DANGER))
    for kind in dict.fromkeys((*known.things, *known.rumours)):
        name = look(kind).name
        colour = look(kind).colour or _PLAIN
        if kind in note.dangers:
            lines.append((f"{name}!", _DANGER))
        else:
            lines.append((f"{name}?", _FAINT) if kind in note.old else (name, colour))
    if known.visited:
        lines.append((look(PLAYER).name if place == chart.frame.at else "visited", _FAINT))
    if place != chart.frame.at:
        lines += [(moved, _DANGER) for moved in note.moved]
    heading = next((way for way, to in chart.place(chart.frame.at).ways if to == place), None)
    title = place_name(place) if heading is None else compass(heading).capitalize()
    shown = tuple((shortened(text, _LONGEST), colour) for text, colour in lines[:_MOST_LINES])
    return Sign(shortened(title, _LONGEST), shown, place == scene.cursor)


def is_noted(scene: Scene, place: Place) -> bool:
    """Say whether the player has chosen a place, or has a note on it that is worth a sign."""
    chart = scene.chart()
    note = chart.note(place)
    news = note.safe and not chart.place(place).visited
    return bool(news or note.mark or note.odds or note.dangers) or place == scene.cursor


def post(
    scene: Scene,
    ways: dict[Place, Vec],
    camera: PerspectiveCamera,
    area: Rect,
    height: float,
    ratio: float,
) -> list[Posted]:
    """Hang a sign ``height`` above each way in view, and list the others at the picture's sides."""
    size = clamp(min(area.height / 720, area.width / 1100), 0.7, 3) * scene.text_scale
    posted: list[Posted] = []
    aside: dict[int, list[tuple[float, Place]]] = {-1: [], 1: []}
    for place, foot in ways.items():
        x, y, depth = camera.project(add(foot, UP, height))
        if depth < 0.3 or abs(x) > 0.97:
            turn = shortest(bearing(sub(foot, camera.eye)) - camera.heading)
            aside[1 if turn > 0 else -1].append((abs(turn), place))
            continue
        fit = 1.0 if len(ways) <= 7 or place == scene.cursor else 0.75
        image = _painted(sign_for(scene, place), round(size * fit * ratio, 2))
        width, tall = image.width / ratio, image.height / ratio
        across, top = area.x + x * area.width / 2, area.y + clamp(y, -0.5, 0.7) * area.height / 2
        left = clamp(across - width / 2, area.left, area.right - width)
        bottom = area.y + camera.project(foot)[1] * area.height / 2
        half = 0.6 / depth / camera.half_width * area.width / 2
        opening = LBWH(across - half, bottom, 2 * half, max(top - bottom, 0))
        box = LBWH(round(left), round(top + 24 * size - tall), width, tall)
        posted.append(Posted(place, image, box, opening))
    for side, unseen in aside.items():
        # On a grid the ways behind are no news, but a warning about one is.
        listed = {
            place: attrs.evolve(sign_for(scene, place), pointing=side)
            for _, place in sorted(unseen)
            if scene.knowledge.frame.size is None or is_noted(scene, place)
        }
        if len(listed) > 3:
            listed = {place: attrs.evolve(sign, lines=()) for place, sign in listed.items()}
        posted += _column(listed, area, size * (0.6 if len(listed) > 3 else 0.8), ratio)
    return sorted(posted, key=lambda each: each.place == scene.cursor)


def _column(signs: dict[Place, Sign], area: Rect, size: float, ratio: float) -> list[Posted]:
    """Stack small signs at one side of the picture, in more columns than one if need be."""
    images = [_painted(sign, round(size * ratio, 2)) for sign in signs.values()]
    step_x = max((image.width for image in images), default=1) / ratio + 3
    step_y = max((image.height for image in images), default=1) / ratio + 3
    rows = max(1, min(len(signs), int(area.height * 0.3 / step_y)))
    posted = []
    for number, ((place, sign), image) in enumerate(zip(signs.items(), images, strict=True)):
        width = image.width / ratio
        inset = 8 + number // rows * step_x
        left = area.left + inset if sign.pointing < 0 else area.right - inset - width
        bottom = area.y - (number % rows + 1) * step_y + area.height * 0.04
        box = LBWH(round(left), round(bottom), width, image.height / ratio)
        posted.append(Posted(place, image, box))
    return posted


@functools.lru_cache(256)
def _painted(sign: Sign, scale: float) -> Image.Image:
    unit = scale * _OVERSAMPLING
    title = {-1: "◄ {}", 0: "► {} ◄" if sign.chosen else "{}", 1: "{} ►"}[sign.pointing]
    rows = [
        (
            title.format(sign.title),
            _CHOSEN if sign.chosen else _PLAIN,
            font_for(sign.title, round(26 * unit)),
        )
    ]
    rows += [(text, colour, font_for(text, round(15 * unit))) for text, colour in sign.lines]
    width = max(28 * unit, *(font.getlength(text) for text, _, font in rows)) + 22 * unit
    height = sum(font.size * 1.2 for _, _, font in rows) + 12 * unit
    image = Image.new("RGBA", (math.ceil(width), math.ceil(height)))
    pen = ImageDraw.Draw(image)
    edge, thickness = (_CHOSEN, 3.5) if sign.chosen else ("#8a7550", 1.5)
    bounds = (0, 0, image.width - 1, image.height - 1)
    pen.rounded_rectangle(bounds, 8 * unit, "#17120ee0", edge, max(1, round(thickness * unit)))
    y = 6 * unit
    for text, colour, font in rows:
        pen.text((width / 2, y + font.size * 0.6), text, colour, font, "mm")
        y += font.size * 1.2
    return image.reduce(_OVERSAMPLING)
