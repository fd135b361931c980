"""The replay viewer: a logged game, to be wound either way or taken over."""

from functools import partial

from wumpus.core import Bus, Hint, PlayerBus, Record, WumpusError
from wumpus.frontends.arcade.model.replay_cursor import LoggedGames
from wumpus.frontends.arcade.screens.game import GameScreen
from wumpus.frontends.arcade.screens.pace import Pace
from wumpus.frontends.arcade.screens.screen import Screen, Shell
from wumpus.frontends.arcade.screens.stage import Stage
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import Box
from wumpus.frontends.arcade.ui.canvas import Canvas
from wumpus.frontends.arcade.ui.widgets import Button, button_row
from wumpus.play.presenter.aftermath import slips
from wumpus.play.presenter.keymap import Control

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
        self.logged_games, self.game, self.replay_cursor = (
            logged_games,
            game,
            logged_games.replay_cursor(game),
        )
        rules = window.host.claims(logged_games.log, logged_games.levels[game])
        stage = Stage(window, self.replay_cursor.shown, rules, self.replay_cursor.knowledge, view)
        super().__init__(window, stage, self.replay_cursor.records[0].frame)
        self.pace = Pace(paused=turn is not None)
        self.spoiling = bool(window.host.options.get("debug"))
        self.timeline = Box(0, 0, 0, 0)
        self._back, self._bus = back, Bus()
        self._scrubbing = False
        self._wanted_turn: int | None = None
        eventful = [
            turn for turn, record in enumerate(self.replay_cursor.records) if record.frame.events
        ]
        self._eventful = eventful[:: 1 + len(eventful) // _MOST_TICKS_DRAWN]
        if self.has_bar:
            stage.slips = slips(window.host.review(logged_games.log, game))
        self.seek(turn or 0)

    def enter(self) -> None:
        self.stage.listen(PlayerBus(self._bus), lambda: self._record.command)

    @property
    def _record(self) -> Record:
        return self.replay_cursor.records[self.replay_cursor.turn]

    @property
    def title(self) -> str:
        return f"Replay of {super().title}"

    def hint(self) -> Hint:
        return self.window.host.hint(
            self.logged_games.log, self.logged_games.levels[self.game], self.replay_cursor.frames
        )

    # Winding

    def seek(self, turn: int) -> None:
        replay_cursor = self.replay_cursor
        replay_cursor.seek(turn)
        self.stage.scene.knowledge = replay_cursor.knowledge
        self._sync()
        history = (
            (record.frame, record.command)
            for record in replay_cursor.records[: replay_cursor.turn + 1]
        )
        self.stage.jump(replay_cursor.knowledge, history)
        self.refresh_notes()

    def _sync(self) -> None:
        scene, over = self.stage.scene, self.stage.frame.status != "playing"
        scene.revealed = self.replay_cursor.world() if self.spoiling or over else None
        scene.pose = self.replay_cursor.pose()

    def _present(self) -> None:
        self._sync()
        self.stage.aloud = not self.has_sidebar
        self._bus.publish(self._record)

    def advance(self, seconds: float) -> None:
        """Play some of the game's own time."""
        turn = self.replay_cursor.turn
        for _ in self.replay_cursor.advance(seconds):
            self._present()
        self._sync()
        if self.replay_cursor.turn != turn:
            self.refresh_notes()

    def step(self, direction: int) -> None:
        self.pace.paused = True
        turn = self.replay_cursor.turn
        if direction < 0:
            self.seek(turn - 1)
        elif turn < self.replay_cursor.last_turn:
            self.replay_cursor.seek(turn + 1)
            self._present()
            self.refresh_notes()

    def update(self, seconds: float) -> None:
        if self._wanted_turn is not None:
            self.seek(self._wanted_turn)
            self._wanted_turn = None
        elif not self.pace.paused:
            self.advance(self.pace.scaled(seconds))
            self.pace.paused = self.replay_cursor.finished
        super().update(seconds)

    def _play_or_pause(self) -> None:
        if self.pace.paused and self.replay_cursor.turn == self.replay_cursor.last_turn:
            self.seek(0)
        self.pace.switch()

    def _next_slip(self) -> None:
        turns = list(self.stage.slips)
        self.pace.paused = True
        self.seek(next((turn for turn in turns if turn > self.replay_cursor.turn), turns[0]))

    def _switch_spoilers(self) -> None:
        self.spoiling = not self.spoiling
        self._sync()

    def _change_game(self, direction: int) -> None:
        games = self.logged_games.games
        game = games[(games.index(self.game) + direction) % len(games)]
        view = self.stage.view_name
        screen = ReplayScreen(self.window, self.logged_games, game, back=self._back, view=view)
        screen.pace, screen.spoiling = self.pace, self.spoiling
        screen.seek(0)
        self.window.show(screen)

    def _play_on(self) -> None:
        try:
            log = self.logged_games.log.path
            session = self.window.host.resume(log, game=self.game, turn=self.replay_cursor.turn)
        except WumpusError as error:
            self.pace.paused, self.window.failure = True, error
            self.stage.notify(str(error), theme.RED)
        else:
            notice = "The game is yours from here. The replay stays as it was."
            self.window.play(session, self.stage.view_name, notice)

    # Input

    def _transport(self) -> list[Button]:
        return [
            Button("Play" if self.pace.paused else "Pause", self._play_or_pause, "space", lit=True),
            Button("◄", partial(self.step, -1)),
            Button("►", partial(self.step, 1)),
            self.pace.speed_button(),
        ]

    def _options(self) -> list[Button]:
        games = self.logged_games.games
        label = f"Game {self.game}/{games[-1]}"
        choice = [Button(label, partial(self._change_game, 1), "n")] if len(games) > 1 else []
        ways_out = [Button("Help", self.open_help, "f1" if self._back else "escape")]
        if self._back:
            ways_out.insert(0, Button("Back", partial(self.window.show, self._back), "escape"))
        return [
            self.view_button(),
            Button("No spoilers" if self.spoiling else "Spoilers", self._switch_spoilers, "s"),
            *self.hint_buttons(),
            *([Button("Next risk", self._next_slip, "g")] if self.stage.slips else []),
            Button("Play on", self._play_on, "p"),
            *choice,
            *ways_out,
        ]

    def buttons(self) -> list[Button]:
        return self._transport() + self._options()

    def key(self, name: str) -> None:
        if name in ("left", "right"):
            self.step(1 if name == "right" else -1)
        elif name == "end":
            self.seek(self.replay_cursor.last_turn)
        elif name == "b":
            self._change_game(-1)
        elif name == "f1":
            self.open_help()
        elif not self.pace.key(name):
            super().key(name)

    def typed(self, text: str) -> None:
        if len(text) == 1 and text in "0123456789":
            self.seek(self.replay_cursor.last_turn * int(text) // 10)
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
            self.pace.paused, self._wanted_turn = True, round(share * self.replay_cursor.last_turn)
        else:
            super().drag(x, y, dx, dy)

    # The bar

    def paint_bar(self, canvas: Canvas, upper: Box, lower: Box) -> None:
        replay_cursor, transport = self.replay_cursor, self._transport()
        buttons, upper = upper.cut_left(_TRANSPORT_WIDTH, 10)
        button_row(canvas, buttons, transport)
        longest = f"{replay_cursor.last_turn} / {replay_cursor.last_turn}"
        count, self.timeline = upper.cut_right(canvas.width(longest, theme.SMALL) + 2, 16)
        canvas.text(
            count,
            f"{replay_cursor.turn} / {replay_cursor.last_turn}",
            theme.SMALL,
            theme.INK,
            "right",
        )
        track, length = (
            self.timeline.centred(self.timeline.width, 5),
            max(1, replay_cursor.last_turn),
        )
        done = track.width * replay_cursor.turn / length
        canvas.plate(track, theme.LINE, 3)
        canvas.plate(track._replace(width=done), theme.GOLD, 3)
        for turn in self._eventful:
            canvas.plate(
                Box(track.x + track.width * turn / length - 1, track.y - 8, 2, 5), theme.MUTED
            )
        for turn, slip in self.stage.slips.items():
            # A blunder differs from a gamble in shape too, for those who cannot tell the colours.
            colour, radius = (theme.RED, 0) if slip.verdict == "blunder" else (theme.GOLD, 4)
            spot = Box(track.x + track.width * turn / length - 4, track.y + 12, 8, 8)
            canvas.plate(spot, colour, radius)
        canvas.plate(Box(track.x + done - 8, track.y - 5.5, 16, 16), theme.INK, 8)
        button_row(canvas, lower, self._options())

    def controls(self) -> list[Control]:
        return [
            *Pace.CONTROLS,
            (["left", "right"], "Step back and forward."),
            (["0-9", "end"], "Go to a tenth of the game, or to its end. Or drag the timeline."),
            (["n", "b"], "The next game of the log, and the one before."),
            (["g"], "The next gamble (a gold dot on the timeline) or blunder (a red square)."),
            (["s"], "Spoilers: show the whole world."),
            (["p"], "Play on from here, in a new log."),
            *super().controls(),
        ]
