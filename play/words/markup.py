"""Build HTML and SVG as a tree of elements, in which text stays text.

A report or a notebook writes the tree with `to_html`. The page's script is sent it as JSON.
"""

import html
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import msgspec

from wumpus.core import printable

_WITHOUT_END_TAG = frozenset({"br", "hr", "img", "input", "link", "meta"})
_HEAD = (
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
    "style-src 'unsafe-inline'\">"
)


class Markup(str):
    """Text that is already HTML, which `to_html` does not escape."""

    __slots__ = ()


class Element(msgspec.Struct, array_like=True):
    """One element, and all that is inside it."""

    tag: str
    attributes: dict[str, str]
    children: list["Element | str"]


Node: TypeAlias = Element | str
Content: TypeAlias = "Node | Iterable[Content] | None"


def element(tag: str, /, *content: Content, **attributes: object) -> Element:
    """Make an element. ``td.number`` gives it a class, and ``_`` in an attribute means ``-``.

    Empty content is left out, and so is an attribute that is None or False.
    """
    tag, *classes = tag.split(".")
    written = {
        name.rstrip("_").replace("_", "-"): _attribute(value)
        for name, value in attributes.items()
        if value is not None and value is not False
    }
    if any(classes):
        written["class"] = " ".join(filter(None, classes))
    return Element(tag, written, list(_nodes(content)))


def to_html(content: Content) -> str:
    """Write elements as HTML, with all their text escaped."""
    return "".join(map(_written, _nodes(content)))


def whole_page(title: str, style: str, body: Content) -> str:
    """Return a page that needs no other file, and can run no script."""
    head = element("head", Markup(_HEAD), element("title", title), element("style", Markup(style)))
    return f"<!doctype html>\n{to_html(element('html', head, element('body', body), lang='en'))}\n"


def _attribute(value: object) -> str:
    if value is True:
        return ""
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)


def _nodes(content: Content) -> Iterator[Node]:
    if not content:
        return
    if isinstance(content, Element | str):
        yield content
    else:
        for part in content:
            yield from _nodes(part)


def _written(node: Node) -> str:
    if isinstance(node, Markup):
        return node
    if isinstance(node, str):
        return html.escape(printable(node))
    attributes = "".join(f' {name}="{_written(value)}"' for name, value in node.attributes.items())
    if node.tag in _WITHOUT_END_TAG:
        return f"<{node.tag}{attributes}>"
    return f"<{node.tag}{attributes}>{to_html(node.children)}</{node.tag}>"
