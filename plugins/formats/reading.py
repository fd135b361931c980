"""What the world formats share: numbered lines, and a list of faults."""

import io
from collections.abc import Iterator

from wumpus.core import Fault, InputError

WHOLE_NUMBER = r"[-+]?[0-9]{1,12}"
_MOST_FAULTS = 50


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the number and content of each line that is not blank, without its trailing space."""
    for number, line in enumerate(io.StringIO(text), 1):
        if content := line.rstrip():
            yield number, content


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
