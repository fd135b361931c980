"""Standard input, a line at a time: edited at a terminal, or echoed from a pipe."""

import sys
from collections.abc import Callable, Iterable

from wumpus.core import LONGEST_COMMAND, Refused
from wumpus.frontends.text.keys import Keys
from wumpus.play.narration.output import TextOutput
from wumpus.play.presenter.reloading import POLL_SECONDS
from wumpus.play.words.stdin import TOO_LONG, AwaitedLines, piped_lines

_LONGEST_ECHO = 200


class Interrupted(Exception):
    """Something came up before a line did. What has been typed is kept for the next prompt."""


class Keyboard:
    """Asks for lines. ``keys`` is None unless a person sits at a terminal.

    If ``interrupts`` is given, it is asked now and then whether to raise `Interrupted`.
    """

    def __init__(
        self, out: TextOutput, keys: Keys | None, interrupts: Callable[[], bool] | None = None
    ) -> None:
        self.keys = keys
        self.completions: Iterable[str] = ()
        self._out = out
        self._interrupts = interrupts
        self._piped = AwaitedLines() if interrupts else piped_lines()
        self._ahead = ""
        self._edits = keys is not None and _start_editing(self._complete)

    def ask(self, prompt: str) -> str:
        """Return the next line. Raises `EOFError` at the end, and `Refused` if it is too long."""
        prompt = self._out.safe(prompt) + " "
        self._out.prompted()
        try:
            line = self._from_terminal(prompt, self.keys) if self.keys else self._from_pipe(prompt)
        except (EOFError, KeyboardInterrupt, Interrupted):
            sys.stdout.write("\n")
            raise
        if line is None or len(line) > LONGEST_COMMAND:
            raise Refused(TOO_LONG)
        return line

    def _from_pipe(self, prompt: str) -> str | None:
        sys.stdout.write(prompt)
        sys.stdout.flush()
        if isinstance(self._piped, AwaitedLines):
            self._await(self._piped.wait)
        try:
            line = next(self._piped)
        except StopIteration:
            raise EOFError from None
        self._echo(line or "")
        return line

    def _from_terminal(self, prompt: str, keys: Keys) -> str:
        if self._interrupts and not self._ahead:
            sys.stdout.write(prompt)
            sys.stdout.flush()
            self._await(keys.wait)
            sys.stdout.write("\r")
        # Readline shows what was typed ahead. Without it, that falls to us.
        if not self._edits:
            self._ahead += keys.drain()
        keys.release()
        typed, entered, self._ahead = self._ahead.partition("\n")
        if entered:
            self._echo(prompt + typed)
            return typed
        try:
            line = typed + input(prompt + self._out.safe(typed))
        except UnicodeDecodeError:
            return "\ufffd"
        if self._interrupts and self._interrupts():
            self._ahead = f"{line}\n"
            raise Interrupted
        return line

    def _await(self, has_come: Callable[[float], bool]) -> None:
        ready = False
        while not ready:
            ready = has_come(POLL_SECONDS)
            if self._interrupts and self._interrupts():
                raise Interrupted

    def _echo(self, line: str) -> None:
        sys.stdout.write(self._out.safe(line[:_LONGEST_ECHO]) + "\n")

    def _complete(self, start: str, index: int) -> str | None:
        words = sorted(self._out.safe(w) for w in self.completions if w.startswith(start))
        return words[index] if index < len(words) else None


def _start_editing(complete: Callable[[str, int], str | None]) -> bool:
    """Turn on editing, history and Tab, where there is readline. Windows has its own."""
    if sys.platform == "win32":
        return False
    try:
        import readline
    except ImportError:
        return False
    readline.set_completer(complete)
    is_libedit = "libedit" in (readline.__doc__ or "")
    readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
    return True
