"""Play a real-time game a square at a time, by the typed shortcuts that its pack has for that."""

from typing import NamedTuple

from wumpus.core import Command, Place, Presentation
from wumpus.play.words import wording

_ARROWS = {0: "up", 90: "right", 180: "down", 270: "left"}
_BEARINGS = {(0, 1): 0, (1, 0): 90, (0, -1): 180, (-1, 0): 270}


class Shortcut(NamedTuple):
    """A typed ``line`` that stands for several commands. A step has the ``bearing`` it takes."""

    line: str
    label: str
    verbs: set[str]
    bearing: int | None = None

    @property
    def key(self) -> str:
        return "" if self.bearing is None else _ARROWS.get(self.bearing, "")


def shortcuts(shown: Presentation) -> list[Shortcut]:
    """Return a level's shortcuts, if it is played in real time."""
    clock = shown.controls.real_time
    found = []
    for line, meaning in shown.controls.typed.items():
        if clock is None or isinstance(meaning, str) or not meaning:
            continue
        commands = list(map(Command.of, meaning))
        verbs = {command.verb for command in commands}
        first = commands[0]
        match first.args:
            case (int(bearing),) if first.verb == clock.face and verbs == {clock.face, clock.walk}:
                found.append(Shortcut(line, wording.compass(bearing).capitalize(), verbs, bearing))
            case _:
                found.append(Shortcut(line, line.title(), verbs))
    return found


def step_between(shown: Presentation, here: Place, there: Place) -> Shortcut | None:
    """Return the shortcut that leads from a square to its neighbour."""
    if not (isinstance(here, tuple) and isinstance(there, tuple)):
        return None
    bearing = _BEARINGS.get((there[0] - here[0], there[1] - here[1]))
    steps = (each for each in shortcuts(shown) if each.bearing is not None)
    return next((step for step in steps if step.bearing == bearing), None)
