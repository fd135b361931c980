"""Draw the picture of the stock shapes in docs/figures.md. Needs no display."""

import math
import os
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from wumpus.core import Frame, Knowledge, Look, Presentation, Sighting

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "shapes.png"
COLOURS = {
    "beast": "#e0563f", "imp": "#8f6fd9", "troll": "#6fae5f", "wings": "#b083e0",
    "swarm": "#d9a05f", "hole": "#5f8fd9", "cloud": "#8fc94a", "coin": "#f2c744", "gem": "#f06fb0",
    "chest": "#a8692f", "bones": "#e3dccb", "key": "#f2c744", "door": "#c98f52",
    "scroll": "#e8dcc0", "rope": "#c9b08a", "flask": "#6fd9c0", "shield": "#a8b8cc",
    "mask": "#8fa89a", "hunter": "#7fae6f", "idol": "#9fc4f0",
}  # fmt: skip
SIDE = 210
COLUMNS = 5


def main() -> None:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["ARCADE_HEADLESS"] = "1"
    import arcade

    from wumpus.frontends.arcade.first_person import FirstPersonView
    from wumpus.frontends.arcade.view import ExactPose, Scene

    window = arcade.Window(4 * SIDE, 4 * SIDE, visible=False, antialiasing=False)
    sheet = Image.new("RGB", (SIDE * COLUMNS, SIDE * math.ceil(len(COLOURS) / COLUMNS)))
    floor = tuple(Sighting((x, y)) for x in range(1, 10) for y in range(1, 10))
    seen = (*floor, Sighting((5, 3), ("it",)))
    stands = (5.0, 1.35)
    frame = Frame(
        0, "playing", None, (5, 2), (), {}, (), (), seen, None, 0, (9, 9), {"pos": stands}
    )
    for number, (shape, colour) in enumerate(COLOURS.items()):
        look = Look(shape=shape, colour=colour)
        shown = Presentation(name="shapes", title="Shapes", looks={"it": look})
        scene = Scene(shown, Knowledge([frame]), pose=ExactPose(stands, 0, -4))
        FirstPersonView(scene, window.rect).draw()
        tile = arcade.get_image().crop((SIDE, SIDE, 3 * SIDE, 3 * SIDE)).convert("RGB").reduce(2)
        ImageDraw.Draw(tile).text((8, 6), shape, "white", ImageFont.load_default(15))
        sheet.paste(tile, (number % COLUMNS * SIDE, number // COLUMNS * SIDE))
    sheet.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
