"""What the window asks of a screen or a dialog."""

from typing import TYPE_CHECKING

from wumpus.frontends.arcade.ui.canvas import Canvas

if TYPE_CHECKING:
    from wumpus.frontends.arcade.window import Window

ARROW_KEYS = frozenset({"up", "down", "left", "right"})


class Screen:
    """Keys come by name, and points in the window's coordinates."""

    repeats: frozenset[str] = frozenset()
    """The keys that repeat while they are held."""

    def __init__(self, window: "Window") -> None:
        self.window = window

    @property
    def title(self) -> str:
        """What follows the program's name in the title bar."""
        return ""

    def update(self, seconds: float) -> None:
        """Let time pass. It does not, under a dialog."""

    def paint(self, canvas: Canvas) -> None:
        """Lay out the panels, text and buttons of the next frame."""

    def draw(self) -> None:
        """Draw what lies under them."""

    def key(self, name: str) -> None:
        """Act on a key going down."""

    def key_up(self, name: str) -> None:
        """Act on a key coming up."""

    def typed(self, text: str) -> None:
        """Act on a character, which the keyboard's layout decides."""

    def press(self, x: float, y: float) -> None:
        """Act on a mouse button going down, other than on a hotspot."""

    def click(self, x: float, y: float, *, secondary: bool) -> None:
        """Act on it coming up again where it went down."""

    def drag(self, x: float, y: float, dx: float, dy: float) -> None:
        """Act on the mouse moving while it is held down or captured."""

    def scroll(self, x: float, y: float, notches: float) -> None:
        """Act on the wheel."""

    def let_go(self) -> None:
        """Forget held keys: their release will not be heard."""

    def leave(self) -> None:
        """Free what is held on the graphics card. The screen may be shown again later."""
