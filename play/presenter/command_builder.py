"""Turn keys, clicks and typing into commands, from nothing but the verbs' declarations."""

import re
from collections.abc import Callable
from typing import Any

from wumpus.core import Command, Knowledge, Param, Place, Presentation, Refused, place_name
from wumpus.play.words.wording import places_in

_MOST_NUMBERS_OFFERED = 12
_LONGEST_TYPED = 12


def written(value: Place | str) -> str:
    """Write an argument as the player reads it."""
    return value if isinstance(value, str) else place_name(value)


class CommandBuilder:
    """Gathers one command's arguments, and hands it to ``send`` when they are complete.

    Until a verb is begun, a place goes to the first of the pack's ``choose`` verbs on
    offer. Methods raise `Refused` with something to tell the player.
    """

    def __init__(
        self, shown: Presentation, knowledge: Knowledge, send: Callable[[Command], object]
    ) -> None:
        self._shown, self._knowledge, self._send = shown, knowledge, send
        self.cancel()

    def cancel(self) -> None:
        self.begun: str | None = None
        self.args: list[Any] = []
        self.text = ""
        self.cursor: Any = None

    @property
    def verb(self) -> str | None:
        offered = self._knowledge.frame.verbs
        return self.begun or next((v for v in self._shown.controls.choose if v in offered), None)

    @property
    def _params(self) -> tuple[Param, ...]:
        info = self._shown.verbs.get(self.verb or "")
        return info.params if info else ()

    @property
    def param(self) -> Param | None:
        """The parameter that the next value is for."""
        params = self._params
        return params[min(len(self.args), len(params) - 1)] if params else None

    @property
    def may_finish(self) -> bool:
        """True if the command could be sent as it is, though it could take more."""
        return bool(self.args) and len(self.args) >= len(self._params)

    @property
    def aim(self) -> tuple[Place, ...]:
        """The places picked so far."""
        params = self._params
        kinds = (params[min(index, len(params) - 1)].kind for index in range(len(self.args)))
        return tuple(arg for arg, kind in zip(self.args, kinds, strict=True) if kind == "place")

    @property
    def warning(self) -> str:
        """Words on a gap in the path picked so far, if the map shows one."""
        param = self.param
        is_path = param and param.most > 1 and param.choices == "exits"
        return self._knowledge.gap_in(self.aim) if is_path else ""

    @property
    def prompt(self) -> str:
        if self.param is None or self.verb is None:
            return ""
        name = self.param.name
        span = f" ({self.param.low} to {self.param.high})" if self.param.kind == "number" else ""
        asked = self._shown.verbs[self.verb].prompts.get(name)
        return asked or f"{self.verb.capitalize()}: which {name}{span}?"

    def choices(self) -> list[Any]:
        """Return the sensible next values, as far as the player knows."""
        param, knowledge = self.param, self._knowledge
        if param is None:
            return []
        if param.kind == "word":
            return list(param.sensible_words(knowledge.frame))
        if param.kind == "place" and self.may_finish:
            return sorted(set(knowledge.exits(self.args[-1])))
        if param.choices and (listed := knowledge.frame.get(param.choices)) is not None:
            return places_in(listed)
        if param.kind == "place":
            return sorted(set(knowledge.exits(knowledge.frame.at)))
        few = param.high - param.low < _MOST_NUMBERS_OFFERED
        return list(range(param.low, param.high + 1)) if few else []

    def word_in(self, command: Command) -> str:
        """Return another command's one argument, if it is a word that answers the question."""
        words = self.param.words if self.param else ()
        return next((word for word in words if command.args == (word,)), "")

    def begin(self, command: Command) -> None:
        """Send a key's command, or start asking for the arguments that it lacks."""
        self.cancel()
        info = self._shown.verbs.get(command.verb)
        offered = command.verb in self._knowledge.frame.verbs
        if info and offered and len(command.args) < len(info.params):
            self.begun, self.args = command.verb, list(command.args)
        else:
            self._send(command)

    def give(self, value: Any) -> None:
        """Take the next value."""
        params = self._params
        self.text, self.cursor = "", None
        if params:
            self.begun = self.verb
            self.args.append(value)
            if len(self.args) >= len(params) - 1 + params[-1].most:
                self.finish()

    def click(self, place: Place) -> None:
        """Take a place from the view. A slip of the mouse must not cost a turn."""
        if self.param is None or self.param.kind != "place":
            return
        if self.may_finish and place == self.args[-1]:
            self.finish()
        elif self.may_finish or not self.param.choices or place in self.choices():
            self.give(place)
        elif place != self._knowledge.frame.at:
            raise Refused(f"{self._shown.display.place} {place_name(place)} is out of reach")

    def type(self, character: str) -> None:
        param = self.param
        if param is None:
            return
        if param.kind == "word":
            if word := dict(zip("123456789", self.choices(), strict=False)).get(character):
                self.give(word)
            return
        on_grid = param.kind == "place" and self._knowledge.frame.size is not None
        signs = "," if on_grid else "-" if param.low < 0 else ""
        if character in " ," and character not in signs and self.text:
            self.confirm()
        elif character in "0123456789" + signs and len(self.text) < _LONGEST_TYPED:
            self.text += character
            typed = self._typed_value()
            self.cursor = typed if typed in self.choices() else None
            if (
                param.kind == "number"
                and self.cursor is not None
                and 0 <= param.low <= param.high < 10
            ):
                self.confirm()

    def _typed_value(self) -> Place | None:
        if not re.fullmatch(r"-?\d+(,\d+)*", self.text):
            return None
        numbers = tuple(map(int, self.text.split(",")))
        return numbers if len(numbers) > 1 else numbers[0]

    def confirm(self) -> None:
        """Take what is typed or under the cursor; with neither, send the command."""
        value = self._typed_value() if self.text else self.cursor
        if value is not None:
            self.give(value)
        elif self.text:
            text, self.text = self.text, ""
            raise Refused(f"{text} is no number")
        elif self.may_finish:
            self.finish()

    def undo(self) -> None:
        """Take back the last character, or else the last value, or else the verb."""
        self.cursor = None
        if self.text:
            self.text = self.text[:-1]
        elif self.args:
            self.args.pop()
        else:
            self.cancel()

    def finish(self) -> None:
        verb, args, listing = self.begun or "", self.args, self._params[-1].most > 1
        self.cancel()
        try:
            self._send(Command(verb, tuple(args)))
        except Refused as refusal:
            if listing and refusal.argument is not None:
                self.begun, self.args = verb, args[: refusal.argument]
            raise
