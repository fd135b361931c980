"""Save a logged game as a picture or an animation, through a window that is never shown."""

import io
from collections.abc import Iterator, Mapping
from typing import Any

import arcade
from PIL import Image

from wumpus.core import OutputGuard
from wumpus.frontends.arcade.screens.replay import ReplayScreen
from wumpus.frontends.arcade.window import Window
from wumpus.play.presenter.logged_games import LoggedGames

_FRAMES_A_SECOND = 10
_LONGEST_SECONDS = 30
_LAST_FRAME_SECONDS = 3
_PALETTE_SAMPLES = 6


class _BareReplay(ReplayScreen):
    @property
    def has_bar(self) -> bool:
        return False


def save_pictures(window: Window, logged_games: LoggedGames, options: Mapping[str, Any]) -> None:
    """Write the files that ``screenshot`` and ``gif`` name. Raises `InputError`."""
    turn = options.get("to")
    game = options.get("game") or (logged_games.last_played if turn is None else logged_games.last)
    screen = _BareReplay(window, logged_games, game)
    last = screen.cursor.last_turn if turn is None else turn
    screen.cursor.last_turn = last
    window.show(screen)
    guard = OutputGuard(force=bool(options.get("force")))
    if options.get("screenshot"):
        screen.seek(last)
        still = _encoded(picture(window), format="PNG")
        guard.write(options["screenshot"], "replay --screenshot", still)
    if options.get("gif"):
        first, *others = _animation(window, screen)
        times = [1000 // _FRAMES_A_SECOND] * len(others) + [1000 * _LAST_FRAME_SECONDS]
        how = {"save_all": True, "append_images": others, "duration": times, "loop": 0}
        guard.write(options["gif"], "replay --gif", _encoded(first, format="GIF", **how))


def picture(window: Window) -> Image.Image:
    """Draw the window, and return what it shows."""
    window.switch_to()
    window.on_draw()
    image = arcade.get_image().convert("RGB")
    window.ctx.gc()
    return (
        image if image.size == window.size else image.resize(window.size, Image.Resampling.LANCZOS)
    )


def _animation(window: Window, screen: ReplayScreen) -> Iterator[Image.Image]:
    palette = _palette(window, screen)
    cursor = screen.cursor
    length = sum(map(cursor.duration, range(cursor.last_turn + 1)))
    speed = max(1, length / _LONGEST_SECONDS)
    screen.seek(0)
    lingering = _FRAMES_A_SECOND
    while lingering:
        yield picture(window).quantize(palette=palette, dither=Image.Dither.NONE)
        screen.advance(speed / _FRAMES_A_SECOND)
        screen.stage.update(1 / _FRAMES_A_SECOND)
        lingering -= cursor.finished
    screen.seek(cursor.last_turn)
    yield picture(window).quantize(palette=palette, dither=Image.Dither.NONE)


def _palette(window: Window, screen: ReplayScreen) -> Image.Image:
    """Return colours for the whole game. With one palette, a frame stores only what changed."""
    width, height = window.width // 2, window.height // 2
    sheet = Image.new("RGB", (width, height * _PALETTE_SAMPLES))
    for sample in range(_PALETTE_SAMPLES):
        screen.seek(screen.cursor.last_turn * sample // (_PALETTE_SAMPLES - 1))
        small = picture(window).resize((width, height), Image.Resampling.NEAREST)
        sheet.paste(small, (0, height * sample))
    return sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)


def _encoded(image: Image.Image, **how: Any) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, **how)
    return encoded.getvalue()
