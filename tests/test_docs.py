"""The commands and examples of the README and the manual work, and no link is broken."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest
from commands import EXAMPLES, GAS, ROOT, wumpus

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("page", ["README.md", "docs/protocol.md"])
def test_the_commands_run(tmp_path, page):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    for line in "".join(blocks(page, "sh")).splitlines():
        words = shlex.split(line, comments=True)
        typed = words[1] if words[0] == "echo" else ""
        assert wumpus(*words[words.index("wumpus") + 1 :], typed=typed, cwd=tmp_path).stdout, line


def test_the_python_quick_start_runs(tmp_path):
    example = "\n".join(blocks("docs/python.md", "python"))
    said = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True)
    assert "there is no room 99" in said


def test_the_readmes_mod_is_the_examples():
    assert blocks("README.md", "toml")[0] in (GAS / "pack.toml").read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
