"""The buttons and keys of a game in play, and the places that the map offers."""

from wumpus.core import Command
from wumpus.frontends.web import steps
from wumpus.frontends.web.update import button
from wumpus.play.maps.notes import Note
from wumpus.play.presenter import actions, keymap
from wumpus.play.presenter.command_builder import written
from wumpus.play.presenter.controller import PlayController, Question
from wumpus.play.presenter.place_remarks import remarks
from wumpus.play.words.markup import Element, Node, element
from wumpus.play.words.wording import typed_place

# A pack's name of a key, then the browser's, and what a button shows. Letters are left to the
# command box, so that typing never sets anything off.
_KEYS = {
    "up": ("ArrowUp", "↑"), "down": ("ArrowDown", "↓"), "left": ("ArrowLeft", "←"),
    "right": ("ArrowRight", "→"), "space": (" ", "Space"),
}  # fmt: skip


class ControlBar:
    """What can be done just now. ``places`` has those that take each of the map's classes."""

    def __init__(self, play: PlayController) -> None:
        self._play = play
        self.keys: dict[str, list[object]] = {}
        self.places: dict[str, list[str]] = {}
        self.tools = self._offers("tools")
        self.moves: list[Node]
        if play.question or play.builder.begun:
            self.keys["Escape"] = ["cancel"]
        if play.question:
            self.moves = self._question(play.question)
        elif play.builder.begun:
            self.moves = self._argument()
        else:
            self.moves = [*self._argument(), *self._shortcuts(), *self._verbs()]
            self.moves += self._offers("ways on")
            self.tools += self._offers("looking back")
        self.tools.append(button("Help", "action", "help", style="roomy"))

    def _question(self, question: Question) -> list[Node]:
        if question.place is not None:
            self.places["marking"] = [typed_place(question.place)]
        choices = (button(choice.label, "choose", choice.label) for choice in question.choices)
        return [element("strong.prompt", question.text), *choices]

    def _argument(self) -> list[Node]:
        """Ask for the next argument of the command in hand, or for a place to go to."""
        play = self._play
        builder = play.builder
        if builder.param is None or not play.playing:
            return []
        so_far = f"{', '.join(map(written, builder.args))}. " if builder.args else ""
        style = "prompt" if builder.is_asking else "prompt.roomy"
        nodes: list[Node] = [element(f"strong.{style}", so_far + builder.prompt)]
        if builder.param.kind == "place":
            nodes += self._places()
        else:
            nodes += [button(written(v), "give", v, style="choice") for v in builder.choices()]
            self._answer_by_keys()
        if builder.may_finish:
            nodes.append(button(play.shown.label(builder.begun or ""), "finish", style="primary"))
        if builder.begun:
            nodes.append(button("Cancel", "cancel"))
        return nodes

    def _places(self) -> list[Node]:
        """A screen reader is told what the map shows of each."""
        play = self._play
        builder = play.builder
        notes = self._play.notes()
        self.places["offered"] = list(map(typed_place, builder.choices()))
        self.places["aimed"] = list(map(typed_place, builder.aim))
        buttons: list[Node] = []
        for place in builder.choices():
            told = remarks(play.shown, play.knowledge, place, notes.get(place, Note()))
            said = ", ".join(remark.text for remark in told)
            name = f"{written(place)} ({said})" if said else None
            buttons.append(button(written(place), "give", place, style="choice", aria_label=name))
        return buttons

    def _answer_by_keys(self) -> None:
        """Let the key for "go north" answer "north", as in the window."""
        for key, command in keymap.bindings(self._play.shown).items():
            if key in _KEYS and (word := self._play.builder.word_in(command)):
                self.keys[_KEYS[key][0]] = ["give", word]

    def _shortcuts(self) -> list[Node]:
        useful = set(self._play.useful_verbs)
        buttons: list[Node] = []
        for shortcut in steps.shortcuts(self._play.shown):
            if shortcut.verbs <= useful:
                style = "verb" if shortcut.bearing is None else "verb.step"
                request: list[object] = ["typed", shortcut.line]
                buttons.append(self._move(shortcut.label, request, [shortcut.key], style))
        return buttons

    def _verbs(self) -> list[Node]:
        shown = self._play.shown
        return [
            self._move(
                shown.label(str(command)),
                ["begin", str(command)],
                keys,
                repeats=self._is_whole(command),
            )
            for command, keys in keymap.moves(self._play).items()
        ]

    def _is_whole(self, command: Command) -> bool:
        verb = self._play.shown.verbs.get(command.verb)
        return verb is None or len(command.args) >= len(verb.params)

    def _move(
        self,
        label: str,
        request: list[object],
        keys: list[str],
        style: str = "verb",
        *,
        repeats: bool = True,
    ) -> Element:
        usable = [_KEYS[key] for key in keys if key in _KEYS]
        self.keys |= {name: request for name, _ in usable}
        cap = usable[0][1] if usable else ""
        return button(label, *request, style=style, key=cap, data_repeats=repeats)

    def _offers(self, group: actions.Group) -> list[Node]:
        return [
            button(
                offer.label,
                "action",
                offer.word,
                style="offer.primary" if offer.primary else "offer",
                title=offer.help,
            )
            for offer in actions.offers(self._play, group)
        ]
