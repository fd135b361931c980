"""Follow a session on its bus, and turn how it stands into an update of the page."""

from wumpus.core import Event, Frame, Host, Session
from wumpus.frontends.shared.aftermath import Aftermath, aftermath
from wumpus.frontends.shared.notebook import Assistance, Notebook
from wumpus.frontends.shared.notes import Notes
from wumpus.frontends.shared.plan.chart import Chart
from wumpus.frontends.shared.plan.svg import SvgMap
from wumpus.frontends.text import pages
from wumpus.frontends.text.narrator import Narrator
from wumpus.frontends.web import panel
from wumpus.frontends.web.update import Update
from wumpus.frontends.web.words import Words

_TURNS_RETOLD = 40


class Telling:
    """``words`` takes what else there is to say. ``after`` is set while a game is over."""

    after: Aftermath | None

    def __init__(self, host: Host, session: Session) -> None:
        self._host, self._session = host, session
        self.words = Words()
        self.assistance: Assistance = "none"
        self._effect = ""
        self._begin()
        session.bus.on(Event, self._feel)
        session.bus.on(Frame, self._hear)

    def _begin(self) -> None:
        session, shown = self._session, self._session.presentation
        self._notebook, self._map = Notebook(shown, session.claims, session.frames), SvgMap()
        self.narrator = Narrator(
            self.words, shown, session.knowledge, draws=False, notes=self.notes
        )
        self._fresh, self._moved, self.after = True, True, None
        self.words.take()
        with self.words.aloud():
            self.narrator.opening(intro=shown.display.teaches)
        if not shown.display.teaches:
            self.narrator.intro()
        for frame in session.frames[-_TURNS_RETOLD:]:
            self._tell(frame)

    def _feel(self, event: Event) -> None:
        if cue := self._session.presentation.cues.get(event.id):
            self._effect = cue.effect or self._effect

    def _hear(self, frame: Frame) -> None:
        if frame.turn == 0:
            self._begin()
        else:
            self._moved = True
            self._notebook.learn(frame)
            self._tell(frame)

    def _tell(self, frame: Frame) -> None:
        if command := self._session.commands[frame.turn]:
            self.narrator.command(command, frame.turn)
        self.narrator.news(frame)

    def notes(self) -> Notes:
        """Return what the notebook says just now."""
        return self._notebook.notes_for(self._session, self.assistance)

    def update(self, *, hinting: bool = False) -> Update:
        """Return the map, the panel and the words since the last update."""
        session, shown, knowledge = self._session, self.narrator.shown, self._session.knowledge
        if self._moved:
            self._sum_up()
        if self.after:
            parts = panel.result(shown, knowledge.frame, self.after)
        elif hinting:
            parts = [
                panel.standing(shown, knowledge)[0],
                panel.risks(shown, session.hint(), knowledge),
            ]
        else:
            parts = [
                *panel.standing(shown, knowledge),
                panel.notebook(shown, self._notebook, knowledge),
            ]
        notes = self._notebook.notes_for(session, "odds") if hinting else self.notes()
        update = Update(
            title=shown.title,
            parts={
                "heading": panel.heading(shown),
                "lesson": [] if self.after else panel.lesson(shown),
                "panel": [part for part in parts if part],
            },
            say=self.words.take(),
            fresh=self._fresh,
            map=self._map.draw(Chart(shown, knowledge, session.reveal(), notes), session.frames),
            effect=self._effect,
        )
        self._fresh, self._moved, self._effect = False, False, ""
        return update

    def _sum_up(self) -> None:
        frame = self._session.frames[-1]
        with self.words.aloud():
            if frame.status == "playing":
                self.narrator.situation()
            else:
                self.after = aftermath(self._host, self._session)
                pages.summary(self.words, self.narrator.shown, frame, world=self._session.reveal())
                pages.verdict(self.words, self.after, standing=True)
