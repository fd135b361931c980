"""Write out the files that a page of the manual shows."""

import re

from commands import ROOT

_FILE = re.compile(r"^`([\w./-]+)`(, continued)?:\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def write_files(name, folder):
    """Write each block that follows a line such as "`a/b.lua`:" or "`a/b.lua`, continued:"."""
    blocks = _FILE.findall(page(name))
    assert blocks
    for path, continued, text in blocks:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        with (folder / path).open("a" if continued else "w", encoding="utf-8") as file:
            file.write(f"\n{text}")
