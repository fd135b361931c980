"""What scripts may use up, and the tally of what they have used in a tick."""

import attrs

LONGEST_SCRIPT = 256 * 1024
MEMORY = 8 * 1024 * 1024
MOST_STEPS = 5_000_000
MOST_STEPS_AT_LOAD = 100_000
LONGEST_STALL = 10
MOST_CHANGES = 2_000
MOST_TEXT = 64 * 1024
MOST_ITEMS = 20_000
MOST_TOGETHER = 64
MOST_EXITS = 64
MOST_TICKS = 300
DEEPEST_CALL = 16
DEEPEST_VALUE = 8
LONGEST_NAME = 64
LARGEST_NUMBER = 10**15

# What work done in Python costs, in Lua's instructions.
STEPS_A_CALL = 100
STEPS_AN_ITEM = 10

TOO_LONG = "the script ran too long. Look for a loop that never ends"
STALLED = "the script has stalled the program. Look for work on huge texts or tables"
TOO_BIG = f"the script needs over {MEMORY >> 20} MB of memory. Look for endless growth or recursion"


class ScriptFault(Exception):
    """A script did something wrong. Whoever ran it adds the file, and the line if it lacks one.

    ``part`` is 0 for the script itself, and counts on through the files that it includes.
    """

    def __init__(self, message: str, line: int | None = None, part: int = 0) -> None:
        super().__init__(message)
        self.line = line
        self.part = part


@attrs.define
class Allowance:
    """What is left to all scripts together: many calls must not add up to a hang.

    It lasts for one ``moment``, a turn and a tick, so a long command may do as much as many short.
    """

    moment: tuple[int, int] | None = None
    steps: int = MOST_STEPS
    changes: int = MOST_CHANGES
    text: int = MOST_TEXT
    _set_up: set[str] = attrs.Factory(set)
    _depth: int = 0

    def __enter__(self) -> None:
        """Begin a call of a script."""
        if self._depth == DEEPEST_CALL:
            raise ScriptFault(f"scripts set each other off {DEEPEST_CALL} deep. Break the circle")
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1

    def note_setup(self, key: str) -> None:
        """Count a rule's ``setup``. A second one means a new deal, which undid all changes."""
        if key in self._set_up:
            self._set_up.clear()
            self.changes = MOST_CHANGES
            self.text = MOST_TEXT
        self._set_up.add(key)

    def work(self, steps: int) -> None:
        """Pay for work."""
        self.steps -= steps
        if self.steps < 0:
            raise ScriptFault(TOO_LONG)

    def change(self, text: int = 0) -> None:
        """Pay for a change or an event, and for the characters that it adds to the log."""
        self.changes -= 1
        self.text -= text
        if self.changes < 0:
            raise ScriptFault(f"scripts made over {MOST_CHANGES:,} changes in one tick. Make fewer")
        if self.text < 0:
            raise ScriptFault(f"scripts told or stored over {MOST_TEXT >> 10} KB in one tick")
