"""The shape of the source, where the import linter cannot see it."""

import ast
import graphlib
import itertools
import re
from collections import defaultdict

import grimp
import pytest
from commands import ROOT

from wumpus import core


def sources(*folders):
    return [path for folder in folders for path in sorted((ROOT / folder).rglob("*.py"))]


def test_every_source_folder_is_a_package():
    """mypy passes over a folder without __init__.py in silence."""
    folders = {
        path.parent for path in sources("cli", "core", "frontends", "grading", "play", "plugins")
    }
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []


def test_content_is_only_data():
    assert sources("content") == []


def test_no_plugin_or_frontend_uses_more_of_the_core_than_a_stranger_can():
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
        ("play", r"""["'](hunt|yob|textbook|world3d|bsd|super)["']"""),
        ("frontends/text", r"""["'](hunt|yob|textbook|world3d|bsd|super)["']"""),
        ("frontends/arcade", r"""["'](hunt|yob|textbook|world3d|bsd|super)["']"""),
    ],
)
def test_the_core_knows_no_game_and_a_frontend_no_pack(folder, words):
    paths = sources(folder)
    assert paths
    assert [path for path in paths if re.search(words, path.read_text(encoding="utf-8"))] == []


def test_no_class_name_means_two_things():
    """A private class is its file's own. A course's kit and adapter must have certain names."""
    homes = defaultdict(set)
    for path in sources("cli", "core", "frontends", "grading", "play", "plugins"):
        if path.match("plugins/courses/*/python/*.py") or path.match("courses/*/adapter.py"):
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].add(path.relative_to(ROOT).as_posix())
    repeated = {name: files for name, files in homes.items() if len(files) > 1}
    assert repeated == {}, "Give the newer class a name of its own."


@pytest.fixture(scope="module")
def imports():
    """Each module's imports: those inside functions, and those for types, included."""
    graph = grimp.build_graph("wumpus", cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def test_no_imports_go_in_a_circle(imports):
    assert "wumpus.core.packs.level" in imports["wumpus.core.engine.world"]
    assert len([*graphlib.TopologicalSorter(imports).static_order()]) == len(imports)


def test_even_imports_for_types_point_at_the_core(imports):
    def top(module):
        return ".".join(module.split(".")[:2])

    pairs = {(top(module), top(other)) for module, others in imports.items() for other in others}
    across = {pair for pair in pairs if pair[0] != pair[1] and pair[0] != "wumpus.__main__"}
    layers = [f"wumpus.{name}" for name in ("cli", "frontends", "grading", "play", "core")]
    allowed = {*itertools.combinations(layers, 2), ("wumpus.plugins", "wumpus.core")}
    assert ("wumpus.plugins", "wumpus.core") in across
    assert across <= allowed


def test_the_engine_reads_no_file():
    texts = [path.read_text(encoding="utf-8") for path in sources("core/engine")]
    assert not re.findall(r"\b(?:open|read_text|open_bytes|Path)\(", "".join(texts))
    assert len([*(ROOT / "core").glob("*.py")]) <= 3
