"""A game that is being played, by anyone: sending its commands, and what follows its end."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from wumpus.core import (
    Command,
    Frame,
    Hint,
    InputError,
    Listening,
    Log,
    Place,
    Refused,
    Session,
    WumpusError,
)
from wumpus.frontends.arcade.model.replay_cursor import LoggedGames
from wumpus.frontends.arcade.screens.game import GameScreen
from wumpus.frontends.arcade.screens.screen import Shell
from wumpus.frontends.arcade.screens.stage import Stage
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import Box
from wumpus.frontends.arcade.ui.canvas import Canvas
from wumpus.frontends.arcade.ui.widgets import Button, button_row
from wumpus.play.presenter.aftermath import aftermath, puzzle_name
from wumpus.play.words import wording

_SECONDS_BEFORE_MAP = 3.0


class LiveScreen(GameScreen):
    """One game of a session. The next game gets a screen of its own."""

    def __init__(self, window: Shell, session: Session, view: str | None) -> None:
        stage = Stage(window, session.presentation, session.claims, session.knowledge, view)
        super().__init__(window, stage, session.frames[0])
        self.session = session
        self._view_played_in = stage.view_name
        self._map_in: float | None = None
        self._listenings: list[Listening] = []
        stage.jump(session.knowledge, zip(session.frames, session.commands, strict=True))
        stage.scene.revealed = session.reveal()
        if session.daily and self.playing:
            stage.notify(puzzle_name(session.daily))

    def enter(self) -> None:
        bus = self.session.bus
        self._listenings = [bus.on(Frame, self._set_the_stage)]
        self.stage.listen(bus, lambda: self.session.commands[-1])
        self._listenings.append(bus.on(Frame, self._take_stock))
        self._take_stock(self.stage.frame, afresh=True)

    def leave(self) -> None:
        while self._listenings:
            self._listenings.pop().cancel()
        super().leave()

    @property
    def playing(self) -> bool:
        return self.stage.frame.status == "playing"

    def try_to_send(self, command: Command) -> Frame | None:
        try:
            return self.session.send(command)
        except Refused as refusal:
            self.complain(refusal)
            return None

    def complain(self, error: Exception) -> None:
        self.stage.notify(wording.sentence(str(error)), theme.RED)

    def _set_the_stage(self, frame: Frame) -> None:
        """Hear of a frame before the stage does. The start of a game takes this screen away."""
        stage = self.stage
        if frame.turn == 0:
            self.window.play(self.session, self._view_played_in)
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

    def _take_stock(self, frame: Frame, *, afresh: bool = False) -> None:
        if not self.playing:
            self.stage.aftermath = aftermath(self.window.host, self.session)
        if afresh or frame.events or frame.seen or not self.stage.shown.controls.real_time:
            self.refresh_notes()

    def marks(self) -> Mapping[Place, str]:
        return self.session.marks

    def mark(self, place: Place, text: str) -> None:
        self.session.mark(place, text)
        self.refresh_notes()

    def hint(self) -> Hint:
        return self.session.hint()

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

    def help_text(self) -> str:
        return f"{super().help_text()}\nTo deal this game again: {self.session.seed_line()}"

    def help_buttons(self) -> list[Button]:
        return [Button("New game", partial(self.try_to_send, Command("again")))]

    # After the game

    def buttons(self) -> list[Button]:
        if self.playing:
            return super().buttons()
        return self._ways_on() + self._ways_out()

    def _ways_on(self) -> list[Button]:
        shown, frame = self.stage.shown, self.stage.frame
        goes_on = frame.status == "won" and shown.level < shown.level_count
        again = "Another, for practice" if self.session.daily else "Play again"
        ways = [("again", "Next level" if goes_on else again, "enter")]
        ways += [("same", "Same layout", "l")] if "same" in frame.verbs else []
        ways += [("reset", "From level 1", "1")] if shown.level > 1 else []
        buttons = [
            Button(label, partial(self.try_to_send, Command(verb)), key, lit=verb == "again")
            for verb, label, key in ways
        ]
        after = self.stage.aftermath
        if after.back_to is not None:
            back = partial(self._go_back, after.back_to)
            buttons.insert(0, Button(f"Back to turn {after.back_to}", back, "b"))
        if after.share:
            buttons.insert(0, Button("Copy result", self._copy_result, "c"))
        return buttons

    def _go_back(self, turn: int) -> None:
        try:
            session = self.window.host.resume(Path(self.session.log_path or ""), turn=turn)
        except WumpusError as error:
            self.complain(error)
        else:
            self.window.play(session, self._view_played_in, f"You are back at turn {turn}.")

    def _copy_result(self) -> None:
        after = self.stage.aftermath
        self.window.set_clipboard_text(f"{after.share} {after.squares}".strip())
        self.stage.notify("Copied. It gives nothing of the cave away.", theme.GREEN)

    def _ways_out(self) -> list[Button]:
        replay = [Button("Watch replay", self._watch_replay, "r")] if self.session.log_path else []
        return [self.view_button(), *replay, Button("Menu", self.window.show_menu, "escape")]

    def _watch_replay(self) -> None:
        try:
            logged_games = LoggedGames(Log(self.session.log_path or ""))
        except InputError as error:
            self.complain(error)
        else:
            self.window.replay(logged_games, logged_games.last, back=self)

    def paint_bar(self, canvas: Canvas, upper: Box, lower: Box) -> None:
        # Away from the moves, so that one click too many does not skip the result.
        button_row(canvas, upper, self._ways_on(), "right")
        button_row(canvas, lower, self._ways_out())
