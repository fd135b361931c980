"""What a game in play and a replay have in common: the turn in view, its hint and its notes."""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from wumpus.core import (
    Advice,
    Explanation,
    Frame,
    Hint,
    Knowledge,
    KnowledgeBase,
    Place,
    Presentation,
    Refused,
)
from wumpus.play.maps.notes import Note, Notes
from wumpus.play.maps.remains import bodies_in
from wumpus.play.presenter.aftermath import Aftermath
from wumpus.play.presenter.hints import ShownHint, first_step, with_hint_drawn
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.presenter.preferences import Preferences


class PlayOrReplay(ABC):
    """One game, at one turn. The panel and the map show its ``shown_hint``, if it has one."""

    shown: Presentation
    knowledge: Knowledge
    notebook: Notebook

    def __init__(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.shown_hint: ShownHint | None = None
        self._farthest_hint: ShownHint | None = None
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

    @property
    def stranded(self) -> str:
        """Words on a safe step that has left only guesses, through no fault of the player's."""
        return ""

    @property
    def is_watched(self) -> bool:
        """True if the person only watches, and so has nothing to work out."""
        return True

    # Hints

    @abstractmethod
    def _ask_coach(self) -> Hint: ...

    @abstractmethod
    def _explain(self, place: Place) -> Explanation: ...

    @abstractmethod
    def _explain_advice(self, advice: Advice) -> Explanation | None: ...

    @abstractmethod
    def _knowledge_base(self) -> KnowledgeBase: ...

    def knowledge_base(self) -> KnowledgeBase:
        """Return what is known at this turn, as logic. That is a hint. Raises `Refused`."""
        knowledge = self._knowledge_base()
        self.note_aid()
        return knowledge

    def note_aid(self) -> None:  # noqa: B027
        """Take note that some of the reasoning has been done for the player."""

    @property
    def hinting(self) -> bool:
        return self.shown_hint is not None

    @property
    def hint_label(self) -> str:
        """What the button says that `press_hint` answers."""
        return self.shown_hint.label if self.shown_hint else "Hint"

    def press_hint(self) -> None:
        """Show one more step of the hint, or after the last hide it."""
        if self.shown_hint and self.shown_hint.step == "table":
            self.shown_hint = self._farthest_hint = None
        else:
            self.hint_further()

    def hint_further(self) -> None:
        """Show one more step of the hint."""
        asked = self.shown_hint
        is_under_way = asked and asked.about is None
        self.show_hint(asked.further() if asked and is_under_way else self._first_hint())

    def _first_hint(self) -> ShownHint:
        best = self.hint().best if self.playing else None
        if best is None or not best.leads_on:
            return ShownHint("table")
        explanation = self._explain_advice(best)
        before = self._farthest_hint
        if self.is_watched:
            return ShownHint("proof", explanation)
        # On a walk to the same place, what has been given away need not be asked for again.
        if before and before.step != "places" and before.shares_place_with(explanation):
            return ShownHint(before.step, explanation)
        return first_step(explanation)

    def hint_about(self, place: Place) -> None:
        """Show all that is known of one place, and why. Raises `Refused`."""
        try:
            explanation = self._explain(place)
        except Refused:
            if place not in self.hint().risks:
                raise
            explanation = None
        self.show_hint(ShownHint("proof", explanation, place))

    def show_hint(self, asked: ShownHint) -> None:
        self.shown_hint = asked
        if asked.explanation and asked.about is None:
            self._farthest_hint = asked
        self.note_aid()

    def hint(self) -> Hint:
        """Return the hint for this turn. The coach is asked only once."""
        if self._hint is None:
            self._hint = self._ask_coach()
        return self._hint

    def notes(self) -> Notes:
        """Return what the map says of each place, with as much help as the player wants."""
        asked = self.shown_hint if self.playing else None
        assistance = self.preferences.assistance
        if asked and (asked.step == "table" or self.is_watched):
            assistance = "odds"
        hint = None
        if assistance != "none" and self.playing and self.shown.coached:
            hint = self.hint()
            self.note_aid()
        odds = assistance == "odds"
        notes = dict(self.notebook.notes(self.knowledge, hint, odds=odds, marks=self.marks))
        if self._bodies is None:
            self._bodies = bodies_in(self.shown, self.frames, self.notebook.immobile_kinds())
        for place, kind in self._bodies.items():
            notes[place] = replace(notes.get(place, Note()), body=kind)
        return with_hint_drawn(notes, asked) if asked else notes

    def _forget(self) -> None:
        """Drop what was worked out for another game, or another turn."""
        self._hint = self._bodies = self._farthest_hint = None

    def _learn(self, frame: Frame) -> None:
        """Take note of a frame that ``knowledge`` has just learnt."""
        self.notebook.learn(frame)
        cues = self.shown.cues
        if any(event.id in cues and cues[event.id].slays for event in frame.events):
            self._bodies = None
        # In real time there are many frames a second, and most of them teach nothing.
        if frame.events or frame.seen or not self.shown.controls.real_time:
            self._hint = None
