"""A game that is being played, by anyone: sending its commands, and what follows its end."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from wumpus.core import Command, Frame, InputError, Listening, Log, Refused
from wumpus.frontends.arcade.screens.dialogs import CommandLineDialog, DocumentDialog
from wumpus.frontends.arcade.screens.game import GameScreen
from wumpus.frontends.arcade.screens.medals import CalendarDialog, LevelMapDialog
from wumpus.frontends.arcade.screens.screen import Shell
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import Action, WindowCanvas
from wumpus.frontends.arcade.ui.widgets import Button, button_row
from wumpus.play.presenter import actions, typed
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.keymap import Control
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.medal_boards import Calendar, LevelMap
from wumpus.play.presenter.responses import (
    Document,
    Notice,
    Response,
    Share,
    Show,
    StartTyping,
    SwitchSession,
    Walk,
)
from wumpus.play.words import wording

_SECONDS_BEFORE_MAP = 3.0
_SECONDS_A_STEP = 0.25


class LiveScreen(GameScreen):
    """Shows one game of a `PlayController`. The next game gets a screen of its own."""

    def __init__(self, window: Shell, play: PlayController, view: str | None) -> None:
        session = play.session
        super().__init__(window, play, session.frames[0], view)
        self.play = play
        self.session = session
        self._view_played_in = self.stage.view_name
        self._map_in: float | None = None
        self._walk: Iterator[Command] | None = None
        self._step_in = 0.0
        self._listenings: list[Listening] = []
        self.stage.is_lucky = lambda: play.aftermath.is_lucky
        self.stage.jump(session.knowledge, zip(session.frames, session.commands, strict=True))
        self.stage.scene.revealed = session.reveal()

    def enter(self) -> None:
        bus = self.session.bus
        self._listenings = [bus.on(Frame, self._set_the_stage)]
        self.stage.listen(bus, lambda: self.session.commands[-1])
        self._listenings.append(bus.on(Frame, self._take_stock))
        self.refresh_notes()

    def leave(self) -> None:
        while self._listenings:
            self._listenings.pop().cancel()
        super().leave()

    @property
    def playing(self) -> bool:
        return self.stage.frame.status == "playing"

    def _set_the_stage(self, frame: Frame) -> None:
        """Hear of a frame before the stage does. The start of a game takes this screen away."""
        stage = self.stage
        if frame.turn == 0:
            self.window.show_game(self.play, self._view_played_in)
            return
        if not self.playing:
            self.window.capture_mouse(False)
            self._map_in = _SECONDS_BEFORE_MAP
        before = stage.scene.frames[-1]
        if frame.events or not self.playing or frame.get("things") != before.get("things"):
            stage.scene.revealed = self.session.reveal()
        elif stage.scene.revealed:
            stage.scene.revealed.frame = frame
        if not (self.playing and stage.shown.controls.real_time):
            stage.notices.clear()
        stage.aloud = not self.has_sidebar

    def _take_stock(self, frame: Frame) -> None:
        if frame.events or frame.seen or not self.stage.shown.controls.real_time:
            self.refresh_notes()

    def switch_view(self) -> None:
        super().switch_view()
        self._map_in = None
        if self.playing:
            self._view_played_in = self.stage.view_name

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._map_in is not None:
            # The end is seen where it happened, and then the map shows the whole world.
            self._map_in -= seconds
            if self._map_in <= 0:
                self._map_in = None
                self.show_map()
        self._step_in -= seconds
        if self._walk and self._step_in <= 0:
            self.attempt(self._take_step)

    # Calling the presenter

    def attempt(self, call: Callable[..., Response], *args: Any) -> None:
        """Call the presenter, and show its response or its refusal."""
        try:
            self._respond(call(*args))
        except Refused as refusal:
            self.complain(refusal)
        if self.window.is_showing(self):
            self.refresh_notes()

    def later(self, call: Callable[..., Response], *args: Any) -> Action:
        """Return the same for a button."""
        return partial(self.attempt, call, *args)

    def complain(self, error: Exception) -> None:
        self.stage.notify(wording.sentence(str(error)), theme.RED)

    def _respond(self, response: Response) -> None:
        window = self.window
        stage = self.stage
        match response:
            case Notice(text):
                stage.notices.clear()
                stage.notify(text, theme.BLUE)
            case Document(board=LevelMap() as levels):
                start = partial(self.attempt, self.play.start_level)
                window.open_dialog(LevelMapDialog(window, stage.shown.title, levels, start))
            case Document(board=Calendar() as month):
                start_daily = partial(self.attempt, self.play.start_daily)
                window.open_dialog(CalendarDialog(window, month, start_daily))
            case Document(follow=word) if word:
                follow = Button(word.capitalize(), partial(self._type_after_dialog, word), "enter")
                window.open_dialog(DocumentDialog(window, response, [follow]))
            case Document():
                window.open_dialog(DocumentDialog(window, response))
            case Share(text):
                window.set_clipboard_text(text)
                stage.notify("Copied. It gives nothing of the cave away.", theme.GREEN)
            case StartTyping(text):
                obey = partial(self.attempt, typed.obey, self.play)
                window.open_dialog(CommandLineDialog(window, text, obey))
            case Walk(commands):
                self._walk = commands
                self._take_step()
            case SwitchSession(session, notice):
                window.play(session, self._view_played_in, notice)
            case Show("hint"):
                if self.game.shown_hint and self.game.shown_hint.explanation:
                    self.show_map()
            case Show("help"):
                self.open_help()
            case Show("map" | "look"):
                self.show_map()
            case Show("replay"):
                self._watch_replay()
            case Show("exit"):
                window.show_menu()

    def _type_after_dialog(self, word: str) -> None:
        self.window.close_dialog()
        self._respond(StartTyping(f"{word} "))

    def _take_step(self) -> None:
        walk = self._walk
        self._walk = None
        if walk and (command := next(walk, None)):
            self.play.send([command])
            self._walk = walk
            self._step_in = _SECONDS_A_STEP

    def let_go(self) -> None:
        self._walk = None

    def _watch_replay(self) -> None:
        try:
            logged_games = LoggedGames(Log(self.session.log_path or ""))
        except InputError as error:
            self.complain(error)
        else:
            self.window.replay(logged_games, logged_games.last, back=self)

    def typed(self, text: str) -> None:
        if text == "/":
            self._respond(StartTyping(""))
        else:
            super().typed(text)

    # Buttons

    def _offered(self, *groups: actions.Group) -> list[Button]:
        return [
            Button(
                offer.label,
                self.later(actions.press, self.play, offer.word),
                offer.key,
                offer.primary,
            )
            for offer in actions.offers(self.play, *groups)
        ]

    def tools(self) -> list[Button]:
        return self._offered("ways on", "tools", "logic")

    def buttons(self) -> list[Button]:
        if self.playing:
            return super().buttons()
        return self._offered("ways on") + self._ways_out()

    def _ways_out(self) -> list[Button]:
        menu = Button("Menu", self.window.show_menu, "escape")
        return [self.view_button(), *self._offered("looking back", "tools"), menu]

    def paint_bar(self, canvas: WindowCanvas, upper: ScreenBox, lower: ScreenBox) -> None:
        # Away from the moves, so that one click too many does not skip the result.
        button_row(canvas, upper, self._offered("ways on"), "right")
        button_row(canvas, lower, self._ways_out())

    def controls(self) -> list[Control]:
        offers = actions.offers(self.play, "tools", "logic")
        tools = [([offer.key], offer.help) for offer in offers]
        typing = (["/"], "Type any command, as at the terminal.")
        return [*tools, typing, *super().controls()]

    def help_text(self) -> str:
        return f"{super().help_text()}\nTo deal this game again: {self.session.seed_line()}"

    def help_buttons(self) -> list[Button]:
        return [Button("New game", self._start_anew)]

    def _start_anew(self) -> None:
        self.window.close_dialog()
        self.attempt(actions.press, self.play, "again")
