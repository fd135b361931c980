"""The panels that a player can open beside the map. One that is added here has its button."""

from collections.abc import Callable
from typing import NamedTuple

from wumpus.frontends.web.update import button
from wumpus.play.presenter.controller import PlayController
from wumpus.play.words.markup import Content, Node, element


class SidePanel(NamedTuple):
    """``content`` is asked for after every request while the panel is open, and never otherwise."""

    label: str
    content: Callable[[PlayController], Content]
    applies: Callable[[PlayController], bool] = lambda _play: True
    button_style: str = ""


PANELS = {
    # The page's script holds the journal's words, and a laptop always shows them.
    "journal": SidePanel("Journal", lambda _play: None, button_style="narrow"),
}


def buttons(play: PlayController, opened: str) -> list[Node]:
    """Return a button for each panel, which opens or closes it."""
    return [
        button(
            panel.label,
            "panel",
            "" if name == opened else name,
            style=panel.button_style,
            aria_pressed=str(name == opened).lower(),
        )
        for name, panel in PANELS.items()
        if panel.applies(play)
    ]


def framed(title: str, content: Content) -> list[Node]:
    """Return a panel's content under its title, with a button that closes it."""
    body = element("div.document", content)
    if not body.children:
        return []
    close = button("×", "panel", "", style="plain", aria_label=f"Close {title}")  # noqa: RUF001
    return [element("div.panel-title", element("h3", title), close), body]
