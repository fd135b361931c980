"""What the page is told after each request. Text goes as text, so none can become markup."""

from collections.abc import Iterable
from typing import Any, ClassVar, Protocol

import msgspec

from wumpus.play.presenter.responses import Show, SwitchSession
from wumpus.play.words.markup import Element, Node, element


class Map(msgspec.Struct, omit_defaults=True):
    """A map and its ``key``, as SVG. With ``whole``, all of it is fitted into view.

    ``classes`` gives the places that take each class: ``offered``, ``aimed``, ``marking``, or
    ``lit`` for those that a hint speaks of. The view follows them.
    """

    svg: str
    key: str = ""
    classes: dict[str, list[str]] = {}
    whole: bool = False


class Sound(msgspec.Struct):
    """One with no ``address`` has only its caption. ``side`` runs from -1 on the left to 1."""

    address: str
    caption: str
    loudness: float
    side: float


class Address(msgspec.Struct):
    """A screen's ``link``, and the ``request`` that brings it back after a reload or Back."""

    link: str
    request: list[Any]


class Update(msgspec.Struct, omit_defaults=True):
    """Whatever is left out stays as it is, but for what goes with a ``screen``."""

    screen: str = ""
    """Which elements are in view: those that name it in ``data-screens``."""
    title: str = ""
    address: Address | None = None
    keys: dict[str, list[object]] = {}
    """The request that each key stands for."""
    panel: str = ""
    """The side panel that is open."""
    font: str = ""

    parts: dict[str, list[Node]] = {}
    """New content for elements, by id."""
    say: list[Element] = []
    """Paragraphs to add to the journal."""
    fresh: bool = False
    """This is another game, so the journal and the view of the map start anew."""
    retold: bool = False
    """The journal alone starts anew."""
    map: Map | None = None
    effect: str = ""
    sounds: list[Sound] = []
    timeline: dict[str, int] | None = None
    notices: list[str] = []

    fill: str = ""
    """The beginning of a command, for the player to finish."""
    copy: str = ""
    download: tuple[str, str] | None = None
    """A file's name, and its path here."""
    drafts: dict[str, str] = {}
    """Agents for the lab to keep, by name."""
    line: int | None = None
    """The line of the lab's code at which it failed, or 0."""
    worth_keeping: bool = False
    """It is time to ask the browser to keep the player's files for good."""
    then: list[object] = []
    """A request to make after ``pause`` milliseconds, or with no pause before any other."""
    pause: int = 0


class PageScreen(Protocol):
    """A screen that keeps a state from one request to the next."""

    REQUESTS: ClassVar[tuple[str, ...]]

    def answer(self, request: str, *args: object) -> Update | Show | SwitchSession:
        """Do what one of the ``REQUESTS`` asks. Return what to show, or where to go."""


def button(
    label: str,
    *request: object,
    style: str = "",
    key: str = "",
    **attributes: object,
) -> Element:
    """Make a button that sends a request: a word and its arguments."""
    return element(
        f"button.{style}",
        element("kbd", key, aria_hidden="true") if key else None,
        label,
        type="button",
        data_request=request_of(*request),
        **attributes,
    )


def close_button(what: str, *request: object) -> Element:
    """Make the cross that closes something."""
    return button("\N{MULTIPLICATION SIGN}", *request, style="plain", aria_label=f"Close {what}")


def request_of(*request: object) -> str:
    """Write a request as an element's ``data-request`` holds it."""
    return msgspec.json.encode(request).decode()


def paragraphs(text: str, style: str = "") -> list[Node]:
    """Make a paragraph of each line."""
    return [element(f"p.{style}", line) for line in text.splitlines() if line.strip()]


def pairs(rows: Iterable[tuple[str, object]], style: str = "pairs") -> Element:
    """Make a list of names and values."""
    items = (element("div", element("dt", name), element("dd", str(value))) for name, value in rows)
    return element(f"dl.{style}", *items)


def section(title: str, *children: Node | None, style: str = "") -> Element | None:
    """Make a titled part of a panel, unless it would be empty."""
    return element(f"section.{style}", element("h3", title), children) if any(children) else None
