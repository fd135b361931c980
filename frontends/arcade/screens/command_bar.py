"""Ask for what a command still lacks, by keys, typing or buttons."""

from wumpus.frontends.arcade.model import cursor
from wumpus.frontends.arcade.screens.live import LiveScreen
from wumpus.frontends.arcade.ui import theme
from wumpus.frontends.arcade.ui.box import ScreenBox
from wumpus.frontends.arcade.ui.canvas import WindowCanvas
from wumpus.frontends.arcade.ui.widgets import Button, button_row, press
from wumpus.play.presenter.command_builder import written
from wumpus.play.presenter.keymap import bindings
from wumpus.play.words.wording import is_place


class CommandBar:
    """The keys and the two rows of a screen's `CommandBuilder`. ``bindings`` are the pack's."""

    def __init__(self, screen: LiveScreen) -> None:
        self._stage = screen.stage
        self._builder = screen.play.builder
        self._attempt = screen.attempt
        self._later = screen.later
        self.bindings = bindings(screen.play.shown)
        self._spent_key = ""

    @property
    def _asks_for_place(self) -> bool:
        param = self._builder.param
        return param is not None and param.kind == "place"

    def key(self, name: str) -> bool:
        """Take a key, and return whether it meant something here."""
        builder = self._builder
        self._spent_key = ""
        asking = bool(builder.begun or builder.text)
        if asking and press(self._buttons(), name):
            return True
        command = self.bindings.get(name)
        answers = name in cursor.ARROWS or name in ("enter", "space") or name.isdigit()
        if command and asking and (word := builder.word_in(command)):
            # The key for `go north` also answers "Shoot which way?".
            self._attempt(builder.give, word)
            self._spent_key = name
        elif command and not (asking and answers):
            self._attempt(builder.begin, command)
            self._spent_key = name
        elif name in cursor.ARROWS:
            self._move_cursor(name)
        elif name == "enter":
            self._attempt(builder.confirm)
        else:
            return False
        return True

    def typed(self, text: str) -> None:
        """Take a character, unless it is that of the key which began the command."""
        if text != self._spent_key and (self._builder.begun or text not in self.bindings):
            self._attempt(self._builder.type, text)

    def _move_cursor(self, arrow: str) -> None:
        builder = self._builder
        frame = self._stage.frame
        flying = self._stage.shown.read(frame).steered
        home = flying if is_place(flying) else frame.at
        if builder.aim:
            home = builder.aim[-1]
        locate = self._stage.view.locate if self._asks_for_place else lambda _place: None
        builder.text = ""
        builder.cursor = cursor.moved(builder.choices(), builder.cursor, arrow, home, locate)

    def show_in_view(self) -> None:
        """Have the view mark the places that are chosen."""
        scene = self._stage.scene
        scene.cursor = self._builder.cursor if self._asks_for_place else None
        scene.aim = self._builder.aim

    def _buttons(self) -> list[Button]:
        builder = self._builder
        buttons = [
            Button("Undo", builder.undo, "backspace"),
            Button("Cancel", builder.cancel, "escape"),
        ]
        chosen = builder.text or builder.cursor is not None
        if chosen or builder.may_finish:
            adds = chosen and builder.param and builder.param.most > 1
            label = "Add" if adds else (builder.verb or "").capitalize()
            buttons.insert(0, Button(label, self._later(builder.confirm), "enter", lit=True))
        return buttons

    def paint(self, canvas: WindowCanvas, upper: ScreenBox, lower: ScreenBox) -> None:
        """Paint a command that has been begun."""
        verb = self._builder.begun or ""
        args = self._builder.args
        self.paint_prompt(canvas, upper)
        lower = button_row(canvas, lower, self._buttons(), "right")
        so_far = f"{verb.capitalize()}: {', '.join(map(written, args))}"
        if warning := self._builder.warning:
            canvas.text(lower, f"{so_far}. {warning}", theme.STRONG, theme.RED)
        else:
            canvas.text(lower, so_far if args else self._stage.shown.verbs[verb].help)

    def paint_prompt(self, canvas: WindowCanvas, row: ScreenBox) -> None:
        """Paint the question, what is typed, and a button for each sensible answer."""
        builder = self._builder
        param = builder.param
        if param is None:
            return
        width = min(row.width / 2, canvas.width(builder.prompt, theme.STRONG))
        words, row = row.cut_left(width, 12)
        canvas.text(words, builder.prompt, theme.STRONG, theme.GOLD)
        choices = builder.choices()
        if builder.text or not choices:
            field, row = row.cut_left(max(54, canvas.width(builder.text, theme.STRONG) + 30), 12)
            canvas.plate(field, theme.NIGHT, 7, theme.GOLD)
            canvas.text(field.inset(10, 0), f"{builder.text}_", theme.STRONG)
        if power := self._stage.shown.read(self._stage.frame).steered_range:
            note = f"{power} more to fly"
            words, row = row.cut_right(canvas.width(note, theme.SMALL), 8)
            canvas.text(words, note, theme.SMALL, theme.MUTED)
        first = max(0, choices.index(builder.cursor) - 30) if builder.cursor in choices else 0
        chips = [
            Button(
                written(choice),
                self._later(builder.give, choice),
                self._key_for(choice, number) if param.kind == "word" else "",
                lit=choice == builder.cursor,
            )
            for number, choice in enumerate(choices[first : first + 60], first + 1)
        ]
        button_row(canvas, row, chips)

    def _key_for(self, word: str, number: int) -> str:
        keys = (key for key, to in self.bindings.items() if self._builder.word_in(to) == word)
        return next(keys, str(number) if number < 10 else "")
