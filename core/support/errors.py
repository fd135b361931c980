"""Everything that can go wrong, in a form that can be shown to a person."""

from collections.abc import Iterable

import msgspec


class WumpusError(Exception):
    """A failure whose message is complete: hosts print it, with no traceback."""


class Refused(WumpusError):
    """A command was not accepted, and nothing changed.

    ``code`` is a stable word for programs. ``argument`` is the index of the
    argument at fault, if the ones before it were good.
    """

    code: str
    argument: int | None

    def __init__(self, message: str, code: str = "refused", argument: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.argument = argument


class Fault(msgspec.Struct, frozen=True):
    """One thing wrong with some input: the cause and what to do, and where it is."""

    message: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        if self.file is None:
            return self.message
        where = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{where}: {self.message}"


class InputError(WumpusError):
    """A pack, world, setting or log cannot be used. ``faults`` holds every reason found."""

    faults: tuple[Fault, ...]

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = tuple(dict.fromkeys(faults))

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class RuleError(WumpusError):
    """A rule failed. The turn in which it did so has been undone."""


class BadOption(Exception):
    """Raised by a rule that cannot work with an option. The engine adds the file and line."""

    def __init__(self, option: str, message: str) -> None:
        super().__init__(message)
        self.option = option


class Redeal(Exception):
    """Raised in a rule's ``setup`` to have all things placed again. The message says why."""


def described(error: BaseException) -> str:
    """Write a stranger's exception on one line."""
    return f"{type(error).__name__}: {' '.join(str(error).split())}"


def either(words: Iterable[object], joined_by: str = "or") -> str:
    """Join words as a person would: ``a, b or c``."""
    *most, last = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {joined_by} {last}" if most else last


def nearest(name: str, known: Iterable[str]) -> str:
    """Return the known name that was probably meant, or nothing."""
    import difflib  # Only a fault needs it.

    return next(iter(difflib.get_close_matches(name[:80].lower(), list(known), n=1)), "")


def suggest(name: str, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest known name, or else all of them."""
    names = list(known)
    if close := nearest(name, names):
        return f"Did you mean {close!r}?"
    return f"Use {either(names)}." if names else "There are none to choose from."
