"""Tell a run as it is played: each game's opening, its news, its end, and what is asked for."""

import time
from collections.abc import Iterator, Sequence

from wumpus.core import Command, Frame, Refused
from wumpus.play.narration import pages
from wumpus.play.narration.map_and_look import answer_map_or_look
from wumpus.play.narration.narrator import Narrator
from wumpus.play.narration.output import TextOutput
from wumpus.play.presenter.aftermath import puzzle_name, without_praise
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.journal import newly_sensed
from wumpus.play.presenter.responses import Document, Notice, Response, Share, Show, Walk
from wumpus.play.words.spans import DIM, NOTICE, Span
from wumpus.play.words.wording import listing, sentence

# Revealing takes time in step with the world, so a vast one waits until `map` asks for it.
_LARGEST_SHOWN_AT_END = 10_000


class LiveNarrator:
    """Listens to a controller's session. ``narrator`` tells the game in hand.

    ``beside_a_map``, it draws none, and repeats each command, since most are clicked. Only
    ``with_records`` does it tell what depends on earlier runs. While it ``owes_gap``, the next
    frame is set off from the prompt, as a refusal is not.
    """

    def __init__(
        self, play: PlayController, out: TextOutput, *, beside_a_map: bool, with_records: bool
    ) -> None:
        self._play = play
        self._out = out
        self._beside_a_map = beside_a_map
        self._with_records = with_records
        self._repeats_commands = beside_a_map or play.session.has_agent
        self.owes_gap = False
        self._began: float | None = None
        self._stranded = ""
        self._level_introduced: int | None = None
        self.narrator = self._new_narrator()
        play.session.bus.on(Frame, self._hear)

    def _new_narrator(self) -> Narrator:
        play = self._play
        draws = not self._beside_a_map
        return Narrator(self._out, play.shown, play.knowledge, draws=draws, notes=play.notes)

    def _hear(self, frame: Frame) -> None:
        if self.owes_gap:
            self.owes_gap = False
            self._out.gap()
        if frame.turn == 0:
            self.narrator = self._new_narrator()
            self.open()
        elif self._repeats_commands and (command := self._play.session.commands[-1]):
            self.narrator.command(command, frame.turn)
        self._tell_news(self._play.session.frames)

    def retell(self, turns: int) -> None:
        """Tell the last few turns of a game that was begun before we listened."""
        session = self._play.session
        for turn in range(len(session.frames))[-turns:]:
            if command := session.commands[turn]:
                self.narrator.command(command, turn)
            self._tell_news(session.frames[: turn + 1])

    def _tell_news(self, frames: Sequence[Frame]) -> None:
        play = self._play
        frame = frames[-1]
        if frame is play.frame and frame.status == "won" and play.aftermath.is_lucky:
            frame = without_praise(play.shown, frame)
        self.narrator.news(frame)
        # A panel shows only what is sensed now, so the story has to keep the rest.
        if self._beside_a_map and (sensed := newly_sensed(self._play.shown, frames)):
            self._out.show(Span(sensed, DIM))

    def open(self) -> None:
        """Name the game, set the scene, and count its dangers."""
        play = self._play
        shown = play.shown
        out = self._out
        with out.also_in_panel():
            self.narrator.opening(intro=shown.display.teaches)
        is_new_level = shown.level != self._level_introduced
        if not shown.display.teaches and (is_new_level or self._beside_a_map):
            self.narrator.intro()
        self._level_introduced = shown.level
        self._began = None if play.frame.turn else time.monotonic()
        with out.also_in_panel():
            if play.daily:
                out.show(Span(puzzle_name(play.daily), DIM))
            if shown.coached and (counts := play.notebook.census()):
                out.show(Span(f"Dangers: {listing(counts.values())}.", DIM))

    def tell_situation(self) -> None:
        """Say how things stand, or how the game ended."""
        with self._out.also_in_panel():
            if not self._play.playing:
                self._tell_end()
                return
            if self._play.frame.turn == 0:
                self._out.gap()
            self.narrator.situation()
            self._tell_stranding()

    def _tell_stranding(self) -> None:
        stranded = self._play.stranded
        before = self._stranded
        self._stranded = stranded
        if stranded and stranded != before:
            how = "" if self._play.back_to is None else " Type back to do so."
            self._out.show(Span(stranded + how, NOTICE))

    def _tell_end(self) -> None:
        play = self._play
        frame = play.frame
        out = self._out
        seconds = None if self._began is None else time.monotonic() - self._began
        size = frame.size or play.knowledge.wrap
        worth_drawing = (
            size[0] * size[1] <= _LARGEST_SHOWN_AT_END if size else frame.status == "lost"
        )
        draws = worth_drawing and not self._beside_a_map
        discloses = frame.status == "lost" and play.shown.display.disclose
        world = play.session.reveal() if draws or discloses else None
        if draws:
            self.narrator.map(world, listed=False)
        after = play.aftermath
        pages.summary(out, play.shown, frame, seconds=seconds, world=world, after=after)
        pages.verdict(out, after, standing=self._with_records or bool(after.share))
        if self._with_records and not (self._beside_a_map or draws or size):
            out.show(Span("Type map to see the whole of it, with all its secrets.", DIM))

    def complain(self, refusal: Refused) -> None:
        """Say why something was refused."""
        self._out.show(Span(sentence(str(refusal)), NOTICE))

    def tell(self, response: Response) -> None:
        """Give a response that can be given in text. The others are left to the frontend."""
        out = self._out
        match response:
            case Notice() | Document() | Share():
                pages.text_response(out, response)
            case Show("help"):
                pages.help_page(out, self._play.shown, self._play.frame)
            case Show("hint"):
                self._tell_hint()
            case Show("map" | "look" as word):
                answer_map_or_look(word, self._play.session, self.narrator)
            case Walk(commands):
                self.owes_gap = False
                self._play.send(commands if self._repeats_commands else self._announced(commands))

    def _tell_hint(self) -> None:
        with self._out.also_in_panel():
            pages.hint_page(self._out, self._play, None if self._beside_a_map else self.narrator)

    def _announced(self, commands: Iterator[Command]) -> Iterator[Command]:
        """Show each step of a walk, with what is sensed in each new place that it passes."""
        play = self._play
        sensed = ""
        found = 0
        visited = {frame.at for frame in play.frames}
        for index, command in enumerate(commands):
            if sensed:
                self._out.show(Span(f"   {sensed}"))
            self.narrator.command(command, play.frame.turn + 1, gap=index == 0)
            yield command
            sensed = ""
            if play.frame.at not in visited:
                visited.add(play.frame.at)
                sensed = newly_sensed(play.shown, play.frames)
                found += 1
        if found > 1 and play.playing and not self.narrator.draws_each_turn:
            self.narrator.map(listed=False)
