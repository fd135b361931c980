"""One game as the window shows it: its scene, its two views, and what was said and heard."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from arcade.types import Rect

from wumpus.core import (
    Command,
    Event,
    Frame,
    Judgement,
    Knowledge,
    Listening,
    PlayerBus,
    Presentation,
)
from wumpus.frontends.arcade.first_person import FirstPersonView
from wumpus.frontends.arcade.map import MapView
from wumpus.frontends.arcade.screens.screen import Shell
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.theme import Colour
from wumpus.frontends.arcade.view import Scene, View
from wumpus.play.presenter import journal
from wumpus.play.presenter.aftermath import without_praise
from wumpus.play.presenter.journal import JournalEntry
from wumpus.play.sounds import cues

MAP = "map"
FIRST_PERSON = "first-person"
_VIEWS: dict[str, type[View]] = {MAP: MapView, FIRST_PERSON: FirstPersonView}
_JOURNAL_LENGTH = 2000
_CAPTION_SECONDS = 2.0


class Toast(NamedTuple):
    """Words that show until some time on the stage's clock."""

    text: str
    colour: Colour
    until: float


class Stage:
    """``notices`` float over the view, and ``captions`` are the visible twins of sounds.

    While it is ``aloud``, what goes into the journal floats over the view too.
    ``slips`` are the gambles and blunders that the journal remarks on, by turn.
    """

    def __init__(
        self, window: Shell, shown: Presentation, knowledge: Knowledge, view: str | None
    ) -> None:
        self._window = window
        self.shown = shown
        self.aloud = False
        self.slips: Mapping[int, Judgement] = {}
        self.is_lucky: Callable[[], bool] = lambda: False
        self.scene = Scene(shown, knowledge, asset=window.host.asset)
        self.view_name = view or window.host.options.get("view") or shown.display.view
        self.journal: deque[JournalEntry] = deque(maxlen=_JOURNAL_LENGTH)
        self.journal_scroll = 0
        self.notices: deque[Toast] = deque(maxlen=3)
        self.captions: deque[Toast] = deque(maxlen=3)
        self.clock = 0.0
        self.area: Rect = window.rect
        self._views: dict[str, View] = {}
        self._listenings: list[Listening] = []
        self._sounded: set[str] = set()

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

    def listen(self, bus: PlayerBus, last_command: Callable[[], Command | None]) -> None:
        """Follow a game, live or replayed, until `close`. The scene's knowledge hears first."""
        self._last_command = last_command
        self._listenings = [bus.on(Event, self._sound)]
        for listener in (self._note, self._write, self._animate):
            self._listenings.append(bus.on(Frame, listener))

    def _sound(self, event: Event) -> None:
        heading = self.scene.pose.heading if self.scene.pose else self.frame.facing or 0
        self._play(cues.of_event(self.shown, event, heading))

    def _play(self, sounds: Iterable[cues.Heard]) -> None:
        for heard in (heard for heard in sounds if heard.name not in self._sounded):
            self._sounded.add(heard.name)
            self._window.sounds.play(*heard)
            caption = f"♪ {PurePosixPath(heard.name).stem}"
            self.captions.append(Toast(caption, theme.INK, self.clock + _CAPTION_SECONDS))

    def _note(self, frame: Frame) -> None:
        self._play(cues.of_percepts(self.shown, frame, self.scene.frames[-1]))
        self._sounded.clear()
        self.scene.frames.append(frame)

    def _write(self, frame: Frame) -> None:
        self.journal_scroll = 0
        for entry in self._entries(self._last_command()):
            self.journal.append(entry)
            if self.aloud and entry.kind in ("event", "reason"):
                self.notify(entry.text, theme.colour_of(entry.colour))

    def _entries(self, command: Command | None) -> Iterable[JournalEntry]:
        frames = self.scene.frames
        if frames[-1].status == "won" and self.is_lucky():
            frames = [*frames[:-1], without_praise(self.shown, frames[-1])]
        return journal.entries(self.shown, frames, command, self.slips)

    def _animate(self, frame: Frame) -> None:
        self.view.show(frame, self.scene.frames[-2])

    def jump(self, knowledge: Knowledge, history: Iterable[tuple[Frame, Command | None]]) -> None:
        """Stand at another point of the game, with no animation."""
        self.scene.knowledge = knowledge
        self.journal_scroll = 0
        for kept in (self.scene.frames, self.journal, self.notices, self.captions):
            kept.clear()
        for frame, command in history:
            self.scene.frames.append(frame)
            self.journal.extend(self._entries(command))
        if self.view_name in self._views:
            self.view.settle()

    def notify(self, text: str, colour: Colour = theme.INK) -> None:
        """Float a message over the view, for long enough to read it."""
        if self.notices and self.notices[-1].text == text:
            self.notices.pop()
        self.notices.append(Toast(text, colour, self.clock + min(12, 2.5 + len(text) / 25)))

    def caption(self) -> Toast | None:
        """Return the captions of the sounds just played, as one."""
        heard = [caption for caption in self.captions if caption.until > self.clock]
        text = " ".join(dict.fromkeys(caption.text for caption in heard))
        return Toast(text, theme.MUTED, heard[-1].until) if heard else None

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
        while self._listenings:
            self._listenings.pop().cancel()
        while self._views:
            self._views.popitem()[1].close()
