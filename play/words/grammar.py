"""Read a typed line as what the player wants, by the pack's verbs and ``[controls]``."""

import re
from collections.abc import Sequence
from typing import Any

from wumpus.core import (
    CORE_VERBS,
    Command,
    Frame,
    Param,
    Place,
    Presentation,
    Refused,
    either,
    nearest,
)

ASIDES = ("help", "map", "look", "hint", "seed", "exit")
"""Words that the frontend answers itself, at no cost."""

_SYNONYMS = {"?": "help", "h": "help", "quit": "exit", "q": "exit", "cancel": "back"}
_WHEN_OVER = {"y": "again", "yes": "again", "n": "exit", "no": "exit"}
_VALUE = re.compile(r"(?<!\d)-\d+|\d+|[^\s\d,;()\[\]>-][^\s,;()\[\]]*")
_LONGEST_NUMBER = 30


class Grammar:
    """Understands lines in one frame of one level. It suggests ``more_words`` too."""

    def __init__(self, shown: Presentation, frame: Frame, more_words: Sequence[str] = ()) -> None:
        self._shown = shown
        self._frame = frame
        self._more_words = more_words
        own = {word: word for word in (*ASIDES, "back", *CORE_VERBS)} | _SYNONYMS
        # A pack's words outrank ours, but after a game `n` means no.
        self._phrases: dict[str, str | tuple[str, ...]] = {
            **own,
            **{verb.lower(): verb for verb in shown.verbs},
            **{" ".join(key.lower().split()): to for key, to in shown.controls.typed.items() if to},
            **(_WHEN_OVER if frame.status != "playing" else {}),
        }

    @property
    def words(self) -> list[str]:
        """The words that are worth suggesting now."""
        ours = [*ASIDES, "again", "reset", "quit", *self._more_words]
        return list(dict.fromkeys([*self._frame.verbs, *ours]))

    @property
    def chosen_verb(self) -> str | None:
        """The verb that a place typed alone stands for now."""
        return next((v for v in self._shown.controls.choose if v in self._frame.verbs), None)

    def params(self, verb: str) -> tuple[Param, ...]:
        """Return what a verb takes."""
        return self._shown.verbs[verb].params if verb in self._shown.verbs else ()

    def meaning_in_pack(self, word: str) -> str:
        """Return the command that a word begins in the pack's own language, or nothing."""
        for phrase, to in self._shown.controls.typed.items():
            if to and first_word(phrase).lower() == word:
                return to if isinstance(to, str) else to[0]
        return next((verb for verb in self._shown.verbs if verb.lower() == word), "")

    def is_aside(self, command: Command) -> bool:
        """Say whether a command is for the frontend, and not for the game."""
        return command.verb in (*ASIDES, "back") and command.verb not in self._shown.verbs

    def read(self, line: str) -> tuple[Command, ...]:
        """Return the commands that a line stands for: none, one or a macro's. Raises `Refused`."""
        text = " ".join(line.lower().split())
        if not text:
            return ()
        phrase, rest = self._opening(text)
        if phrase is None:
            if self.chosen_verb and is_values(text):
                return (Command(self.chosen_verb, self.values(self.chosen_verb, text)),)
            raise Refused(self._puzzled(text))
        meaning = self._phrases[phrase]
        if not isinstance(meaning, str):
            if rest.strip(" .!"):
                raise Refused(f"type {phrase!r} alone, with nothing after it")
            return tuple(map(Command.of, meaning))
        verb = Command.of(meaning).verb
        args = self.values(verb, f"{meaning.strip().removeprefix(verb)} {rest}")
        forms = [known for known in self._phrases if known.startswith(f"{phrase} ")]
        if args and forms and not self.params(verb):
            raise Refused(f"try {either(forms)}")
        return (Command(verb if args else self._shown.controls.alone.get(verb, verb), args),)

    def values(self, verb: str, text: str, first: int = 0) -> tuple[Any, ...]:
        """Read a verb's arguments from the ``first`` on. The game judges whether they fit."""
        params = self.params(verb)
        at = self._frame.at
        words = [_number_or_word(word) for word in _VALUE.findall(text.rstrip(" .!?"))]
        args: list[Any] = []
        start = 0
        while start < len(words):
            param = params[min(first + len(args), len(params) - 1)] if params else None
            word = words[start]
            size = 1
            if param is not None and param.kind == "word":
                args.append(word_meant(param, str(word)) or word)
            elif param is None or param.kind != "place":
                args.append(word)
            elif isinstance(at, tuple):
                size = len(at) or 1
                args.append(tuple(words[start : start + size]))
            else:
                # Between rooms a dash is a separator, not a sign.
                args.append(abs(word) if isinstance(word, int) and at >= 0 else word)
            start += size
        return tuple(args)

    def _opening(self, text: str) -> tuple[str | None, str]:
        """Split off the longest known phrase. No space need follow it: ``m8``."""
        for phrase in sorted(filter(None, self._phrases), key=len, reverse=True):
            words = " ?".join(map(re.escape, phrase.split()))
            ending = r"(?!\d)" if phrase[-1].isdigit() else r"(?![^\W\d])"
            if found := re.match(words + ending, text):
                return phrase, text[found.end() :]
        return None, text

    def _puzzled(self, text: str) -> str:
        word = re.split(r"(?<=\D)[\s\d]", text, maxsplit=1)[0][:40]
        begun = [known for known in self.words if len(word) > 1 and known.startswith(word)]
        overrun = [known for known in self.menu() if word.startswith(known)]
        close = next(filter(None, [*begun, nearest(word, self.words), *overrun]), "")
        advice = f"Did you mean {close!r}?" if close else f"Try {either([*self.menu(), 'help'])}"
        return f"I do not know {word!r}. {advice}"

    def menu(self) -> list[str]:
        """Return the few words that a prompt offers: macros, and the verbs worth typing."""
        controls, offered = self._shown.controls, self._frame.verbs
        macros = [
            first_word(key)
            for key, to in controls.typed.items()
            if not isinstance(to, str) and to and first_word(to[0]) in offered
        ]
        unlisted = set(controls.alone.values())
        if macros and (real_time := controls.real_time):
            unlisted |= {real_time.walk, real_time.face, real_time.wait}
        words = [*macros, *(verb for verb in offered if verb not in unlisted)]
        return list(dict.fromkeys(words or offered))


