"""Build HTML and SVG as a tree of elements, in which text stays text.

A report or a notebook writes the tree with `to_html`. The page's script is sent it as JSON.
"""

import html
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import msgspec

from wumpus.core import printable

_WITHOUT_END_TAG = frozenset({"br", "hr", "img", "input", "link", "meta"})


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
