"""The replay viewer: a logged game, to be wound either way or taken over."""

from functools import partial

from wumpus.core import Bus, PlayerBus, WumpusError
from wumpus.frontends.arcade.model.realtime_input import replay_pose
from wumpus.frontends.arcade.screens.game import GameScreen
from wumpus.frontends.arcade.screens.pace import Pace
from wumpus.frontends.arcade.screens.screen import Screen, Shell
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.frontends.arcade.ui.widgets import Button, button_row
from wumpus.play.presenter.keymap import Control
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.replay import ReplayCursor

_MOST_TICKS_DRAWN = 120
_TRANSPORT_WIDTH = 310


class ReplayScreen(GameScreen):
    """Plays from the start, or stands paused at ``turn``."""

    repeats = GameScreen.repeats | {"left", "right"}

    def __init__(
        self,
        window: Shell,
        logged_games: LoggedGames,
        game: int,
        turn: int | None = None,
        *,
        back: Screen | None = None,
        view: str | None = None,
    ) -> None:
        cursor = self.cursor = ReplayCursor(window.host, logged_games, game, window.preferences)
        super().__init__(window, cursor, cursor.frame, view)
        self.pace = Pace(paused=turn is not None)
        self.timeline = ScreenBox(0, 0, 0, 0)
        self._back = back
        self._bus = Bus()
        self._scrubbing = False
        self._wanted_turn: int | None = None
        eventful = [turn for turn, record in enumerate(self.cursor.records) if record.frame.events]
        self._eventful = eventful[:: 1 + len(eventful) // _MOST_TICKS_DRAWN]
        if self.has_bar:
            self.stage.slips = cursor.slips
        self.seek(turn or 0)

    def enter(self) -> None:
        self.stage.listen(PlayerBus(self._bus), lambda: self.cursor.record.command)

    @property
    def title(self) -> str:
        return f"Replay of {super().title}"

    # Winding

    def seek(self, turn: int) -> None:
        cursor = self.cursor
        cursor.seek(turn)
        self.stage.scene.knowledge = cursor.knowledge
        self._sync()
        history = ((record.frame, record.command) for record in cursor.records[: cursor.turn + 1])
        self.stage.jump(cursor.knowledge, history)
        self.refresh_notes()

    def _sync(self) -> None:
        self.stage.scene.revealed = self.cursor.world()
        self.stage.scene.pose = replay_pose(self.cursor)

    def _present(self) -> None:
        self._sync()
        self.stage.aloud = not self.has_sidebar
        self._bus.publish(self.cursor.record)

    def advance(self, seconds: float) -> None:
        """Play some of the game's own time."""
        turn = self.cursor.turn
        for _ in self.cursor.advance(seconds):
            self._present()
        self._sync()
        if self.cursor.turn != turn:
            self.refresh_notes()

    def step(self, direction: int) -> None:
        self.pace.paused = True
        turn = self.cursor.turn
        if direction < 0:
            self.seek(turn - 1)
        elif turn < self.cursor.last_turn:
            self.cursor.seek(turn + 1)
            self._present()
            self.refresh_notes()

    def update(self, seconds: float) -> None:
        if self._wanted_turn is not None:
            self.seek(self._wanted_turn)
            self._wanted_turn = None
        elif not self.pace.paused:
            self.advance(self.pace.scaled(seconds))
            self.pace.paused = self.cursor.finished
        super().update(seconds)

    def _play_or_pause(self) -> None:
        if self.pace.paused and self.cursor.turn == self.cursor.last_turn:
            self.seek(0)
        self.pace.switch()

    def _change_game(self, direction: int) -> None:
        games = self.cursor.games
        numbers = games.numbers
        game = numbers[(numbers.index(self.cursor.game) + direction) % len(numbers)]
        screen = ReplayScreen(self.window, games, game, back=self._back, view=self.stage.view_name)
        screen.pace = self.pace
        screen.cursor.spoilers = self.cursor.spoilers
        screen.seek(0)
        self.window.show(screen)

    def _press(self, word: str) -> None:
        turn = self.cursor.turn
        try:
            switch = self.cursor.press(word)
        except WumpusError as error:
            self.pace.paused = True
            self.window.failure = error
            self.stage.notify(str(error), theme.RED)
            return
        if switch:
            self.window.play(switch.session, self.stage.view_name, switch.notice)
        elif self.cursor.turn == turn:
            self._sync()
            self.refresh_notes()
        else:
            self.pace.paused = True
            self.seek(self.cursor.turn)

    # Input

    def _transport(self) -> list[Button]:
        return [
            Button("Play" if self.pace.paused else "Pause", self._play_or_pause, "space", lit=True),
            Button("◄", partial(self.step, -1)),
            Button("►", partial(self.step, 1)),
            self.pace.speed_button(),
        ]

    def _options(self) -> list[Button]:
        games = self.cursor.games.numbers
        label = f"Game {self.cursor.game}/{games[-1]}"
        choice = [Button(label, partial(self._change_game, 1), "n")] if len(games) > 1 else []
        ways_out = [Button("Help", self.open_help, "f1" if self._back else "escape")]
        if self._back:
            ways_out.insert(0, Button("Back", partial(self.window.show, self._back), "escape"))
        return [
            self.view_button(),
            *(Button(o.label, partial(self._press, o.word), o.key) for o in self.cursor.offers()),
            *choice,
            *ways_out,
        ]

    def buttons(self) -> list[Button]:
        return self._transport() + self._options()

    def key(self, name: str) -> None:
        if name in ("left", "right"):
            self.step(1 if name == "right" else -1)
        elif name == "end":
            self.seek(self.cursor.last_turn)
        elif name == "b":
            self._change_game(-1)
        elif name == "f1":
            self.open_help()
        elif not self.pace.key(name):
            super().key(name)

    def typed(self, text: str) -> None:
        if len(text) == 1 and text in "0123456789":
            self.seek(self.cursor.last_turn * int(text) // 10)
        else:
            super().typed(text)

    def press(self, x: float, y: float) -> None:
        super().press(x, y)
        self._scrubbing = self.timeline.inset(-8, 0).holds(*self.window.panels.from_window(x, y))
        self.drag(x, y, 0, 0)

    def drag(self, x: float, y: float, dx: float, dy: float) -> None:
        if self._scrubbing:
            share = (
                self.window.panels.from_window(x, y)[0] - self.timeline.x
            ) / self.timeline.width
            # The mouse reports many times a frame, and one seek is enough.
            self.pace.paused = True
            self._wanted_turn = round(share * self.cursor.last_turn)
        else:
            super().drag(x, y, dx, dy)

    # The bar

    def paint_bar(self, canvas: WindowCanvas, upper: ScreenBox, lower: ScreenBox) -> None:
        cursor = self.cursor
        transport = self._transport()
        buttons, upper = upper.cut_left(_TRANSPORT_WIDTH, 10)
        button_row(canvas, buttons, transport)
        longest = f"{cursor.last_turn} / {cursor.last_turn}"
        count, self.timeline = upper.cut_right(canvas.width(longest, theme.SMALL) + 2, 16)
        canvas.text(
            count,
            f"{cursor.turn} / {cursor.last_turn}",
            theme.SMALL,
            theme.INK,
            "right",
        )
        track = self.timeline.centred(self.timeline.width, 5)
        length = max(1, cursor.last_turn)
        done = track.width * cursor.turn / length
        canvas.plate(track, theme.LINE, 3)
        canvas.plate(track._replace(width=done), theme.GOLD, 3)
        for turn in self._eventful:
            canvas.plate(
                ScreenBox(track.x + track.width * turn / length - 1, track.y - 8, 2, 5), theme.MUTED
            )
        for turn, slip in self.stage.slips.items():
            # A blunder differs from a gamble in shape too, for those who cannot tell the colours.
            colour, radius = (theme.RED, 0) if slip.verdict == "blunder" else (theme.GOLD, 4)
            spot = ScreenBox(track.x + track.width * turn / length - 4, track.y + 12, 8, 8)
            canvas.plate(spot, colour, radius)
        canvas.plate(ScreenBox(track.x + done - 8, track.y - 5.5, 16, 16), theme.INK, 8)
        button_row(canvas, lower, self._options())

    def controls(self) -> list[Control]:
        return [
            *Pace.CONTROLS,
            (["left", "right"], "Step back and forward."),
            (["0-9", "end"], "Go to a tenth of the game, or to its end. Or drag the timeline."),
            (["n", "b"], "The next game of the log, and the one before."),
            *(([offer.key], offer.help) for offer in self.cursor.offers()),
            ([], "On the timeline, a gold dot is a gamble and a red square a blunder."),
            *super().controls(),
        ]