def first_word(text: str) -> str:
    """Return the verb of a command as a pack writes it."""
    return text.strip().partition(" ")[0]


def word_meant(param: Param, typed: str) -> str:
    """Return the one of an argument's words that is typed, or begun; or else nothing."""
    typed = typed.lower().rstrip(".!")
    begun = [word for word in param.words if typed and word.lower().startswith(typed)]
    whole = [word for word in begun if word.lower() == typed]
    return (whole or begun)[0] if whole or len(begun) == 1 else ""


def split_place(text: str, here: Place) -> tuple[Place | None, str]:
    """Split off the place that a text begins with, which has the same form as ``here``."""
    numbers = r"[\s,]+".join([r"(-?\d{1,18})(?!\d)"] * (1 if isinstance(here, int) else len(here)))
    if not (found := re.match(rf"[(\[]?\s*{numbers}\s*[)\]]?", text)):
        return None, text
    parts = tuple(map(int, found.groups()))
    return parts[0] if isinstance(here, int) else parts, text[found.end() :].strip()


def is_values(line: str) -> bool:
    """Say whether a line starts with a number or a place, and not with a word."""
    return re.match(r"[\s(\[-]*\d", line) is not None


def _number_or_word(word: str) -> int | str:
    is_number = word.removeprefix("-").isdecimal() and len(word) <= _LONGEST_NUMBER
    return int(word) if is_number else word
