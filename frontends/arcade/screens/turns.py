"""A person playing a turn-based pack, by keys or mouse."""

from wumpus.core import Command, claims
from wumpus.frontends.arcade.model import cursor
from wumpus.frontends.arcade.screens.command_bar import CommandBar
from wumpus.frontends.arcade.screens.live import LiveScreen
from wumpus.frontends.arcade.screens.screen import Shell
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.frontends.arcade.ui.widgets import Button, button_row, press, row_width
from wumpus.play.presenter import marks
from wumpus.play.presenter.controller import PlayController, Question
from wumpus.play.presenter.keymap import Control, described, moves


class TurnScreen(LiveScreen):
    """The bar holds the controller's question, or what a command still lacks, or the moves."""

    def __init__(self, window: Shell, play: PlayController, view: str | None) -> None:
        super().__init__(window, play, view)
        self._command_bar = CommandBar(self)

    # Input

    def key(self, name: str) -> None:
        self.let_go()
        if question := self.play.question:
            is_taken = self._answer_by_key(question, name)
        else:
            is_taken = self.playing and self._command_bar.key(name)
        if not is_taken:
            super().key(name)

    def _answer_by_key(self, question: Question, name: str) -> bool:
        if name in cursor.ARROWS and (place := question.place) is not None:
            places = marks.markable(self.play.knowledge)
            self.attempt(
                self.play.ask_for_mark, cursor.moved(places, place, name, place, lambda _: None)
            )
            return True
        # A digit's key depends on the keyboard's layout, so digits are taken as they are typed.
        if name.isdigit():
            return False
        for choice in question.choices:
            if name == choice.key or name in choice.words:
                self.attempt(self.play.answer, choice)
                return True
        return False

    def typed(self, text: str) -> None:
        param = self.play.builder.param
        if question := self.play.question:
            if text.isdigit():
                press(self._choice_buttons(question), text)
        elif self.playing:
            self._command_bar.typed(text)
        if not (text == "-" and param and param.low < 0):
            super().typed(text)

    def click(self, x: float, y: float, *, secondary: bool) -> None:
        place = self.stage.view.place_at(x, y) if self.over_view(x, y) else None
        if place is not None and self.playing:
            self.let_go()
            self.attempt(self.play.ask_for_mark if secondary else self.play.click, place)

    # The bar

    def paint(self, canvas: WindowCanvas) -> None:
        self._command_bar.show_in_view()
        if self.play.question:
            self.stage.scene.cursor = self.play.question.place
            self.stage.scene.aim = self.play.question.aim
        super().paint(canvas)

    def paint_bar(self, canvas: WindowCanvas, upper: ScreenBox, lower: ScreenBox) -> None:
        builder = self.play.builder
        if not self.playing:
            super().paint_bar(canvas, upper, lower)
        elif self.play.question:
            self._paint_question(canvas, upper, lower, self.play.question)
        elif builder.begun:
            self._command_bar.paint(canvas, upper, lower)
        else:
            answers = {Command(builder.verb or "", (choice,)) for choice in builder.choices()}
            asks = bool(builder.param) and not (answers and answers <= moves(self.play).keys())
            if buttons := self._move_buttons():
                upper = button_row(canvas, upper, buttons, "right" if asks else "left")
            if asks:
                self._command_bar.paint_prompt(canvas, upper)
            button_row(canvas, lower, self.buttons())

    def _move_buttons(self) -> list[Button]:
        return [
            Button(self.play.shown.label(str(move)), self.later(self.play.begin, move), keys[0])
            for move, keys in moves(self.play).items()
        ]

    def _choice_buttons(self, question: Question) -> list[Button]:
        return [
            Button(choice.label, self.later(self.play.answer, choice), choice.key)
            for choice in question.choices
        ]

    def _paint_question(
        self, canvas: WindowCanvas, upper: ScreenBox, lower: ScreenBox, question: Question
    ) -> None:
        """The choices fill the lower row, and those that it has no room for go above."""
        above: list[Button] = []
        below = self._choice_buttons(question)
        while len(below) > 1 and row_width(canvas, below) > lower.width:
            above.append(below.pop(0))
        if above:
            upper = button_row(canvas, upper, above, "right")
        aside = "" if question.place is None else " (◄ ► another place)"
        fits = canvas.width(question.text + aside, theme.STRONG) <= upper.width
        if fits or aside:
            canvas.text(upper, question.text + (aside if fits else ""), theme.STRONG, theme.GOLD)
        else:
            canvas.paragraph(upper.inset(0, -2), question.text, theme.SMALL, theme.GOLD)
        button_row(canvas, lower, below)

    def controls(self) -> list[Control]:
        shown = self.stage.shown
        own = described(shown, self._command_bar.bindings)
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
        return [*own, (["right-click"], "Mark a place."), *super().controls()]
