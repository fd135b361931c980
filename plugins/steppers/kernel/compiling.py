"""How the kernel's functions are compiled, and the few that Python has no fast words for."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])

# The kernel allocates nothing, so Numba need not count references, and it divides by no zero.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy"}
_INNER: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def _symbol_parts(record: Any) -> tuple[str, tuple[str]]:
    return "Record", (hashlib.sha256(record.name.encode()).hexdigest()[:16],)


# Numba puts a record's serial number in this process into the names of the functions that take it.
# Code that two processes cached for two records may then share a name, and a third process runs
# the wrong one without a word. A name made from the record's fields is the same everywhere.
setattr(numba.types.Record, "mangling_args", property(_symbol_parts))  # noqa: B010


def compiled(function: F) -> F:
    """Compile a function that only other compiled ones call."""
    return cast(F, numba.njit(**_INNER)(function))


def inlined(function: F) -> F:
    """Compile a small or much-used function into each that calls it."""
    return cast(F, numba.njit(forceinline=True, **_INNER)(function))


def cached(function: F) -> F:
    """Compile a function that Python calls, and keep its code on disk if there is a place."""
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        return cast(F, numba.njit(**_OPTIONS)(function))


def source_digest() -> str:
    """Return a hash of all the source that goes into the kernel."""
    folder = Path(__file__).parent
    paths = [*sorted(folder.glob("*.py")), folder.parent / "records.py"]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def _size(context: Any, board: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _lowest(context: Any, board: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), build


size = cast(Callable[[int], int], intrinsic(_size))
"""Return how many members a set has."""
lowest = cast(Callable[[int], int], intrinsic(_lowest))
"""Return the lowest member of a set that is not empty."""
