"""Find the command in a free reply, such as a language model writes.

The command is the last line. It is freed of the dress that chat gives it, and nothing more is
guessed: a sentence that merely names a verb is not taken for a command.
"""

import re

from wumpus.core import Command, Frame, Presentation, Refused
from wumpus.play.words.grammar import Grammar

LONGEST_COMMAND = 400
_MARKUP = re.compile(r"</?\w+>|\\(?:boxed|text\w*)|\\[\[\]()]|[*`\"{}$“”]")
_LABEL = re.compile(
    r"(?:\d+[.)]\s+(?=[^\W\d])|[-+•>#]+\s+|>)?"
    r"(?:(?:my |final |next )*(?:command|action|answer|move|reply)\s*:)?",
    re.IGNORECASE,
)
_FILLERS = ("to", "into", "through", "at", "and", "then", "→")


def split_reply(reply: str) -> tuple[str, str]:
    """Return what a reply says before its last line, and that line without its dress."""
    lines = reply.splitlines()
    while lines:
        line = lines.pop().strip()
        if len(line) > LONGEST_COMMAND:
            raise Refused(f"the last line is over {LONGEST_COMMAND} characters long")
        line = _MARKUP.sub(" ", line).strip(" _'\t")
        if any(map(str.isalnum, line)):
            label = _LABEL.match(line)
            return "\n".join(lines).strip(), line[label.end() if label else 0 :].strip(" _'.!")
    raise Refused("the reply is empty")


def read_line(line: str, shown: Presentation, frame: Frame) -> tuple[Command, ...]:
    """Return the commands that a line stands for, as at the terminal. Raises `Refused`."""
    grammar, place = Grammar(shown, frame), shown.display.place.lower()
    verb, *words = line.lower().split() or [""]
    meaning = grammar.meaning_in_pack(verb).partition(" ")[0]
    if any(param.kind == "place" for param in grammar.params(meaning)):
        words = [word for word in words if word not in (*_FILLERS, place, f"{place}s")]
    if commands := grammar.read(" ".join([verb, *words])):
        return commands
    raise Refused("the last line names no command")
