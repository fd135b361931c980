"""A person playing a turn-based pack, by keys or mouse."""

from collections.abc import Callable
from typing import Any

from wumpus.core import Command, Frame, Refused, Session, place_name
from wumpus.frontends.arcade.model import cursor
from wumpus.frontends.arcade.model.command_builder import CommandBuilder
from wumpus.frontends.arcade.model.keymap import Control, bindings, described
from wumpus.frontends.arcade.screens.live import LiveScreen
from wumpus.frontends.arcade.screens.marker import Marker
from wumpus.frontends.arcade.screens.screen import Shell
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import Box
from wumpus.frontends.arcade.ui.canvas import Action, Canvas
from wumpus.frontends.arcade.ui.widgets import Button, button_row, press
from wumpus.frontends.shared.wording import is_place


class TurnScreen(LiveScreen):
    """The bar asks for whatever the command in hand still lacks."""

    def __init__(self, window: Shell, session: Session, view: str | None) -> None:
        super().__init__(window, session, view)
        self.command_builder = CommandBuilder(self.stage.shown, session.knowledge, self.send)
        self.marker = Marker(self.stage)
        self._bindings = bindings(self.stage.shown)

    def _attempt(self, step: Callable[..., object], *args: Any) -> Action:
        """Return an action that takes a step, and tells the player if it is refused."""

        def attempt() -> None:
            try:
                step(*args)
            except Refused as refusal:
                self.complain(refusal)

        return attempt

    def present(self, before: Frame, command: Command) -> None:
        self.stage.scene.marks.pop(self.stage.frame.at, None)
        super().present(before, command)

    @property
    def _asks_for_place(self) -> bool:
        param = self.command_builder.param
        return param is not None and param.kind == "place"

    # Input

    def key(self, name: str) -> None:
        if not self.playing:
            super().key(name)
        elif self.marker.place is not None:
            if not self.marker.key(name):
                super().key(name)
        elif not self._order_key(name):
            super().key("x" if name == "f3" else name)

    def _order_key(self, name: str) -> bool:
        command_builder = self.command_builder
        asking = bool(command_builder.begun or command_builder.text)
        if asking and press(self._order_buttons(), name):
            return True
        if name in self._bindings and not (asking and self._answers(name)):
            self._attempt(command_builder.begin, self._bindings[name])()
        elif name in cursor.ARROWS:
            self._move_cursor(name)
        elif name == "enter":
            self._attempt(command_builder.confirm)()
        else:
            return False
        return True

    def _answers(self, key: str) -> bool:
        return key in cursor.ARROWS or key in ("enter", "space") or key.isdigit()

    def _move_cursor(self, arrow: str) -> None:
        command_builder, frame = self.command_builder, self.stage.frame
        flying = self.stage.shown.read(frame).steered
        home = (
            command_builder.aim[-1]
            if command_builder.aim
            else flying
            if is_place(flying)
            else frame.at
        )
        locate = self.stage.view.locate if self._asks_for_place else lambda _place: None
        command_builder.text = ""
        command_builder.cursor = cursor.moved(
            command_builder.choices(), command_builder.cursor, arrow, home, locate
        )

    def typed(self, text: str) -> None:
        param = self.command_builder.param
        if self.marker.place is not None:
            self.marker.typed(text)
        elif self.playing and (self.command_builder.begun or text not in self._bindings):
            self._attempt(self.command_builder.type, text)()
        if not (param and param.low < 0):
            super().typed(text)

    def click(self, x: float, y: float, *, secondary: bool) -> None:
        place = self.stage.view.place_at(x, y) if self.over_view(x, y) else None
        if place is None or not self.playing:
            return
        if secondary or self.marker.place is not None or self.command_builder.param is None:
            self.marker.open(place)
        else:
            self._attempt(self.command_builder.click, place)()

    # The bar

    def buttons(self) -> list[Button]:
        buttons = super().buttons()
        if self.playing:
            buttons.insert(-1, Button("Mark", self.marker.open, "x"))
        return buttons

    def _verb_buttons(self) -> list[Button]:
        label = self.stage.shown.label
        first_keys = {command: key for key, command in reversed(self._bindings.items())}
        return [
            Button(label(str(command)), self._attempt(self.command_builder.begin, command), key)
            for key, command in self._bindings.items()
            if command.verb in self.stage.frame.verbs and first_keys[command] == key
        ]

    def _order_buttons(self) -> list[Button]:
        command_builder = self.command_builder
        buttons = [
            Button("Undo", command_builder.undo, "backspace"),
            Button("Cancel", command_builder.cancel, "escape"),
        ]
        if command_builder.text or command_builder.cursor is not None or command_builder.may_finish:
            label = (command_builder.verb or "").capitalize()
            if (
                command_builder.param
                and command_builder.param.most > 1
                and (command_builder.text or command_builder.cursor is not None)
            ):
                label = "Add"
            buttons.insert(
                0, Button(label, self._attempt(command_builder.confirm), "enter", lit=True)
            )
        return buttons

    def paint(self, canvas: Canvas) -> None:
        scene, chosen = self.stage.scene, self.marker.place
        if chosen is None and self._asks_for_place:
            chosen = self.command_builder.cursor
        scene.cursor, scene.aim = chosen, self.command_builder.aim
        super().paint(canvas)

    def paint_bar(self, canvas: Canvas, upper: Box, lower: Box) -> None:
        command_builder = self.command_builder
        if not self.playing:
            super().paint_bar(canvas, upper, lower)
        elif self.marker.place is not None:
            self.marker.paint(canvas, upper, lower)
        elif command_builder.begun:
            self._paint_question(canvas, upper)
            lower = button_row(canvas, lower, self._order_buttons(), "right")
            places = ", ".join(map(place_name, command_builder.args))
            so_far = f"{command_builder.begun.capitalize()}: {places}"
            canvas.text(
                lower,
                so_far
                if command_builder.args
                else self.stage.shown.verbs[command_builder.begun].help,
            )
        else:
            if verbs := self._verb_buttons():
                upper = button_row(
                    canvas, upper, verbs, "right" if command_builder.param else "left"
                )
            self._paint_question(canvas, upper)
            button_row(canvas, lower, self.buttons())

    def _paint_question(self, canvas: Canvas, row: Box) -> None:
        command_builder = self.command_builder
        if command_builder.param is None:
            return
        words, row = row.cut_left(
            min(row.width / 2, canvas.width(command_builder.prompt, theme.STRONG)), 12
        )
        canvas.text(words, command_builder.prompt, theme.STRONG, theme.GOLD)
        choices = command_builder.choices()
        if command_builder.text or not choices:
            field, row = row.cut_left(
                max(54, canvas.width(command_builder.text, theme.STRONG) + 30), 12
            )
            canvas.plate(field, theme.NIGHT, 7, theme.GOLD)
            canvas.text(field.inset(10, 0), f"{command_builder.text}_", theme.STRONG)
        if power := self.stage.shown.read(self.stage.frame).steered_range:
            note = f"{power} more to fly"
            words, row = row.cut_right(canvas.width(note, theme.SMALL), 8)
            canvas.text(words, note, theme.SMALL, theme.MUTED)
        first = (
            max(0, choices.index(command_builder.cursor) - 30)
            if command_builder.cursor in choices
            else 0
        )
        chips = [
            Button(
                place_name(choice),
                self._attempt(command_builder.give, choice),
                lit=choice == command_builder.cursor,
            )
            for choice in choices[first : first + 60]
        ]
        button_row(canvas, row, chips)

    def controls(self) -> list[Control]:
        shown = self.stage.shown
        own = described(shown, self._bindings)
        if any(info.params for info in shown.verbs.values()):
            place = shown.display.place
            uses = " or ".join(shown.controls.choose)
            own[:0] = [
                (["click"], f"Choose a {place}{f', to {uses}' if uses else ''}."),
                (["0-9", "enter"], "Or type its number."),
                (["arrows", "enter"], "Or pick it with the cursor."),
            ]
            own.append((["enter"], "With nothing chosen: end a list, such as a path."))
        return [*own, (["x"], "Mark an unvisited place. Or right-click it."), *super().controls()]
