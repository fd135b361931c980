"""What the world formats share: numbered lines, and a list of faults."""

import re
from collections.abc import Iterator

from wumpus.core import Fault, InputError

WHOLE_NUMBER = r"[-+]?[0-9]{1,12}"
_MOST_FAULTS = 50


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the number and content of each line that is not blank, without its trailing space."""
    number, counted = 1, 0
    for line in re.finditer(r"\S[^\n]*", text):
        start = text.rfind("\n", counted, line.start()) + 1
        number += text.count("\n", counted, line.start())
        counted = line.end()
        yield number, text[start:counted].rstrip()


class Faults:
    """Gathers a file's faults, so that all are reported at once."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.warnings: list[Fault] = []
        self._errors: list[Fault] = []

    def error(self, line: int, message: str) -> None:
        self._errors.append(Fault(message, self.file, line))
        if len(self._errors) == _MOST_FAULTS:
            raise self.fatal(line, "there are too many faults to go on. Mend these first.")

    def warn(self, line: int, message: str) -> None:
        self.warnings.append(Fault(message, self.file, line))

    def fatal(self, line: int, message: str) -> InputError:
        """Return the error to raise for a fault after which the file cannot be read on."""
        return InputError(*self._errors, Fault(message, self.file, line))

    def raise_any(self) -> None:
        if self._errors:
            raise InputError(*self._errors)
