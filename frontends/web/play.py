"""A person at the page: clicks, keys and typed lines in, commands out."""

from collections.abc import Callable

from wumpus.core import Command, Event, Frame, Host, Place, Refused, Session
from wumpus.frontends.web import panel
from wumpus.frontends.web.update import Update, button
from wumpus.frontends.web.words import Words
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.notes import Note
from wumpus.play.maps.svg import SvgMap
from wumpus.play.narration.live import LiveNarrator
from wumpus.play.presenter import actions, keymap, typed
from wumpus.play.presenter.command_builder import written
from wumpus.play.presenter.controller import PlayController, Question
from wumpus.play.presenter.panel import panel_of
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.remarks import remarks
from wumpus.play.presenter.responses import Response, Share, Show, StartTyping, SwitchSession
from wumpus.play.words.markup import Node, element
from wumpus.play.words.spans import Span
from wumpus.play.words.wording import sentence, typed_place

_TURNS_RETOLD = 40
# Letters are left to the command box, so that typing never sets anything off.
_KEYS = {
    "up": ("ArrowUp", "↑"), "down": ("ArrowDown", "↓"), "left": ("ArrowLeft", "←"),
    "right": ("ArrowRight", "→"), "space": (" ", "Space"),
}  # fmt: skip


class PagePlay:
    """Shows a `PlayController`, and answers the ``REQUESTS``. ``words`` is the game's text."""

    REQUESTS = ("typed", "action", "choose", "begin", "give", "finish", "cancel", "click", "mark")

    def __init__(self, host: Host, session: Session) -> None:
        play = self._play = PlayController(host, session, Preferences.load()[0])
        self.words = Words()
        self._effect = ""
        self._complaint = ""
        self._clear_for_game()
        session.bus.on(Frame, self._hear)
        session.bus.on(Event, self._feel)
        story = self._story = LiveNarrator(play, self.words, beside_a_map=True, with_records=True)
        story.open()
        told = list(zip(session.commands, session.frames, strict=True))
        for command, frame in told[-_TURNS_RETOLD:]:
            if command:
                story.narrator.command(command, frame.turn)
            story.narrator.news(frame)
        if not session.has_agent:
            play.send()  # A resumed game may stand in a mode that needs no player.

    def _clear_for_game(self) -> None:
        self._map = SvgMap()
        self._is_fresh = True
        self._summed_up: Frame | None = None
        self.words.take()

    def _hear(self, frame: Frame) -> None:
        if frame.turn == 0:
            self._clear_for_game()

    def _feel(self, event: Event) -> None:
        if cue := self._play.shown.cues.get(event.id):
            self._effect = cue.effect or self._effect

    def answer(self, request: str, *args: object) -> Update | Show | SwitchSession:
        """Do what was asked, and return how the game then stands; or what the host is to do."""
        handler: Callable[..., Response] = getattr(self, f"_{request}")
        response = None
        self._complaint = ""
        try:
            match response := handler(*args):
                case Show("exit" | "replay") | SwitchSession():
                    return response
                case Share() | StartTyping():
                    pass
                case _:
                    self._story.tell(response)
        except Refused as refusal:
            self._complaint = sentence(str(refusal))
            with self.words.also_in_panel():
                self._story.complain(refusal)
        update = self.update()
        if isinstance(response, Share):
            update.copy = response.text
        elif isinstance(response, StartTyping):
            update.fill = response.text
        return update

    # Requests

    def _typed(self, line: str) -> Response:
        return typed.obey(self._play, line)

    def _action(self, word: str) -> Response:
        return actions.press(self._play, word)

    def _choose(self, label: str) -> Response:
        choices = self._play.question.choices if self._play.question else ()
        choice = next((choice for choice in choices if choice.label == label), None)
        return self._play.answer(choice) if choice else None

    def _begin(self, command: str) -> None:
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
        return self._play.click(_place(name))

    def _mark(self, name: str) -> None:
        if self._play.playing:
            self._play.ask_for_mark(_place(name))

    # What the page shows

    def game_update(self) -> Update:
        """Return the map, the panel and the words since the last update, with no buttons."""
        play, session = self._play, self._play.session
        if self._summed_up is not play.frame:
            self._summed_up = play.frame
            self._story.take_stock()
        world = session.reveal()
        update = Update(
            title=play.shown.title,
            parts=panel.parts(panel_of(play, world)),
            say=self.words.take(),
            fresh=self._is_fresh,
            map=self._map.draw(
                Chart(play.shown, play.knowledge, world, play.notes()), session.frames
            ),
            effect=self._effect,
        )
        self._is_fresh, self._effect = False, ""
        return update

    def update(self) -> Update:
        """Return the whole of the game's screen."""
        play, builder = self._play, self._play.builder
        if play.question or builder.begun:
            asked = play.question.text if play.question else f"{builder.warning} {builder.prompt}"
            with self.words.also_in_panel():
                self.words.show(Span(asked.strip()))
        update = self.game_update()
        update.screen, update.keys = "game", {}
        if play.question or builder.begun:
            update.keys["Escape"] = ["cancel"]
        if play.question:
            bar = _question(play.question)
        elif builder.begun:
            bar = self._argument()
        else:
            bar = self._argument() + self._moves(update.keys)
            bar += self._offers("ways on", "looking back")
        update.parts["bar"] = bar
        update.parts["complaint"] = [self._complaint or builder.warning]
        update.parts["tools"] = [*self._offers("tools"), button("Help", "action", "help")]
        if play.question:
            if play.question.place is not None:
                update.aimed = [typed_place(play.question.place)]
        elif play.playing and builder.param and builder.param.kind == "place":
            update.offered = list(map(typed_place, builder.choices()))
            update.aimed = list(map(typed_place, builder.aim))
        return update

    def _argument(self) -> list[Node]:
        """Ask for the next argument of the command in hand, or for a place to go to."""
        play, builder = self._play, self._play.builder
        if builder.param is None or not play.playing:
            return []
        so_far = f"{', '.join(map(written, builder.args))}. " if builder.args else ""
        nodes: list[Node] = [element("strong.prompt", so_far + builder.prompt)]
        notes = play.notes()
        for value in builder.choices():
            said = ""
            if builder.param.kind == "place":
                told = remarks(play.shown, play.knowledge, value, notes.get(value, Note()))
                said = ", ".join(remark.text for remark in told)
            name = f"{written(value)} ({said})" if said else None
            nodes.append(button(written(value), "give", value, style="choice", aria_label=name))
        if builder.may_finish:
            nodes.append(button(play.shown.label(builder.begun or ""), "finish", style="primary"))
        if builder.begun:
            nodes.append(button("Cancel", "cancel"))
        return nodes

    def _moves(self, requests_by_key: dict[str, list[object]]) -> list[Node]:
        buttons: list[Node] = []
        for command, keys in keymap.moves(self._play).items():
            usable = [_KEYS[key] for key in keys if key in _KEYS]
            for name, _ in usable:
                requests_by_key[name] = ["begin", str(command)]
            label, cap = self._play.shown.label(str(command)), usable[0][1] if usable else ""
            buttons.append(button(label, "begin", str(command), style="verb", key=cap))
        return buttons

    def _offers(self, *groups: actions.Group) -> list[Node]:
        return [
            button(
                offer.label,
                "action",
                offer.word,
                style="primary" if offer.primary else "",
                title=offer.help,
            )
            for offer in actions.offers(self._play, *groups)
        ]


def _question(question: Question) -> list[Node]:
    choices = (button(choice.label, "choose", choice.label) for choice in question.choices)
    return [element("strong.prompt", question.text), *choices]


def _place(name: str) -> Place:
    """Read a place as the map's elements name it."""
    numbers = tuple(map(int, name.split(",")))
    return numbers if "," in name else numbers[0]
