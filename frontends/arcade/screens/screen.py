"""What the window asks of a screen or a dialog, and what they may ask of it."""

from typing import Protocol

from arcade.types import Rect

from wumpus.core import Host, Presentation, Session
from wumpus.frontends.arcade.sound import Sounds
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.preferences import Preferences

ARROW_KEYS = frozenset({"up", "down", "left", "right"})


class Shell(Protocol):
    """The window, as far as a screen knows it. Screens reach one another only through this."""

    host: Host
    panels: WindowCanvas
    sounds: Sounds
    preferences: Preferences
    preferences_fault: str
    mouse_captured: bool
    failure: BaseException | None

    @property
    def rect(self) -> Rect: ...

    def show(self, screen: "Screen") -> None: ...

    def is_showing(self, screen: "Screen") -> bool: ...

    def show_menu(self) -> None: ...

    def play(self, session: Session, view: str | None = None, notice: str = "") -> None: ...

    def show_game(self, play: PlayController, view: str | None, notice: str = "") -> None: ...

    def replay(
        self,
        logged_games: LoggedGames,
        game: int | None,
        turn: int | None = None,
        back: "Screen | None" = None,
    ) -> None: ...

    def open_dialog(self, dialog: "Screen") -> None: ...

    def close_dialog(self) -> None: ...

    def capture_mouse(self, captured: bool) -> None: ...

    def save_preferences(self) -> None: ...

    def set_clipboard_text(self, text: str) -> None: ...

    def quit(self) -> None: ...


class Screen:
    """Keys come by name, and points in the window's coordinates."""

    repeats: frozenset[str] = frozenset()
    """The keys that repeat while they are held."""

    def __init__(self, window: Shell) -> None:
        self.window = window

    @property
    def title(self) -> str:
        """What follows the program's name in the title bar."""
        return ""

    @property
    def presentation(self) -> Presentation | None:
        """The level that it shows, if any."""
        return None

    def update(self, seconds: float) -> None:
        """Let time pass. It does not, under a dialog."""

    def paint(self, canvas: WindowCanvas) -> None:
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

    def zoom(self, x: float, y: float, notches: float) -> bool:
        """Act on the least turn of the wheel, or return False to have it `scroll`."""
        return False

    def scroll(self, x: float, y: float, notches: float) -> None:
        """Act on whole notches of the wheel."""

    def let_go(self) -> None:
        """Forget held keys: their release will not be heard."""

    def enter(self) -> None:
        """Get ready to be shown, for the first time or again."""

    def leave(self) -> None:
        """Free what is held on the graphics card. The screen may be shown again later."""
