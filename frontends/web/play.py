"""A person at the page: clicks, keys and typed lines in, commands out."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import ClassVar

from wumpus.core import Command, Frame, Host, Refused, Session, read_text
from wumpus.frontends.web import medals, panel, steps
from wumpus.frontends.web.board import Board, place_named
from wumpus.frontends.web.controls import ControlBar
from wumpus.frontends.web.side_panels import SidePanels
from wumpus.frontends.web.update import Update, paragraphs
from wumpus.frontends.web.words import Words
from wumpus.play.narration.live import LiveNarrator
from wumpus.play.presenter import actions, typed
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.responses import (
    Document,
    Response,
    Share,
    Show,
    StartTyping,
    SwitchSession,
)
from wumpus.play.words.markup import element
from wumpus.play.words.spans import BOLD, DIM, Span
from wumpus.play.words.wording import sentence

_TURNS_RETOLD = 40
_MILLISECONDS_OF_REST = 400
_HOW_TO_USE_THE_PAGE = (
    "Tap or click a place to go there, or use the buttons. Drag the map to move it, and pinch or "
    "scroll to zoom. To mark a place, hold a finger on it or right-click it."
)


class PagePlay:
    """Shows a `PlayController`, and answers the ``REQUESTS``. ``words`` is the game's text."""

    REQUESTS: ClassVar[tuple[str, ...]] = (
        "typed", "action", "choose", "begin", "give", "finish", "cancel", "click", "mark",
        "explain", "hide_hint", "sum_up", "reveal", "prepare", *SidePanels.REQUESTS,
    )  # fmt: skip

    def __init__(self, host: Host, session: Session, assets: Mapping[str, str]) -> None:
        play = self._play = PlayController(host, session, Preferences.load()[0])
        self._assets = assets
        self.words = Words()
        self._complaint = ""
        self._prepared: Frame | None = None
        self.panels = SidePanels()
        self._clear_for_game()
        session.bus.on(Frame, self._hear)
        story = self._story = LiveNarrator(play, self.words, beside_a_map=True, with_records=True)
        story.open()
        story.retell(_TURNS_RETOLD)
        if not session.has_agent:
            play.send()  # A resumed game may stand in a mode that needs no player.

    def _clear_for_game(self) -> None:
        play = self._play
        self._board = Board(self._assets)
        self._summed_up: Frame | None = None
        self.words.take()
        self.words.tells_commands = play.session.has_agent or not play.shown.controls.real_time

    def _hear(self, frame: Frame) -> None:
        if frame.turn == 0:
            self._clear_for_game()
        else:
            self._board.hear(self._play.shown, frame, self._play.session.frames[-2])
        # A result must be in view, and a new game must not be aided unasked.
        if frame.status != "playing" or frame.turn == 0:
            self.panels.close()

    def answer(self, request: str, *args: object) -> Update | Show | SwitchSession:
        """Do what was asked, and return how the game then stands; or what the host is to do."""
        if request == "prepare":
            self._prepare()
            return Update()
        if request == "reveal":
            return self._whole_map()
        handler: Callable[..., Response] = getattr(self, f"_{request}")
        response = None
        was_playing = self._play.playing
        self._complaint = ""
        self.panels.close_document()
        try:
            match response := handler(*args):
                case Show("exit" | "replay") | SwitchSession():
                    return response
                case Show("help") | Document():
                    self._open_document(response)
                case Show("hint"):
                    self.panels.close()
                    self._story.tell(response)
                case Share() | StartTyping():
                    pass
                case _:
                    self._story.tell(response)
        except Refused as refusal:
            self._complaint = sentence(str(refusal))
            with self.words.also_in_panel():
                self._story.complain(refusal)
        if was_playing and not self._play.playing:
            return self._last_move()
        update = self._verdict() if request == "sum_up" else self.update()
        if isinstance(response, Share):
            update.copy = response.text
        elif isinstance(response, StartTyping):
            update.fill = response.text
        return update

    def _prepare(self) -> None:
        """Do, while the player thinks, what a first shot or a win would wait for."""
        play = self._play
        if self._is_reviewed:
            play.session.review()
        if self._prepared is None:
            if self._is_reviewed:
                play.session.hint()
            # Records are read at a game's end, and the first text that is read loads a decoder.
            read_text(Path(__file__))
        self._prepared = play.frame

    @property
    def _is_reviewed(self) -> bool:
        play = self._play
        return play.playing and play.shown.coached and not play.shown.controls.real_time

    def _open_document(self, response: Show | Document) -> None:
        with self.words.set_apart() as told:
            self._story.tell(response)
        with self.words.also_in_panel():
            self._story.tell(response)
        if isinstance(response, Show):
            self.panels.open_document("Help", [paragraphs(_HOW_TO_USE_THE_PAGE), told])
        elif response.board:
            board = medals.drawn(self._play.shown.name, response.board)
            self.panels.open_document(response.title, board)
        else:
            self.panels.open_document(response.title or "This game", told)

    # Requests

    def _typed(self, line: str) -> Response:
        if line.strip() and not self.words.tells_commands:
            self.words.echo(Span("> ", DIM), Span(line, BOLD))
        return typed.obey(self._play, line)

    def _action(self, word: str) -> Response:
        return actions.press(self._play, word)

    def _choose(self, label: str) -> Response:
        choices = self._play.question.choices if self._play.question else ()
        choice = next((choice for choice in choices if choice.label == label), None)
        return self._play.answer(choice) if choice else None

    def _begin(self, command: str) -> None:
        if not self.words.tells_commands:
            self.words.echo(Span("> ", DIM), Span(command, BOLD))
        self._play.begin(Command.of(command))

    def _give(self, value: object) -> None:
        if not self._play.question:
            self._play.builder.give(tuple(value) if isinstance(value, list) else value)

    def _finish(self) -> None:
        if self._play.builder.may_finish:
            self._play.builder.finish()

    def _cancel(self) -> None:
        self._play.cancel()

    def _click(self, name: str) -> Response:
        play = self._play
        place = place_named(name)
        if not (play.shown.controls.real_time and play.playing) or play.question:
            return play.click(place)
        if step := steps.step_between(play.shown, play.frame.at, place):
            return self._typed(step.line)
        raise Refused(f"choose a {play.shown.display.place} next to yours")

    def _mark(self, name: str) -> None:
        if self._play.playing:
            self._play.ask_for_mark(place_named(name))

    def _panel(self, name: str) -> None:
        self.panels.answer("panel", name)

    def _query(self, form: str) -> None:
        self.panels.answer("query", form)

    def _explain(self, name: str) -> Response:
        self._play.hint_about(place_named(name))
        return Show("hint")

    def _hide_hint(self) -> None:
        self._play.shown_hint = None

    def _sum_up(self) -> None:
        """Nothing is done: the whole screen, which follows any request, has the result."""

    # What the page shows

    def _last_move(self) -> Update:
        """Show a game's last move at once. Its review, and the map of all the cave, take longer."""
        play = self._play
        update = self._board.map_update(play, None, play.session.frames)
        update.screen = "game"
        update.say = self.words.take()
        update.then = ["sum_up"]
        update.parts = {
            "panel": [panel.headline(play.shown, play.frame)],
            "bar": [element("span.prompt.muted", "Looking back over the game…")],
            "status": [],
            "lesson": [],
            "complaint": [],
            "extra": [],
        }
        return update

    def _verdict(self) -> Update:
        """Show the result before the map of all the cave, which takes as long again to lay out."""
        if self._play.playing:  # The player has gone on to the next game already.
            return self.update()
        update = self.update(with_map=False)
        update.then = ["reveal"]
        return update

    def _whole_map(self) -> Update:
        play = self._play
        if play.playing:
            return Update()
        return self._board.map_update(play, play.session.reveal(), play.session.frames)

    def game_update(self, *, with_map: bool = True) -> Update:
        """Return the map, the panels and the words since the last update, with no moves."""
        play = self._play
        session = play.session
        if self._summed_up is not play.frame:
            self._summed_up = play.frame
            self._story.tell_situation()
        if with_map:
            update = self._board.update(play, session.reveal(), session.frames)
        else:
            update = self._board.panel_update(play, session.reveal())
        update.say = self.words.take()
        self.panels.add_to(update, play)
        return update

    def update(self, *, with_map: bool = True) -> Update:
        """Return the whole of the game's screen."""
        play = self._play
        builder = play.builder
        if play.question or builder.begun:
            asked = play.question.text if play.question else f"{builder.warning} {builder.prompt}"
            with self.words.also_in_panel():
                self.words.show(Span(asked.strip()))
        update = self.game_update(with_map=with_map)
        controls = ControlBar(play)
        update.screen = "game"
        update.keys |= controls.keys
        complaint = self._complaint or builder.warning
        update.parts |= {
            "bar": controls.moves,
            "tools": [*controls.tools, *update.parts["tools"]],
            "complaint": [complaint] if complaint else [],
        }
        if play.playing and self._prepared is None:
            update.then = ["prepare"]
            update.pause = _MILLISECONDS_OF_REST
        elif self._is_reviewed and self._prepared is not play.frame:
            update.then = ["prepare"]
        if update.map:
            update.map.classes |= controls.places
        return update
