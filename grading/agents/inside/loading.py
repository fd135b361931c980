"""Import an agent's file as its simulator would, and find out in which style it is written."""

# ruff: noqa: PTH109, PTH208, PTH119, PTH120, PTH122
from __future__ import annotations

import os
import sys
from importlib import import_module, machinery

from wumpus.grading.agents.inside.blame import ADAPTER_PREFIX, OwnFiles, Unusable
from wumpus.grading.agents.inside.drivers import CourseDriver, Driver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType, ModuleType
    from typing import Any

_NATIVE = "wumpus.grading.agents.inside.native"
_NO_AGENT = (
    "it holds no agent. Write a class with act(frame), or what your course asks for, such as "
    "UCI's class MyAI, or Holder's class Agent or PyAgent_ functions."
)
# Python has these before it runs a script, so no file beside the script can stand for them.
_NEVER_HIDDEN = frozenset({
    "__main__", "abc", "codecs", "encodings", "genericpath", "io", "ntpath", "os", "posixpath",
    "site", "stat", "wumpus", *sys.builtin_module_names,
})  # fmt: skip


def load_registered(name: str, files: OwnFiles) -> Driver:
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


class CourseFiles:
    """The Python files of a course that an agent may have been written for.

    Without an ``adapter`` it is unlikely, and only lends its ``kit``. A kit that ``overrules`` is
    searched before the agent's own folder, and any other after it.
    """

    def __init__(self, name: str, adapter: str, kit: str, *, overrules: bool) -> None:
        self.name = name
        self.adapter = adapter
        self.kit = kit
        self.overrules = overrules

    def words(self) -> list[str]:
        """Return it as words of a command line."""
        return [self.name, self.adapter, self.kit, "first" if self.overrules else "last"]

    @classmethod
    def from_words(cls, words: Sequence[str]) -> list[CourseFiles]:
        """Read back the `words` of several."""
        groups = (words[start : start + 4] for start in range(0, len(words), 4))
        return [cls(name, file, kit, overrules=at == "first") for name, file, kit, at in groups]


class AgentFile:
    """Opens this process to an agent's file and its neighbours, until `close`.

    ``path`` is a full path. If the file lies ``among_others``, they must not hide a library.
    """

    def __init__(
        self,
        path: str,
        files: OwnFiles,
        courses: Sequence[CourseFiles],
        *,
        among_others: bool = False,
    ) -> None:
        self._path = path
        self._files = files
        source = _checked_source(path, files)
        # These come now, before the agent's own modules can hide what they import.
        likely = [each for each in courses if each.adapter]
        self._adapters = [(each.name, _adapter_in(each.adapter)) for each in likely]
        if "def act(" in source or not self._adapters:
            import_module(_NATIVE)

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
        self._kit_modules: set[str] = set()
        self._overruled: set[str] = set()
        for course in courses:
            self._supply_kit(course)

    def _supply_kit(self, course: CourseFiles) -> None:
        if course.kit:
            sys.path.insert(0 if course.overrules else len(sys.path), course.kit)
            self._kit_modules |= _modules_in(course.kit)
            if course.overrules:
                self._overruled |= _modules_in(course.kit)

    def load(self) -> Driver:
        """Import the agent. If it has been imported before, its modules start afresh."""
        self._forget_modules()
        name = os.path.splitext(os.path.basename(self._path))[0]
        if name in sys.modules or name in sys.stdlib_module_names or name in self._overruled:
            name = "submission"
        module = sys.modules[name] = type(sys)(name)
        module.__file__ = self._path
        exec(self._code(self._path), vars(module))
        for course, adapter in self._adapters:
            if not hasattr(adapter, "fits") or adapter.fits(module):
                return CourseDriver(course, adapter, module)
        return _native_driver(module)

    def close(self) -> None:
        """Put the process back as it was, so that another agent can be loaded in it."""
        self._forget_modules()
        for name in self._kit_modules - self._libraries:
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
            source = self._files.read_source(path)
            self._compiled[path] = compile(source, path, "exec", dont_inherit=True)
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


def _checked_source(path: str, files: OwnFiles) -> str:
    try:
        source = files.read_source(path)
    except ValueError as error:
        raise Unusable(str(error)) from None
    is_named_so = path.lower().endswith((".py", ".ipynb"))
    if not is_named_so and ("\0" in source or "def " not in source):
        advice = "Hand in Python, C++, Java or Prolog, or a zip of it; name a program with cmd:."
        raise Unusable(f"it is not a Python file. {advice}")
    return source


def _adapter_in(path: str) -> Any:
    """Run an adapter's file by itself. To import its package would bring in the whole engine."""
    module = type(sys)(f"{ADAPTER_PREFIX}{abs(hash(path))}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    machinery.SourceFileLoader(module.__name__, path).exec_module(module)
    if not hasattr(module, "Adapter"):
        raise Unusable(f"the course's file {path} has no class Adapter.")
    return module.Adapter


def _modules_in(folder: str) -> set[str]:
    return {name.removesuffix(".py") for name in os.listdir(folder) if name.endswith(".py")}


def _make_way_for(folder: str) -> dict[str, ModuleType]:
    """Take out the modules that we have imported under names that an agent's files have."""
    clashes = (_modules_in(folder) - _NEVER_HIDDEN).intersection(sys.modules)
    names = [name for name in sys.modules if name.partition(".")[0] in clashes]
    return {name: sys.modules.pop(name) for name in names}


def _native_driver(module: ModuleType) -> Driver:
    from wumpus.grading.agents.inside.native import Native, agent_class

    if (make := agent_class(module)) is None:
        raise Unusable(_NO_AGENT)
    return Native(make, lasting=False)
