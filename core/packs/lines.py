"""Find the line of a key in TOML text, which `tomllib` does not report."""

import re

from wumpus.core.packs.options import Keys

_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
_DOTTED = rf"{_PART}(?:[ \t]*+\.[ \t]*+{_PART})*+"
_TOKEN = (  # Compiled only when there is a fault to place.
    rf"(?P<header>^[ \t]*+\[(?P<array>\[)?[ \t]*+(?P<table>{_DOTTED})"
    r"[ \t]*+\]\]?(?=[ \t]*+(?:#|$)))"
    rf"|(?P<key>{_DOTTED})[ \t]*+="
    r'''|"""(?:[^\\]|\\.)*?"""|'{3}.*?'{3}|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|#[^\n]*+|[\w-]++'''
    r"|(?P<mark>[\[\]{},])"
)


def key_lines(text: str) -> dict[Keys, int]:
    """Return the line on which each table and key first appears. List items count from 0."""
    lines: dict[Keys, int] = {}
    table: Keys = ()
    current: Keys = ()
    brackets: list[tuple[str, Keys]] = []
    line = 1
    counted = 0
    for token in re.finditer(_TOKEN, text, re.MULTILINE | re.DOTALL):
        line += text.count("\n", counted, token.start())
        counted = token.start()
        if token["header"] and not brackets:
            current = table = _split(token["table"])
            if token["array"]:
                count = 0
                while (*table, str(count)) in lines:
                    count += 1
                current = table = (*table, str(count))
        elif token["key"]:
            current = (*(brackets[-1][1] if brackets else table), *_split(token["key"]))
        elif token["mark"] in ("[", "{"):
            brackets.append((token["mark"], current))
            current = (*current, "0") if token["mark"] == "[" else current
            continue
        elif token["mark"] in ("]", "}") and brackets:
            current = brackets.pop()[1]
        elif token["mark"] == "," and brackets and brackets[-1][0] == "[":
            current = (*current[:-1], str(int(current[-1]) + 1))
            continue
        for length in range(1, len(current) + 1):
            lines.setdefault(current[:length], line)
    return lines


def _split(dotted: str) -> Keys:
    return tuple(part.strip("\"'") for part in re.findall(_PART, dotted))
