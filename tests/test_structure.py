"""The shape of the source, where the import linter cannot see it."""

import ast
import re

import pytest
from commands import ROOT

from wumpus import core


def sources(*folders):
    return [path for folder in folders for path in sorted((ROOT / folder).rglob("*.py"))]


def test_every_source_folder_is_a_package():
    """mypy passes over a folder without __init__.py in silence."""
    folders = {path.parent for path in sources("core", "plugins", "frontends")}
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []


def test_content_is_only_data():
    assert sources("content") == []


def test_nothing_outside_the_core_uses_what_a_stranger_cannot():
    private = []
    for path in sources("plugins", "frontends", "examples", "benchmarks"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module == "wumpus.core":
                private += [(path, a.name) for a in node.names if a.name not in core.__all__]
            elif isinstance(node, ast.ImportFrom | ast.Import):
                names = [getattr(node, "module", None) or "", *(a.name for a in node.names)]
                inner = r"wumpus\.core\.(?!testing$)"
                private += [(path, name) for name in names if re.match(inner, name)]
    assert private == []


@pytest.mark.parametrize(
    ("folder", "words"),
    [
        ("core", r"\b(pits?|bats?|termites?|minions?|stench|breeze|gold)\b"),
        ("frontends/text", r"""["'](hunt|yob|textbook|world3d|bsd|super)["']"""),
        ("frontends/arcade", r"""["'](hunt|yob|textbook|world3d|bsd|super)["']"""),
    ],
)
def test_the_core_knows_no_game_and_a_frontend_no_pack(folder, words):
    paths = sources(folder)
    assert paths
    assert [path for path in paths if re.search(words, path.read_text(encoding="utf-8"))] == []
