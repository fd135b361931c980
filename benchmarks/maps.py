"""How fast caves are laid out, and how fast the map view draws at 1280 by 720."""

import math
import os
import sys
import time

from wumpus.core import Game, Knowledge, Place, load_pack
from wumpus.play.maps.whole import lay_out

_FRAMES = 60
_SCENES = {
    "hunt, revealed": ("hunt", {}, True),
    "bsd, 250 rooms, revealed": ("bsd", {"rooms": 250}, True),
    "textbook, 4 by 4": ("textbook", {}, False),
    "textbook, 1000 by 1000": ("textbook", {"width": 1000, "height": 1000, "pit_chance": 0}, False),
    "world3d, level 5, revealed": ("world3d", {"level": 5}, True),
}


def _mesh(count: int) -> dict[Place, list[Place]]:
    side = math.isqrt(count)
    return {
        room: [to for to in (room + 1 if (room + 1) % side else room, room + side) if to < side**2]
        for room in range(side**2)
    }


def _tangle(count: int) -> dict[Place, list[Place]]:
    return {room: [(room + 1) % count, (room * room + 7) % count] for room in range(count)}


def _layouts() -> None:
    for name, make in (("mesh", _mesh), ("tangle", _tangle)):
        for count in (25, 2500, 40_000):
            exits = make(count)
            start = time.process_time()
            lay_out(exits)
            print(f"lay out a {name} of {count:,} rooms: {time.process_time() - start:.2f} s")


def _drawing() -> None:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["ARCADE_HEADLESS"] = "1"
    import arcade

    from wumpus.frontends.arcade.map import MapView
    from wumpus.frontends.arcade.view import Scene

    window = arcade.Window(1280, 720, visible=False, antialiasing=False)
    print(f"renderer: {window.ctx.info.RENDERER}")
    for name, (pack, settings, revealed) in _SCENES.items():
        game = Game(load_pack(pack, settings=settings), 1)
        world = game.reveal() if revealed else None
        view = MapView(Scene(game.level.presentation, Knowledge([game.frame]), world), window.rect)
        view.draw()
        window.ctx.finish()
        start = time.perf_counter()
        for _ in range(_FRAMES):
            view.update(1 / 60)
            view.draw()
            window.ctx.finish()
        print(f"draw {name}: {_FRAMES / (time.perf_counter() - start):.0f} frames a second")
        view.close()


def main() -> None:
    _layouts()
    _drawing()


if __name__ == "__main__":
    main()
