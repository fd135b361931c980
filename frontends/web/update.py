"""What the page is told after each request. Text goes as text, so none can become markup."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from wumpus.play.words.markup import Element, Node, element


class Update(msgspec.Struct, omit_defaults=True):
    """Whatever is left out stays as it is.

    ``parts`` replace the content of elements, by id, and ``say`` is added to the game's words,
    which are cleared first if ``fresh``. ``offered`` and ``aimed`` are places on the ``map``.
    ``link`` is the page's address, and ``log`` the run that a reload takes up. ``keys`` are
    those that do something now. ``then`` is a request to make after ``pause`` milliseconds.
    """

    screen: Literal["", "menu", "game", "replay", "lab"] = ""
    title: str = ""
    parts: dict[str, list[Node]] = {}
    say: list[Element] = []
    fresh: bool = False
    map: str | None = None
    offered: list[str] = []
    aimed: list[str] = []
    effect: str = ""
    link: str | None = None
    log: str = ""
    keys: dict[str, list[object]] | None = None
    fill: str = ""
    notices: list[str] = []
    copy: str = ""
    download: tuple[str, str] | None = None
    timeline: tuple[int, int] | None = None
    code: str = ""
    line: int = 0
    then: list[object] = []
    pause: int = 0


def button(
    label: str,
    *request: object,
    style: str = "",
    key: str = "",
    aside: str = "",
    **attributes: object,
) -> Element:
    """Make a button that sends a request: a word and its arguments."""
    return element(
        f"button.{style}",
        element("kbd", key, aria_hidden="true") if key else None,
        label,
        element("small", f" {aside}") if aside else None,
        type="button",
        data_request=msgspec.json.encode(request).decode(),
        **attributes,
    )


def paragraphs(text: str, style: str = "") -> list[Node]:
    """Make a paragraph of each line."""
    return [element(f"p.{style}", line) for line in text.splitlines() if line.strip()]


def pairs(rows: Iterable[tuple[str, object]], style: str = "pairs") -> Element:
    """Make a list of names and values."""
    items = (element("div", element("dt", name), element("dd", str(value))) for name, value in rows)
    return element(f"dl.{style}", *items)


def section(title: str, *children: Node | None) -> Element | None:
    """Make a titled part of a panel, unless it would be empty."""
    return element("section", element("h3", title), *children) if any(children) else None
