"""Import an agent's file as its simulator would, and find out in which style it is written."""

# ruff: noqa: PTH109, PTH118, PTH119, PTH120, PTH122
from __future__ import annotations

import os
import sys
from importlib import import_module, machinery

from wumpus.grading.agents.inside.blame import OwnFiles, Unusable
from wumpus.grading.agents.inside.courses import HolderClass, HolderFunctions, Style, Uci
from wumpus.grading.agents.inside.source import NOTEBOOK, read_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

_HERE = os.path.dirname(__file__)
_NATIVE = "wumpus.grading.agents.inside.native"
_NO_AGENT = (
    "it holds no agent. Write a class with act(frame), UCI's class MyAI, "
    "or Holder's class Agent or PyAgent_ functions."
)
# Python has these before it runs a script, so no file beside the script can stand for them.
_NEVER_HIDDEN = frozenset({
    "__main__", "abc", "codecs", "encodings", "genericpath", "io", "ntpath", "os", "posixpath",
    "site", "stat", "wumpus", *sys.builtin_module_names,
})  # fmt: skip


def load_registered(name: str, files: OwnFiles) -> Style:
    """Load an agent that a plugin offers."""
    from wumpus.core import WumpusError, installed
    from wumpus.grading.agents.inside.native import Native

    try:
        make = installed().find("agent", name).load()
    except WumpusError as error:
        raise Unusable(str(error)) from None
    if file := getattr(sys.modules.get(make.__module__), "__file__", None):
        files.are_in(os.path.dirname(file))
    return Native(make, lasting=True)


class AgentFile:
    """Opens this process to an agent's file and its neighbours, until `close`.

    ``path`` is a full path. If the file lies ``among_others``, they must not hide a library.
    With ``ints``, Holder's functions get their percepts as 0 and 1.
    """

    def __init__(
        self, path: str, files: OwnFiles, *, among_others: bool = False, ints: bool = False
    ) -> None:
        self._path, self._files, self._ints = path, files, ints
        source = _checked_source(path)
        holder = "PyAgent_Process" in source or "def Process" in source
        mentions_uci = "MyAI" in source or "getAction" in source
        self._uci = "class MyAI" in source or (mentions_uci and not holder)
        if not (holder or self._uci):
            import_module(_NATIVE)  # Now, before the agent's own modules can hide the engine's.

        folder = os.path.dirname(path)
        self._before = os.getcwd(), list(sys.path), list(sys.path_hooks)
        self._libraries = set(sys.modules)
        self._hidden = {} if among_others else _make_way_for(folder)
        self._libraries -= set(self._hidden)
        self._compiled: dict[str, CodeType] = {}
        files.are_in(folder)
        os.chdir(folder)
        sys.path_hooks.insert(0, self._finder)
        sys.path_importer_cache.pop(folder, None)
        sys.path.insert(len(sys.path) if among_others else 0, folder)
        sys.path.append(os.path.join(_HERE, "holder"))
        # Under UCI the module Agent is the simulator's. Under Holder it is the student's.
        if self._uci or not holder:
            sys.path.insert(0 if self._uci else len(sys.path), os.path.join(_HERE, "uci"))

    def load(self) -> Style:
        """Import the agent. If it has been imported before, its modules start afresh."""
        self._forget_modules()
        name = os.path.splitext(os.path.basename(self._path))[0]
        taken = name in sys.modules or name in sys.stdlib_module_names
        if taken or (self._uci and name == "Agent"):
            name = "submission"
        module = sys.modules[name] = type(sys)(name)
        module.__file__ = self._path
        exec(self._code(self._path), vars(module))
        return _style_of(module, ints=self._ints)

    def close(self) -> None:
        """Put the process back as it was, so that another agent can be loaded in it."""
        self._forget_modules()
        for name in {"Action", "Agent", "Orientation", "Percept"} - self._libraries:
            sys.modules.pop(name, None)
        sys.modules.update(self._hidden)
        folder, sys.path[:], sys.path_hooks[:] = self._before
        sys.path_importer_cache.clear()
        os.chdir(folder)

    def _forget_modules(self) -> None:
        for name in sys.modules.keys() - self._libraries:
            known = getattr(sys.modules[name], "__dict__", {})
            if (known.get("__file__") or next(iter(known.get("__path__", ())), "")) in self._files:
                del sys.modules[name]

    def _code(self, path: str) -> CodeType:
        if path not in self._compiled:
            self._compiled[path] = compile(read_source(path), path, "exec", dont_inherit=True)
        return self._compiled[path]

    def _finder(self, folder: str) -> Any:
        """Import from the agent's folders with `read_source`, and without a ``__pycache__``."""
        if folder not in self._files:
            raise ImportError("not the agent's folder")
        code = self._code

        class Loader(machinery.SourceFileLoader):
            def get_code(self, fullname: str) -> CodeType:
                return code(self.path)

        return machinery.FileFinder.path_hook(
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (Loader, machinery.SOURCE_SUFFIXES),
        )(folder)


def _checked_source(path: str) -> str:
    try:
        source = read_source(path)
    except ValueError as error:
        raise Unusable(str(error)) from None
    is_named_so = path.lower().endswith((".py", NOTEBOOK))
    if not is_named_so and ("\0" in source or "def " not in source):
        advice = "Hand in Python, C++ or Java, or a zip of it; name a program with cmd:."
        raise Unusable(f"it is not a Python file. {advice}")
    return source


def _make_way_for(folder: str) -> dict[str, ModuleType]:
    """Take out the modules that we have imported under names that an agent's files have."""
    own = {name.removesuffix(".py") for name in os.listdir(folder) if name.endswith(".py")}  # noqa: PTH208
    clashes = (own - _NEVER_HIDDEN).intersection(sys.modules)
    names = [name for name in sys.modules if name.partition(".")[0] in clashes]
    return {name: sys.modules.pop(name) for name in names}


def _style_of(module: ModuleType, *, ints: bool) -> Style:
    if hasattr(module, "PyAgent_Process"):
        return HolderFunctions(module, ints=ints)
    if hasattr(getattr(module, "MyAI", None), "getAction"):
        return Uci(module.MyAI)
    if hasattr(getattr(module, "Agent", None), "Process"):
        return HolderClass(module.Agent)
    from wumpus.grading.agents.inside.native import Native, agent_class

    if (make := agent_class(module)) is None:
        raise Unusable(_NO_AGENT)
    return Native(make, lasting=False)
