"""Describe the public Python API in Markdown.

It reads the source and imports nothing, so that signatures stand as they were written,
and come out the same on every Python and without the optional extras.

A member whose docstring begins with "Private." is left out.
"""

import ast
import functools
import importlib
import inspect
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def prose(docstring: str | None, *, whole: bool = True) -> str:
    """Return a docstring, or its first paragraph, as Markdown on one line."""
    text = docstring or ""
    text = text if whole else text.partition("\n\n")[0]
    return " ".join(text.replace("``", "`").split())


def cell(text: str) -> str:
    """Make text safe for a cell of a Markdown table."""
    return text.replace("|", "\\|")


def table(heads: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    """Return a Markdown table, or nothing if it has no rows."""
    lines = [f"| {' | '.join(map(cell, row))} |" for row in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]]) if rows else ""


@functools.cache
def _body(module: str) -> list[ast.stmt]:
    path = ROOT.joinpath(*module.split(".")[1:])
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return ast.parse(file.read_text(encoding="utf-8")).body


def _name_of(node: ast.stmt) -> str:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return ""


def _definition(module: str, name: str) -> tuple[str, ast.stmt]:
    """Follow imports to the module and the statement that define a name."""
    for node in _body(module):
        if _name_of(node) == name:
            return module, node
        match node:
            case ast.ImportFrom(module=str(source), names=names) if source.startswith("wumpus."):
                if any(imported.name == name for imported in names):
                    return _definition(source, name)
    raise LookupError(f"{module} does not define {name}")


def _doc(node: ast.stmt, body: list[ast.stmt]) -> str:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return prose(ast.get_docstring(node))
    match body[body.index(node) + 1 :]:
        case [ast.Expr(value=ast.Constant(value=str(text))), *_]:
            return prose(text)
    return ""


def signature(node: ast.stmt) -> str:
    """Write a function's signature without ``self``, or an attribute with its type."""
    if isinstance(node, ast.FunctionDef):
        arguments = re.sub(r"^(self|cls)(, |$)", "", ast.unparse(node.args)).replace("=", " = ")
        returns = ast.unparse(node.returns).strip("'") if node.returns else "None"
        if any("property" in ast.unparse(decorator) for decorator in node.decorator_list):
            return f"{node.name}: {returns}"
        return f"{node.name}({arguments})" + ("" if returns == "None" else f" -> {returns}")
    if isinstance(node, ast.AnnAssign) and isinstance(node.value, ast.Call):
        return f"{_name_of(node)}: {ast.unparse(node.annotation)}"
    return ast.unparse(node).replace(": TypeAlias", "")


def _is_private(base: str) -> bool:
    return base.startswith("_") or base in ("Declaration", "Shape")


def _members(module: str, cls: ast.ClassDef) -> dict[str, tuple[str, str]]:
    """Return the signature and summary of each public member, those of private bases included."""
    members: dict[str, tuple[str, str]] = {}
    for base in map(ast.unparse, cls.bases):
        if _is_private(base):
            home, parent = _definition(module, base)
            members |= _members(home, parent) if isinstance(parent, ast.ClassDef) else {}
    for node in cls.body:
        name = _name_of(node)
        if name == "__init__" or (name and not name.startswith("_")):
            written = signature(node).replace("__init__", cls.name)
            summary = _doc(node, cls.body) or _help(node) or members.get(name, ("", ""))[1]
            members[name] = (f"`{written}`", summary)
    return {name: row for name, row in members.items() if not row[1].startswith("Private.")}


def _help(node: ast.stmt) -> str:
    match node:
        case ast.AnnAssign(value=ast.Call(keywords=keywords)):
            for keyword in keywords:
                if keyword.arg == "help" and isinstance(keyword.value, ast.Constant):
                    return str(keyword.value.value)
    return ""


def functions(module: str) -> list[tuple[str, str]]:
    """Return the signature and docstring of each function of a module."""
    nodes = [node for node in _body(module) if isinstance(node, ast.FunctionDef)]
    return [(f"`{signature(node)}`", prose(ast.get_docstring(node))) for node in nodes]


def describe_module(module: str) -> Iterator[str]:
    """Yield blocks of Markdown for every name in a module's ``__all__``."""
    plain = []
    classes = []
    for name in sorted(importlib.import_module(module).__all__):
        if inspect.ismodule(getattr(importlib.import_module(module), name)):
            continue  # It has a section of its own.
        home, node = _definition(module, name)
        if isinstance(node, ast.ClassDef):
            classes.append((home, node))
        else:
            plain.append((f"`{signature(node)}`", _doc(node, _body(home))))
    yield f"## `{module}`"
    yield table(("function or constant", "summary"), plain)
    for home, node in classes:
        bases = [base for base in map(ast.unparse, node.bases) if not _is_private(base)]
        yield f"### `{node.name}({', '.join(bases)})`" if bases else f"### `{node.name}`"
        yield _doc(node, [])
        yield table(("member", "summary"), list(_members(home, node).values()))
