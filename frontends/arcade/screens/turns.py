"""A person playing a turn-based pack, by keys or mouse."""

from wumpus.core import Place, Session, claims
from wumpus.frontends.arcade.screens.live import LiveScreen
from wumpus.frontends.arcade.screens.marker import Marker
from wumpus.frontends.arcade.screens.question import Question
from wumpus.frontends.arcade.screens.screen import Shell
from wumpus.frontends.arcade.ui.box import Box
from wumpus.frontends.arcade.ui.canvas import Canvas
from wumpus.frontends.arcade.ui.widgets import Button, button_row
from wumpus.play.presenter.command_builder import CommandBuilder
from wumpus.play.presenter.keymap import Control, bindings, described
from wumpus.play.presenter.traveller import Traveller


class TurnScreen(LiveScreen):
    """The bar asks for whatever the command in hand still lacks."""

    def __init__(self, window: Shell, session: Session, view: str | None) -> None:
        super().__init__(window, session, view)
        self.command_builder = CommandBuilder(self.stage.shown, session.knowledge, session.send)
        self.marker = Marker(self.stage, self.mark)
        self._traveller = Traveller(session)
        self._bindings = bindings(self.stage.shown)
        self.question = Question(self.stage, self.command_builder, self._bindings, self.complain)

    def update(self, seconds: float) -> None:
        self.question.attempt(self._traveller.update, seconds)()
        super().update(seconds)

    def let_go(self) -> None:
        self._traveller.stop()

    # Input

    def key(self, name: str) -> None:
        self._traveller.stop()
        if not self.playing:
            super().key(name)
        elif self.marker.place is not None:
            if not self.marker.key(name):
                super().key(name)
        elif not self.question.key(name):
            super().key("x" if name == "f3" else name)

    def typed(self, text: str) -> None:
        param = self.command_builder.param
        if self.marker.place is not None:
            self.marker.typed(text)
        elif self.playing:
            self.question.typed(text)
        if not (param and param.low < 0):
            super().typed(text)

    def click(self, x: float, y: float, *, secondary: bool) -> None:
        place = self.stage.view.place_at(x, y) if self.over_view(x, y) else None
        if place is None or not self.playing:
            return
        self._traveller.stop()
        if secondary or self.marker.place is not None:
            self.marker.open(place)
        elif self._takes_as_answer(place):
            self.question.attempt(self.command_builder.click, place)()
        elif place != self.stage.frame.at:
            self.question.attempt(self._traveller.set_out, place)()

    def _takes_as_answer(self, place: Place) -> bool:
        """Say whether a clicked place belongs to the command in hand, or is one to travel to."""
        builder = self.command_builder
        if builder.begun or builder.verb is None:
            return bool(builder.begun)
        walks = any(walk.verb == builder.verb for walk in self.session.claims.of(claims.Walks))
        return not walks or place in builder.choices()

    # The bar

    def buttons(self) -> list[Button]:
        buttons = super().buttons()
        if self.playing:
            buttons[-1:-1] = [*self.assist_buttons(), Button("Mark", self.marker.open, "x")]
        return buttons

    def _verb_buttons(self) -> list[Button]:
        label = self.stage.shown.label
        first_keys = {command: key for key, command in reversed(self._bindings.items())}
        return [
            Button(
                label(str(command)), self.question.attempt(self.command_builder.begin, command), key
            )
            for key, command in self._bindings.items()
            if command.verb in self.stage.frame.verbs and first_keys[command] == key
        ]

    def paint(self, canvas: Canvas) -> None:
        self.question.show_in_view()
        if self.marker.place is not None:
            self.stage.scene.cursor = self.marker.place
        super().paint(canvas)

    def paint_bar(self, canvas: Canvas, upper: Box, lower: Box) -> None:
        command_builder = self.command_builder
        if not self.playing:
            super().paint_bar(canvas, upper, lower)
        elif self.marker.place is not None:
            self.marker.paint(canvas, upper, lower)
        elif command_builder.begun:
            self.question.paint(canvas, upper, lower)
        else:
            if verbs := self._verb_buttons():
                upper = button_row(
                    canvas, upper, verbs, "right" if command_builder.param else "left"
                )
            self.question.paint_prompt(canvas, upper)
            button_row(canvas, lower, self.buttons())

    def controls(self) -> list[Control]:
        shown = self.stage.shown
        own = described(shown, self._bindings)
        kinds = {param.kind for info in shown.verbs.values() for param in info.params}
        if "word" in kinds:
            own.append((["1-9"], "Answer a question with one of its words."))
        if kinds - {"word"}:
            place = shown.display.place
            uses = " or ".join(shown.controls.choose)
            own[:0] = [
                (["click"], f"Choose a {place}{f', to {uses}' if uses else ''}."),
                (["0-9", "enter"], "Or type its number."),
                (["arrows", "enter"], "Or pick it with the cursor."),
            ]
            own.append((["enter"], "With nothing chosen: end a list, such as a path."))
        if self.session.claims.of(claims.Walks):
            own.append((["click"], "Travel to a known place, by a safe way, until there is news."))
        return [*own, (["x"], "Mark a place. Or right-click it."), *super().controls()]
