"""The panels that open beside the map: the journal, the knowledge base, and a page to read."""

from typing import ClassVar

from wumpus.frontends.web.logic_panel import LogicPanel
from wumpus.frontends.web.update import Update, button, close_button
from wumpus.play.presenter.play_or_replay import PlayOrReplay
from wumpus.play.words.markup import Content, Element, Node, element

_JOURNAL = "journal"
_LOGIC = "logic"
_DOCUMENT = "document"


class SidePanels:
    """At most one is open. A screen passes the ``REQUESTS`` on to `answer`."""

    REQUESTS: ClassVar[tuple[str, ...]] = ("panel", "query")

    def __init__(self) -> None:
        self._open = ""
        self._document: list[Node] = []
        self._logic = LogicPanel()

    def answer(self, request: str, argument: str) -> None:
        """Open the panel that is named, or none; or take the form of a query."""
        if request == "query":
            self._logic.ask(argument)
        else:
            self._open = argument if argument in (_JOURNAL, _LOGIC) else ""

    def open_document(self, title: str, content: Content) -> None:
        heading = element("div.panel-title", element("h3", title), close_button(title, "panel", ""))
        self._open = _DOCUMENT
        self._document = [heading, element("div.document", content)]

    def close_document(self) -> None:
        if self._open == _DOCUMENT:
            self.close()

    def close(self) -> None:
        self._open = ""

    def add_to(self, update: Update, game: PlayOrReplay) -> None:
        """Give a game's screen the panels' buttons, and the one that is open."""
        # The page's script holds the journal's words, and a laptop always shows them.
        buttons = [self._button("Journal", _JOURNAL, "narrow")]
        if game.shown.coached and not game.shown.controls.real_time:
            buttons.append(self._button("Logic", _LOGIC))
        update.panel = self._open
        update.parts["tools"] = [*update.parts.get("tools", []), *buttons]
        update.parts["extra"] = self._document if self._open == _DOCUMENT else []
        if self._open == _LOGIC:
            update.parts |= self._logic.parts(game)
        if self._open:
            update.keys.setdefault("Escape", ["panel", ""])

    def _button(self, label: str, name: str, style: str = "") -> Element:
        is_open = name == self._open
        pressed = str(is_open).lower()
        return button(label, "panel", "" if is_open else name, style=style, aria_pressed=pressed)
