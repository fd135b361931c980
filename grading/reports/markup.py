"""Build HTML and SVG in such a way that text is escaped unless it was built here."""

import html
from collections.abc import Iterable
from typing import TypeAlias

from wumpus.core import printable


class Markup(str):
    """Text that is already HTML."""

    __slots__ = ()


Content: TypeAlias = "str | Iterable[Content]"


def tag(name: str, /, *content: Content, **attributes: str | float) -> Markup:
    """Return an element. ``td.number`` gives it a class, and ``_`` in an attribute means ``-``."""
    name, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    written = "".join(
        f' {key.replace("_", "-")}="{_value(value)}"' for key, value in attributes.items()
    )
    return Markup(f"<{name}{written}>{_escaped(content)}</{name}>")


def _value(value: str | float) -> str:
    return _escaped(value) if isinstance(value, str) else f"{round(value, 2):g}"


def _escaped(content: Content) -> str:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str):
        return html.escape(printable(content))
    return "".join(map(_escaped, content))
