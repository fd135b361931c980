"""Listen to a run in play, and tell it: each game's opening, its news, and its end."""

import time

from wumpus.core import Frame, Host, Session
from wumpus.play.maps.notes import Notes
from wumpus.play.narration import pages
from wumpus.play.narration.narrator import Narrator
from wumpus.play.narration.output import TextOutput
from wumpus.play.presenter.aftermath import Aftermath, aftermath, puzzle_name
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.words.spans import DIM, Span
from wumpus.play.words.wording import listing

# Revealing takes time in step with the world, so a vast one waits until `map` asks for it.
_LARGEST_SHOWN_AT_END = 10_000


class Teller:
    """Hears the session's bus. ``narrator`` and ``aftermath`` are those of the game in hand.

    While it ``owes_gap``, the next frame is set off from the prompt, as a refusal is not.
    Only ``at_terminal`` does it tell what depends on earlier runs.
    """

    draws = True
    echoes = False
    """True if it tells every command, as where they are not typed."""

    def __init__(self, host: Host, session: Session, out: TextOutput, *, at_terminal: bool) -> None:
        self.session, self.out = session, out
        self._host, self._at_terminal = host, at_terminal
        self.preferences = Preferences.load()[0]
        self.owes_gap = False
        self._began: float | None = None
        self._introduced: int | None = None
        self._new_game()
        session.bus.on(Frame, self._hear)

    def _new_game(self) -> None:
        session = self.session
        shown = session.presentation
        self.aftermath = Aftermath()
        self._notebook = Notebook(shown, session.claims, session.frames)
        self.narrator = Narrator(
            self.out, shown, session.knowledge, draws=self.draws, notes=self._notes
        )

    def _notes(self) -> Notes:
        return self._notebook.notes_for(self.session, self.preferences.assistance)

    def _hear(self, frame: Frame) -> None:
        if self.owes_gap:
            self.owes_gap = False
            self.out.gap()
        if frame.turn == 0:
            self._new_game()
            self.open()
        else:
            self._notebook.learn(frame)
            command = self.session.commands[-1]
            if (self.session.has_agent or self.echoes) and command:
                self.narrator.command(command, frame.turn)
        self.narrator.news(frame)

    def open(self) -> None:
        """Name the game, set the scene, and count its dangers."""
        session, shown = self.session, self.session.presentation
        self.narrator.opening(intro=shown.display.teaches or shown.level != self._introduced)
        self._introduced = shown.level
        self._began = None if session.frames[-1].turn else time.monotonic()
        if session.daily:
            self.out.show(Span(puzzle_name(session.daily), DIM))
        if shown.coached and (counts := self._notebook.census()):
            self.out.show(Span(f"Dangers: {listing(counts.values())}.", DIM))

    def catch_up(self) -> None:
        """Tell the frame that the game stood at before we listened, with the map so far."""
        frame = self.session.frames[-1]
        if frame.turn and frame.size is None and frame.status == "playing":
            self.narrator.map()
        self.narrator.news(frame)

    def take_stock(self) -> None:
        """Say how things stand, or how the game ended."""
        frame = self.session.frames[-1]
        if frame.status != "playing":
            self._end(frame)
            return
        if frame.turn == 0:
            self.out.gap()
        self.narrator.situation()

    def _end(self, frame: Frame) -> None:
        narrator, out = self.narrator, self.out
        seconds = None if self._began is None else time.monotonic() - self._began
        size = frame.size or narrator.knowledge.wrap
        drawn = size[0] * size[1] <= _LARGEST_SHOWN_AT_END if size else frame.status == "lost"
        discloses = frame.status == "lost" and narrator.shown.display.disclose
        world = self.session.reveal() if drawn or discloses else None
        if drawn:
            narrator.map(world, listed=False)
        pages.summary(out, narrator.shown, frame, seconds=seconds, world=world)
        after = self.aftermath = aftermath(self._host, self.session)
        pages.verdict(out, after, standing=self._at_terminal or bool(after.share))
        if after.back_to is not None:
            offer = f"Type b to go back to turn {after.back_to}, or review for the whole story."
            out.show(Span(offer, DIM))
        if self._at_terminal and not (drawn or size):
            out.show(Span("Type map to see the whole of it, with all its secrets.", DIM))
