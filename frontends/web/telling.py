"""Follow a session as the terminal does, and turn how it stands into an update of the page."""

from wumpus.core import Event, Frame, Host, Session
from wumpus.frontends.web import panel
from wumpus.frontends.web.update import Update
from wumpus.frontends.web.words import Words
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.svg import SvgMap
from wumpus.play.narration import pages
from wumpus.play.narration.teller import Teller
from wumpus.play.presenter.aftermath import aftermath

_TURNS_RETOLD = 40


class Telling(Teller):
    """``words`` takes what else there is to say."""

    draws, echoes = False, True

    def __init__(self, host: Host, session: Session) -> None:
        self.words, self._effect = Words(), ""
        super().__init__(host, session, self.words, at_terminal=False)
        session.bus.on(Event, self._feel)
        self.open()
        told = list(zip(session.commands, session.frames, strict=True))
        for command, frame in told[-_TURNS_RETOLD:]:
            if command:
                self.narrator.command(command, frame.turn)
            self.narrator.news(frame)

    @property
    def is_over(self) -> bool:
        """True once the game in hand has ended."""
        return self.session.frames[-1].status != "playing"

    def open(self) -> None:
        self._map, self._fresh = SvgMap(), True
        self._summed_up: Frame | None = None
        self.words.take()
        shown = self.narrator.shown
        with self.words.aloud():
            self.narrator.opening(intro=shown.display.teaches)
        if not shown.display.teaches:
            self.narrator.intro()

    def _feel(self, event: Event) -> None:
        if cue := self.narrator.shown.cues.get(event.id):
            self._effect = cue.effect or self._effect

    def _end(self, frame: Frame) -> None:
        self.aftermath = aftermath(self._host, self.session)
        pages.summary(self.words, self.narrator.shown, frame, world=self.session.reveal())
        pages.verdict(self.words, self.aftermath, standing=True)

    def update(self, *, hinting: bool = False) -> Update:
        """Return the map, the panel and the words since the last update."""
        session, shown, knowledge = self.session, self.narrator.shown, self.session.knowledge
        if self._summed_up is not knowledge.frame:
            self._summed_up = knowledge.frame
            with self.words.aloud():
                self.take_stock()
        parts = panel.standing(shown, knowledge)
        if self.is_over:
            parts = panel.result(shown, knowledge.frame, self.aftermath)
        elif hinting:
            parts[1:] = [panel.risks(shown, session.hint(), knowledge)]
        else:
            parts.append(panel.notebook(shown, self._notebook, knowledge))
        notes = self._notebook.notes_for(session, "odds") if hinting else self._notes()
        update = Update(
            title=shown.title,
            parts={
                "heading": panel.heading(shown, session.daily),
                "lesson": [] if self.is_over else panel.lesson(shown),
                "panel": [part for part in parts if part],
            },
            say=self.words.take(),
            fresh=self._fresh,
            map=self._map.draw(Chart(shown, knowledge, session.reveal(), notes), session.frames),
            effect=self._effect,
        )
        self._fresh, self._effect = False, ""
        return update
