"""One game as the window shows it: its scene, its two views, and what was said and heard."""

from collections import deque
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from arcade.types import Rect

from wumpus.core import Command, Frame, Knowledge, Presentation
from wumpus.frontends.arcade.first_person import FirstPersonView
from wumpus.frontends.arcade.map import MapView
from wumpus.frontends.arcade.model import journal
from wumpus.frontends.arcade.model.journal import Entry
from wumpus.frontends.arcade.screens.screen import Shell
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.theme import Colour
from wumpus.frontends.arcade.view import Scene, View

MAP, FIRST_PERSON = "map", "first-person"
_VIEWS: dict[str, type[View]] = {MAP: MapView, FIRST_PERSON: FirstPersonView}
_JOURNAL_LENGTH = 2000
_CAPTION_SECONDS = 2.0


class Notice(NamedTuple):
    """Words that show until some time on the stage's clock."""

    text: str
    colour: Colour
    until: float


class Stage:
    """``notices`` float over the view, and ``captions`` are the visible twins of sounds."""

    def __init__(
        self, window: Shell, shown: Presentation, knowledge: Knowledge, view: str | None
    ) -> None:
        self._window = window
        self.shown = shown
        self.scene = Scene(shown, knowledge, asset=window.host.asset)
        self.view_name = view or window.host.options.get("view") or shown.display.view
        self.journal: deque[Entry] = deque(maxlen=_JOURNAL_LENGTH)
        self.journal_scroll = 0
        self.notices: deque[Notice] = deque(maxlen=3)
        self.captions: deque[Notice] = deque(maxlen=3)
        self.clock = 0.0
        self.area: Rect = window.rect
        self._views: dict[str, View] = {}

    @property
    def frame(self) -> Frame:
        return self.scene.knowledge.frame

    @property
    def view(self) -> View:
        """The view in use, which is made when it is first needed."""
        if self.view_name not in self._views:
            self._views[self.view_name] = _VIEWS[self.view_name](self.scene, self.area)
            self._views[self.view_name].settle()
        return self._views[self.view_name]

    def switch_view(self) -> None:
        self.view_name = MAP if self.view_name == FIRST_PERSON else FIRST_PERSON
        self.view.settle()

    def show(self, before: Frame, command: Command | None, *, aloud: bool = False) -> None:
        """Present the frame just learnt. Its messages float over the view too, if ``aloud``."""
        self.scene.frames.append(self.frame)
        self.journal_scroll = 0
        for entry in journal.entries(self.shown, self.frame, command):
            self.journal.append(entry)
            if aloud and entry.kind != "command":
                self.notify(entry.text, theme.colour_of(entry.colour))
        for sound in journal.sounds(self.shown, self.frame):
            self._window.sounds.play(sound)
            caption = f"♪ {PurePosixPath(sound).stem}"
            self.captions.append(Notice(caption, theme.INK, self.clock + _CAPTION_SECONDS))
        self.view.show(self.frame, before)

    def jump(self, knowledge: Knowledge, history: Iterable[tuple[Frame, Command | None]]) -> None:
        """Stand at another point of the game, with no animation."""
        self.scene.knowledge, self.journal_scroll = knowledge, 0
        for kept in (self.scene.frames, self.journal, self.notices, self.captions):
            kept.clear()
        for frame, command in history:
            self.scene.frames.append(frame)
            self.journal.extend(journal.entries(self.shown, frame, command))
        if self.view_name in self._views:
            self.view.settle()

    def notify(self, text: str, colour: Colour = theme.INK) -> None:
        """Float a message over the view, for long enough to read it."""
        if self.notices and self.notices[-1].text == text:
            self.notices.pop()
        self.notices.append(Notice(text, colour, self.clock + min(12, 2.5 + len(text) / 25)))

    def update(self, seconds: float) -> None:
        self.clock += min(seconds, 0.25)  # A stall must not use up a message's time.
        self.view.update(seconds)

    def draw(self) -> None:
        preferences = self._window.preferences
        self.scene.reduced_motion = preferences.reduced_motion
        self.scene.text_scale = preferences.text_size / 100
        if self.view.area != self.area:
            self.view.resize(self.area)
        self.view.draw()

    def close(self) -> None:
        while self._views:
            self._views.popitem()[1].close()
