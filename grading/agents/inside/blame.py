"""Say what went wrong in an agent, and at which line of its own files."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType

ADAPTER_PREFIX = "wumpus_adapter_"
"""How the name of a course's adapter begins, as a module."""

_PYTHON_2 = "this looks like Python 2, and must be converted to Python 3."
_PYTHON_2_SYNTAX = (
    r"""^\s*(print|exec)\s+[^\s(=]|^\s*print["']|^\s*except\s+[\w.]+\s*,|^\s*raise\s+\w+\s*,"""
    r"""|<>|`.+`|\bur["']|\b\d+L\b"""
)
_PYTHON_2_NAMES = (
    "xrange", "raw_input", "unicode", "basestring", "has_key", "iteritems", "itervalues",
    "iterkeys", "maxint", "Queue", "cPickle", "sets",
)  # fmt: skip
_LONGEST_CAUSE = 300
_MOST_CALLS = 40
_MOST_CAUSES = 3
_HERE = os.path.dirname(__file__)  # noqa: PTH120


class Unusable(BaseException):
    """A fault that is already in words. ``except Exception`` in an agent does not catch it."""


class OwnFiles:
    """Tells an agent's files from those of Python, of libraries and of the engine.

    ``read_source`` gives a file's code, or raises `OSError` or `ValueError`.
    """

    def __init__(self, read_source: Callable[[str], str]) -> None:
        self.read_source = read_source
        self._folder = ""
        self._libraries: tuple[str, ...] = ()
        self._lines: dict[str, list[str]] = {}

    def are_in(self, folder: str) -> None:
        """Name the agent's folder. Libraries that are installed below it are not the agent's."""
        self._folder = folder.rstrip(os.sep) + os.sep
        below = (path for path in sys.path if path.startswith(self._folder))
        self._libraries = tuple(path + os.sep for path in below)

    def __contains__(self, path: str) -> bool:
        inside = self._folder and (path + os.sep).startswith(self._folder)
        return bool(inside) and not (path + os.sep).startswith(self._libraries)

    def place_in(self, call: FrameType | None) -> str:
        """Return the innermost of the agent's own lines in a stack of calls, or nothing."""
        while call and call.f_code.co_filename not in self:
            call = call.f_back
        return self._place(call.f_code.co_filename, call.f_lineno) if call else ""

    def place_of(self, error: BaseException) -> str:
        """Return the innermost of the agent's own lines that an error came through."""
        if isinstance(error, SyntaxError) and error.filename and error.filename in self:
            return self._place(error.filename, error.lineno)
        place = ""
        call = error.__traceback__
        while call:
            if (file := call.tb_frame.f_code.co_filename) in self:
                place = self._place(file, call.tb_lineno)
            call = call.tb_next
        return place

    def trace_of(self, error: BaseException, *, whole: bool = False) -> list[str]:
        """Return the agent's calls that led to an error, and with ``whole`` its libraries' too.

        `traceback` is not used, since an agent's own files may hide the modules that it needs.
        """
        lines = self._calls(error, whole)
        for _ in range(_MOST_CAUSES):
            earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
            if earlier is None or not (calls := self._calls(earlier, whole)):
                break
            lines[:0] = [*calls, f"{cause_of(earlier)}, which led to:"]
            error = earlier
        return ["Traceback (most recent call last):", *lines] if whole and lines else lines

    def _calls(self, error: BaseException, whole: bool) -> list[str]:
        calls = []
        call = error.__traceback__
        while call:
            code = call.tb_frame.f_code
            is_ours = code.co_filename.startswith((_HERE, "<frozen importlib"))
            is_ours |= call.tb_frame.f_globals.get("__name__", "").startswith(ADAPTER_PREFIX)
            if not is_ours and (whole or code.co_filename in self):
                calls.append((code.co_filename, call.tb_lineno, f", in {code.co_name}"))
            call = call.tb_next
        if isinstance(error, SyntaxError) and error.filename and error.filename in self:
            calls.append((error.filename, error.lineno or 1, ""))
        half = _MOST_CALLS // 2
        left_out = len(calls) - _MOST_CALLS
        if left_out <= 0:
            return self._quoted(calls)
        gap = f"  [{left_out:,} more calls]"
        return [*self._quoted(calls[:half]), gap, *self._quoted(calls[-half:])]

    def _quoted(self, calls: list[tuple[str, int, str]]) -> list[str]:
        lines = []
        for file, number, within in calls:
            lines.append(f'  File "{self._place(file, None)}", line {number}{within}')
            if file not in self._lines:
                try:
                    self._lines[file] = self.read_source(file).split("\n")
                except (OSError, ValueError):
                    self._lines[file] = []
            quoted = self._lines[file][number - 1 : number] if number else []
            lines += [f"    {line.strip()[:_LONGEST_CAUSE]}" for line in quoted]
        return lines

    def _place(self, file: str, line: int | None) -> str:
        name = file.removeprefix(self._folder).replace(os.sep, "/").replace("\t", " ")
        return f"{name}:{line}" if line else name


def cause_of(error: BaseException) -> str:
    """Put an error into one line."""
    if isinstance(error, SystemExit):
        return "it called exit(). Return an action instead."
    if type(error).__name__ == "BdbQuit":
        return "it was stopped in the debugger."
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        text = ""
    text = " ".join(str(text)[:_LONGEST_CAUSE].split())
    if isinstance(error, Unusable):
        return text
    cause = f"{type(error).__name__}: {text}" if text else type(error).__name__
    if _is_python_2(error):
        return f"{_PYTHON_2} {cause}"
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        library = "" if error.name == "Agent" else ", or that library is not installed"
        return f"{cause}. {error.name}.py is missing{library}."
    return cause


def _is_python_2(error: BaseException) -> bool:
    if isinstance(error, SyntaxError):
        import re  # Slow to import, and a process starts for every batch.

        old_print = "Missing parentheses in call" in str(error.msg)
        return old_print or bool(re.search(_PYTHON_2_SYNTAX, error.text or ""))
    missing = isinstance(error, NameError | AttributeError | ImportError)
    return missing and getattr(error, "name", None) in _PYTHON_2_NAMES
