"""Play a game in front of a first-person view. Nothing but `photograph` needs OpenGL."""

import math

import msgspec
from arcade.types import LBWH

from wumpus.core import Command, Frame, Game, Graph, Knowledge, Presentation, load_pack
from wumpus.frontends.arcade.first_person import FirstPersonView
from wumpus.frontends.arcade.view import Scene

AREA = LBWH(0, 0, 640, 360)


class Sitting:
    """A game, its scene, and the view of it."""

    def __init__(self, pack, mods=(), world=None, area=AREA, **settings):
        self.game = Game(load_pack(pack, mods, world, settings), 1)
        self.scene = Scene(self.game.level.presentation, Knowledge([self.game.frame]))
        self.scene.frames.append(self.game.frame)
        self.view = FirstPersonView(self.scene, area)

    def play(self, *commands, wait=3.0):
        for command in map(Command.of, commands):
            before = self.game.frame
            self.scene.knowledge.learn(self.game.step(command.verb, *command.args))
            self.scene.frames.append(self.game.frame)
            self.view.show(self.game.frame, before)
        for _ in range(round(wait * 20)):
            self.view.update(1 / 20)
        return self

    def pretend(self, **keys):
        """Start afresh from a first frame that has other keys."""
        self.scene.knowledge = Knowledge([msgspec.structs.replace(self.game.frame, **keys)])
        self.view.settle()
        return self


def tile_map(folder, *rows):
    path = folder / f"{len(rows[0])}x{len(rows)}.map"
    path.write_text("\n".join([f"{len(rows[0])}, {len(rows)}", *rows]), encoding="utf-8")
    return path


def hexagon_scene(facing=60):
    """Return a stranger's world: a hexagon ringed by six, of which 1 and 3 have been seen."""
    ways = [(math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) for n in range(6)]
    corners = tuple((y / math.sqrt(3), x / math.sqrt(3)) for x, y in ways)
    links = ((2, 3, 4, 5, 6, 7), *((1, 2 + (n + 1) % 6, 2 + (n - 1) % 6) for n in range(6)))
    graph = Graph(tuple(range(1, 8)), links, plan=((0, 0), *ways), outline=corners)
    seen = (graph.sighting(1, ()), graph.sighting(3, ("honey",)))
    frame = Frame(0, "playing", None, 1, (), {}, (), (), seen, graph.distinct_exits(1), facing)
    return Scene(Presentation(name="hexagons", title="Hexagons"), Knowledge([frame]))


def photograph(view):
    """Draw a view into the open window, and return the picture."""
    import arcade

    arcade.get_window().clear((255, 0, 255))
    view.draw()
    return arcade.get_image().convert("RGB")
