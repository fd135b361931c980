"""Import an agent's file as its simulator would, and find out in which style it is written."""

# ruff: noqa: PTH120, PTH123, PTH118, PTH122
from __future__ import annotations

import os
import sys
from importlib import import_module, machinery

from wumpus.frontends.hosts.arena.inside.blame import OwnFiles, Unusable
from wumpus.frontends.hosts.arena.inside.courses import HolderClass, HolderFunctions, Style, Uci

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

_HERE = os.path.dirname(__file__)
_NATIVE = "wumpus.frontends.hosts.arena.inside.native"
_NO_AGENT = (
    "it holds no agent. Write a class with act(frame), UCI's class MyAI, "
    "or Holder's class Agent or PyAgent_ functions."
)


def load_registered(name: str, files: OwnFiles) -> Style:
    """Load an agent that a plugin offers."""
    from wumpus.core import WumpusError, installed
    from wumpus.frontends.hosts.arena.inside.native import Native

    try:
        make = installed().find("agent", name).load()
    except WumpusError as error:
        raise Unusable(str(error)) from None
    if file := getattr(sys.modules.get(make.__module__), "__file__", None):
        files.are_in(os.path.dirname(file))
    return Native(make, lasting=True)


def load_file(path: str, files: OwnFiles, *, among_others: bool) -> Style:
    """Load the agent in a file. If it lies ``among_others``, they must not hide a library."""
    folder, file = os.path.split(path)
    name, suffix = os.path.splitext(file)
    source = _read(path)
    if suffix.lower() != ".py" and ("\0" in source or "def " not in source):
        raise Unusable("it is not a Python file. Unpack an archive; name a program with cmd:.")
    holder = "PyAgent_Process" in source or "def Process" in source
    uci = "class MyAI" in source or (not holder and ("MyAI" in source or "getAction" in source))
    if not (holder or uci):
        import_module(_NATIVE)  # Now, before the agent's own modules can hide the engine's.
    files.are_in(folder)
    os.chdir(folder)
    _import_leniently(files)
    sys.path.insert(len(sys.path) if among_others else 0, folder)
    sys.path.append(os.path.join(_HERE, "holder"))
    # Under UCI the module Agent is the simulator's. Under Holder it is the student's.
    sys.path.insert(0 if uci else len(sys.path), os.path.join(_HERE, "uci"))

    code = compile(source, path, "exec", dont_inherit=True)
    if name in sys.modules or name in sys.stdlib_module_names or (uci and name == "Agent"):
        name = "submission"
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = path
    exec(code, vars(module))
    return _style_of(module)


def _style_of(module: ModuleType) -> Style:
    if hasattr(module, "PyAgent_Process"):
        return HolderFunctions(module)
    if hasattr(getattr(module, "MyAI", None), "getAction"):
        return Uci(module.MyAI)
    if hasattr(getattr(module, "Agent", None), "Process"):
        return HolderClass(module.Agent)
    from wumpus.frontends.hosts.arena.inside.native import Native, agent_class

    if (make := agent_class(module)) is None:
        raise Unusable(_NO_AGENT)
    return Native(make, lasting=False)


def _read(path: str) -> str:
    """Read source code as editors really save it, stray bytes and all."""
    with open(path, "rb") as file:
        data = file.read()
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16", errors="replace")
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


class _LenientLoader(machinery.SourceFileLoader):
    """Reads with `_read`, and neither trusts nor leaves a ``__pycache__``."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(_read(self.path), self.path, "exec", dont_inherit=True)


def _import_leniently(files: OwnFiles) -> None:
    find = machinery.FileFinder.path_hook(
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (_LenientLoader, machinery.SOURCE_SUFFIXES),
    )

    def hook(folder: str) -> Any:
        if folder not in files:
            raise ImportError("not the agent's folder")
        return find(folder)

    sys.path_hooks.insert(0, hook)
