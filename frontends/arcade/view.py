"""What the window's screens and its two views agree on. This module needs no OpenGL."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import attrs

from wumpus.core import Frame, Glider, Knowledge, Place, Point, Presentation, Reading
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.notes import Notes

if TYPE_CHECKING:
    from arcade.types import Rect

DEGREES_A_PIXEL = 0.2
"""How far the mouse turns the head, at the usual mouse speed."""


@attrs.define
class ExactPose:
    """Where the player is between two frames of a real-time game, and where they look.

    Lengths are in tiles. ``heading`` is degrees clockwise from north, and ``pitch`` degrees up.
    """

    position: Point
    heading: float
    pitch: float = 0.0
    missile: Point | None = None
    gliders: tuple[Glider, ...] = ()


@attrs.define
class Scene:
    """All that a view may draw. The screen owns it, and changes it between draws.

    ``knowledge`` is replaced by another object when a replay seeks, and ``frames`` are
    those that it was learnt from. ``revealed`` is the whole world, after a game or for a
    spoiler. ``notes`` are all that the notebook says.
    ``cursor`` is the place chosen with the keys, and ``aim`` the places picked so far
    for a command. Without a ``pose``, a view glides from frame to frame by itself.
    """

    presentation: Presentation
    knowledge: Knowledge
    revealed: Knowledge | None = None
    frames: list[Frame] = attrs.Factory(list)
    notes: Notes = attrs.Factory(dict)
    cursor: Place | None = None
    aim: tuple[Place, ...] = ()
    pose: ExactPose | None = None
    reduced_motion: bool = False
    text_scale: float = 1.0
    asset: Callable[[str], Path | None] = lambda _name: None

    @property
    def reading(self) -> Reading:
        """What the keys that rules have added to the latest frame say."""
        return self.presentation.read(self.knowledge.frame)

    def chart(self) -> Chart:
        """Return what a map shows of the scene as it is now."""
        return Chart(self.presentation, self.knowledge, self.revealed, self.notes, self.text_scale)


class View:
    """Draws one game's scene into a part of the current window. Each game gets a new one."""

    def __init__(self, scene: Scene, area: "Rect") -> None:
        self.scene = scene
        self.area = area

    def resize(self, area: "Rect") -> None:
        """Take another part of the window, given in window coordinates."""
        self.area = area

    def show(self, frame: Frame, before: Frame) -> None:
        """Animate the step to a frame that the scene has just learnt. Never make it wait."""

    def settle(self) -> None:
        """Drop all animation, and stand at the scene's latest frame."""

    def update(self, seconds: float) -> None:
        """Let time pass."""

    def draw(self) -> None:
        """Draw, leaving the window ready for ordinary 2D drawing on top."""
        raise NotImplementedError

    def place_at(self, x: float, y: float) -> Place | None:
        """Return the known place that a click at this point of the window means."""
        return None

    def locate(self, place: Place) -> Point | None:
        """Return where a place lies in the window, if the view lays places out on a plane."""
        return None

    def drag(self, dx: float, dy: float) -> None:
        """Pan the map, or look around."""

    def zoom(self, factor: float, x: float, y: float) -> None:
        """Zoom about a point of the window."""

    def recentre(self) -> None:
        """Undo panning, zooming and looking around."""

    def close(self) -> None:
        """Free what the view holds on the graphics card."""
