"""What a game in play and a replay have in common: the turn in view, its hint and its notes."""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from wumpus.core import Frame, Hint, Knowledge, Place, Presentation
from wumpus.play.maps.notes import Note, Notes
from wumpus.play.maps.remains import bodies_in
from wumpus.play.presenter.aftermath import Aftermath
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.presenter.preferences import Preferences


class GameInView(ABC):
    """One game, at one turn. While it is ``hinting``, the panel and the map show the hint."""

    shown: Presentation
    knowledge: Knowledge
    notebook: Notebook

    def __init__(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.hinting = False
        self._hint: Hint | None = None
        self._bodies: dict[Place, str] | None = None

    @property
    @abstractmethod
    def frames(self) -> Sequence[Frame]:
        """The game's frames, up to the turn in view."""

    @property
    def frame(self) -> Frame:
        return self.knowledge.frame

    @property
    def playing(self) -> bool:
        return self.frame.status == "playing"

    @property
    def daily(self) -> dt.date | None:
        """The date whose puzzle this is."""
        return None

    @property
    def marks(self) -> Mapping[Place, str]:
        """What the player has written on the map."""
        return {}

    @property
    @abstractmethod
    def aftermath(self) -> Aftermath:
        """What there is to say of the game, which is nothing until it is over."""

    @abstractmethod
    def _ask_coach(self) -> Hint: ...

    def hint(self) -> Hint:
        """Return the hint for this turn. The coach is asked only once."""
        if self._hint is None:
            self._hint = self._ask_coach()
        return self._hint

    def notes(self) -> Notes:
        """Return what the map says of each place, with as much help as the player wants."""
        assistance = "odds" if self.hinting else self.preferences.assistance
        helps = assistance != "none" and self.playing and self.shown.coached
        hint = self.hint() if helps else None
        odds = assistance == "odds"
        notes = dict(self.notebook.notes(self.knowledge, hint, odds=odds, marks=self.marks))
        if self._bodies is None:
            self._bodies = bodies_in(self.shown, self.frames, self.notebook.immobile_kinds())
        for place, kind in self._bodies.items():
            notes[place] = replace(notes.get(place, Note()), body=kind)
        return notes

    def _forget(self) -> None:
        """Drop what was worked out for another game, or another turn."""
        self._hint = self._bodies = None

    def _learn(self, frame: Frame) -> None:
        """Take note of a frame that ``knowledge`` has just learnt."""
        self.notebook.learn(frame)
        cues = self.shown.cues
        if any(event.id in cues and cues[event.id].slays for event in frame.events):
            self._bodies = None
        # In real time there are many frames a second, and most of them teach nothing.
        if frame.events or frame.seen or not self.shown.controls.real_time:
            self._hint = None
