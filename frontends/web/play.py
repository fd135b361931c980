"""A person at the page: clicks, keys and typed lines in, commands out."""

from collections.abc import Iterable

from wumpus.core import Command, Frame, Host, Refused, Session, claims, place_name
from wumpus.frontends.web.telling import Telling
from wumpus.frontends.web.update import Update, button
from wumpus.play.maps.notes import Note
from wumpus.play.narration.driver import answer_aside, perform
from wumpus.play.narration.errands import Errands
from wumpus.play.presenter.command_builder import CommandBuilder, written
from wumpus.play.presenter.keymap import bindings
from wumpus.play.presenter.notebook import ASSISTANCE
from wumpus.play.presenter.remarks import remarks
from wumpus.play.words.grammar import Grammar, first_word, is_values, word_meant
from wumpus.play.words.markup import Element, Node, element
from wumpus.play.words.spans import NOTICE, Span
from wumpus.play.words.wording import sentence

# Letters are left to the command box, so that typing never sets anything off.
_KEYS = {
    "up": ("ArrowUp", "↑"), "down": ("ArrowDown", "↓"), "left": ("ArrowLeft", "←"),
    "right": ("ArrowRight", "→"), "space": (" ", "Space"),
}  # fmt: skip


class Play:
    """Each method named in ``REQUESTS`` answers the request of its name."""

    REQUESTS = ("typed", "begin", "give", "finish", "cancel", "click", "mark", "hint", "assist")

    def __init__(self, host: Host, session: Session) -> None:
        self._session, self._telling = session, Telling(host, session)
        self._errands = Errands(self._telling)
        self._hinting = self._marking = False
        self._fill = self._complaint = ""
        self._builder = self._new_builder()
        session.bus.on(Frame, self._hear)
        self._send(())  # A resumed game may stand in a mode that needs no player.

    def _new_builder(self) -> CommandBuilder:
        session = self._session
        return CommandBuilder(session.presentation, session.knowledge, self._send_one)

    def answer(self, request: str, *args: object) -> Update:
        """Do what was asked, and return how the game then stands."""
        self._fill = self._complaint = ""
        try:
            getattr(self, f"_{request}")(*args)
        except Refused as refusal:
            self._complaint = sentence(str(refusal))
            with self._telling.words.aloud():
                self._telling.words.show(Span(self._complaint, NOTICE))
        return self.update()

    def _hear(self, frame: Frame) -> None:
        self._hinting = self._marking = False
        self._builder.cancel()
        if frame.turn == 0:
            self._builder = self._new_builder()

    def _send(self, commands: Iterable[Command]) -> None:
        list(perform(self._session, commands))

    def _send_one(self, command: Command) -> None:
        self._send([command])

    # Requests

    def _typed(self, line: str) -> None:
        session, builder = self._session, self._builder
        grammar = Grammar(session.presentation, session.frames[-1])
        word, param = line.strip().lower(), builder.param
        if builder.begun and param and (is_values(line) or word_meant(param, first_word(line))):
            args = (*builder.args, *grammar.values(builder.begun, line, len(builder.args)))
            builder.begin(Command(builder.begun, args))
        elif not word and builder.may_finish:
            builder.finish()
        elif not self._errands.hear(line):
            self._obey(grammar, grammar.read(line))

    def _obey(self, grammar: Grammar, commands: tuple[Command, ...]) -> None:
        if len(commands) != 1:
            self._send(commands)
        elif not grammar.is_aside(commands[0]):
            self._builder.begin(commands[0])
        elif commands[0].verb == "back":
            self._builder.cancel()
        elif commands[0].verb == "exit":
            raise Refused("the game is kept as you go. Choose Menu, or close the page")
        else:
            self._hinting |= commands[0].verb == "hint"
            answer_aside(commands[0].verb, self._session, self._telling.narrator)

    def _begin(self, command: str) -> None:
        self._builder.begin(Command.of(command))

    def _give(self, value: object) -> None:
        self._builder.give(tuple(value) if isinstance(value, list) else value)

    def _finish(self) -> None:
        if self._builder.may_finish:
            self._builder.finish()

    def _cancel(self) -> None:
        self._marking = False
        self._builder.cancel()

    def _click(self, name: str) -> None:
        numbers = tuple(map(int, name.split(",")))
        place, frame = numbers if "," in name else numbers[0], self._session.frames[-1]
        builder = self._builder
        walks = [walk.verb for walk in self._session.claims.of(claims.Walks)]
        is_answer = builder.verb and (builder.verb not in walks or place in builder.choices())
        if self._marking:
            self._mark(name)
        elif frame.status != "playing":
            return
        elif builder.begun or is_answer:
            builder.click(place)
        elif place != frame.at:
            self._errands.travel(place)

    def _mark(self, name: str = "") -> None:
        self._marking = not (name or self._marking)
        self._fill = f"mark {name} " if name else ""

    def _hint(self) -> None:
        self._hinting = not self._hinting
        if self._hinting:
            with self._telling.words.aloud():
                answer_aside("hint", self._session, self._telling.narrator)

    def _assist(self) -> None:
        levels = list(ASSISTANCE)
        following = levels[(levels.index(self._telling.preferences.assistance) + 1) % len(levels)]
        self._errands.assist(following)

    # What the page shows

    def update(self) -> Update:
        """Return the whole of the game's screen."""
        telling, builder = self._telling, self._builder
        if builder.begun:
            with telling.words.aloud():
                telling.words.show(Span(f"{builder.warning} {builder.prompt}".strip()))
        update = telling.update(hinting=self._hinting)
        update.screen, update.fill, update.keys = "game", self._fill, {}
        bar = self._ways_on() if telling.is_over else self._question() + self._verbs(update.keys)
        update.parts["bar"] = bar
        update.parts["complaint"] = [self._complaint or builder.warning]
        update.parts["tools"] = [tool for tool in self._tools() if tool]
        if not telling.is_over and builder.param and builder.param.kind == "place":
            update.offered = [place_name(place).strip("[]") for place in builder.choices()]
            update.aimed = [place_name(place).strip("[]") for place in builder.aim]
        return update

    def _question(self) -> list[Node]:
        builder, shown = self._builder, self._session.presentation
        if self._marking:
            asked = element("strong.prompt", f"Mark which {shown.display.place}?")
            return [asked, button("Cancel", "cancel")]
        if builder.param is None:
            return []
        so_far = f"{', '.join(map(written, builder.args))}. " if builder.args else ""
        nodes: list[Node] = [element("strong.prompt", so_far + builder.prompt)]
        notes = self._telling.narrator.notes()
        for value in builder.choices():
            said = ""
            if builder.param.kind == "place":
                told = remarks(shown, self._session.knowledge, value, notes.get(value, Note()))
                said = ", ".join(remark.text for remark in told)
            name = f"{written(value)} ({said})" if said else None
            nodes.append(button(written(value), "give", value, style="choice", aria_label=name))
        if builder.may_finish:
            nodes.append(button(shown.label(builder.begun or ""), "finish", style="primary"))
        return nodes + ([button("Cancel", "cancel")] if builder.begun else [])

    def _verbs(self, keys: dict[str, list[object]]) -> list[Node]:
        shown, frame = self._session.presentation, self._session.frames[-1]
        if self._builder.begun or self._marking:
            keys["Escape"] = ["cancel"]
            return []
        caps: dict[Command, str] = {}
        for key, command in bindings(shown).items():
            if command.verb in frame.verbs:
                name, cap = _KEYS.get(key, ("", ""))
                caps[command] = caps.get(command) or cap
                keys |= {name: ["begin", str(command)]} if name else {}
        return [
            button(shown.label(str(command)), "begin", str(command), style="verb", key=cap)
            for command, cap in caps.items()
        ]

    def _ways_on(self) -> list[Node]:
        session, after = self._session, self._telling.aftermath
        shown, frame = session.presentation, session.frames[-1]
        advances = frame.status == "won" and shown.level < shown.level_count
        ways: list[Node] = []
        if after.share:
            share = f"{after.share} {after.squares}"
            ways.append(button("Copy your result", "copy", share, style="primary"))
        else:
            label = "Next level" if advances else "New game"
            ways.append(button(label, "begin", "again", style="primary"))
        if after.back_to is not None:
            ways.append(button(f"Back to turn {after.back_to}", "back", after.back_to))
        if "same" in frame.verbs:
            ways.append(button("This world again", "begin", "same"))
        return [*ways, button("Review", "typed", "review"), button("Watch it again", "watch")]

    def _tools(self) -> list[Element | None]:
        helps = self._session.presentation.coached and not self._telling.is_over
        assistance = self._telling.preferences.assistance
        return [
            button("Hint", "hint", aria_pressed=str(self._hinting).lower()) if helps else None,
            button(f"Assist: {assistance}", "assist", title=ASSISTANCE[assistance])
            if helps
            else None,
            None if self._telling.is_over else button("Mark", "mark"),
            button("Help", "typed", "help"),
        ]
