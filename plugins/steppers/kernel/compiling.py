"""How the kernel's functions are compiled, and the few that Python has no fast words for."""

import functools
import hashlib
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])

# The kernel allocates nothing, so Numba need not count references, and it divides by no zero.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy"}
_INNER: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def compiled(function: F) -> F:
    """Compile a function that only other compiled ones call. It must take no game: see `cached`."""
    return cast(F, numba.njit(**_INNER)(function))


def inlined(function: F) -> F:
    """Compile a function into each that calls it, so that it is never looked up by its name."""
    return cast(F, numba.njit(forceinline=True, **_INNER)(function))


def cached(function: F, variant: object) -> F:
    """Compile a copy of a function that Python calls, and keep its code on disk if it can be.

    ``variant`` is the type of record that it will be given, if that is not always the same. It goes
    into the copy's name, since Numba's own name for a record holds only within one process: code
    that two processes cached could clash, and a third would run the wrong one without a word. The
    kernel's source goes into the name too, since the cache watches only a function's own file.
    """
    digest = hashlib.sha256(_source() + repr(variant).encode()).hexdigest()[:16]
    copy = types.FunctionType(function.__code__, function.__globals__)
    copy.__qualname__ = f"{function.__name__}_{digest}"
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(copy))
    except RuntimeError:
        return cast(F, numba.njit(**_OPTIONS)(copy))


@functools.cache
def _source() -> bytes:
    folder = Path(__file__).parent
    paths = [*sorted(folder.glob("*.py")), folder.parent / "records.py"]
    return b"".join(path.read_bytes() for path in paths)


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
